"""Tags: all that decides a form besides its lemma."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ambitree.errors import AmbitreeError
from ambitree.ud.description import describe
from ambitree.ud.word import NONE, Word, check_features

CLOSED_CLASSES = frozenset({"adp", "aux", "cconj", "det", "part", "pron", "sconj"})
NOMINALS = frozenset({"noun", "propn", "pron", "num"})


Changes = tuple[tuple[str, str, str], ...]
"""Attributes, each with an old value and a new one. Either may be empty."""


class Tag(NamedTuple):
    """In lower case, with the features in order."""

    upos: str
    xpos: str
    feats: tuple[str, ...]

    @classmethod
    def of(cls, word: Word) -> "Tag":
        return cls(*describe(word)[2:5])

    @property
    def key(self) -> str:
        """The name of its column of forms. XPOS matters only where there are no features."""
        return f"{self.upos} {'|'.join(self.feats) or self.xpos}"

    @property
    def values(self) -> Mapping[str, str]:
        return _values(self.feats)

    def changes_to(self, other: "Tag") -> Changes:
        ours, theirs = _parts(self), _parts(other)
        return tuple(
            (name, ours.get(name, ""), theirs.get(name, ""))
            for name in sorted(ours.keys() | theirs.keys())
            if ours.get(name) != theirs.get(name)
        )

    def with_values(self, values: Mapping[str, str]) -> "Tag":
        """With these values for their attributes. An empty one removes its attribute."""
        feats = sorted(
            f"{name}={value}" for name, value in {**self.values, **values}.items() if value
        )
        return Tag(self.upos, self.xpos, tuple(feats))

    def changed(self, changes: Changes) -> "Tag | None":
        """With the new values, if it has the old ones."""
        values = _parts(self)
        if not self.feats or any(values.get(name, "") != old for name, old, _ in changes):
            return None
        return self.with_values({name: new for name, _, new in changes})


@lru_cache(maxsize=10_000)
def _values(feats: tuple[str, ...]) -> Mapping[str, str]:
    return dict(feature.partition("=")[::2] for feature in feats)


@lru_cache(maxsize=10_000)
def _parts(tag: Tag) -> Mapping[str, str]:
    """Without features, the tags of the last morphemes stand in, as in Korean's `NNG+JKS`."""
    morphemes = reversed(tag.xpos.split("+")) if tag.xpos else ()
    return tag.values or dict(zip(("last", "second last", "third last"), morphemes, strict=False))


def lone_word(form: str, lemma: str, upos: str, feats: str) -> Word:
    """A word that a user asks about, with no sentence around it."""
    if not all(isinstance(each, str) for each in (form, lemma, upos, feats)):
        raise TypeError(
            "give a word, its UPOS and its features as text: 'wave', 'VERB', 'Tense=Past'"
        )
    if not form.strip() or not lemma.strip():
        raise AmbitreeError("the word is blank. Give its text")
    feats = feats.strip() or NONE
    check_features(feats)
    return Word(form.strip(), lemma.strip(), upos.strip() or NONE, feats=feats, deprel="root")
