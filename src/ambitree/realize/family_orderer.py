"""The default ordering model: a graph network weights each family's pairs, and a search sorts them."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, groupby

import numpy as np
from numpy.typing import NDArray

from ambitree.models.folder import CONFIG, ModelFolder
from ambitree.models.runtime import Run, Runtime
from ambitree.realize.family_search import best_combinations, order_families
from ambitree.realize.features import Vocabulary
from ambitree.realize.ngrams import Ngrams
from ambitree.realize.problem import Order, Problem
from ambitree.ud.geometry import (
    Families,
    Indices,
    families_of,
    lifted,
    linearize_picks,
    measure,
)

FEATURES = "features.json"
PROJECTIVE = 1.0
"""The lift threshold that no probability passes, so that no arcs cross."""

_MAX_PAIRS = 1_000_000
_N_RERANKED = 8
_MAX_GAIN = 3.5  # so an order further behind than this need not be looked for


class FamilyOrderer:
    def __init__(self, folder: ModelFolder, runtime: Run | None = None) -> None:
        self._vocabulary = folder.read_json(FEATURES, Vocabulary)
        self._runtime = runtime or Runtime(folder)
        with folder.reading(CONFIG):
            self.lift_threshold = float(folder.config["lift_threshold"])
            """A word leaves its head's phrase when that is more probable than this."""
            self._ngram_weight = float(folder.config.get("ngram_weight", 0))
        self._ngrams = Ngrams.load(folder) if self._ngram_weight else None

    def __call__(self, problems: Sequence[Problem], n_best: int) -> list[list[Order]]:
        """A tree's arrays grow with the square of its size, so large ones are taken a few at a time."""
        totals = accumulate(len(problem.heads) ** 2 for problem in problems)
        groups = groupby(problems, lambda _: next(totals) // _MAX_PAIRS)
        return [orders for _, group in groups for orders in self._order_all([*group], n_best)]

    def _order_all(self, problems: Sequence[Problem], n_best: int) -> list[list[Order]]:
        families = [families_of(problem.heads) for problem in problems]
        inputs = [*map(self._inputs, problems, families)]
        return [
            *map(partial(self._orders, n_best), problems, families, inputs, self._runtime(inputs))
        ]

    def _inputs(self, problem: Problem, families: Families) -> dict[str, Indices]:
        measures, relations = measure(problem.heads)
        features = self._vocabulary.encode(problem.descriptions)
        return {
            "features": features,
            "measures": measures,
            "relations": relations,
            "pairs": families.pairs,
        }

    def _orders(
        self,
        n_best: int,
        problem: Problem,
        families: Families,
        inputs: dict[str, Indices],
        outputs: list[NDArray[np.float32]],
    ) -> list[Order]:
        pair_scores, lift_scores = outputs
        if (lifts := self._lifts(lift_scores, problem)) is not None:
            families = families_of(lifted(problem.heads, lifts))
            [[pair_scores, _]] = self._runtime([inputs | {"pairs": families.pairs}])

        n_tried = max(n_best, _N_RERANKED if self._ngrams else 1)
        margin = _MAX_GAIN if n_best == 1 else np.inf
        members, totals = order_families(
            families, pair_scores, problem.required(families), n_tried, margin
        )
        picks, scores = best_combinations(totals, margin)
        orders = linearize_picks(families, members, picks, len(problem.heads))
        if not self._ngrams or len(orders) == 1:
            return [*map(Order, orders, scores.tolist())]
        scores = self._rescored(scores, self._ngrams.scores(problem.descriptions, orders))
        ranks = (-scores).argsort(kind="stable")[:n_best].tolist()
        return [Order(orders[rank], float(scores[rank])) for rank in ranks]

    def _rescored(self, scores: NDArray[np.float64], fits: Indices) -> NDArray[np.float64]:
        """Share the orders' probability out again, by how well their words follow one another."""
        new: NDArray[np.float64] = scores + np.minimum(
            self._ngram_weight * (fits - fits[0]), _MAX_GAIN
        )
        return new - float(np.logaddexp.reduce(new) - np.logaddexp.reduce(scores))

    def _lifts(self, log_probabilities: NDArray[np.float32], problem: Problem) -> Indices | None:
        """How many levels higher each word is ordered, which is what makes arcs cross."""
        if math.exp(min(log_probabilities[:, 0].tolist())) >= 1 - self.lift_threshold:
            return None
        rises = np.exp(log_probabilities[:, 0]) < 1 - self.lift_threshold
        free = (problem.hints == 0) & ~problem.kept
        lifts: Indices = (log_probabilities[:, 1:].argmax(1) + 1) * (rises & free)
        return lifts
