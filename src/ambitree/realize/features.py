"""The default model's inputs for a word: a row of indices into one vocabulary of features."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from ambitree.realize.geometry import Indices
from ambitree.realize.problem import Description

_N_FEATS = 10
COLUMNS = (
    *["lemma"] * 2, *["form"] * 5, "xpos", "hint", "hint", *["syntax"] * 4, *["feats"] * _N_FEATS,
)  # fmt: skip
"""What each column is drawn from, so that training can hide what users may not have."""

_MAX_HINT = 5


def feature_names(word: Description) -> list[str]:
    """One name for each of the leading columns. An empty name is no feature."""
    lemma, form, rank = (
        word.lemma or word.form,
        word.form,
        max(-_MAX_HINT, min(word.hint, _MAX_HINT)),
    )
    return [
        lemma and f"word={lemma}",
        lemma and f"lemma-end={lemma[-3:]}",
        f"word={form}" if form not in ("", lemma) else "",
        *(form and f"end{size}={form[-size:]}" for size in (1, 2, 3)),
        form and f"start={form[:2]}",
        word.xpos and f"xpos={word.xpos}",
        f"lin={rank}" if rank else "",
        f"lin={word.deprel}{'+' if rank > 0 else '-'}" if rank else "",
        f"upos={word.upos}",
        f"deprel={word.deprel}",
        f"relation={word.deprel.partition(':')[0]}",
        f"role={word.upos}/{word.deprel.partition(':')[0]}",
        *(f"feat={feature}" for feature in word.feats[:_N_FEATS]),
    ]


class Vocabulary:
    """Feature names, of which the first is empty and stands for all unknown ones."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._indices = {name: index for index, name in enumerate(names)}
        self._row = lru_cache(maxsize=30_000)(self._encode_word)

    @classmethod
    def from_words(
        cls, words: Iterable[Description], min_count: int, max_size: int
    ) -> "Vocabulary":
        counts: Counter[str] = Counter()
        for word, count in Counter(words).items():
            for name in filter(None, feature_names(word)):
                counts[name] += count
        return cls(
            ["", *(name for name, count in counts.most_common(max_size) if count >= min_count)]
        )

    def encode(self, words: Iterable[Description]) -> Indices:
        """[word, column]"""
        return np.frombuffer(b"".join(map(self._row, words)), np.int64).reshape(-1, len(COLUMNS))

    def _encode_word(self, word: Description) -> bytes:
        row = [self._indices.get(name, 0) for name in feature_names(word)]
        return np.array(row + [0] * (len(COLUMNS) - len(row)), np.int64).tobytes()
