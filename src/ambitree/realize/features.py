"""The default model's inputs for a word: a row of indices into one vocabulary of features."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

import numpy as np

from ambitree.ud.description import Description
from ambitree.ud.geometry import Indices
from ambitree.ud.word import without_subtype

_N_FEATS = 10
COLUMNS = (
    *["lemma"] * 2, *["form"] * 5, "xpos", "hint", "hint", *["syntax"] * 4, *["feats"] * _N_FEATS,
)  # fmt: skip
"""What each column is drawn from, so that training can hide what users may not have."""

_MAX_HINT = 5


def feature_names(word: Description) -> list[str]:
    """One name for each column. An empty name is no feature."""
    return [*_of_spelling(word.lemma or word.form, word.form, word.dash), *_of_syntax(*word[2:-1])]


def _of_spelling(lemma: str, form: str, dash: str) -> list[str]:
    return [
        lemma and f"word={lemma}",
        lemma and f"lemma-end={dash or lemma[-3:]}",
        f"word={form}" if form not in ("", lemma) else "",
        *[form and f"end{size}={form[-size:]}" for size in (1, 2, 3)],
        form and f"start={form[:2]}",
    ]


def _of_syntax(upos: str, xpos: str, feats: tuple[str, ...], deprel: str, hint: int) -> list[str]:
    rank, relation = max(-_MAX_HINT, min(hint, _MAX_HINT)), without_subtype(deprel)
    return [
        xpos and f"xpos={xpos}",
        f"lin={rank}" if rank else "",
        f"lin={deprel}{'+' if rank > 0 else '-'}" if rank else "",
        f"upos={upos}",
        f"deprel={deprel}",
        f"relation={relation}",
        f"role={upos}/{relation}",
        *[f"feat={feature}" for feature in feats[:_N_FEATS]],
        *[""] * (_N_FEATS - len(feats)),
    ]


class Vocabulary:
    """Feature names, of which the first is empty and stands for all unknown ones."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._indices = {name: index for index, name in enumerate(names)}
        self._spellings, self._syntaxes = (
            lru_cache(maxsize=50_000)(partial(self._encode, each))
            for each in (_of_spelling, _of_syntax)
        )

    def encode(self, words: Iterable[Description]) -> Indices:
        """[word, column]"""
        spellings, syntaxes, parts = self._spellings, self._syntaxes, []
        for form, lemma, upos, xpos, feats, deprel, hint, dash in words:
            parts += [
                spellings(lemma or form, form, dash),
                syntaxes(upos, xpos, feats, deprel, hint),
            ]
        return np.frombuffer(b"".join(parts), np.int64).reshape(-1, len(COLUMNS))

    def _encode(self, names_of: Callable[..., list[str]], *values: object) -> bytes:
        return array("q", [self._indices.get(name, 0) for name in names_of(*values)]).tobytes()
