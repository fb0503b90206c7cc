"""The n-gram lexicon, the chunks that it finds, and the graph on them (Tian et al. 2020, 2.2)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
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
        lowered, prefixes = tuple(map(str.lower, words)), self._prefixes
        starts, reach = [], 0
        for start in range(len(lowered)):
            if start >= reach:
                starts.append(start)
            end = start + 2
            while prefixes and end <= len(lowered) and lowered[start:end] in prefixes:
                if lowered[start:end] in self.ngrams:
                    reach = max(reach, end)
                end += 1
        return [*map(range, starts, [*starts[1:], len(lowered)])]


def adjacency(chunks: Sequence[range], edges: Edges) -> NDArray[np.bool_]:
    """The symmetric matrix [word, word] of the graph. Every word is its own neighbour."""
    n_words = chunks[-1].stop
    if edges == "full":
        return np.ones((n_words, n_words), np.bool_)
    if len(chunks) == n_words:
        return _of_single_words(n_words, edges)
    is_start = np.zeros(n_words + 1, np.bool_)
    is_start[[chunk.start for chunk in chunks] + [n_words]] = True
    numbers, is_outer = is_start[:-1].cumsum(), is_start[:-1] | is_start[1:]
    chunks_apart = np.abs(numbers - numbers[:, None])
    matrix = np.eye(n_words, dtype=np.bool_)
    if edges != "cross-chunk":
        matrix |= (chunks_apart == 0) & _of_single_words(n_words, "chunk")
    if edges != "in-chunk":
        matrix |= (chunks_apart == 1) & is_outer & is_outer[:, None]
    return matrix


@lru_cache(maxsize=100)
def _of_single_words(n_words: int, edges: Edges) -> NDArray[np.bool_]:
    places = np.arange(n_words)
    return np.asarray(np.abs(places - places[:, None]) <= (0 if edges == "in-chunk" else 1))
