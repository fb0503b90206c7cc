"""Dyer's (2019) two models, which give each word a distance from its head and sort that poset."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from ambitree.models.folder import ModelFolder
from ambitree.models.runtime import Run
from ambitree.realize.problem import Order, Problem
from ambitree.ud.description import Description
from ambitree.ud.geometry import Indices, families_of
from ambitree.ud.poset import tree_poset

AVERAGES, WORDS = "averages.json", "words.json"
UNKNOWN = ""

_NUDGE = 1e-6


def back_off(word: Description) -> list[str]:
    """A word's keys, from the most specific to the one that every word has."""
    role = f"{word.upos}|{word.deprel}"
    return [f"{word.form or word.lemma}|{role}", role, word.upos, UNKNOWN]


def edge_keys(dependent: Description, head: Description) -> list[str]:
    """An edge's keys: its head backs off before its dependent does."""
    return [f"{ours} {theirs}" for ours, theirs in product(back_off(dependent), back_off(head))]


def encode_words(words: Sequence[Description], indices: Mapping[str, int]) -> Indices:
    return np.array(
        [next(indices[key] for key in back_off(word) if key in indices) for word in words], np.int64
    )


class DistanceOrderer(ABC):
    """It has one order for a tree, and no score."""

    @abstractmethod
    def offsets(self, problem: Problem) -> list[float]:
        """Each word's signed distance from its head."""

    def __call__(self, problems: Sequence[Problem], n_best: int) -> list[list[Order]]:
        return [[self._order(problem)] for problem in problems]

    def _order(self, problem: Problem) -> Order:
        offsets = self.offsets(problem)
        if problem.hints.any() or problem.kept.any():
            _obey(problem, offsets)
        order = tree_poset(problem.heads.tolist(), offsets).sort()
        return Order(np.array(order, np.int64), 0.0, offsets)


class AverageOrderer(DistanceOrderer):
    """The baseline: an edge's mean distance in the training data."""

    def __init__(self, folder: ModelFolder) -> None:
        self._means = folder.read_json(
            AVERAGES, lambda means: {key: float(means[key]) for key in means}
        )

    def offsets(self, problem: Problem) -> list[float]:
        words, means = problem.descriptions, self._means
        return [
            next((means[key] for key in edge_keys(word, words[head]) if key in means), 0.0)
            for word, head in zip(words, problem.heads, strict=True)
        ]


class MessagePassingOrderer(DistanceOrderer):
    """The graph network over syntactic embeddings."""

    def __init__(self, folder: ModelFolder, runtime: Run) -> None:
        self._indices = folder.read_json(
            WORDS, lambda keys: {key: index for index, key in enumerate(keys)}
        )
        self._runtime = runtime

    def offsets(self, problem: Problem) -> list[float]:
        [[distances]] = self._runtime(
            [{"words": encode_words(problem.descriptions, self._indices), "heads": problem.heads}]
        )
        return [*map(float, distances)]


def _obey(problem: Problem, offsets: list[float]) -> None:
    """Deal each family's distances out again, in the nearest order that its constraints allow."""
    families = families_of(problem.heads)
    required = problem.required(families)
    for family, head in enumerate(families.heads.tolist()):
        members = families.members[families.starts[family] : families.starts[family + 1]].tolist()
        blocks = required[families.pair_starts[family] : families.pair_starts[family + 1]].reshape(
            len(members), -1
        )
        wanted = np.array([0.0 if member == head else offsets[member] for member in members])
        remaining, dealt = np.ones(len(members), np.bool_), np.empty(len(members))
        for rank, place in enumerate(np.sort(wanted)):
            chosen = np.where(remaining & ~blocks[remaining].any(0), wanted, np.inf).argmin()
            remaining[chosen], dealt[chosen] = False, place + rank * _NUDGE
        for member, place in zip(members, dealt - dealt[members.index(head)], strict=True):
            if member != head:
                offsets[member] = float(place)
