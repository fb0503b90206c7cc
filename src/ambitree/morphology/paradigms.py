"""The remembered forms, by tag. Each column is unpacked when it is first needed."""

import math
from collections import defaultdict
from functools import cache, cached_property, lru_cache

from ambitree.morphology.edits import apply_edit
from ambitree.morphology.tables import Cell, Tables, likeness_keys, unpacked
from ambitree.morphology.tags import CLOSED_CLASSES, Tag

_UNKNOWN_LIKENESS = 0.2


class Paradigms:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._tags: defaultdict[str, dict[str, Tag]] = defaultdict(dict)
        for tag, _ in tables.tags:
            self._tags[tag.upos].setdefault(tag.key, tag)
        self.column = cache(lambda key: unpacked(tables.columns.get(key, {})))
        self._shared_cell = cache(lambda keys: Cell([*map(self.column, keys)], tables.vowels))
        self.cell = cache(self._find_cell)
        self.nearest = lru_cache(maxsize=1000)(self._find_nearest)
        self.lemmas = lru_cache(maxsize=100)(self._find_lemmas)

    def tags(self, upos: str) -> dict[str, Tag]:
        """Those of a part of speech by their keys, most frequent first."""
        return self._tags.get(upos, {})

    def columns_of(self, key: str) -> list[str]:
        return [key, *self.tables.kin.get(key, ())]

    def _find_cell(self, key: str) -> Cell:
        return self._shared_cell(
            tuple(each for each in self.columns_of(key) if each in self.tables.columns)
        )

    def _find_nearest(self, tag: Tag) -> tuple[float, Cell]:
        """Its own cell or else that of the most similar tag, with their likeness from 0 to 1."""
        likeness, known = self.tables.likeness, self.tags(tag.upos)
        if tag.key in known and self.cell(tag.key).edits:
            return 1.0, self.cell(tag.key)

        def kept_by(change: tuple[str, str, str]) -> float:
            exact, general = likeness_keys(tag.upos, change)
            return likeness.get(exact, likeness.get(general, _UNKNOWN_LIKENESS))

        scores = {
            key: math.prod(map(kept_by, tag.changes_to(other))) for key, other in known.items()
        }
        best = max(scores, key=scores.__getitem__, default=tag.key)
        return scores.get(best, 0.0), self.cell(best)

    def _find_lemmas(self, upos: str) -> frozenset[str]:
        keys = {each for key in self.tags(upos) for each in self.columns_of(key)}
        return frozenset().union(*map(self.column, keys))

    def knows(self, stem: str) -> bool:
        """Whether it is the key of a lemma that is no name."""
        return any(
            stem in self.lemmas(upos) for upos in [*self._tags] if upos not in ("propn", "x")
        )

    @cached_property
    def function_words(self) -> frozenset[str]:
        """Their lemmas and forms."""
        columns = (self.column(key) for upos in CLOSED_CLASSES for key in self.tags(upos))
        return frozenset(
            word
            for column in columns
            for stem, edit in column.items()
            for word in (stem, apply_edit(edit, stem))
        )
