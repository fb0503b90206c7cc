"""Finds the n-grams of the chunk graph (Tian et al. 2020, 2.2)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ambitree.parse.chunks import Lexicon, Ngram

_MAX_LENGTH, _MIN_COUNT = 5, 2


def learn_lexicon(sentences: Iterable[Sequence[str]]) -> Lexicon:
    """Cut sentences at punctuation and where PMI (equation 2) is negative, and keep the pieces."""
    runs = [run for sentence in sentences for run in _runs_between_punctuation(sentence)]
    words = Counter(word for run in runs for word in run)
    pairs = Counter(pair for run in runs for pair in pairwise(run))
    n_words = words.total()

    def pmi(first: str, second: str) -> float:
        return math.log(pairs[first, second] * n_words / (words[first] * words[second]))

    pieces: Counter[Ngram] = Counter()
    for run in runs:
        cuts = [index for index, pair in enumerate(pairwise(run), 1) if pmi(*pair) < 0]
        pieces.update(tuple(run[start:end]) for start, end in pairwise([0, *cuts, len(run)]))
    return Lexicon(
        piece
        for piece, count in pieces.items()
        if count >= _MIN_COUNT and len(piece) <= _MAX_LENGTH
    )


def _runs_between_punctuation(sentence: Sequence[str]) -> list[list[str]]:
    runs: list[list[str]] = [[]]
    for word in sentence:
        if any(character.isalnum() for character in word):
            runs[-1].append(word.lower())
        else:
            runs.append([])
    return [run for run in runs if run]
