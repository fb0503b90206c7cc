"""Named settings for training a parser. This module does not need torch."""

from dataclasses import dataclass
from typing import Literal

from ambitree.ccg.chunks import Edges
from ambitree.training.schedule import Schedule


@dataclass(frozen=True, kw_only=True)
class Recipe:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    """A Hugging Face encoder, by name or folder."""
    graph: Edges | Literal["none"] = "chunk"
    attention: bool = True
    n_layers: int = 2
    residual: bool = True
    last_piece: bool = True
    """Whether a word is the mean of its first and last pieces, rather than its first."""
    tune_embeddings: bool = False
    dropout: float = 0.2
    schedule: Schedule = Schedule(n_epochs=8, batch_size=16, learning_rate=2e-4, min_steps=400)

    n_tags: int = 425
    """The tag set is this many of the most frequent supertags."""
    max_tags: int = 24
    min_probability: float = 2e-5
    """The search gets each word's best `max_tags` tags that are at least this probable."""

    language: str = "en"
    to_ccgbank: bool = False
    """Whether the GMB and the English PMB are first brought to CCGbank's conventions."""


RECIPES = {
    "default": Recipe(),
    "english": Recipe(to_ccgbank=True),
    "paper": Recipe(
        encoder="google-bert/bert-large-uncased",
        residual=False,
        last_piece=False,
        tune_embeddings=True,
        schedule=Schedule(n_epochs=50, batch_size=16, learning_rate=1e-5, warmup=0.1, seed=42),
        max_tags=5,
        min_probability=0.0005,
    ),
}
