"""The default ordering model: a graph network weights each family's pairs, and a search sorts them."""

import numpy as np
from numpy.typing import NDArray

from ambitree.models.folder import CONFIG, ModelFolder
from ambitree.models.runtime import Run, Runtime
from ambitree.realize.family_search import best_combinations, order_families
from ambitree.realize.features import Vocabulary
from ambitree.realize.geometry import Indices, families_of, lifted, linearize, measure, pick
from ambitree.realize.ngrams import Ngrams
from ambitree.realize.problem import Order, Problem

FEATURES = "features.json"
PROJECTIVE = 1.0
"""The lift threshold that no probability passes, so that no arcs cross."""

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

        n_tried = max(n_best, _N_RERANKED if self._ngrams else 1)
        margin = _MAX_GAIN if n_best == 1 else np.inf
        members, totals = order_families(
            families, scores, problem.required(families), n_tried, margin
        )
        orders = [
            Order(linearize(families, pick(families, members, ranks), 0, len(problem.heads)), score)
            for score, ranks in best_combinations(totals, margin)
        ]
        return self._reranked(orders, problem)[:n_best]

    def _reranked(self, orders: list[Order], problem: Problem) -> list[Order]:
        """Share the orders' probability out again, by how well their words follow one another."""
        if not self._ngrams or len(orders) == 1:
            return orders
        fits = self._ngrams.scores(problem.descriptions, (order.words for order in orders))
        scores = [
            order.score + min(self._ngram_weight * (fit - fits[0]), _MAX_GAIN)
            for order, fit in zip(orders, fits, strict=True)
        ]
        excess = float(
            np.logaddexp.reduce(scores) - np.logaddexp.reduce([order.score for order in orders])
        )
        rescored = (
            Order(order.words, score - excess) for order, score in zip(orders, scores, strict=True)
        )
        return sorted(rescored, key=lambda order: -order.score)

    def _lifts(self, log_probabilities: NDArray[np.float32], problem: Problem) -> Indices | None:
        """How many levels higher each word is ordered, which is what makes arcs cross."""
        rises = np.exp(log_probabilities[:, 0]) < 1 - self.lift_threshold
        if not rises.any():
            return None
        free = (problem.hints == 0) & ~problem.kept
        lifts: Indices = (log_probabilities[:, 1:].argmax(1) + 1) * (rises & free)
        return lifts
