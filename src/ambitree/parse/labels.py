"""UD's columns as the classes that a network predicts, and its scores as words again."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.derivation import Derivation
from ambitree.models.folder import ModelFolder, write_compressed, write_json
from ambitree.morphology.morphology import LONGEST_ACRONYM, Morphology
from ambitree.morphology.stems import is_code, key_of
from ambitree.morphology.tables import MORPHOLOGY, Tables, unpacked
from ambitree.morphology.tags import Tag
from ambitree.parse.following import FIRM, Follower
from ambitree.parse.migration import from_format_2
from ambitree.text.damage import on_one_line
from ambitree.text.words import plain_forms
from ambitree.ud.cohesion import loose_ends
from ambitree.ud.decoding import MAX_TREES, Scores, best_tree
from ambitree.ud.description import DASHES
from ambitree.ud.word import NONE, Word, word_of

LABELS = "labels.json"
_WH = re.compile("PronType=(Int|Rel)")

Casing = Literal["lower", "same", "title", "upper"]


class WordClass(NamedTuple):
    """One class for all of a word's tags, so that they always agree."""

    upos: str
    xpos: str
    feats: str
    casing: Casing
    """The lemma's capitals, given the form's."""


def _outward_upos(word: WordClass) -> str:
    """The first word of a fixed expression has the whole one's part of speech in `ExtPos`."""
    return word.feats.partition("ExtPos=")[2].partition("|")[0] or word.upos


@dataclass(frozen=True)
class Classes:
    relations: list[str]
    morphologies: list[WordClass]
    seen_with: dict[str, list[str]] = field(default_factory=dict)
    """For each common supertag, the parts of speech and the relations that its words have."""


class Labels:
    """The classes of a treebank, and the morphology that finds its lemmas."""

    def __init__(self, classes: Classes, tables: Tables) -> None:
        self.classes, self.morphology = classes, Morphology(tables)
        self._upos = [*map(_outward_upos, classes.morphologies)]
        is_wh = [bool(_WH.search(each.feats)) for each in classes.morphologies]
        upos = [each.upos for each in classes.morphologies]
        # UD's auxiliaries are a closed list, which the treebank has shown.
        self._auxiliaries = {
            stem
            for tag, _ in tables.tags
            if tag.upos == "aux"
            for stem in unpacked(tables.columns.get(tag.key, {}))
        }
        self._is_auxiliary = np.array([each == "AUX" for each in upos], np.float32)
        self._follow = Follower(classes.relations, upos, is_wh, classes.seen_with)
        self._tags = [
            Tag.of(Word(upos=each.upos, xpos=each.xpos, feats=each.feats))
            for each in classes.morphologies
        ]
        self._columns = lru_cache(maxsize=60_000)(self._find_columns)

    @classmethod
    def load(cls, folder: ModelFolder) -> "Labels":
        classes = folder.read(LABELS, Classes)
        if folder.format_version < 3:
            return cls(classes, folder.read_json(LABELS, from_format_2))
        return cls(classes, folder.read(MORPHOLOGY, Tables))

    def save(self, folder: Path) -> None:
        write_json(folder / LABELS, asdict(self.classes), indent=None)
        write_compressed(folder / MORPHOLOGY, self.morphology.tables)

    @property
    def sizes(self) -> dict[str, int]:
        """The number of classes in each of the network's outputs, besides `heads`."""
        return {
            "relations": len(self.classes.relations),
            "morphologies": len(self.classes.morphologies),
        }

    def span_costs(self, scores: Mapping[str, NDArray[np.float32]]) -> NDArray[np.float64]:
        """What the scores of the tree have against each span as a phrase of the derivation."""
        own = _tree_scores(scores)
        return loose_ends(own.heads, self._follow.is_content(own))

    def decode(
        self,
        forms: Sequence[str],
        scores: Mapping[str, NDArray[np.float32]],
        derivations: Sequence[Derivation] = (),
        cost: float = FIRM,
        max_trees: int = MAX_TREES,
    ) -> list[Word]:
        """The words of the best tree that keeps UD's rules, and pays `cost` where it goes against any derivations."""
        own = _tree_scores(scores)
        own = self._follow(own, derivations, cost) if derivations else own
        words = self._best_words(forms, own, max_trees)
        if strangers := [
            index
            for index, word in enumerate(words)
            if word.upos == "AUX" and self._is_stranger(word.lemma)
        ]:
            classes = own.classes.copy()
            classes[strangers] -= FIRM * self._is_auxiliary
            words = self._best_words(forms, own._replace(classes=classes), max_trees)
        return _with_acronyms(words)

    def _best_words(self, forms: Sequence[str], scores: Scores, max_trees: int) -> list[Word]:
        tree = best_tree(scores, self.classes.relations, self._upos, max_trees)
        return [
            word_of((*self._columns(form, morphology), head + 1, deprel, NONE, NONE))
            for form, head, deprel, morphology in zip(map(str, forms), *tree, strict=True)
        ]

    def _is_stranger(self, lemma: str) -> bool:
        """Whether it is missing from the auxiliaries. A folder of format 2 has no list of them."""
        known = self._auxiliaries
        return bool(known) and lemma not in known and key_of(lemma) not in known

    def _find_columns(self, form: str, morphology: int) -> tuple[str, str, str, str, str]:
        upos, xpos, feats, casing = self.classes.morphologies[morphology]
        # A dash keeps its length, which its plain form has lost.
        plain = form if form in DASHES else plain_forms([form])[0]
        lemma = self.morphology.lemmatize(plain, self._tags[morphology], casing != "lower")
        is_shouted = lemma.isupper() and len(lemma) > LONGEST_ACRONYM
        if casing == "title" and not is_code(lemma) and (lemma.islower() or is_shouted):
            lemma = lemma.capitalize()
        form = on_one_line(form)  # a column cannot hold a tab or a line end
        return form, " ".join(lemma.split()) or form, upos, xpos, feats


def _with_acronyms(words: list[Word]) -> list[Word]:
    """A short noun in capitals, amid words that have none, is no shouted word: "IQ", "CAR"."""
    for index, word in enumerate(words):
        if word.upos == "NOUN" and word.form.isupper() and word.lemma == word.form.lower():
            near = [each.form for each in words[max(0, index - 2) : index + 3]]
            stands_out = len(near) > 1 and sum(map(str.isupper, near)) == 1
            if stands_out and 1 < len(word.form) < LONGEST_ACRONYM:
                words[index] = word._replace(lemma=word.form)
    return words


def _tree_scores(scores: Mapping[str, NDArray[np.float32]]) -> Scores:
    return Scores(scores["heads"], scores["relations"], scores["morphologies"])
