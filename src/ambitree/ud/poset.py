"""Weighted posets, and their topological sort (Dyer 2019, Algorithm 1)."""

import heapq
import math
from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from ambitree.errors import AmbitreeError

Item = TypeVar("Item", bound=Hashable)


class WeightedPoset(Generic[Item]):
    """A partial order whose edges also say how far apart their items are.

    Args:
        edges: Each `(u, v, weight)` puts u about `weight` before v.
        nodes: Items that no edge has. The first of all nodes is the root.

    Examples:
        >>> edges = [("for", "trip", 2), ("your", "trip", 1), ("trip", "Canada", 2), ("to", "Canada", 1)]
        >>> WeightedPoset(edges).sort()
        ['for', 'your', 'trip', 'to', 'Canada']
    """

    def __init__(
        self, edges: Iterable[tuple[Item, Item, float]], nodes: Iterable[Item] = ()
    ) -> None:
        self.edges = tuple(edges)
        self.nodes = tuple(
            dict.fromkeys([*nodes, *(node for edge in self.edges for node in edge[:2])])
        )
        for before, after, weight in self.edges:
            if not 0 <= weight < math.inf:
                raise AmbitreeError(
                    f"the edge from {before!r} to {after!r} weighs {weight}. "
                    "Give a finite distance of 0 or more, and put the earlier item first"
                )

    def __repr__(self) -> str:
        return f"WeightedPoset({list(self.edges)!r})"

    def positions(self) -> dict[Item, float]:
        """Place each item on a line, taking edges outward from the root.

        Algorithm 1 walks a chain of weights to find where an item goes. That place is its
        neighbour's coordinate plus the weight, which also holds past the chain's ends. An edge
        between two placed items moves neither. Unconnected parts follow one another.
        """
        neighbours: dict[Item, list[tuple[Item, float]]] = {node: [] for node in self.nodes}
        for before, after, weight in self.edges:
            neighbours[before].append((after, weight))
            neighbours[after].append((before, -weight))
        placed: dict[Item, float] = {}
        start = 0.0
        for root in self.nodes:
            if root not in placed:
                part, queue = {root: 0.0}, deque([root])
                while queue:
                    for other, offset in neighbours[node := queue.popleft()]:
                        if other not in part:
                            part[other] = part[node] + offset
                            queue.append(other)
                shift = start - min(part.values())
                placed |= {node: position + shift for node, position in part.items()}
                start = max(part.values()) + shift + 1
        return placed

    def sort(self) -> list[Item]:
        """The total order that obeys every edge and follows `positions`, in O(n log n).

        Items at the same position keep the order in which they were placed.
        """
        keys = {
            node: (position, rank) for rank, (node, position) in enumerate(self.positions().items())
        }
        later: dict[Item, list[Item]] = {node: [] for node in keys}
        n_earlier = dict.fromkeys(keys, 0)
        for before, after, _ in self.edges:
            later[before].append(after)
            n_earlier[after] += 1
        ready = sorted((keys[node], node) for node in keys if not n_earlier[node])
        order = []
        while ready:
            order.append(node := heapq.heappop(ready)[1])
            for other in later[node]:
                n_earlier[other] -= 1
                if not n_earlier[other]:
                    heapq.heappush(ready, (keys[other], other))
        if len(order) < len(keys):
            raise AmbitreeError("the edges form a cycle, so they are not a partial order")
        return order


def tree_poset(heads: list[int], offsets: Sequence[float]) -> WeightedPoset[int]:
    """The poset of word indices in which each word is at a signed offset from its head."""
    edges = [
        (head, index, offset) if offset >= 0 else (index, head, -offset)
        for index, (head, offset) in enumerate(zip(heads, offsets, strict=True))
        if head >= 0
    ]
    return WeightedPoset(edges, [heads.index(-1)])
