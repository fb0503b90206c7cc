"""The best orders of each family, under a model that picks its members from left to right.

A member's logit for coming next is its adjacency to the last one placed, plus its precedence over
each one that remains. A softmax over those that may come next makes it a probability.
"""

import heapq

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel
from ambitree.realize.geometry import Families, Indices, phrase_sizes

PRECEDES, FOLLOWS_BEFORE_HEAD, FOLLOWS_AFTER_HEAD = range(3)
"""A pair's three scores. With itself, a member's last two score its coming first: the second for
a dependent and the third for the head."""

MAX_EXACT_SIZE = 7
_BEAM_BUDGET = 20_000
_POOL_SIZE, _POOL_MASS = 16, 0.9


@kernel
def order_families(
    families: Families,
    scores: NDArray[np.float32],
    required: NDArray[np.bool_],
    n_best: int,
    caution: float,
) -> tuple[Indices, NDArray[np.float64]]:
    """Members in order [rank, member], and their scores [rank, family], which end in -inf.

    `scores` is [pair, 3]. `required` [pair] says that the first must come before the second.
    An order scores its log-probability, less `caution` times the rho that it is expected to lose.
    """
    orders = np.zeros((max(n_best, _POOL_SIZE), len(families.members)), np.int64)
    totals = np.full((len(orders), len(families.heads)), -np.inf)
    sizes = phrase_sizes(families)
    for family, head in enumerate(families.heads):
        start, size = families.starts[family], families.starts[family + 1] - families.starts[family]
        members = families.members[start : start + size]
        pairs = slice(families.pair_starts[family], families.pair_starts[family + 1])
        width = (
            2**30 if size <= MAX_EXACT_SIZE else max(n_best, _BEAM_BUDGET // size**2, _POOL_SIZE)
        )
        own_orders, own_totals = orders[:, start : start + size], totals[:, family]
        n_pooled = _search(
            members, head, scores[pairs], required[pairs], width, n_best, own_orders, own_totals
        )
        if n_pooled > 1:
            _rerank(own_orders, own_totals, n_pooled, head, sizes, caution)
    return orders[:n_best], totals[:n_best]


@kernel
def _rerank(
    orders: Indices,
    totals: NDArray[np.float64],
    n_pooled: int,
    head: int,
    sizes: Indices,
    caution: float,
) -> None:
    """Charge each order for how far it puts phrases from where the pool has them on average."""
    n_orders, n_words = np.count_nonzero(totals > -np.inf), len(sizes)
    centres = np.zeros((n_orders, n_words))
    means, mass = np.zeros(n_words), 0.0
    for rank in range(n_orders):
        probability, edge = np.exp(totals[rank] - totals[0]) * (rank < n_pooled), 0
        mass += probability
        for word in orders[rank]:
            size = 1 if word == head else sizes[word]
            centres[rank, word], edge = edge + size / 2, edge + size
            means[word] += probability * centres[rank, word]
    for rank in range(n_orders):
        for word in orders[rank]:
            squares = (1 if word == head else sizes[word]) * (
                centres[rank, word] - means[word] / mass
            ) ** 2
            totals[rank] -= caution * 6 * squares / (n_words**3 - n_words)
        # The best is always from the pool, however many orders were asked for.
        if rank >= n_pooled:
            totals[rank] = min(totals[rank], totals[0])
        for at in range(rank, 0, -1):
            if totals[at] > totals[at - 1]:
                totals[at], totals[at - 1] = totals[at - 1], totals[at]
                for place in range(orders.shape[1]):
                    orders[at, place], orders[at - 1, place] = (
                        orders[at - 1, place],
                        orders[at, place],
                    )


@kernel
def _search(
    members: Indices,
    head: int,
    scores: NDArray[np.float32],
    required: NDArray[np.bool_],
    width: int,
    n_best: int,
    orders: Indices,
    log_probabilities: NDArray[np.float64],
) -> int:
    """Best-first search over prefixes, of which at most `width` of each length are extended.

    Extending a prefix never raises its probability, so whole orders come out best first.
    Returns the size of the pool: the first orders, which hold most of the probability.
    """
    size = len(members)
    prefixes = [(-1, -1, 0)]  # the shorter prefix, the member that it adds, and the length
    agenda = [(0.0, 0)]
    n_extended, n_found = np.zeros(size + 1, np.int64), 0
    placed, logits = np.empty(size, np.bool_), np.empty(size)
    n_pooled, mass = 0, 0.0
    while agenda and (n_found < n_best or (mass < _POOL_MASS and n_found < _POOL_SIZE)):
        cost, index = heapq.heappop(agenda)
        _, last, length = prefixes[index]
        if n_extended[length] >= width:
            continue
        n_extended[length] += 1
        placed[:] = False
        channel, link = FOLLOWS_BEFORE_HEAD, index
        for position in range(length - 1, -1, -1):
            link, member, _ = prefixes[link]
            placed[member] = True
            orders[n_found, position] = members[member]
            if members[member] == head:
                channel = FOLLOWS_AFTER_HEAD
        if length == size:
            log_probabilities[n_found] = -cost
            n_found += 1
            if mass < _POOL_MASS and n_found <= _POOL_SIZE:
                n_pooled, mass = n_found, mass + np.exp(-cost)
            continue

        normaliser = -np.inf
        for member in range(size):
            logit = -np.inf
            if not placed[member]:
                first_channel = FOLLOWS_AFTER_HEAD if members[member] == head else channel
                logit = (
                    scores[last * size + member, channel]
                    if length
                    else scores[member * (size + 1), first_channel]
                )
                for other in range(size):
                    if other != member and not placed[other]:
                        blocked = required[other * size + member]
                        logit += -np.inf if blocked else scores[member * size + other, PRECEDES]
            logits[member] = logit
            normaliser = np.logaddexp(normaliser, logit)
        for member in range(size):
            if logits[member] > -np.inf:
                heapq.heappush(agenda, (cost + normaliser - logits[member], len(prefixes)))
                prefixes.append((index, member, length + 1))
    return n_pooled


def best_combinations(scores: NDArray[np.float64]) -> list[tuple[float, Indices]]:
    """The best ways to pick one rank for each family, as many as there are ranks, with their sums."""
    n_best, n_families = scores.shape
    agenda: list[tuple[float, tuple[int, ...], int]] = [(-scores[0].sum(), (0,) * n_families, 0)]
    found: list[tuple[float, Indices]] = []
    while agenda:
        cost, ranks, first_open = heapq.heappop(agenda)
        found.append((-float(cost), np.array(ranks, np.int64)))
        if len(found) == n_best:
            break
        # Only families from the last one changed on may change, so each pick is reached once.
        for family in range(first_open, n_families):
            rank = ranks[family] + 1
            if rank < n_best and scores[rank, family] > -np.inf:
                loss = scores[rank - 1, family] - scores[rank, family]
                heapq.heappush(
                    agenda, (cost + loss, (*ranks[:family], rank, *ranks[family + 1 :]), family)
                )
    return found
