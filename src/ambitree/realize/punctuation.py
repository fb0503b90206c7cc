"""Counts the slips of punctuation in an order: those that no writer makes, in any language."""

from collections.abc import Mapping, Sequence

from ambitree.ud.description import Description

_EDGE, _HYPHEN = "", "hyph"
_SEPARATORS = frozenset(",;:")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "``": "''", "¿": "?", "¡": "!"}
_NOT_BEFORE_SEPARATORS = frozenset({_EDGE, *_SEPARATORS, *_CLOSERS})
_NOT_AFTER_SEPARATORS = frozenset(".?!)]")


def roles_of(words: Sequence[Description]) -> dict[int, str]:
    """Each mark's sign, by its index. XPOS tells a hyphen from a dash, and which way a quote faces."""
    return {
        index: word.xpos if word.xpos in (_HYPHEN, "``", "''") else word.lemma or word.form
        for index, word in enumerate(words)
        if word.upos == "punct"
    }


def count_slips(roles: Mapping[int, str], order: Sequence[int], heads: Sequence[int]) -> int:
    """Such as a comma that opens the sentence, a loose hyphen, or a bracket that is never closed."""
    signs = [_EDGE, *map(roles.get, order), _EDGE]
    n_slips, awaited = 0, list[str]()
    for before, sign, after in zip(signs, signs[1:], signs[2:], strict=False):
        if sign is None:
            continue
        if sign == _HYPHEN:
            n_slips += before is not None or after is not None
        elif sign in _SEPARATORS:
            n_slips += before in _NOT_BEFORE_SEPARATORS or after in _NOT_AFTER_SEPARATORS
        elif sign in _CLOSERS and _CLOSERS[sign] in signs:
            awaited.append(_CLOSERS[sign])
        elif sign in awaited:
            n_slips += awaited.pop() != sign or before in _CLOSERS
            n_slips += before in _SEPARATORS and after in _SEPARATORS
    if _HYPHEN in signs:
        n_slips += _count_strangers(signs[1:], order, heads)
    return n_slips + len(awaited)


def _count_strangers(
    signs: Sequence[str | None], order: Sequence[int], heads: Sequence[int]
) -> int:
    """All but one part of a hyphenated word hang from another part. In "the mayor-in-law", two do not."""
    n_strangers, parts = 0, set[int]()
    for word, sign, after in zip(order, signs, signs[1:], strict=False):
        if sign != _HYPHEN:
            parts.add(word)
            if after != _HYPHEN:
                n_strangers += sum(heads[part] not in parts for part in parts) - 1
                parts = set()
    return n_strangers
