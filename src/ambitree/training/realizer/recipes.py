"""Named settings for training a realizer. This module does not need torch."""

from dataclasses import dataclass, replace

from ambitree.networks.config import OrdererConfig
from ambitree.realize.config import OrdererKind
from ambitree.training.schedule import Schedule


@dataclass(frozen=True, kw_only=True)
class Recipe(OrdererConfig):
    orderer: OrdererKind = "families"
    schedule: Schedule = Schedule(
        n_epochs=12,
        batch_size=16,
        learning_rate=6e-3,
        weight_decay=0.2,
        min_steps=1200,
        orthogonal=True,
    )
    base: str | None = None
    """A bundled realizer of the same shape, whose network it starts from."""
    feature_dropout: float = 0.3
    """The chance that training hides one lemma, form, tag or feature of one word."""
    hidden_forms: float = 0.3
    hidden_hints: float = 0.6
    """How often a training sentence lacks all its forms, or all its hints."""
    consistency: float = 1.5
    """The weight of the disagreement between two passes with different dropout."""
    drift: float = 0.0
    """The share of training trees that are relabelled as another treebank might have them."""
    max_features: int = 16_000
    pretraining: Schedule = Schedule(
        n_epochs=9,
        batch_size=128,
        learning_rate=4e-3,
        warmup=0.02,
        weight_decay=0.05,
        orthogonal=True,
    )
    """For parsed text, which is plentiful, and so learnt with next to no dropout."""
    language: str | None = None


FINE_TUNING = Schedule(
    n_epochs=5, batch_size=16, learning_rate=4e-4, weight_decay=0.1, min_steps=100
)
_FROM_ANOTHER_LANGUAGE = Schedule(
    n_epochs=8, batch_size=16, learning_rate=4e-3, weight_decay=0.2, min_steps=900, orthogonal=True
)
_FROM_ENGLISH = Recipe(
    base="en", schedule=_FROM_ANOTHER_LANGUAGE, width=192, feature_width=96, consistency=4.0
)

RECIPES = {
    "default": _FROM_ENGLISH,
    "portable": replace(_FROM_ENGLISH, drift=0.25),
    "scratch": Recipe(),
    "pretrained": Recipe(
        schedule=Schedule(
            n_epochs=4, batch_size=64, learning_rate=8e-4, weight_decay=0.1, orthogonal=True
        ),
        width=192,
        feature_width=96,
        feature_dropout=0.2,
        hidden_forms=0.6,
        hidden_hints=0.45,
        drift=0.2,
        max_features=32_000,
    ),
    "dyer": Recipe(
        orderer="messages",
        schedule=Schedule(
            n_epochs=1,
            min_steps=10_000,
            batch_size=16,
            learning_rate=3e-3,
            warmup=0,
            weight_decay=0,
        ),
        width=18,
        n_layers=6,
    ),
    "average": Recipe(orderer="averages"),
}
