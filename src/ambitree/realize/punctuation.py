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


def count_slips(roles: Mapping[int, str], order: Sequence[int]) -> int:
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
    return n_slips + len(awaited)
