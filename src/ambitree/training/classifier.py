"""Learns the weights of a sparse log-linear choice."""

import math
import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ambitree.classifier import Weights, scores_of

_MIN_UPDATES = 3000

# Smaller gradients and weights are dropped, which keeps the table small.
_MIN_GRADIENT, _MIN_WEIGHT = 0.03, 0.02


class Choice(NamedTuple):
    """A decision in the training data, and how often it was made."""

    features: Sequence[str]
    candidates: Sequence[str]
    label: str
    n_times: float = 1


def learn(choices: Iterable[Choice], n_epochs: int = 6, peak_rate: float = 1.0) -> Weights:
    """Stochastic gradient descent on the log-likelihood. A choice counts as the root of its frequency."""
    rng = random.Random(0)
    stream = [
        choice
        for choice in choices
        if len(choice.candidates) > 1 and choice.label in choice.candidates
        for _ in range(round(math.sqrt(choice.n_times)))
    ]
    weights: Weights = {}
    n_epochs = max(n_epochs, _MIN_UPDATES // max(1, len(stream)))
    for epoch in range(n_epochs):
        rng.shuffle(stream)
        for features, candidates, gold, _ in stream:
            scores = scores_of(weights, features, candidates)
            top = max(scores.values())
            odds = {label: math.exp(score - top) for label, score in scores.items()}
            total = sum(odds.values())
            rate = peak_rate * (1 - epoch / n_epochs) / math.sqrt(len(features))
            for label, share in odds.items():
                if abs(gradient := (label == gold) - share / total) > _MIN_GRADIENT:
                    for feature in features:
                        row = weights.setdefault(feature, {})
                        row[label] = row.get(label, 0.0) + rate * gradient
    kept = {
        feature: {
            label: round(weight, 2) for label, weight in row.items() if abs(weight) > _MIN_WEIGHT
        }
        for feature, row in weights.items()
    }
    return {feature: row for feature, row in kept.items() if row}
