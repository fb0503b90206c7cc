"""The best orders of each family, under a model that picks its members from left to right.

A member's logit for coming next is its adjacency to the last one placed, plus its precedence over
each one that remains. A softmax over those that may come next makes it a probability.
"""

import heapq

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel
from ambitree.ud.geometry import Families, Indices

PRECEDES, FOLLOWS_BEFORE_HEAD, FOLLOWS_AFTER_HEAD = range(3)
"""A pair's three scores. With itself, a member's last two score its coming first: the second for
a dependent and the third for the head."""

MAX_EXACT_SIZE = 7
# A beam's width times its family's pairs: as a rule, and at most when many orders are wanted
_BEAM_BUDGET, _MAX_BEAM_BUDGET = 20_000, 1_000_000
_MIN_BEAM_WIDTH = 8


@kernel
def order_families(
    families: Families,
    scores: NDArray[np.float32],
    required: NDArray[np.bool_],
    n_best: int,
    margin: float,
) -> tuple[Indices, NDArray[np.float64]]:
    """Members in order [rank, member], and log-probabilities [rank, family] that end in -inf.

    `scores` is [pair, 3]. `required` [pair] says that the first must come before the second.
    An order more than `margin` below its family's best is left out.
    """
    orders = np.zeros((n_best, len(families.members)), np.int64)
    log_probabilities = np.full((n_best, len(families.heads)), -np.inf)
    for family, head in enumerate(families.heads):
        start, end = families.starts[family], families.starts[family + 1]
        pairs = slice(families.pair_starts[family], families.pair_starts[family + 1])
        n_pairs = (end - start) ** 2
        beam_width = max(
            min(n_best, _MAX_BEAM_BUDGET // n_pairs), _BEAM_BUDGET // n_pairs, _MIN_BEAM_WIDTH
        )
        _search(
            families.members[start:end],
            head,
            scores[pairs],
            required[pairs],
            2**30 if end - start <= MAX_EXACT_SIZE else beam_width,
            margin,
            orders[:, start:end],
            log_probabilities[:, family],
        )
    return orders, log_probabilities


@kernel
def _search(
    members: Indices,
    head: int,
    scores: NDArray[np.float32],
    required: NDArray[np.bool_],
    width: int,
    margin: float,
    orders: Indices,
    log_probabilities: NDArray[np.float64],
) -> None:
    """Best-first search over prefixes, of which at most `width` of each length are extended.

    Extending a prefix never raises its probability, so whole orders come out best first.
    """
    size = len(members)
    prefixes = [(-1, -1, 0)]  # the shorter prefix, the member that it adds, and the length
    agenda = [(0.0, 0)]
    n_extended, n_found = np.zeros(size + 1, np.int64), 0
    placed, logits = np.empty(size, np.bool_), np.empty(size)
    while agenda and n_found < len(orders):
        cost, index = heapq.heappop(agenda)
        if n_found and -cost < log_probabilities[0] - margin:
            break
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
            continue

        normaliser = -np.inf
        for member in range(size):
            logit = -np.inf
            if not placed[member]:
                first_channel = FOLLOWS_AFTER_HEAD if members[member] == head else channel
                logit = float(
                    scores[last * size + member, channel]
                    if length
                    else scores[member * (size + 1), first_channel]
                )
                for other in range(size):
                    if other != member and not placed[other]:
                        blocked = required[other * size + member]
                        logit += (
                            -np.inf if blocked else float(scores[member * size + other, PRECEDES])
                        )
            logits[member] = logit
            normaliser = np.logaddexp(normaliser, logit)
        for member in range(size):
            if logits[member] > -np.inf:
                heapq.heappush(agenda, (cost + normaliser - logits[member], len(prefixes)))
                prefixes.append((index, member, length + 1))


@kernel
def best_combinations(
    scores: NDArray[np.float64], margin: float
) -> tuple[Indices, NDArray[np.float64]]:
    """The best picks [pick, family] of a rank for each family, at most one for each rank, and their sums."""
    n_best, n_families = scores.shape
    picks, sums = np.zeros((n_best, n_families), np.int64), np.zeros(n_best)
    for family in range(n_families):
        sums[0] += scores[0, family]
    agenda = [(0.0, 0) for _ in range(0)]  # a cost, and an earlier pick with a family to change
    n_found, changed = 1, 0
    while n_found < n_best:
        last = n_found - 1
        # Only families from the last one changed on may change, so each pick is reached once.
        for family in range(changed, n_families):
            rank = picks[last, family] + 1
            total = sums[last] - scores[rank - 1, family] + scores[rank, family]
            if total > sums[0] - margin:
                heapq.heappush(agenda, (-total, last * n_families + family))
        if not agenda:
            break
        cost, change = heapq.heappop(agenda)
        earlier, changed = divmod(change, n_families)
        for family in range(n_families):
            picks[n_found, family] = picks[earlier, family] + (family == changed)
        sums[n_found] = -cost
        n_found += 1
    return picks[:n_found], sums[:n_found]
