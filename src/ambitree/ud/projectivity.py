"""Crossing arcs in a tree whose words are in order. The root's head is -1."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel

_MAX_SINGLE_LIFTS = 200  # only a shuffled tree needs more, and then all crossing arcs rise at once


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
    firsts, ends = _preorder(heads)
    for word, head in enumerate(heads):
        for inside in range(min(word, head) + 1 if head >= 0 else word, max(word, head)):
            if not firsts[head] <= firsts[inside] < ends[head]:
                crossing[word] = strangers[inside] = True
    return crossing, strangers


@kernel
def _preorder(heads: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each word's number in a walk from the root, and the first number past its subtree."""
    children, siblings = np.full(len(heads) + 1, -1), np.full(len(heads), -1)
    for word, head in enumerate(heads):  # the extra place is the root's head's
        siblings[word] = children[head]
        children[head] = word
    firsts, ends = np.zeros(len(heads), np.int64), np.zeros(len(heads), np.int64)
    word, n_seen = children[-1], 1
    while word >= 0:
        child = children[word]
        if child >= 0:
            children[word], firsts[child] = siblings[child], n_seen
            word, n_seen = child, n_seen + 1
        else:
            ends[word] = n_seen
            word = heads[word]
    return firsts, ends


def lifts_to_projective(heads: Sequence[int] | NDArray[np.int64]) -> NDArray[np.int64]:
    """How many levels each word must rise for no arcs to cross, lifting the shortest arc first."""
    original = np.asarray(heads, np.int64)
    current, lifts = original.copy(), np.zeros(len(heads), np.int64)
    while len(words := np.flatnonzero(gaps(current).crossing)):
        if lifts.sum() < _MAX_SINGLE_LIFTS:
            words = words[np.abs(words - current[words]).argmin()]
        current[words] = original[current[words]]
        lifts[words] += 1
    return lifts
