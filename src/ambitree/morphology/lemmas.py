"""A word's lemma from its spelling and its tag, since a network over pieces cannot see spelling."""

from dataclasses import dataclass
from functools import lru_cache

from ambitree.morphology.edits import NO_EDIT, apply_edit, find_edit, fits
from ambitree.text.words import folded
from ambitree.ud.tree import NONE, Word

_MAX_ENDING = 5


@dataclass
class Lemmatizer:
    """Keys begin with a tag and a space. Everything is in lower case but the tags."""

    exceptions: dict[str, str]
    """The edit of each form that the endings would get wrong."""
    endings: dict[str, list[str]]
    """The regular edits of words with an ending, most widely used first, for tags that inflect."""
    vocabulary: list[str]
    """Real words, which tell "vote" from "vot" as the lemma of "voted"."""

    def __post_init__(self) -> None:
        self._known = frozenset(self.vocabulary)

    def edit(self, form: str, tag: str) -> str:
        """The edit from a lower-case form to its lemma."""
        return self.exceptions.get(f"{tag} {form}") or self._regular_edit(form, tag)

    def _regular_edit(self, form: str, tag: str) -> str:
        edits = [
            edit
            for ending in endings_of(form)
            for edit in self.endings.get(f"{tag} {ending}", [])[: None if ending else 1]
            if fits(edit, form)
        ] or [NO_EDIT]
        real = (each for each in edits if each != NO_EDIT and apply_edit(each, form) in self._known)
        return next(real, edits[0])


def tag_of(upos: str, xpos: str) -> str:
    return "_".join((upos if xpos == NONE else xpos).split())


def edit_of(word: Word) -> str:
    return _edit(word.form, word.lemma)


@lru_cache(maxsize=100_000)
def _edit(form: str, lemma: str) -> str:
    return find_edit(folded(form), folded(lemma))


def endings_of(form: str) -> list[str]:
    """From the longest to the empty one."""
    return [form[start:] for start in range(max(0, len(form) - _MAX_ENDING), len(form) + 1)]
