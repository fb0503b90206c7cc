"""Finds a treebank's classes, and each word's among them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.gold import GoldSentence
from ambitree.parse.labels import Casing, Classes, WordClass
from ambitree.ud.tree import Tree
from ambitree.ud.word import items, join_items

UNKNOWN = -100
"""The class of a label that is missing, or too rare to learn."""

_MIN_COUNT = 3
_MIN_USES, _MIN_SHARE = 100, 0.0005


def learn_classes(sentences: Sequence[GoldSentence]) -> Classes:
    words = [word for sentence in sentences if sentence.ud for word in sentence.ud.words]
    counts = Counter(_class_of(*word[:5]) for word in words).most_common()
    return Classes(
        sorted({word.deprel for word in words if word.head}) or ["dep"],
        [label for label, count in counts if count >= min(_MIN_COUNT, counts[0][1])],
        _seen_with(sentences),
    )


def _seen_with(sentences: Sequence[GoldSentence]) -> dict[str, list[str]]:
    uses, seen = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for sentence in sentences:
        if sentence.ud and sentence.supertags:
            for word, supertag in zip(sentence.ud.words, sentence.supertags, strict=True):
                uses[str(supertag)] += 1
                seen[supertag].update((word.upos, word.relation))
    return {
        supertag: sorted(
            name for name, n_seen in seen[supertag].items() if n_seen >= _MIN_SHARE * count
        )
        for supertag, count in uses.most_common()
        if count >= _MIN_USES
    }


class ClassEncoder:
    def __init__(self, classes: Classes) -> None:
        self._relations = {label: index for index, label in enumerate(classes.relations)}
        self._morphologies = {label: index for index, label in enumerate(classes.morphologies)}

    def __call__(self, tree: Tree) -> dict[str, NDArray[np.int64]]:
        """Each word's classes. The root is its own head."""
        classes = {
            "heads": [index if head < 0 else head for index, head in enumerate(tree.heads)],
            "relations": [self._relations.get(word.deprel, UNKNOWN) for word in tree.words],
            "morphologies": [
                self._morphologies.get(_class_of(*word[:5]), UNKNOWN) for word in tree.words
            ],
        }
        return {name: np.array(column, np.int64) for name, column in classes.items()}


@lru_cache(maxsize=100_000)
def _class_of(form: str, lemma: str, upos: str, xpos: str, feats: str) -> WordClass:
    kept = [feature for feature in items(feats) if feature != "Typo=Yes"]
    return WordClass(upos, xpos, join_items(kept), _casing(form, lemma))


def _casing(form: str, lemma: str) -> Casing:
    if lemma == lemma.lower():
        return "lower"
    if form[0] == lemma[0] and form.isupper() == lemma.isupper():
        return "same"
    return "upper" if lemma.isupper() and len(lemma) > 1 else "title"
