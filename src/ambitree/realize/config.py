"""A realizer's settings, as its `config.json` has them."""

from dataclasses import dataclass
from typing import Literal

OrdererKind = Literal["families", "messages", "averages"]

PROJECTIVE = 1.0
"""The lift threshold that no probability passes, so that no arcs cross."""


@dataclass(frozen=True, kw_only=True)
class RealizerConfig:
    orderer: OrdererKind
    concatenates: bool
    """Whether words that are merely written together, as in "don't", make one token."""
    language: str | None = None
    lift_threshold: float = PROJECTIVE
    """A word leaves its head's phrase when that is more probable than this."""
    ngram_weight: float = 0.0
    """How much the trigram models count in reranking. At 0 there are none."""
