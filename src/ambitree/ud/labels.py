"""UD's columns as the classes that a network predicts, and its scores as words again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.text.edits import NO_EDIT, apply_edit, find_edit, fits
from ambitree.text.words import plain_forms
from ambitree.ud.eisner import best_heads
from ambitree.ud.tree import NONE, Tree, Word, items, join_items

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
    """The classes of a treebank. A lemma is an edit of its form, looked up or else predicted."""

    def __init__(
        self,
        *,
        relations: Sequence[str],
        morphologies: Iterable[Sequence[str]],
        edits: Sequence[str],
        lexicon: Mapping[str, Mapping[str, str]],
    ) -> None:
        self.relations, self.edits, self.lexicon = relations, edits, lexicon
        self.morphologies = [Morphology(*each) for each in morphologies]
        if unknown := {each.casing for each in self.morphologies} - set(_CASINGS):
            raise ValueError(f"{unknown.pop()!r} is not one of {', '.join(_CASINGS)}")
        self._indices: dict[str, dict[object, int]] = {
            name: {label: index for index, label in enumerate(getattr(self, name))}
            for name in ("relations", "morphologies", "edits")
        }

    @classmethod
    def from_trees(cls, trees: Iterable[Tree]) -> "Labels":
        words = [word for tree in trees for word in tree.words]
        seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word in words:
            if word.lemma != NONE and "Typo=Yes" not in word.feats:
                seen[word.xpos, _key(word.form)][_edit(word.form, word.lemma)] += 1
        usual = {key: counts.most_common(1)[0][0] for key, counts in seen.items()}
        regular = _frequent(usual.values())
        # A word that ends like an inflected one needs its entry, even with no edit.
        common = [edit for edit in regular[:8] if edit.strip("\t")]
        lexicon: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for (xpos, form), edit in sorted(usual.items()):
            if edit != NO_EDIT or any(fits(each, form) for each in common):
                lexicon[xpos][form] = edit
        return cls(
            relations=sorted({word.deprel for word in words if word.head}) or ["dep"],
            morphologies=_frequent(map(_morphology, words)) or [_morphology(words[0])],
            edits=list(dict.fromkeys([NO_EDIT, *regular])),
            lexicon=lexicon,
        )

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*self._indices, "lexicon")}

    @property
    def sizes(self) -> dict[str, int]:
        """The number of classes in each of the network's outputs, besides `heads`."""
        return {name: len(indices) for name, indices in self._indices.items()}

    def encode(self, tree: Tree) -> dict[str, NDArray[np.int64]]:
        """Each word's classes. The root is its own head."""
        labels: dict[str, Iterable[object]] = {
            "relations": (word.deprel for word in tree.words),
            "morphologies": map(_morphology, tree.words),
            "edits": (word.lemma != NONE and _edit(word.form, word.lemma) for word in tree.words),
        }
        heads = [index if head < 0 else head for index, head in enumerate(tree.heads)]
        return {"heads": np.array(heads, np.int64)} | {
            name: np.array([self._indices[name].get(each, UNKNOWN) for each in column], np.int64)
            for name, column in labels.items()
        }

    def decode(self, forms: Sequence[str], scores: Mapping[str, NDArray[np.float32]]) -> list[Word]:
        """The words of the best tree."""
        words = []
        for index, (form, plain, head, relation, morphology, edit) in enumerate(
            zip(
                forms,
                plain_forms(forms),
                best_heads(np.ascontiguousarray(scores["heads"])).tolist(),
                *(scores[name].argmax(1).tolist() for name in self._indices),
                strict=True,
            )
        ):
            upos, xpos, feats, casing = self.morphologies[morphology]
            key = plain.lower()
            found = self.lexicon.get(xpos, {}).get(key)
            if not found and edit:
                ranked = (self.edits[each] for each in np.argsort(-scores["edits"][index]))
                found = next((each for each in ranked if fits(each, key)), None)
            lemma = _CASINGS[casing](apply_edit(found, plain) if found else plain) or form
            deprel = self.relations[relation] if head >= 0 else "root"
            words.append(Word(form, lemma, upos, xpos, feats, head + 1, deprel))
        return words


def _frequent(labels: Iterable[Any]) -> list[Any]:
    return [label for label, count in Counter(labels).most_common() if count >= _MIN_COUNT]


def _key(word: str) -> str:
    return plain_forms([word])[0].lower()


@lru_cache(maxsize=100_000)
def _edit(form: str, lemma: str) -> str:
    return find_edit(_key(form), _key(lemma))


def _morphology(word: Word) -> Morphology:
    return _morphology_of(word.form, word.lemma, word.upos, word.xpos, word.feats)


@lru_cache(maxsize=100_000)
def _morphology_of(form: str, lemma: str, upos: str, xpos: str, feats: str) -> Morphology:
    edited, wanted = apply_edit(_edit(form, lemma), *plain_forms([form])), plain_forms([lemma])[0]
    casing = next((name for name, case in _CASINGS.items() if case(edited) == wanted), "same")
    kept = [feature for feature in items(feats) if feature != "Typo=Yes"]
    return Morphology(upos, xpos, join_items(kept), casing)
