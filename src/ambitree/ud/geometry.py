"""The shape of a tree, as Numba kernels over its heads. The root's head is -1."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel

Indices = NDArray[np.int64]

_REACH = 4
N_RELATIONS = _REACH * _REACH
"""A relation is the steps up from one word and then down to another, each capped at three."""
N_MEASURES, N_MEASURE_VALUES = 3, 12
MAX_LIFT = 3


class Families(NamedTuple):
    """Each head with its dependents. Family f is `members[starts[f] : starts[f + 1]]`."""

    heads: Indices  # [family]
    members: Indices  # [member], in the order of their indices within a family
    starts: Indices  # [family + 1]
    pairs: Indices  # [pair, 2]: each family's members against each other, row by row
    pair_starts: Indices  # [family + 1]


@kernel
def depths_of(heads: Indices) -> Indices:
    depths = np.zeros(len(heads), np.int64)
    for word in range(len(heads)):
        ancestor = heads[word]
        while ancestor >= 0:
            depths[word] += 1
            ancestor = heads[ancestor]
    return depths


@kernel
def _sorted_by(keys: NDArray[Any]) -> Indices:
    """A stable argsort. Insertion is quick on a sentence, and compiles in a fraction of the time."""
    order = np.arange(len(keys))
    for end in range(1, len(keys)):
        at = end
        while at and keys[order[at - 1]] > keys[end]:
            order[at], at = order[at - 1], at - 1
        order[at] = end
    return order


@kernel
def canonical_order(
    heads: Indices, labels: Indices, turns: Indices, tie_breaks: Indices
) -> tuple[Indices, Indices]:
    """An order of the words that no shuffling of rows changes, and a hash of each subtree.

    `labels` hash what the model sees of each word. Subtrees that it sees as equal go by their
    `turns`, which are below 256, and then by `tie_breaks`.
    """
    depths = depths_of(heads)
    by_depth = _sorted_by(depths)
    subtrees, exact = labels.copy(), tie_breaks.copy()
    for word in by_depth[::-1]:
        subtrees[word], exact[word] = _mix(subtrees[word]), _mix(exact[word])
        if heads[word] >= 0:  # a sum does not depend on the order of its terms
            subtrees[heads[word]] += subtrees[word]
            exact[heads[word]] += exact[word]
    siblings = _sorted_by(subtrees >> 28 << 28 | turns << 20 | exact & 0xFFFFF)
    order = np.full(len(heads), by_depth[0])
    n_ordered = 1
    for position in range(len(heads)):
        for word in siblings:
            if heads[word] == order[position]:
                order[n_ordered] = word
                n_ordered += 1
    return order, subtrees


@kernel
def _mix(value: int) -> int:
    value = (value ^ value >> 29) * 0x2545F4914F6CDD1D + 1
    return (value ^ value >> 32) * 0x2545F4914F6CDD1D


@kernel
def measure(heads: Indices) -> tuple[Indices, Indices]:
    """Each word's subtree size, dependents and depth [word, 3], and relations [word, word]."""
    n_words, depths = len(heads), depths_of(heads)
    sizes, n_dependents = np.ones(n_words, np.int64), np.zeros(n_words, np.int64)
    by_depth = _sorted_by(depths)
    for word in by_depth[:0:-1]:
        sizes[heads[word]] += sizes[word]
        n_dependents[heads[word]] += 1
    measures = np.empty((n_words, N_MEASURES), np.int64)
    relations = np.empty((n_words, n_words), np.int64)
    shared_depths = np.zeros((n_words, n_words), np.int64)  # of the lowest common ancestor
    for rank, word in enumerate(by_depth):
        for column, value in enumerate(
            (int(2 * np.log2(sizes[word])), n_dependents[word], depths[word])
        ):
            measures[word, column] = column * N_MEASURE_VALUES + min(value, N_MEASURE_VALUES - 1)
        for other in by_depth[: rank + 1]:
            shared = depths[word] if other == word else shared_depths[heads[word], other]
            shared_depths[word, other] = shared_depths[other, word] = shared
            up, down = (
                min(depths[word] - shared, _REACH - 1),
                min(depths[other] - shared, _REACH - 1),
            )
            relations[word, other], relations[other, word] = up * _REACH + down, down * _REACH + up
    return measures, relations


@kernel
def lifted(heads: Indices, lifts: Indices) -> Indices:
    """Attach each word that many levels higher, as far as the root allows."""
    new_heads = heads.copy()
    for word in range(len(heads)):
        for _ in range(lifts[word]):
            if new_heads[word] >= 0 and heads[new_heads[word]] >= 0:
                new_heads[word] = heads[new_heads[word]]
    return new_heads


