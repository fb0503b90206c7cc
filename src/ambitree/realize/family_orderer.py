"""The default ordering model: a graph network weights each family's pairs, and a search sorts them."""

import numpy as np
from numpy.typing import NDArray

from ambitree.models.folder import CONFIG, ModelFolder
from ambitree.models.runtime import Run, Runtime
from ambitree.realize.family_search import best_combinations, order_families
from ambitree.realize.features import Vocabulary
from ambitree.realize.geometry import Indices, families_of, lifted, linearize, measure
from ambitree.realize.problem import Order, Problem

FEATURES = "features.json"
PROJECTIVE = 1.0
"""The lift threshold that no probability passes, so that no arcs cross."""


class FamilyOrderer:
    def __init__(self, folder: ModelFolder, runtime: Run | None = None) -> None:
        self._vocabulary = folder.read_json(FEATURES, Vocabulary)
        self._runtime = runtime or Runtime(folder)
        with folder.reading(CONFIG):
            self.lift_threshold = float(folder.config["lift_threshold"])
            """A word leaves its head's phrase when that is more probable than this."""

    def __call__(self, problem: Problem, n_best: int) -> list[Order]:
        measures, relations = measure(problem.heads)
        families = families_of(problem.heads)
        inputs = {
            "features": self._vocabulary.encode(problem.descriptions),
            "measures": measures,
            "relations": relations,
        }
        scores, lift_scores = self._runtime(inputs | {"pairs": families.pairs})
        if (lifts := self._lifts(lift_scores, problem)) is not None:
            families = families_of(lifted(problem.heads, lifts))
            scores, _ = self._runtime(inputs | {"pairs": families.pairs})

        orders, totals = order_families(families, scores, problem.required(families), n_best)
        n_words = len(problem.heads)
        if n_best == 1:
            return [Order(linearize(families, orders[0], 0, n_words), float(totals.sum()))]
        sizes, columns = np.diff(families.starts), np.arange(len(families.members))
        return [
            Order(linearize(families, orders[np.repeat(ranks, sizes), columns], 0, n_words), score)
            for score, ranks in best_combinations(totals)
        ]

    def _lifts(self, log_probabilities: NDArray[np.float32], problem: Problem) -> Indices | None:
        """How many levels higher each word is ordered, which is what makes arcs cross."""
        rises = np.exp(log_probabilities[:, 0]) < 1 - self.lift_threshold
        if not rises.any():
            return None
        free = (problem.hints == 0) & ~problem.kept
        lifts: Indices = (log_probabilities[:, 1:].argmax(1) + 1) * (rises & free)
        return lifts
