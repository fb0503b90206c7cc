"""The rules of UD's guidelines that tie a word's head, relation and part of speech to its neighbours'."""

from collections.abc import Sequence
from typing import Literal

from ambitree.ud.inventory import UPOS
from ambitree.ud.word import without_subtype

Column = Literal["head", "relation", "upos"]
Conflict = list[tuple[int, Column]]
"""Decisions that break a rule together, each as a word's index and a column."""


def _all_but(*allowed: str) -> frozenset[str]:
    return frozenset(UPOS).difference(allowed)


_CONTENT = frozenset({"PROPN", "ADJ", "PRON", "DET", "NUM", "AUX"})
_BARRED_UPOS = {
    "det": _all_but("DET", "PRON"),
    "nummod": _all_but("NUM", "NOUN", "SYM"),
    "advmod": _all_but("ADV", "ADJ", "CCONJ", "DET", "PART", "SYM"),
    "expl": _all_but("PRON", "DET", "PART"),
    "aux": _all_but("AUX"),
    "cop": _all_but("AUX", "PRON", "DET", "SYM"),
    "punct": _all_but("PUNCT"),
    "case": _CONTENT,
    "mark": _CONTENT | {"NOUN", "INTJ"},
    "cc": _CONTENT | {"NOUN", "INTJ", "VERB"},
}
_AFTER_THEIR_HEAD = frozenset({"conj", "fixed", "flat", "goeswith", "appos"})
_UNDER_ANY_WORD = frozenset({"goeswith", "fixed", "reparandum", "conj", "punct"})
_UNDER_MARKERS = _UNDER_ANY_WORD | {"cc", "advmod", "obl"}
_CHILDREN = {
    **dict.fromkeys(["mark", "case", "clf"], _UNDER_MARKERS),
    **dict.fromkeys(["aux", "cop"], _UNDER_ANY_WORD | {"cc"}),
    "det": _UNDER_MARKERS | {"det", "case", "clf", "flat", "compound", "discourse", "parataxis"},
    "cc": _UNDER_ANY_WORD,
    "fixed": _UNDER_ANY_WORD - {"fixed"},
    "goeswith": frozenset[str](),
    "punct": frozenset({"punct"}),
}
_SINGLE = {"nsubj": "subject", "csubj": "subject", "obj": "object"}
_NOMINALS = frozenset({"NOUN", "PROPN", "PRON"})
_OF_NOMINALS = frozenset({"nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod"})
_OF_CLAUSES = frozenset({"nsubj", "csubj", "cop"})


def first_conflict(heads: Sequence[int], deprels: Sequence[str], upos: Sequence[str]) -> Conflict:
    """An empty list if the tree keeps the rules. Heads are indices, with -1 for the root.

    >>> first_conflict([1, -1, 1], ["nsubj", "root", "conj"], ["NOUN", "VERB", "PUNCT"])
    [(2, 'relation'), (2, 'upos')]
    """
    relations = [*map(without_subtype, deprels)]
    taken: dict[tuple[int, str], int] = {}
    for word, (head, relation, tag) in enumerate(zip(heads, relations, upos, strict=True)):
        if head < 0:
            continue
        if tag in _BARRED_UPOS.get(relation, ()) or (tag == "PUNCT" and relation != "punct"):
            return [(word, "relation"), (word, "upos")]
        if word < head and relation in _AFTER_THEIR_HEAD:
            return _arc(word)
        allowed = _CHILDREN.get(relations[head])
        may_negate = relation == "advmod" and tag == "PART" and relations[head] != "punct"
        if allowed is not None and relation not in allowed and not may_negate:
            return [*_arc(word), (head, "relation")]
        if relation in _SINGLE and not deprels[word].endswith(":outer"):
            rival = taken.setdefault((head, _SINGLE[relation]), word)
            if rival != word:
                return [*_arc(rival), *_arc(word)]
        if relation == "obl" and upos[head] in _NOMINALS and relations[head] in _OF_NOMINALS:
            siblings = (other for own, other in zip(heads, relations, strict=True) if own == head)
            if _OF_CLAUSES.isdisjoint(siblings):
                return [*_arc(word), (head, "relation"), (head, "upos")]
    return []


def _arc(word: int) -> Conflict:
    return [(word, "head"), (word, "relation")]
