"""Trigram models of lemmas and of classes. They see across the edges of phrases, as no family does."""

import itertools
import math
import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel
from ambitree.models.folder import ModelFolder
from ambitree.realize.geometry import Indices
from ambitree.realize.problem import Description

NGRAMS = "ngrams.npz"

_N_BITS = 28  # with fewer, collisions cost half of the gain
_BUCKET_BITS = 12
_DISCOUNT = 0.8
_MIN_BIGRAMS, _MIN_TRIGRAMS = 2, 3
_N_CLASS_WORDS = 1_200_000
_FUNCTION_WORDS = frozenset({"adp", "aux", "cconj", "det", "part", "pron", "punct", "sconj"})
_EDGE = 0  # the code of a sentence's start and end
_CODES = struct.Struct("II")


class Ngrams:
    """Hashed bigrams and trigrams, each with what it adds to a sentence's log-probability, rounded.

    All orders of a tree have the same words, so what single words add is left out.
    """

    def __init__(self, slots: Indices, gains: NDArray[np.int8]) -> None:
        self._slots, self._gains = slots.astype(np.int32), gains
        # Where each bucket of slots starts. A binary search would miss the cache at every step.
        sizes = np.bincount(slots >> _BUCKET_BITS, minlength=1 << _N_BITS - _BUCKET_BITS)
        self._starts = np.concatenate([[0], sizes.cumsum()]).astype(np.int32)

    @classmethod
    def load(cls, folder: ModelFolder) -> "Ngrams":
        with folder.reading(NGRAMS) as file, np.load(file) as arrays:
            slots, gains = arrays["gaps"].cumsum(dtype=np.int64), arrays["gains"].astype(np.int8)
            if slots.shape != gains.shape:
                raise ValueError("its two arrays differ in length")
            return cls(slots, gains)

    def save(self, folder: Path) -> None:
        gaps = np.diff(self._slots, prepend=0)
        narrow = gaps.astype(np.min_scalar_type(gaps.max(initial=0)))
        np.savez_compressed(folder / NGRAMS, gaps=narrow, gains=self._gains)

    def scores(self, words: Sequence[Description], orders: Indices) -> Indices:
        """A score for each of the orders [order, word]."""
        codes = np.frombuffer(b"".join(map(_codes, words)), np.uint32)
        return _totals(self._starts, self._slots, self._gains, codes, orders)

    @classmethod
    def train(cls, sentences: Iterable[Sequence[Description]]) -> "Ngrams":
        """Classes are few, and so learn only from the last sentences, which should be the best."""
        edges, codes = [(_EDGE, _EDGE)] * 2, cache(lambda word: _CODES.unpack(_codes(word)))
        text = edges + [code for words in sentences for code in (*map(codes, words), *edges)]
        gains = _gains([lemma for lemma, _ in text]) | _gains(
            [kind for _, kind in text[-_N_CLASS_WORDS:]]
        )
        slots = sorted(slot for slot, gain in gains.items() if gain)
        return cls(np.array(slots, np.int64), np.array([gains[slot] for slot in slots], np.int8))


def _gains(text: list[int]) -> dict[int, int]:
    """Interpolated absolute discounting, over Kneser and Ney's unigrams."""
    unigrams = Counter(text)
    bigrams = Counter(itertools.pairwise(text))
    trigrams = Counter(zip(text, text[1:], text[2:], strict=False))
    n_before, n_after = (Counter(pair[side] for pair in bigrams) for side in (1, 0))
    n_after_pair = Counter(triple[:2] for triple in trigrams)

    def unseen(first: int, second: int) -> float:
        return _DISCOUNT * n_after[first] / unigrams[first] * n_before[second] / len(bigrams)

    def bigram(first: int, second: int) -> float:
        return (bigrams[first, second] - _DISCOUNT) / unigrams[first] + unseen(first, second)

    def back_off(pair: tuple[int, int]) -> float:
        is_end = pair[0] != _EDGE == pair[1]  # after which nothing is scored
        return 1.0 if is_end else _DISCOUNT * max(1, n_after_pair[pair]) / bigrams[pair]

    gains = {}
    for (first, second, third), count in trigrams.items():
        if count >= _MIN_TRIGRAMS and (second != _EDGE or first == _EDGE):
            own = (count - _DISCOUNT) / bigrams[first, second]
            gain = math.log1p(own / (back_off((first, second)) * bigram(second, third)))
            gains[_slot(first, second, third)] = round(gain)
    for pair, count in bigrams.items():
        if count >= _MIN_BIGRAMS and pair != (_EDGE, _EDGE):
            gain = math.log(bigram(*pair) / unseen(*pair) * back_off(pair))
            gains[_slot(-1, *pair)] = round(gain)
    return gains


@lru_cache(maxsize=30_000)
def _codes(word: Description) -> bytes:
    """Those of its lemma, and of its class: a function word, or else a tag and a relation."""
    lemma = word.lemma or word.form
    kind = [lemma] if word.upos in _FUNCTION_WORDS else [word.upos, word.deprel.partition(":")[0]]
    return _CODES.pack(zlib.crc32(ascii(lemma).encode()), zlib.crc32(ascii(kind).encode()))


@kernel
def _slot(first: int, second: int, third: int) -> int:
    mixed = (first * 0x2545F4914F6CDD1D + second) * 0x2545F4914F6CDD1D + third
    return (mixed * 0x2545F4914F6CDD1D >> 64 - _N_BITS) & (1 << _N_BITS) - 1


@kernel
def _totals(
    starts: NDArray[np.int32],
    slots: NDArray[np.int32],
    gains: NDArray[np.int8],
    codes: NDArray[np.uint32],
    orders: Indices,
) -> Indices:
    totals = np.zeros(len(orders), np.int64)
    for rank, order in enumerate(orders):
        for view in range(2):
            first = second = _EDGE
            for place in range(len(order) + 1):
                third = int(codes[2 * order[place] + view]) if place < len(order) else _EDGE
                for slot in (_slot(-1, second, third), _slot(first, second, third)):
                    bucket = slot >> _BUCKET_BITS
                    for at in range(starts[bucket], starts[bucket + 1]):
                        if slots[at] == slot:
                            totals[rank] += gains[at]
                first, second = second, third
    return totals
