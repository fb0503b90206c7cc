"""A sentence of a corpus, with the labels that its file gives."""

from dataclasses import dataclass, replace
from typing import Literal

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Derivation
from ambitree.files import Place
from ambitree.text.sentences import Sentence, sentence_of_words
from ambitree.ud.tree import Tree


@dataclass(frozen=True, kw_only=True)
class GoldSentence:
    words: list[str]
    supertags: list[Category]
    """Empty for a sentence that has only a UD tree."""
    pos: list[str]
    place: Place
    derivation: Derivation | None = None
    ud: Tree | None = None
    name: str = ""
    """The sentence's identifier in its corpus, such as `wsj_0001.1`."""
    scheme: Literal["gmb", "pmb"] | None = None
    """The corpus whose conventions it follows, where the file shows that they are not CCGbank's."""

    def as_sentence(self) -> Sentence:
        return replace(sentence_of_words(self.words), line=self.place.line, pos=self.pos)
