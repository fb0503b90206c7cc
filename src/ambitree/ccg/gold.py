"""A sentence of a corpus, with the labels that its file gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Derivation
from ambitree.files import Place
from ambitree.ud.tree import Tree


@dataclass(frozen=True, kw_only=True)
class GoldSentence:
    words: Sequence[str]
    supertags: Sequence[Category]
    """Empty for a sentence that has only a UD tree."""
    pos: Sequence[str]
    place: Place
    derivation: Derivation | None = None
    fragments: Sequence[Derivation] = ()
    """Those of an incomplete parse, which has no derivation."""
    ud: Tree | None = None
    name: str = ""
    """The sentence's identifier in its corpus, such as `wsj_0001.1`."""
    scheme: Literal["gmb", "pmb"] | None = None
    """The corpus whose conventions it follows, where the file shows that they are not CCGbank's."""

    def __post_init__(self) -> None:
        for name in ("words", "supertags", "pos", "fragments"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
