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
    """A sentence with its derivation. `print` and notebooks draw it.

    It is immutable and hashable, and its sequences are tuples.

    Attributes:
        text: The sentence, exactly as it was given.
        words: Strings with a `start` and an `end`, which are offsets into `text`.
        pos: The words' Penn tags, or None.
        file: The file that it was read from, if any.
        line: The line that it starts on.
        offset: Where it starts in the running text that held it.

    Examples:
        >>> import ambitree
        >>> [parse] = ambitree.Parser.load()("Mice ran.")
        >>> parse.words, parse.lemmas, parse.complete
        (('Mice', 'ran', '.'), ('mouse', 'run', '.'), True)
    """

    derivation: Derivation | None
    """Its top phrase, or None if no derivation spans the sentence."""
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
        """One for each word, if the model predicts them."""
        return tuple(word.lemma for word in self.ud.words) if self.ud else None

    @cached_property
    def supertags(self) -> tuple[Category, ...]:
        """Each word's category."""
        return tuple(leaf.category for tree in self.trees for leaf in leaves(tree))

    @cached_property
    def dependencies(self) -> tuple[Dependency, ...]:
        """Which word fills which slot of which category."""
        return tuple(
            dependency for tree in self.trees for dependency in dependencies(tree, self.words)
        )

    def __str__(self) -> str:
        return draw(self)

    def _repr_svg_(self) -> str:
        return svg_document(pictures.derivations(self))

    def _repr_html_(self) -> str:
        return pictures.html(self)
