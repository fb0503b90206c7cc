"""A parser's settings, as its `config.json` has them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from ambitree.parse.chunks import Edges


@dataclass(frozen=True, kw_only=True)
class ParserConfig:
    language: str
    conventions: Literal["ccgbank"] | None
    """Those that its training data was brought to, if any."""
    edges: Edges
    max_pieces: int
    max_tags: Annotated[int, Meta(ge=1)]
    min_probability: Annotated[float, Meta(gt=0, le=1)]
    """The search gets each word's best `max_tags` tags that are at least this probable."""
    phrase_weight: Annotated[float, Meta(ge=0)]
    """How much the scores of phrases count in the search."""
    outputs: dict[str, int] = field(hash=False)
    """The network's outputs, each with its number of classes."""
    tree_weight: Annotated[float, Meta(ge=0)] = 0.5
    """How much the scores of the UD tree count in the search."""
    roots: tuple[str, ...] = ()
    """The only categories that a derivation may end in. With none, the grammar decides."""
