"""The sentences of one paragraph."""

import re
from functools import cache

import sentencex

from ambitree.text.boundaries import Boundaries
from ambitree.text.damage import INVISIBLE
from ambitree.text.english import english
from ambitree.text.layout import layout_of

Span = tuple[int, int]

_RUN = re.compile(rf"(?<!\S)[{INVISIBLE}]*+\S+")
_MISSING_SPACE = re.compile(
    r"(?<![^\s\"“(])[A-Za-z][a-z]++[.?!]++(?=([A-Z][a-z']*+)(?:[,.?!]?(?:\s|$)))"
)
_WITHOUT_ENCLOSERS = dict.fromkeys(map(ord, "\"'`‘’‚“”„«»‹›()[]{}"))
_WITHOUT_ENCLOSERS |= dict.fromkeys(range(0xD800, 0xE000))  # the segmenter refuses lone surrogates


def sentence_spans(paragraph: str, language: str) -> list[Span]:
    is_english = language.lower().partition("-")[0] == "en"
    runs = runs_of(paragraph, english().openers if is_english else frozenset())
    if not runs:
        return []
    texts = [paragraph[start:end] for start, end in runs]
    layout = layout_of(paragraph, english().words if is_english else frozenset())
    forced: list[bool | None] = [None] * len(runs)
    for index, (start, _) in enumerate(runs) if layout.starts or layout.markers else ():
        if start in layout.starts:
            forced[index] = True
        if start in layout.markers and index + 1 < len(runs):
            forced[index + 1] = False
    starts = (
        _boundaries().starts(texts, forced)
        if is_english
        else _starts_by_rule(texts, forced, language)
    )
    return [
        (runs[first][0], runs[stop - 1][1])
        for first, stop in zip([0, *starts], [*starts, len(runs)], strict=True)
    ]


def runs_of(paragraph: str, openers: frozenset[str]) -> list[Span]:
    """What stands between spaces. A space that is missing before an opener counts: "late.We walked"."""
    cuts = {
        match.start(): match.end()
        for match in _MISSING_SPACE.finditer(paragraph)
        if match[1] in openers
    }
    runs = [match.span() for match in _RUN.finditer(paragraph)]
    if not cuts:
        return runs
    parts = []
    for start, end in runs:
        cut = cuts.get(start) or cuts.get(start + 1, end)
        parts += [(start, cut), (cut, end)] if cut < end else [(start, end)]
    return parts


@cache
def _boundaries() -> Boundaries:
    return Boundaries(english())


def _starts_by_rule(texts: list[str], forced: list[bool | None], language: str) -> list[int]:
    # The segmenter sees single spaces, so that wrapping cannot move a boundary, and no quotes or
    # brackets, since it would join all that lies between "'90s" and "boys'" as one quotation.
    bare = [text.translate(_WITHOUT_ENCLOSERS) or "*" for text in texts]
    ends = {
        found["start_index"] + len(found["text"].rstrip())
        for found in sentencex.get_sentence_boundaries(language, " ".join(bare))
    }
    starts, position = [], -1
    for index in range(1, len(texts)):
        position += len(bare[index - 1]) + 1
        goes_on = (
            texts[index - 1][-1] != bare[index - 1][-1] and bare[index][0].islower()
        )  # "Stop!" he said
        if forced[index] or (forced[index] is None and position in ends and not goes_on):
            starts.append(index)
    return starts
