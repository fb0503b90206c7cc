"""The rows of a tree, with CoNLL-U's columns."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ambitree.errors import AmbitreeError, quoted

NONE = "_"

_FEATURE = re.compile(r"\s*[^\s=]+\s*=\s*[^\s=][^=]*")


class Word(NamedTuple):
    """A word of a `Tree`, with CoNLL-U's columns. What is unknown is `_`.

    Attributes:
        form: The word as it is written. Without one, a realizer inflects the lemma.
        lemma: Its dictionary form.
        upos: Its universal part of speech, such as `NOUN`.
        xpos: Its part of speech in the treebank's own tags, such as `NNS`.
        feats: Its features, such as `Number=Sing|Person=3`.
        head: The number of the word that it hangs from, counted from 1. It is 0 for the root.
        deprel: Its relation to that word, such as `nsubj`.
        deps: Its edges in the enhanced graph.
        misc: Anything else, such as `SpaceAfter=No`.

    Examples:
        >>> word = Word("dogs", "dog", "NOUN", feats="Number=Plur", head=2, deprel="nsubj:pass")
        >>> word.relation, word.features
        ('nsubj', {'Number': 'Plur'})
    """

    form: str = NONE
    lemma: str = NONE
    upos: str = NONE
    xpos: str = NONE
    feats: str = NONE
    head: int = 0
    deprel: str = NONE
    deps: str = NONE
    misc: str = NONE

    @property
    def relation(self) -> str:
        """`deprel` without its subtype: `nsubj` for `nsubj:pass`."""
        return without_subtype(self.deprel)

    @property
    def features(self) -> dict[str, str]:
        """`feats` by their names."""
        return dict(item.partition("=")[::2] for item in items(self.feats))

    def with_features(self, changes: Mapping[str, str | None]) -> "Word":
        """None removes a feature."""
        features = {**self.features, **changes}
        names = sorted((name for name in features if features[name]), key=str.lower)
        return self._replace(feats=join_items([f"{name}={features[name]}" for name in names]))


word_of: Callable[[Iterable[str | int]], Word] = partial(tuple.__new__, Word)
"""A word from all nine of its columns, in a third of the constructor's time."""


class MultiwordToken(NamedTuple):
    """The words from `first` to `last`, counted from 1, written as one token."""

    first: int
    last: int
    form: str
    feats: str = NONE
    misc: str = NONE


class EmptyNode(NamedTuple):
    """The node `after.number` of the enhanced graph."""

    after: int
    number: int
    word: Word


def items(column: str) -> list[str]:
    """The parts of FEATS, DEPS or MISC."""
    return [] if column == NONE else column.split("|")


@lru_cache(maxsize=10_000)
def check_features(feats: str) -> None:
    for item in items(feats):
        if not _FEATURE.fullmatch(item):
            raise AmbitreeError(
                f"FEATS has {quoted(item)}, which is not Name=Value. Write features like "
                "Number=Plur|Person=3, or _ for none"
            )


def without_subtype(deprel: str) -> str:
    return deprel.partition(":")[0]


def join_items(parts: Sequence[str]) -> str:
    return "|".join(parts) or NONE
