"""A sparse log-linear choice among candidates, for decisions about single words and gaps."""

from collections.abc import Iterable, Sequence

Weights = dict[str, dict[str, float]]
"""For each feature, what it adds to the score of each label."""


def choose(weights: Weights, features: Iterable[str], candidates: Sequence[str]) -> str:
    """The best candidate. The first wins a tie."""
    scores = scores_of(weights, features, candidates)
    return max(scores, key=scores.__getitem__)


def scores_of(
    weights: Weights, features: Iterable[str], candidates: Sequence[str]
) -> dict[str, float]:
    scores = dict.fromkeys(candidates, 0.0)
    for row in filter(None, map(weights.get, features)):
        if len(row) <= len(scores):
            for label, weight in row.items():
                if label in scores:
                    scores[label] += weight
        else:
            for label in scores:
                scores[label] += row.get(label, 0.0)
    return scores
