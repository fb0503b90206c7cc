"""The result of parsing a sentence."""

from dataclasses import dataclass
from functools import cached_property

from ambitree.ccg.category import Category
from ambitree.ccg.dependencies import Dependency, dependencies
from ambitree.ccg.derivation import Derivation, leaves
from ambitree.ccg.drawings import pictures
from ambitree.ccg.drawings.tree import draw
from ambitree.drawing import svg_document
from ambitree.files import Place
from ambitree.text.sentences import Sentence
from ambitree.ud.tree import Tree

UNKNOWN_POS = "XX"


@dataclass(frozen=True, kw_only=True)
class Parse(Sentence):
    """A sentence with its derivation or, where none spans it, its fragments. `str` and notebooks draw it."""

    derivation: Derivation | None
    fragments: tuple[Derivation, ...] = ()
    """Empty if there is a derivation. Otherwise they cover the words, from left to right."""
    score: float
    """The sum of the supertags' log-probabilities, less the costs of the rules and phrases."""
    ud: Tree | None = None
    """Its Universal Dependencies tree with tags and lemmas, if the model predicts one."""
    alternatives: tuple["Parse", ...] = ()
    """The next best parses, in order."""

    @property
    def complete(self) -> bool:
        """Whether one derivation spans the sentence."""
        return self.derivation is not None

    @property
    def place(self) -> Place | None:
        """Where it starts, if it was read from a file."""
        return Place(self.file, self.line) if self.file else None

    @property
    def trees(self) -> tuple[Derivation, ...]:
        """The derivation alone, or the fragments."""
        return self.fragments if self.derivation is None else (self.derivation,)

    @property
    def lemmas(self) -> tuple[str, ...] | None:
        return tuple(word.lemma for word in self.ud.words) if self.ud else None

    @cached_property
    def supertags(self) -> tuple[Category, ...]:
        return tuple(leaf.category for tree in self.trees for leaf in leaves(tree))

    @cached_property
    def dependencies(self) -> tuple[Dependency, ...]:
        return tuple(
            dependency for tree in self.trees for dependency in dependencies(tree, self.words)
        )

    def __str__(self) -> str:
        return draw(self)

    def _repr_svg_(self) -> str:
        return svg_document(pictures.derivations(self))

    def _repr_html_(self) -> str:
        return pictures.html(self)
