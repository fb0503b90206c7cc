"""The n-gram lexicon, the chunks that it finds, and the graph on them (Tian et al. 2020, 2.2)."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Edges = Literal["chunk", "in-chunk", "cross-chunk", "full"]
Ngram = tuple[str, ...]


class Lexicon:
    """A set of lower-cased n-grams."""

    def __init__(self, ngrams: Iterable[Sequence[str]]) -> None:
        self.ngrams = frozenset(tuple(ngram) for ngram in ngrams)
        self._prefixes = {ngram[:n] for ngram in self.ngrams for n in range(2, len(ngram) + 1)}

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
