"""The best tree that keeps UD's rules, by branch and bound over the conflicts of better ones."""

import heapq
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.ud.eisner import best_heads
from ambitree.ud.validity import Column, first_conflict

MAX_TREES = 60
"""If none of so many keeps the rules, the best of all is given."""

_BARRED = -1e3


class Scores(NamedTuple):
    heads: NDArray[np.float32]  # [word, head], with roots on the diagonal
    relations: NDArray[np.float32]  # [word, relation]
    classes: NDArray[np.float32]  # [word, class]


class Decoded(NamedTuple):
    """For each word, its head's index or -1, its relation and the index of its class."""

    heads: list[int]
    deprels: list[str]
    classes: list[int]


def best_tree(scores: Scores, deprels: Sequence[str], upos: Sequence[str]) -> Decoded:
    """`deprels` names the relations, and `upos` the part of speech of each class."""
    best = tree = _free(scores, deprels)
    agenda: list[tuple[float, int, Scores, Decoded]] = []
    order = count()
    for _ in range(MAX_TREES):
        conflict = first_conflict(tree.heads, tree.deprels, [upos[each] for each in tree.classes])
        if not conflict:
            return tree
        for word, column in conflict:
            narrower = _without(scores, tree, word, column, upos)
            other = _free(narrower, deprels)
            heapq.heappush(agenda, (-_total(narrower, other), next(order), narrower, other))
        *_, scores, tree = heapq.heappop(agenda)
    return best


def _free(scores: Scores, deprels: Sequence[str]) -> Decoded:
    heads = best_heads(np.ascontiguousarray(scores.heads)).tolist()
    relations = zip(heads, scores.relations.argmax(1).tolist(), strict=True)
    names = [deprels[relation] if head >= 0 else "root" for head, relation in relations]
    return Decoded(heads, names, scores.classes.argmax(1).tolist())


def _without(
    scores: Scores, tree: Decoded, word: int, column: Column, upos: Sequence[str]
) -> Scores:
    """The scores with one of the tree's decisions ruled out."""
    if column == "head":
        return scores._replace(heads=_barred(scores.heads, word, [tree.heads[word]]))
    if column == "relation":
        relation = int(scores.relations[word].argmax())
        heads, relations = scores.heads.copy(), _barred(scores.relations, word, [relation])
        # As the root, the word would need no relation, and so would lose nothing.
        heads[word, word] += scores.relations[word, relation] - relations[word].max()
        return Scores(heads, relations, scores.classes)
    alike = [index for index, tag in enumerate(upos) if tag == upos[tree.classes[word]]]
    return scores._replace(classes=_barred(scores.classes, word, alike))


def _barred(scores: NDArray[np.float32], word: int, choices: list[int]) -> NDArray[np.float32]:
    scores = scores.copy()
    scores[word, choices] = _BARRED
    return scores


def _total(scores: Scores, tree: Decoded) -> float:
    heads = [head if head >= 0 else word for word, head in enumerate(tree.heads)]
    arcs = scores.heads[range(len(heads)), heads]
    return float(np.sum([arcs, scores.relations.max(1), scores.classes.max(1)], dtype=np.float64))
