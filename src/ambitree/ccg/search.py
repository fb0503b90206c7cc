"""From scored supertags to derivations: exactly if possible, then by beam, then in fragments."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.astar import Items, astar, cover, unfold
from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Derivation, Leaf, Node
from ambitree.ccg.grammar import RULES, Grammar
from ambitree.ccg.steps import TIE
from ambitree.jit import kernel

MAX_WORDS = 250
"""A longer sentence is not searched. Its words are its fragments."""

_MAX_WORK = 30_000_000  # pairs of phrases tried in one pass
_FRAGMENT_PENALTY = 3.0
_MAX_PHRASE_COST = 6.0
_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"'}


class Pass(NamedTuple):
    """The most that one pass of the search may keep in a span, and may make in all."""

    beam_width: int
    max_items: int


EXACT = Pass(beam_width=2**30, max_items=100_000)
PASSES = (EXACT, Pass(beam_width=8, max_items=400_000), Pass(beam_width=3, max_items=400_000))


class Candidates(NamedTuple):
    """Each word's possible supertags, as a grammar's indices, with -inf as the score of none."""

    tags: NDArray[np.int64]  # [word, candidate]
    scores: NDArray[np.float64]  # [word, candidate]

    @classmethod
    def best(
        cls, scores: NDArray[np.float32], max_tags: int, min_probability: float
    ) -> "Candidates":
        """Prune log-probabilities [word, tag]. A word always keeps its best tag."""
        return cls(*_pruned(scores, min(max_tags, scores.shape[1]), math.log(min_probability)))

    @classmethod
    def given(cls, supertags: Sequence[Category], grammar: Grammar) -> "Candidates":
        """One certain supertag for each word."""
        tags = np.array([[grammar.indices[supertag]] for supertag in supertags], np.int64)
        return cls(tags, np.zeros(tags.shape))


@kernel
def _pruned(
    scores: NDArray[np.float32], n_kept: int, least: float
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    tags, kept = np.zeros((len(scores), n_kept), np.int64), np.full((len(scores), n_kept), -np.inf)
    for word in range(len(scores)):
        for tag in range(scores.shape[1]):
            score = float(scores[word, tag])
            if score >= least and score > kept[word, -1]:
                at = n_kept - 1  # an insertion sort, since few tags pass
                while at and kept[word, at - 1] < score:
                    tags[word, at], kept[word, at] = tags[word, at - 1], kept[word, at - 1]
                    at -= 1
                tags[word, at], kept[word, at] = tag, score
        if kept[word, 0] == -np.inf:
            for tag in range(scores.shape[1]):
                if scores[word, tag] > kept[word, 0]:
                    tags[word, 0], kept[word, 0] = tag, scores[word, tag]
    return tags, kept


class Analysis(NamedTuple):
    """Derivations that cover the words side by side. A complete analysis has just one."""

    derivations: list[Derivation]
    score: float
    complete: bool


def search(
    grammar: Grammar,
    candidates: Candidates,
    span_costs: NDArray[np.float64],
    n_best: int = 1,
    passes: Sequence[Pass] = PASSES,
) -> list[Analysis]:
    """Up to `n_best` complete analyses, best first, or else a single incomplete one."""
    root_costs = grammar.tables.root_costs
    attempts = [(1, bounds) for bounds in passes]
    if n_best > 1:  # tried apart, so that asking for alternatives never costs the best derivation
        attempts.insert(0, (n_best, passes[0]._replace(max_items=4 * passes[0].max_items)))
    for n_wanted, bounds in attempts:
        items, goals, finished = astar(
            *candidates, span_costs, grammar.tables, n_wanted, *bounds, _MAX_WORK
        )
        if goals:
            return [
                Analysis(
                    [_derivation(grammar, items, goal)],
                    float(items["score"][goal] - root_costs[items["category"][goal]]),
                    complete=True,
                )
                for goal in goals
            ]
        if finished:
            break
    row = cover(items, _FRAGMENT_PENALTY + np.isinf(root_costs), len(candidates.tags))
    fragments = [_derivation(grammar, items, index) for index in row]
    return [Analysis(fragments, float(items["score"][row].sum()), complete=False)]


def crossing_costs(
    n_words: int, phrases: Iterable[tuple[int, int]], cost: float
) -> NDArray[np.float64]:
    """Span costs [start, end] that charge a span for each of the phrases that it cuts across."""
    costs = np.zeros((n_words, n_words + 1))
    for start, end in phrases:
        costs[:start, start + 1 : end] += cost
        costs[start + 1 : end, end + 1 :] += cost
    return costs


def phrase_costs(log_odds: NDArray[np.float32]) -> NDArray[np.float64]:
    """Span costs from a model's scores [first word, last word]: minus the log-probability.

    No cost is negative, so the heuristic, which expects none, stays admissible.
    """
    costs = np.zeros((len(log_odds), len(log_odds) + 1))
    costs[:, 1:] = np.minimum(np.log1p(np.exp(np.minimum(-log_odds, 50))), _MAX_PHRASE_COST)
    return costs


def enclosure_costs(words: Sequence[str]) -> NDArray[np.float64]:
    """Span costs that keep together what stands between brackets or quotes."""
    costs = np.zeros((len(words), len(words) + 1))
    opened: list[int] = []
    for index, word in enumerate(words):
        if opened and word == _CLOSERS[words[opened[-1]]]:
            # The marks themselves attach high, so a span may leave either of them out.
            start = opened.pop()
            costs[:start, start + 2 : index] += 50 * TIE
            costs[start + 2 : index + 1, index + 2 :] += 50 * TIE
            if word != '"':
                costs[start + 1, index + 2 :] += 50 * TIE
        elif word in _CLOSERS:
            opened.append(index)
    return costs


def _derivation(grammar: Grammar, items: Items, root: int) -> Derivation:
    built: list[Derivation] = []
    categories = grammar.categories
    for category, rule, start, n_children in zip(*unfold(items, root).tolist(), strict=True):
        if n_children:
            children = tuple(built[-n_children:])
            built[-n_children:] = [Node(categories[category], RULES[rule], children)]
        else:
            built.append(_shared_leaf(categories[category], start))
    return built[0]


_shared_leaf = lru_cache(maxsize=30_000)(Leaf)
