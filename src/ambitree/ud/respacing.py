"""The spaces between words that have been put into a new order."""

import re
from collections.abc import Sequence
from itertools import pairwise

# Thai to Myanmar, Khmer, and the scripts and punctuation of Chinese and Japanese
UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3001-\u9fff\uff01-\uff9f]")
_CLOSING = re.compile(r"[.,;:!?)\]}%”»]+|n['’]t|['’](s|re|ve|ll|d|m)", re.IGNORECASE)
_OPENING = re.compile(r"[(\[{“«¿¡]")


def respaced(forms: Sequence[str], spaces: Sequence[str | None], order: Sequence[int]) -> list[str]:
    """The space after each word of the order. `spaces` has the old ones, and None where a text ended.

    Words that stay together keep their spacing. Elsewhere a mark still clings to the side that it did.

    >>> respaced(["(", "a", ")", "b"], ["", "", " ", None], [3, 0, 1, 2])
    [' ', '', '', ' ']
    """
    to_left, to_right = _clinging(forms, spaces)
    has_glue = "" in spaces
    new = []
    for left, right in pairwise(order):
        old = spaces[left]
        if right == left + 1 and old is not None:
            new.append(old)
        elif (
            to_right[left]
            or to_left[right]
            or (has_glue and UNSPACED.search(forms[left][-1] + forms[right][0]))
        ):
            new.append("")
        else:
            new.append(old or " ")
    return [*new, " "]


def _clinging(forms: Sequence[str], spaces: Sequence[str | None]) -> tuple[list[bool], list[bool]]:
    """Whether each word clings to the one before it, and whether to the one after."""
    to_left, to_right = list[bool](), list[bool]()
    for index, (form, after) in enumerate(zip(forms, spaces, strict=True)):
        before = spaces[index - 1] if index else None
        is_mark = not any(map(str.isalnum, form))
        follows_an_opener = bool(index) and to_right[-1] and not to_left[-1]
        touches_left = before == "" and not follows_an_opener
        is_closing = bool(_CLOSING.fullmatch(form))
        to_left.append(
            (is_mark and touches_left)
            or (is_closing and not before and (is_mark or before is None))
        )
        if after is None:
            to_right.append(bool(_OPENING.fullmatch(form)))
        else:
            joins_words = not is_closing and after == "" and forms[index + 1][0].isalnum()
            to_right.append(is_mark and after == "" and (not touches_left or joins_words))
    return to_left, to_right
