"""The default ordering model: a graph network weights each family's pairs, and a search sorts them."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, groupby

import numpy as np
from numpy.typing import NDArray

from ambitree.models.folder import FEATURES, ModelFolder
from ambitree.models.runtime import Run
from ambitree.realize.config import RealizerConfig
from ambitree.realize.family_search import best_combinations, order_families
from ambitree.realize.features import Vocabulary
from ambitree.realize.ngrams import Ngrams
from ambitree.realize.problem import Order, Problem
from ambitree.realize.punctuation import count_slips, roles_of
from ambitree.ud.geometry import (
    Families,
    Indices,
    families_of,
    lifted,
    linearize_picks,
    measure,
)

_MAX_PAIRS = 1_000_000
_N_RERANKED = 8
_N_TRIED_AFTER_A_SLIP, _SLIP_COST = 100, 6.0
_MAX_GAIN = 3.5  # so an order further behind than this need not be looked for


class FamilyOrderer:
    def __init__(self, folder: ModelFolder, config: RealizerConfig, runtime: Run) -> None:
        self._vocabulary = folder.read_json(FEATURES, Vocabulary)
        self._config, self._runtime = config, runtime
        self._ngrams = Ngrams.load(folder) if config.ngram_weight else None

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

        best = self._best(problem, families, pair_scores)
        if n_best == 1:
            return [best]
        # A wider search may find an order that reranks higher. It must not displace the best.
        found = self._search(problem, families, pair_scores, n_best)
        best = next((each for each in found if np.array_equal(each.words, best.words)), best)
        others = [
            each._replace(score=min(each.score, best.score)) for each in found if each is not best
        ]
        return [best, *others[: n_best - 1]]

    def _best(
        self, problem: Problem, families: Families, pair_scores: NDArray[np.float32]
    ) -> Order:
        """A family cannot see the marks of the phrases around it, so its best order may make a slip."""
        roles, heads = roles_of(problem.descriptions), problem.heads.tolist()
        [best] = self._search(problem, families, pair_scores, 1)
        if not count_slips(roles, best.words.tolist(), heads):
            return best
        return max(
            [best, *self._search(problem, families, pair_scores, _N_TRIED_AFTER_A_SLIP)],
            key=lambda order: (
                order.score - _SLIP_COST * count_slips(roles, order.words.tolist(), heads)
            ),
        )

    def _search(
        self, problem: Problem, families: Families, pair_scores: NDArray[np.float32], n_best: int
    ) -> list[Order]:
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
            self._config.ngram_weight * (fits - fits[0]), _MAX_GAIN
        )
        return new - float(np.logaddexp.reduce(new) - np.logaddexp.reduce(scores))

    def _lifts(self, log_probabilities: NDArray[np.float32], problem: Problem) -> Indices | None:
        """How many levels higher each word is ordered, which is what makes arcs cross."""
        rises = np.exp(log_probabilities[:, 0]) < 1 - self._config.lift_threshold
        if not rises.any():
            return None
        free = (problem.hints == 0) & ~problem.kept
        return np.where(rises & free, log_probabilities[:, 1:].argmax(1) + 1, 0)
