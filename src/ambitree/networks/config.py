"""The shapes of the networks. This module does not need torch."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class SupertaggerConfig:
    graph: str = "chunk"
    """The kind of edges that the graph layers are given, or `none` for no such layers."""
    attention: bool = True
    n_layers: int = 2
    residual: bool = True
    last_piece: bool = True
    """Whether a word is the mean of its first and last pieces, rather than its first."""
    tune_embeddings: bool = False
    casing: bool = True
    """Whether each piece is told its word's capitals, which an uncased encoder cannot see."""
    pair_width: int = 128
    """The width of the scorers of phrases and of heads."""
    dropout: float = 0.2


@dataclass(frozen=True, kw_only=True)
class OrdererConfig:
    width: int = 128
    feature_width: int | None = None
    """The width of the features' embeddings, where it is smaller."""
    n_layers: int = 4
    """Transformer layers, or steps of message passing."""
    dropout: float = 0.1
