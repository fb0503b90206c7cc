"""Crossing arcs in a tree whose words are in order. The root's head is -1."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel


class Gaps(NamedTuple):
    crossing: NDArray[np.bool_]
    """Whether a word's arc has a stranger inside it: a word that its head does not dominate."""
    strangers: NDArray[np.bool_]
    """Whether a word is a stranger inside some arc."""


def gaps(heads: Sequence[int] | NDArray[np.int64]) -> Gaps:
    return Gaps(*_gaps(np.asarray(heads, np.int64)))


@kernel
def _gaps(heads: NDArray[np.int64]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    crossing, strangers = np.zeros(len(heads), np.bool_), np.zeros(len(heads), np.bool_)
    for word, head in enumerate(heads):
        for inside in range(min(word, head) + 1 if head >= 0 else word, max(word, head)):
            above = inside
            while above >= 0 and above != head:
                above = heads[above]
            if above < 0:
                crossing[word] = strangers[inside] = True
    return crossing, strangers


def lifts_to_projective(heads: Sequence[int] | NDArray[np.int64]) -> NDArray[np.int64]:
    """How many levels each word must rise for no arcs to cross, lifting the shortest arc first."""
    current, lifts = np.array(heads, np.int64), np.zeros(len(heads), np.int64)
    while len(crossing := np.flatnonzero(gaps(current).crossing)):
        word = crossing[np.abs(crossing - current[crossing]).argmin()]
        current[word] = heads[current[word]]
        lifts[word] += 1
    return lifts
