"""A tree as an ordering problem: free of its rows' order, with the constraints that it sets."""

import zlib
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel
from ambitree.realize.geometry import Families, Indices, canonical_order
from ambitree.text.words import plain_forms
from ambitree.ud.hints import hint_of, split_features
from ambitree.ud.tree import NONE, Tree, Word

MAX_WORDS, MAX_DEPENDENTS = 1000, 400
"""A larger tree is not ordered. Its realization is incomplete."""

# Of a pair, the lower opens.
_QUOTES = {"„": 0, "‚": 0, "“": 1, "‘": 1, "«": 1, "`": 1, "``": 1} | dict.fromkeys(
    ["”", "’", "»", "'", "''"], 2
)


def fits(tree: Tree) -> bool:
    """Whether a tree is within the size limits."""
    return len(tree) <= MAX_DEPENDENTS or (
        len(tree) <= MAX_WORDS and max(Counter(tree.heads).values()) <= MAX_DEPENDENTS
    )


class Description(NamedTuple):
    """All that an ordering model may see of a word: in lower case, and empty where not given."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: tuple[str, ...]
    deprel: str
    hint: int


def describe(word: Word) -> Description:
    return _describe(*word[:5], word.deprel, _hint_part(word.misc))[0]


def _hint_part(misc: str) -> str:
    """Most of MISC is unique to a word and irrelevant, so it stays out of the cache's keys."""
    return misc if misc != NONE and "lin" in misc.lower() else NONE


@lru_cache(maxsize=30_000)
def _describe(
    form: str, lemma: str, upos: str, xpos: str, feats: str, deprel: str, misc: str
) -> tuple[Description, int, int]:
    """Also a hash of the description, and one that tells capitals apart."""
    columns = (*plain_forms([form, lemma]), upos, xpos, deprel)
    plain = ["" if column == NONE else column.lower() for column in columns]
    features, hint = _features_and_hint(feats, misc)
    description = Description(plain[0], plain[1], plain[2], plain[3], features, plain[4], hint)
    return description, _hash(*plain, *features, str(hint)), _hash(form, lemma)


@lru_cache(maxsize=10_000)
def _features_and_hint(feats: str, misc: str) -> tuple[tuple[str, ...], int]:
    features = sorted(feature.lower().replace(" ", "") for feature in split_features(feats)[0])
    return tuple(features), hint_of(Word(feats=feats, misc=misc))


def _hash(*texts: str) -> int:
    return zlib.crc32("\t".join(texts).encode(errors="replace"))


def _turns(tree: Tree) -> Indices:
    """A model sees all quotes as alike. These make a head's quotes open and close in turn."""
    turns, seen = np.zeros(len(tree), np.int64), Counter[tuple[int, str]]()
    for index, word in enumerate(tree.words):
        if (mark := word.lemma if word.form == NONE else word.form) in _QUOTES:
            turns[index] = 4 * min(seen[word.head, mark], 63) + _QUOTES[mark]
            seen[word.head, mark] += 1
    return turns


class Problem(NamedTuple):
    """Every array is in canonical order, in which the root is word 0."""

    rows: Indices
    """Each word's index in the tree."""
    descriptions: list[Description]
    heads: Indices
    hints: Indices
    kept: NDArray[np.bool_]
    """Whether a word keeps the order of the rows with its head and its like siblings."""
    subtrees: Indices

    @classmethod
    def of(cls, tree: Tree, keep_order: Collection[str] = ()) -> "Problem":
        described = [
            _describe(form, lemma, upos, xpos, feats, deprel, _hint_part(misc))
            for form, lemma, upos, xpos, feats, _, deprel, _, misc in tree.words
        ]
        descriptions, labels, tie_breaks = zip(*described, strict=True)
        heads = np.array(tree.heads, np.int64)
        rows, subtrees = canonical_order(
            heads, np.array(labels, np.int64), _turns(tree), np.array(tie_breaks, np.int64)
        )
        ordered = [descriptions[row] for row in rows.tolist()]
        # The extra place maps the root's head to itself.
        places = np.full(len(rows) + 1, -1, np.int64)
        places[rows] = np.arange(len(rows))
        kept = np.zeros(len(rows), np.bool_)
        if keep_order:
            kept[:] = [
                not word.hint
                and (word.deprel in keep_order or word.deprel.partition(":")[0] in keep_order)
                for word in ordered
            ]
        hints = np.array([word.hint for word in ordered], np.int64)
        return cls(rows, ordered, places[heads[rows]], hints, kept, subtrees[rows])

    def required(self, families: Families) -> NDArray[np.bool_]:
        """For each of the families' pairs, whether its first word must precede its second."""
        return _required(families, self.rows, self.hints, self.kept, self.subtrees)


@kernel
def _required(
    families: Families, rows: Indices, hints: Indices, kept: NDArray[np.bool_], subtrees: Indices
) -> NDArray[np.bool_]:
    """Hints and kept rows share only the head, and so can never conflict."""
    required = np.zeros(len(families.pairs), np.bool_)
    for family, head in enumerate(families.heads):
        for pair in range(families.pair_starts[family], families.pair_starts[family + 1]):
            first, second = families.pairs[pair]
            if (first == head or kept[first]) and (second == head or kept[second]):
                required[pair] = rows[first] < rows[second]
            elif subtrees[first] == subtrees[second]:  # swapping twins would change nothing
                required[pair] = first < second
            elif (first == head or hints[first]) and (second == head or hints[second]):
                required[pair] = hints[first] * (first != head) < hints[second] * (second != head)
    return required


class Order(NamedTuple):
    """A problem's words from left to right, and the model's score of that order."""

    words: Indices
    score: float
    offsets: list[float] | None = None
    """Each word's signed distance from its head, where the model predicts one."""
