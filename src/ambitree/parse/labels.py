"""UD's columns as the classes that a network predicts, and its scores as words again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.morphology.edits import apply_edit
from ambitree.morphology.lemmas import Lemmatizer, tag_of
from ambitree.text.words import plain_forms
from ambitree.ud.eisner import best_heads
from ambitree.ud.tree import Word

CASINGS: dict[str, Callable[[str], str]] = {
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
        if unknown := {each.casing for each in morphologies} - set(CASINGS):
            raise ValueError(f"{unknown.pop()!r} is not one of {', '.join(CASINGS)}")
        self.relation_indices = {label: index for index, label in enumerate(relations)}
        self.morphology_indices = {label: index for index, label in enumerate(morphologies)}
        self._columns = lru_cache(maxsize=30_000)(self._find_columns)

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
        form = " ".join(form.split())  # a column cannot hold a tab or a line end
        return form, " ".join(CASINGS[casing](lemma).split()) or form, upos, xpos, feats
