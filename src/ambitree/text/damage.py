"""Undoes what PDFs and phones do to words, for reading only: the text itself is never changed."""

import re

from ambitree.text.english import english

INVISIBLE = "\u00ad\u200b\u2060\ufeff"
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}

_LETTER = r"[^\W\d_]"
_BREAK = r"[-‐\u00ad][ \t]*\r?\n[ \t]*"
_DAMAGE = re.compile(
    rf"""(?P<broken>(?<={_LETTER}){_BREAK}(?={_LETTER})(?!(?:and|or|to)\s))
       | (?P<apostrophe>(?<={_LETTER})[´ʼ`](?={_LETTER})|(?<=s)[´ʼ])
       | [{INVISIBLE}]+""",
    re.VERBOSE,
)
_SIGNS = re.compile(f"[\n´ʼ`{INVISIBLE}]")
_LINE_END = re.compile(
    rf"(?<={_LETTER}[-‐\u00ad])[ \t]*\r?\n[ \t]*(?={_LETTER})(?!(?:and|or|to)\s)"
)
_LAST_WORD, _FIRST_WORD = re.compile(rf"{_LETTER}{{1,30}}$"), re.compile(rf"{_LETTER}{{1,30}}")
_UNLIGATED = str.maketrans(LIGATURES)


def mended(text: str) -> tuple[str, list[int] | None]:
    """The text as it was meant and, if that differs, where each of its characters came from."""
    if not _SIGNS.search(text):
        return text, None
    parts, sources, position = list[str](), list[int](), 0
    for match in _DAMAGE.finditer(text):
        replacement = _replacement(match)
        parts += [text[position : match.start()], replacement]
        sources += range(position, match.start() + len(replacement))
        position = match.end()
    if not parts:
        return text, None
    return "".join([*parts, text[position:]]), [*sources, *range(position, len(text))]


def _replacement(match: re.Match[str]) -> str:
    """A hyphen at a line's end, or a zero-width space, is real only between words that make no word."""
    if match["apostrophe"]:
        return "'"
    if "\u00ad" in match[0] or not (match["broken"] or "\u200b" in match[0]):
        return ""
    text, words = match.string, english().words
    last = _LAST_WORD.search(text, max(0, match.start() - 30), match.start())
    first = _FIRST_WORD.match(text, match.end())
    if not last or not first:
        return ""
    left, right = (each[0].translate(_UNLIGATED) for each in (last, first))
    is_new_word = right[0].isupper() and not left.isupper()
    are_two = (left + right).lower() not in words and (
        is_new_word or {left.lower(), right.lower()} <= words
    )
    return ("-" if match["broken"] else " ") if are_two else ""


def on_one_line(text: str, space: str = " ") -> str:
    """Text for a line or a column: with a broken word closed up, and `space` for any white space."""
    if text.isalnum():
        return text
    return space.join(_LINE_END.sub("", text).split() if "\n" in text else text.split())
