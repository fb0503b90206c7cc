"""UD's columns as the classes that a network predicts, and its scores as words again."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.text.edits import apply_edit
from ambitree.text.words import plain_forms
from ambitree.ud.eisner import best_heads
from ambitree.ud.lemmas import Lemmatizer, edit_of, tag_of
from ambitree.ud.tree import Tree, Word, items, join_items

UNKNOWN = -100
"""The class of a label that is missing, or too rare to learn."""

_MIN_COUNT = 3
_CASINGS: dict[str, Callable[[str], str]] = {
    "lower": str.lower, "same": str, "title": str.capitalize, "upper": str.upper,
}  # fmt: skip


class Morphology(NamedTuple):
    """One class for all of a word's tags, so that they always agree."""

    upos: str
    xpos: str
    feats: str
    casing: str
    """The lemma's capitals, given the form's."""


class Labels:
    """The classes of a treebank, and its lemmatizer."""

    def __init__(
        self, relations: Sequence[str], morphologies: Sequence[Morphology], lemmatizer: Lemmatizer
    ) -> None:
        self.relations, self.morphologies, self.lemmatizer = relations, morphologies, lemmatizer
        if unknown := {each.casing for each in morphologies} - set(_CASINGS):
            raise ValueError(f"{unknown.pop()!r} is not one of {', '.join(_CASINGS)}")
        self._relation_indices = {label: index for index, label in enumerate(relations)}
        self._morphology_indices = {label: index for index, label in enumerate(morphologies)}
        self._columns = lru_cache(maxsize=30_000)(self._find_columns)

    @classmethod
    def from_trees(cls, trees: Iterable[Tree], vocabulary: Iterable[str] = ()) -> "Labels":
        words = [word for tree in trees for word in tree.words]
        counts = Counter(_morphology(*word[:5]) for word in words).most_common()
        return cls(
            sorted({word.deprel for word in words if word.head}) or ["dep"],
            [label for label, count in counts if count >= min(_MIN_COUNT, counts[0][1])],
            Lemmatizer.train(words, vocabulary),
        )

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Labels":
        morphologies = [Morphology(*each) for each in data["morphologies"]]
        return cls(data["relations"], morphologies, Lemmatizer(**data["lemmatizer"]))

    def to_json(self) -> dict[str, Any]:
        return {
            "relations": self.relations,
            "morphologies": self.morphologies,
            "lemmatizer": asdict(self.lemmatizer),
        }

    @property
    def sizes(self) -> dict[str, int]:
        """The number of classes in each of the network's outputs, besides `heads`."""
        return {"relations": len(self.relations), "morphologies": len(self.morphologies)}

    def encode(self, tree: Tree) -> dict[str, NDArray[np.int64]]:
        """Each word's classes. The root is its own head."""
        classes = {
            "heads": [index if head < 0 else head for index, head in enumerate(tree.heads)],
            "relations": [self._relation_indices.get(word.deprel, UNKNOWN) for word in tree.words],
            "morphologies": [
                self._morphology_indices.get(_morphology(*word[:5]), UNKNOWN) for word in tree.words
            ],
        }
        return {name: np.array(column, np.int64) for name, column in classes.items()}

    def decode(self, forms: Sequence[str], scores: Mapping[str, NDArray[np.float32]]) -> list[Word]:
        """The words of the best tree."""
        return [
            Word(
                *self._columns(str(form), morphology),
                head + 1,
                self.relations[relation] if head >= 0 else "root",
            )
            for form, head, relation, morphology in zip(
                forms,
                best_heads(np.ascontiguousarray(scores["heads"])).tolist(),
                scores["relations"].argmax(1).tolist(),
                scores["morphologies"].argmax(1).tolist(),
                strict=True,
            )
        ]

    def _find_columns(self, form: str, morphology: int) -> tuple[str, str, str, str, str]:
        upos, xpos, feats, casing = self.morphologies[morphology]
        [plain] = plain_forms([form])
        lemma = apply_edit(self.lemmatizer.edit(plain.lower(), tag_of(upos, xpos)), plain)
        return form, _CASINGS[casing](lemma) or form, upos, xpos, feats


@lru_cache(maxsize=100_000)
def _morphology(form: str, lemma: str, upos: str, xpos: str, feats: str) -> Morphology:
    plain, wanted = plain_forms([form, lemma])
    edited = apply_edit(edit_of(Word(form, lemma)), plain)
    casing = next((name for name, case in _CASINGS.items() if case(edited) == wanted), "same")
    kept = [feature for feature in items(feats) if feature != "Typo=Yes"]
    return Morphology(upos, xpos, join_items(kept), casing)
