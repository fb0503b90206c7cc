"""Refuses trees that a realizer was not made for, and features that it cannot express."""

import logging
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from ambitree.errors import FORCE, AmbitreeError
from ambitree.morphology.foreign import are_foreign_lemmas
from ambitree.surface.surface import Surface
from ambitree.ud.description import describe
from ambitree.ud.inventory import (
    INFLECTIONAL_FEATURES,
    RELATIONS,
    check_labels,
    label_fault,
    label_faults,
)
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, Word, check_features

logger = logging.getLogger(__name__)

_UNIVERSAL = {
    name.lower(): (name, values.lower().split()) for name, values in INFLECTIONAL_FEATURES.items()
}
# What many treebanks leave unsaid
_UNMARKED = frozenset({"voice=act", "polarity=pos", "degree=pos", "mood=ind"})


class _Remedy(NamedTuple):
    """How a language says with words what others say with a feature."""

    upos: tuple[str, ...]
    helpers: tuple[str, ...]
    advice: str


_VERBS = ("verb", "aux")
_REMEDIES = {
    "en": {
        "tense=fut": _Remedy(_VERBS, ("will", "shall"), "add the auxiliary 'will'"),
        "tense=pqp": _Remedy(_VERBS, (), "add the auxiliary 'have' with Tense=Past"),
        "tense=imp": _Remedy(_VERBS, (), "give Tense=Past, and perhaps add the auxiliary 'be'"),
        "mood=cnd": _Remedy(
            _VERBS, ("would", "could", "should", "might"), "add the auxiliary 'would'"
        ),
        "aspect=perf": _Remedy(_VERBS, ("have",), "add the auxiliary 'have'"),
        "aspect=prog": _Remedy(_VERBS, ("be",), "add the auxiliary 'be'"),
        "voice=pass": _Remedy(_VERBS, ("be", "get"), "add the auxiliary 'be' as aux:pass"),
        "polarity=neg": _Remedy(
            _VERBS, ("not", "never"), "add 'not' as advmod, with an auxiliary such as 'do'"
        ),
        "definite=def": _Remedy(("noun",), ("the", "this", "that"), "add the determiner 'the'"),
    }
}


class Checks:
    def __init__(self, surface: Surface, model: str, language: str | None) -> None:
        self._morphology, self._agreement = surface.morphology, surface.habits.agreement
        self._model, self._remedies = model, _REMEDIES.get(language or "", {})
        self.relations = {*RELATIONS, *surface.habits.relations}
        self._labels = frozenset({*self.relations, *self._agreement.features})
        self._doubts = lru_cache(maxsize=10_000)(self._find_doubts)
        self._reported: set[str] = set()

    def check_sample(self, trees: Sequence[Tree]) -> None:
        """Refuse an input whose first trees are mostly in other labels, or in another language."""
        check_labels(trees, self._labels)
        if self._is_foreign(trees):
            raise AmbitreeError(
                f"{trees[0].place or 'the trees'}: the model {self._model} knows few of these words, so they "
                f"seem to be in another language. Name a model for it with --model, or train one. {FORCE}"
            )

    def check_tree(self, tree: Tree) -> None:
        """Raise for a feature that would make the sentence wrong. What may be a rarity gets a warning."""
        for fault in label_faults(tree, self._labels):
            self._warn(tree, fault)
        for index, word in enumerate(tree.words):
            if word.form != NONE:
                continue
            for feature, fault, is_certain in self._doubts(word.upos, word.feats):
                if self._is_expressed(tree, index, feature):
                    continue
                if is_certain and not self._is_foreign([tree]):
                    raise AmbitreeError(f"'{word.lemma}' has {fault}. {FORCE}")
                self._warn(tree, f"a word has {fault}")

    def check_word(self, word: Word) -> None:
        """Raise for anything doubtful about a word that stands alone."""
        if fault := label_fault(word.upos, NONE, self._labels):
            raise AmbitreeError(fault)
        for feature, fault, _ in self._doubts(word.upos, word.feats):
            if not self._is_expressed(Tree([word]), 0, feature):
                raise AmbitreeError(f"'{word.lemma}' has {fault}")

    def _warn(self, tree: Tree, fault: str) -> None:
        if fault not in self._reported:
            self._reported.add(fault)
            logger.warning(f"{tree.place or 'A tree'}: {fault}.")

    def _is_foreign(self, trees: Sequence[Tree]) -> bool:
        return are_foreign_lemmas(
            self._morphology, (describe(word) for tree in trees for word in tree.words)
        )

    def _find_doubts(self, upos: str, feats: str) -> list[tuple[str, str, bool]]:
        """Each feature that a form may fail to show, what to say of it, and whether that is an error."""
        check_features(feats)
        word, doubts = describe(Word(upos=upos, feats=feats)), []
        classes = _VERBS if word.upos in _VERBS else (word.upos,)
        known = {feature for each in classes for feature in self._agreement.features.get(each, ())}
        is_finite = not any(
            each.startswith("verbform=") and each != "verbform=fin" for each in word.feats
        )
        for feature in word.feats:
            remedy = self._remedies.get(feature)
            if remedy and word.upos in remedy.upos and is_finite:
                fault = (
                    f"{_written(feature)}, which English has no form for. Instead, {remedy.advice}"
                )
                doubts.append((feature, fault, True))
            elif feature not in known and not remedy and (doubt := self._doubt(feature, known)):
                doubts.append((feature, *doubt))
        return doubts

    def _doubt(self, feature: str, known: set[str]) -> tuple[str, bool] | None:
        attribute, _, value = feature.partition("=")
        if attribute not in _UNIVERSAL:
            is_known = any(each.startswith(f"{attribute}=") for each in known) or "[" in attribute
            close = [] if is_known else get_close_matches(attribute, _UNIVERSAL, 1, 0.8)
            if close and value in _UNIVERSAL[close[0]][1]:
                return (
                    f"{_written(feature)}, which is no feature. Write {_written(f'{close[0]}={value}')}",
                    True,
                )
            return None
        values = {_written(each) for each in known if each.startswith(f"{attribute}=")}
        if not values:  # the language does not mark it on such words
            return None
        if not set(value.split(",")) <= set(_UNIVERSAL[attribute][1]):
            close = get_close_matches(_written(feature), values, 1, 0.8)
            remedy = f"Write {' or '.join(close or sorted(values))}"
            return (
                f"{_written(feature)}, which is not a value in Universal Dependencies. {remedy}",
                True,
            )
        if feature in _UNMARKED:
            return None
        return (
            f"{_written(feature)}, which the model {self._model} has no form for. Say it with another "
            f"word, such as an auxiliary, or give one of: {', '.join(sorted(values))}"
        ), False

    def _is_expressed(self, tree: Tree, index: int, feature: str) -> bool:
        """Whether the word, a dependent, a fellow auxiliary or its first conjunct's has a helper."""
        if not (remedy := self._remedies.get(feature)):
            return False
        word = tree.words[index]
        clauses = {index + 1, word.head if word.relation in ("aux", "cop", "conj") else index + 1}
        near = [each for each in tree.words if each.head in clauses]
        if word.upos.lower() == "aux":
            near.append(word)
        is_modifier = feature == "voice=pass" and not any(each.relation == "nsubj" for each in near)
        return is_modifier or any(each.lemma.lower() in remedy.helpers for each in near)


def _written(feature: str) -> str:
    attribute, _, value = feature.partition("=")
    name = _UNIVERSAL[attribute][0] if attribute in _UNIVERSAL else attribute.capitalize()
    return f"{name}={value.title()}"
