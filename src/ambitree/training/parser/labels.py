"""Finds a treebank's classes, and each word's among them."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ambitree.morphology.edits import apply_edit
from ambitree.morphology.lemmas import edit_of
from ambitree.parse.labels import CASINGS, Labels, Morphology
from ambitree.text.words import plain_forms
from ambitree.training.parser.lemmas import learn_lemmatizer
from ambitree.ud.tree import Tree, Word, items, join_items

UNKNOWN = -100
"""The class of a label that is missing, or too rare to learn."""

_MIN_COUNT = 3


def learn_labels(trees: Iterable[Tree], vocabulary: Iterable[str] = ()) -> Labels:
    words = [word for tree in trees for word in tree.words]
    counts = Counter(_morphology(*word[:5]) for word in words).most_common()
    return Labels(
        sorted({word.deprel for word in words if word.head}) or ["dep"],
        [label for label, count in counts if count >= min(_MIN_COUNT, counts[0][1])],
        learn_lemmatizer(words, vocabulary),
    )


@lru_cache(maxsize=100_000)
def _morphology(form: str, lemma: str, upos: str, xpos: str, feats: str) -> Morphology:
    plain, wanted = plain_forms([form, lemma])
    edited = apply_edit(edit_of(Word(form, lemma)), plain)
    casing = next((name for name, case in CASINGS.items() if case(edited) == wanted), "same")
    kept = [feature for feature in items(feats) if feature != "Typo=Yes"]
    return Morphology(upos, xpos, join_items(kept), casing)


def classes_of(tree: Tree, labels: Labels) -> dict[str, NDArray[np.int64]]:
    """Each word's classes. The root is its own head."""
    classes = {
        "heads": [index if head < 0 else head for index, head in enumerate(tree.heads)],
        "relations": [labels.relation_indices.get(word.deprel, UNKNOWN) for word in tree.words],
        "morphologies": [
            labels.morphology_indices.get(_morphology(*word[:5]), UNKNOWN) for word in tree.words
        ],
    }
    return {name: np.array(column, np.int64) for name, column in classes.items()}
