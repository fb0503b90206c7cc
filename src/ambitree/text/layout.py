"""Where a paragraph's lines show that a sentence ends: at headings, list items and short lines."""

import re
from itertools import pairwise
from typing import NamedTuple

_ITEM = re.compile(r"(?:[-*+•‣◦▪–]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)])(?=\s+\S)")
_OWN_LINE = re.compile(r"#{1,6}\s|\|.*\|$|[-=*_]{3,}$")  # a heading, a table's row or a rule
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_UNFINISHED = re.compile(
    r"(?:[,;(/&\-‐–—\u00ad]|\b(?:a|an|the|and|or|but|of|in|on|at|to|by|for|from|with|as|than|that|is|are|was|were))$"
)
_STOPPED = re.compile(r"[.?!…:][\"'”’)\]*_]*$")
_NEIGHBOURS = 4
_SHORT_LINE, _SHORT_SHARE, _HEADING_WORDS = 60, 0.7, 4


class Layout(NamedTuple):
    starts: set[int]
    """The offsets of lines that begin a sentence."""
    markers: set[int]
    """The offsets of list markers, whose stop ends nothing."""


def layout_of(paragraph: str, words: frozenset[str]) -> Layout:
    """`words` are those that have a capital only at the start of a sentence."""
    matches = [*_LINE.finditer(paragraph)]
    lines = [match[0] for match in matches]
    layout = Layout(set(), set())
    if in_list := bool(lines and _ITEM.match(lines[0])):
        layout.markers.add(matches[0].start())
    for index, (line, following) in enumerate(pairwise(lines)):
        start = matches[index + 1].start()
        width = _wrapping_width(lines, index)
        is_short = len(line) + len(following.split(maxsplit=1)[0]) < (
            _SHORT_SHARE * width if width else _SHORT_LINE
        )
        if _ITEM.match(following) and (
            in_list or _STOPPED.search(line[-9:]) or (is_short and not _is_unfinished(line))
        ):
            in_list = True
            layout.markers.add(start)
            layout.starts.add(start)
        elif (
            _OWN_LINE.match(line)
            or _OWN_LINE.match(following)
            or (
                _stands_alone(line, following, words)
                and (is_short or (not width and _are_all_bare(lines, index)))
            )
        ):
            layout.starts.add(start)
    return layout


def _wrapping_width(lines: list[str], index: int) -> int:
    """The longest line nearby whose sentence plainly goes on in the next, or 0."""
    nearby = lines[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1]
    return max(
        (
            len(line)
            for line, following in pairwise(nearby)
            if following[0].islower() and not _ITEM.match(following)
        ),
        default=0,
    )


def _is_unfinished(line: str) -> bool:
    return _UNFINISHED.search(line, max(0, len(line) - 6)) is not None


def _stands_alone(line: str, following: str, words: frozenset[str]) -> bool:
    """After a line with no stop, a capital says much on a common word, and little on a name."""
    opening = following.lstrip("\"'“‘(*_")
    if (
        line[-1] in ".?!"
        or _is_unfinished(line)
        or not (opening[:1].isupper() or opening[:1].isdigit())
    ):
        return False
    first = opening.split(maxsplit=1)[0].rstrip(",:").partition("'")[0]
    is_common = len(first) > 1 and first.istitle() and first.lower() in words
    is_heading = line[0].isupper() and (
        len(line.split()) <= _HEADING_WORDS or line.istitle() or line.isupper()
    )
    is_bare = not re.search(r"[.?!,]", following)
    return is_common or first == "A" or is_heading or is_bare or line[-1] == ":"


def _are_all_bare(lines: list[str], index: int) -> bool:
    """Whether several lines in a row begin with a capital and lack a stop, as wrapped prose would not."""
    nearby = lines[max(0, index - 2) : index + 3]
    return len(nearby) > 2 and all(line[0].isupper() and line[-1] not in ".?!," for line in nearby)
