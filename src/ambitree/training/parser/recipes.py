"""Named settings for training a parser. This module does not need torch."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ambitree.networks.config import SupertaggerConfig
from ambitree.parse.chunks import Edges
from ambitree.training.schedule import Schedule


@dataclass(frozen=True, kw_only=True)
class Recipe(SupertaggerConfig):
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    """A Hugging Face encoder, by name or folder."""
    encoder_shape: Mapping[str, int] = field(default_factory=dict, hash=False)
    """Smaller sizes in the encoder's configuration, such as `num_hidden_layers`."""
    graph: Edges | Literal["none"] = "chunk"
    encoder_dropout: bool = True
    """Whether the encoder keeps its own dropout, which on a CPU takes up to half the time."""
    restyled_share: float = 0.0
    """This share of the sentences gets other capitals, or the form of an English headline."""
    schedule: Schedule = Schedule(n_epochs=8, batch_size=16, learning_rate=2e-4, min_steps=400)

    n_tags: int = 425
    """The tag set is this many of the most frequent supertags."""
    max_tags: int = 24
    min_probability: float = 2e-5
    """The search gets each word's best `max_tags` tags that are at least this probable."""

    phrase_weight: float = 0.5
    """How much the scores of phrases count in the search. At 0 there are none."""

    int8: bool = True
    """Whether its graph is quantized. A teacher labels in torch, and so gains nothing by it."""

    teacher: "Recipe | None" = None
    """A larger model, which labels plain text for this one."""
    n_text_words: int | None = None
    """How much of that text to take, if not all."""

    language: str = "en"
    to_ccgbank: bool = False
    """Whether the GMB, the English PMB and UD treebanks are brought to CCGbank's conventions."""


FINE_TUNING = Schedule(
    n_epochs=5, batch_size=16, learning_rate=1e-4, new_layer_boost=5, min_steps=60
)

_ENGLISH = Recipe(to_ccgbank=True, restyled_share=0.04)
_TEACHER = replace(
    _ENGLISH,
    encoder="FacebookAI/roberta-base",
    encoder_shape={"num_hidden_layers": 9},
    int8=False,
    graph="none",
    casing=False,
    pair_width=256,
    dropout=0.1,
    encoder_dropout=False,
    restyled_share=0.02,
    schedule=Schedule(
        n_epochs=3, batch_size=56, learning_rate=1.2e-4, new_layer_boost=10, warmup=0.06
    ),
)


_STUDENT = replace(
    _ENGLISH,
    teacher=_TEACHER,
    tune_embeddings=True,
    dropout=0.0,
    encoder_dropout=False,
    schedule=Schedule(
        n_epochs=2, batch_size=48, learning_rate=4.5e-4, new_layer_boost=2, warmup=0.04
    ),
)

RECIPES = {
    "default": Recipe(),
    "english": _ENGLISH,
    "distilled": _STUDENT,
    "fast": replace(
        _STUDENT,
        encoder_shape={
            "num_hidden_layers": 4,
            "hidden_size": 256,
            "num_attention_heads": 8,
            "intermediate_size": 512,
        },
        graph="none",
        schedule=replace(_STUDENT.schedule, n_epochs=4, batch_size=64, learning_rate=1e-3),
    ),
    "paper": Recipe(
        encoder="google-bert/bert-large-uncased",
        residual=False,
        last_piece=False,
        tune_embeddings=True,
        casing=False,
        phrase_weight=0.0,
        schedule=Schedule(n_epochs=50, batch_size=16, learning_rate=1e-5, warmup=0.1, seed=42),
        max_tags=5,
        min_probability=0.0005,
    ),
}
