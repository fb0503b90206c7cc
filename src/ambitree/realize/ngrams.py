"""Trigram models of lemmas and of classes. They see across the edges of phrases, as no family does."""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel
from ambitree.models.folder import ModelFolder
from ambitree.ud.description import Description
from ambitree.ud.geometry import Indices
from ambitree.ud.word import without_subtype

NGRAMS = "ngrams.npz"

_N_BITS = 28  # with fewer, collisions cost half of the gain
_BUCKET_BITS = 12
_FUNCTION_WORDS = frozenset({"adp", "aux", "cconj", "det", "part", "pron", "punct", "sconj"})
EDGE = 0  # the code of a sentence's start and end
CODES = struct.Struct("II")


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
        codes = np.frombuffer(b"".join(map(codes_of, words)), np.uint32)
        return _totals(self._starts, self._slots, self._gains, codes, orders)


def codes_of(word: Description) -> bytes:
    """Those of its lemma, and of its class: a function word, or else a tag and a relation."""
    form, lemma, upos, _, _, deprel, _, _ = word
    name = lemma or form
    kind = (
        _class_code(name) if upos in _FUNCTION_WORDS else _class_code(upos, without_subtype(deprel))
    )
    return _code(name) + kind


@lru_cache(maxsize=50_000)
def _code(name: str) -> bytes:
    return _packed_hash(name)


@lru_cache(maxsize=10_000)
def _class_code(*parts: str) -> bytes:
    return _packed_hash([*parts])


def _packed_hash(value: object) -> bytes:
    return struct.pack("I", zlib.crc32(ascii(value).encode()))


@kernel
def slot_of(first: int, second: int, third: int) -> int:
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
            first = second = EDGE
            for place in range(len(order) + 1):
                third = int(codes[2 * order[place] + view]) if place < len(order) else EDGE
                for slot in (slot_of(-1, second, third), slot_of(first, second, third)):
                    bucket = slot >> _BUCKET_BITS
                    for at in range(starts[bucket], starts[bucket + 1]):
                        if slots[at] == slot:
                            totals[rank] += gains[at]
                first, second = second, third
    return totals
