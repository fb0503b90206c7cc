"""What follows a token, as MISC records it in `SpaceAfter` and `SpacesAfter`."""

import re
from functools import lru_cache

NO_SPACE_AFTER, SPACES_AFTER = "SpaceAfter=No", "SpacesAfter="

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
_CHARACTERS = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\[strnp\\]|\\u([0-9a-fA-F]{4})")


def has_space_after(misc: str) -> bool:
    return NO_SPACE_AFTER not in misc.split("|")


def space_after(misc: str) -> str:
    for item in misc.split("|"):
        if item.startswith(SPACES_AFTER):
            return _ESCAPE.sub(_unescaped, item.removeprefix(SPACES_AFTER))
    return " " if has_space_after(misc) else ""


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else _CHARACTERS[escape[0]]


def with_space(misc: str, space: str) -> str:
    """The MISC with another space after its token."""
    if misc == "_":
        return misc_of(space)
    items = [
        item for item in misc.split("|") if not item.startswith((NO_SPACE_AFTER, SPACES_AFTER))
    ]
    return "|".join(items if space == " " else [*items, misc_of(space)]) or "_"


@lru_cache(maxsize=1000)
def misc_of(space: str) -> str:
    """The MISC of a token that this follows."""
    if space in ("", " "):
        return "_" if space else NO_SPACE_AFTER
    return SPACES_AFTER + "".join(_ESCAPES.get(each) or rf"\u{ord(each):04X}" for each in space)
