"""The n-gram lexicon, the chunks that it finds, and the graph on them (Tian et al. 2020, 2.2)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Edges = Literal["chunk", "in-chunk", "cross-chunk", "full"]
Ngram = tuple[str, ...]

_MAX_LENGTH, _MIN_COUNT = 5, 2


class Lexicon:
    """A set of lower-cased n-grams."""

    def __init__(self, ngrams: Iterable[Sequence[str]]) -> None:
        self.ngrams = frozenset(tuple(ngram) for ngram in ngrams)
        self._prefixes = {ngram[:n] for ngram in self.ngrams for n in range(2, len(ngram) + 1)}

    @classmethod
    def from_corpus(cls, sentences: Iterable[Sequence[str]]) -> "Lexicon":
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
        return cls(
            piece
            for piece, count in pieces.items()
            if count >= _MIN_COUNT and len(piece) <= _MAX_LENGTH
        )

    def chunks(self, words: Sequence[str]) -> list[range]:
        """Divide a sentence into chunks. Overlapping n-grams merge; other words stand alone."""
        lowered = tuple(word.lower() for word in words)
        starts, reach = [], 0
        for start in range(len(lowered)):
            if start >= reach:
                starts.append(start)
            end = start + 2
            while end <= len(lowered) and lowered[start:end] in self._prefixes:
                if lowered[start:end] in self.ngrams:
                    reach = max(reach, end)
                end += 1
        return [range(start, end) for start, end in pairwise([*starts, len(lowered)])]


def adjacency(chunks: Sequence[range], edges: Edges) -> NDArray[np.bool_]:
    """The symmetric matrix [word, word] of the graph. Every word is its own neighbour."""
    n_words = chunks[-1].stop
    if edges == "full":
        return np.ones((n_words, n_words), np.bool_)
    pairs = []
    if edges != "cross-chunk":
        pairs += [pair for chunk in chunks for pair in pairwise(chunk)]
    if edges != "in-chunk":
        for left, right in pairwise(chunks):
            pairs += [(i, j) for i in {left[0], left[-1]} for j in {right[0], right[-1]}]
    matrix = np.eye(n_words, dtype=np.bool_)
    matrix.put([i * n_words + j for i, j in pairs], True)
    return matrix | matrix.T


def _runs_between_punctuation(sentence: Sequence[str]) -> list[list[str]]:
    runs: list[list[str]] = [[]]
    for word in sentence:
        if any(character.isalnum() for character in word):
            runs[-1].append(word.lower())
        else:
            runs.append([])
    return [run for run in runs if run]