@kernel
def families_of(heads: Indices) -> Families:
    sizes = np.ones(len(heads), np.int64)
    for head in heads:
        if head >= 0:
            sizes[head] += 1
    family_heads = np.nonzero(sizes > 1)[0]
    starts, pair_starts = np.zeros((2, len(family_heads) + 1), np.int64)
    for family, head in enumerate(family_heads):
        starts[family + 1] = starts[family] + sizes[head]
        pair_starts[family + 1] = pair_starts[family] + sizes[head] ** 2
    members, pairs = np.empty(starts[-1], np.int64), np.empty((pair_starts[-1], 2), np.int64)
    n_members = n_pairs = 0
    for family, head in enumerate(family_heads):
        for word in range(len(heads)):
            if word == head or heads[word] == head:
                members[n_members] = word
                n_members += 1
        for first in members[starts[family] : n_members]:
            for second in members[starts[family] : n_members]:
                pairs[n_pairs, 0], pairs[n_pairs, 1] = first, second
                n_pairs += 1
    return Families(family_heads, members, starts, pairs, pair_starts)


@kernel
def outward_ranks(heads: Indices) -> Indices:
    """In a tree that is in order, each word's rank among its head's dependents: -2, -1, 1, 2."""
    ranks, seen = np.zeros(len(heads), np.int64), np.zeros((2, len(heads)), np.int64)
    for step in range(len(heads)):
        for side, word in enumerate((len(heads) - 1 - step, step)):
            if heads[word] >= 0 and (word > heads[word]) == side:
                seen[side, heads[word]] += 2 * side - 1
                ranks[word] = seen[side, heads[word]]
    return ranks


@kernel
def shortest_offsets(heads: Indices, weightless: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Outward ranks for the least total length of projective arcs (Gildea and Temperley 2007).

    From the largest down, dependents take turns at the two outer places, beginning on the side
    away from their head's own head. `weightless` words take no room and no turn.
    """
    by_depth, sizes = _sorted_by(depths_of(heads)), np.zeros(len(heads), np.int64)
    for word in by_depth[::-1]:
        sizes[word] += not weightless[word]
        if heads[word] >= 0:
            sizes[heads[word]] += sizes[word]
    offsets, by_size = np.ones(len(heads)), _sorted_by(-sizes)
    for head in by_depth:
        side, distance = np.sign(offsets[head]), len(heads)
        for word in by_size:
            if heads[word] == head and sizes[word]:
                offsets[word], side, distance = side * distance, -side, distance - 1
    return offsets


@kernel
def sort_families(families: Families, offsets: NDArray[np.float64]) -> Indices:
    """Each family's members in the order of their offsets from its head. Ties keep their order."""
    ordered = families.members.copy()
    for family, head in enumerate(families.heads):
        start, end = families.starts[family], families.starts[family + 1]
        members = families.members[start:end]
        keys = np.array([0.0 if member == head else offsets[member] for member in members])
        for place, member in enumerate(_sorted_by(keys)):
            ordered[start + place] = members[member]
    return ordered


@kernel
def linearize(families: Families, ordered_members: Indices, root: int, n_words: int) -> Indices:
    """The order of all words, given an order of each family's members."""
    family_of = np.full(n_words, -1)
    for family, head in enumerate(families.heads):
        family_of[head] = family
    order, n_placed, stack = np.empty(n_words, np.int64), 0, [root]
    while stack:
        word = stack.pop()
        family, family_of[word] = family_of[word], -1
        if family < 0:
            order[n_placed] = word
            n_placed += 1
        else:
            for at in range(families.starts[family + 1] - 1, families.starts[family] - 1, -1):
                stack.append(ordered_members[at])
    return order


@kernel
def linearize_picks(families: Families, ranked: Indices, picks: Indices, n_words: int) -> Indices:
    """Orders [pick, word] from word 0, given members in order [rank, member] and ranks [pick, family]."""
    orders, members = np.empty((len(picks), n_words), np.int64), ranked[0].copy()
    for pick in range(len(picks)):
        for family, rank in enumerate(picks[pick]):
            for member in range(families.starts[family], families.starts[family + 1]):
                members[member] = ranked[rank, member]
        for place, word in enumerate(linearize(families, members, 0, n_words)):
            orders[pick, place] = word
    return orders
