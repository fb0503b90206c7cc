"""The best tree that keeps UD's rules, by branch and bound over the conflicts of better ones."""

import heapq
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.ud.eisner import best_heads, greedy_heads
from ambitree.ud.projectivity import gaps
from ambitree.ud.validity import Column, first_conflict

MAX_TREES = 60
"""If none of so many keeps the rules, the best of all is given."""

CROSSING_MARGIN = 3.0
"""Arcs cross only in a tree that beats the best projective one by so much."""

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


def best_tree(
    scores: Scores, deprels: Sequence[str], upos: Sequence[str], max_trees: int = MAX_TREES
) -> Decoded:
    """`deprels` names the relations, and `upos` the part of speech of each class."""
    best = tree = _free(scores, deprels)
    agenda: list[tuple[float, int, Scores, Decoded]] = []
    order = count()
    for _ in range(max_trees):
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
    relations = [deprels[relation] for relation in scores.relations.argmax(1).tolist()]
    heads = _heads(np.ascontiguousarray(scores.heads), relations).tolist()
    names = [name if head >= 0 else "root" for head, name in zip(heads, relations, strict=True)]
    return Decoded(heads, names, scores.classes.argmax(1).tolist())


def _heads(scores: NDArray[np.float32], deprels: Sequence[str]) -> NDArray[np.int64]:
    """Each word's own best head, if they make a tree that may stand. Else the best projective tree."""
    greedy = greedy_heads(scores)
    if not len(greedy):
        return best_heads(scores)
    crossing, strangers = gaps(greedy)
    if not crossing.any():
        return greedy
    projective, words = best_heads(scores), np.arange(len(scores))
    loss = scores.max(1).sum() - scores[words, np.where(projective < 0, words, projective)].sum()
    crosses_a_mark = any(
        deprels[word] == "punct" for word in np.flatnonzero(crossing | strangers).tolist()
    )
    return projective if crosses_a_mark or loss < CROSSING_MARGIN else greedy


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
