"""What a corpus's word order is like: dependency length, head direction and projectivity."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ambitree.evaluation.report import format_score, percent
from ambitree.jit import kernel
from ambitree.surface.realization import Realization
from ambitree.ud.projectivity import gaps
from ambitree.ud.tree import Tree, ancestors


class WordOrder:
    """Running totals. Lengths and directions leave punctuation out."""

    def __init__(self) -> None:
        self._n_words = self._n_strangers = self._length = 0
        self._directions: Counter[tuple[str, int]] = Counter()

    def add(self, tree: Tree, order: Sequence[int] | None = None) -> None:
        """Count a tree in its own order, or with its words at these indices."""
        if order is not None and len(order) < len(tree):
            tree, order = tree.reordered(order), None
        relations = [word.deprel for word in tree.words]
        heads, sides, length = _measure(
            np.array(tree.heads, np.int64),
            np.arange(len(relations)) if order is None else np.array(order, np.int64),
            np.array([relation != "punct" for relation in relations]),
        )
        self._n_words += len(relations)
        self._n_strangers += int(np.count_nonzero(gaps(heads).strangers))
        self._length += length
        self._directions.update(zip(relations, sides.tolist(), strict=True))

    def merge(self, other: "WordOrder") -> None:
        """Count another's trees too."""
        self._n_words += other._n_words
        self._n_strangers += other._n_strangers
        self._length += other._length
        self._directions += other._directions

    def head_final(self) -> dict[str, tuple[float, int]]:
        """For each relation, the percentage of its words that precede their head, and their number."""
        counts = self._directions
        totals = {name: counts[name, -1] + counts[name, 1] for name, side in counts if side}
        return {
            name: (percent(counts[name, -1], totals[name]), totals[name]) for name in sorted(totals)
        }

    def summary(self) -> dict[str, float]:
        n_arcs = sum(count for (_, side), count in self._directions.items() if side)
        n_final = sum(count for (_, side), count in self._directions.items() if side < 0)
        return {
            "mean dependency length": self._length / max(1, n_arcs),
            "head-final arcs (%)": percent(n_final, n_arcs),
            "projectivity": 1 - self._n_strangers / max(1, self._n_words),
        }

    def as_object(self) -> dict[str, Any]:
        relations = {
            name: {"head-final arcs (%)": round(share, 2), "arcs": count}
            for name, (share, count) in self.head_final().items()
        }
        summary = {name: round(value, 4) for name, value in self.summary().items()}
        return {"words": self._n_words, **summary, "relations": relations}


class OrderChange:
    """The measures of a corpus before and after reordering."""

    def __init__(self) -> None:
        self.before, self.after = WordOrder(), WordOrder()

    def add(self, result: Realization) -> None:
        """A tree that was too large to order is not counted."""
        if result.complete:
            self.before.add(result.source)
            self.after.add(result.source, result.order)

    def merge(self, other: "OrderChange") -> None:
        self.before.merge(other.before)
        self.after.merge(other.after)

    def to_json(self, settings: Mapping[str, object] | None = None) -> str:
        """`settings` are those that made the order."""
        measures = {"before": self.before.as_object(), "after": self.after.as_object()}
        return json.dumps(measures | ({"settings": settings} if settings else {}), indent=1)

    def __str__(self) -> str:
        before, after = self.before.summary(), self.after.summary()
        rows = [
            f"{name:24}{format_score(name, before[name]):>8}{format_score(name, after[name]):>8}"
            for name in before
        ]
        return "\n".join([f"{'':24}{'before':>8}{'after':>8}", *rows])


def dependency_length(tree: Tree, order: Sequence[int]) -> int:
    """The sum over the arcs between words that are not punctuation, in this order."""
    counted = [index for index in order if tree.words[index].deprel != "punct"]
    places, heads = {index: place for place, index in enumerate(counted)}, tree.heads
    return sum(abs(place - places.get(heads[index], place)) for index, place in places.items())


def random_projective_length(tree: Tree) -> float:
    """The mean `dependency_length` over all projective orders (Alemany-Puig and Ferrer-i-Cancho 2022)."""
    heads = tree.heads
    counted = [index for index, word in enumerate(tree.words) if word.deprel != "punct"]
    sizes = Counter(above for index in counted for above in (index, *ancestors(heads, index)))
    n_dependents = Counter(heads[index] for index in counted)
    return max(
        0.0, (sum(sizes[index] * (2 * n_dependents[index] + 1) for index in counted) - 1) / 6
    )


@kernel
def _measure(
    heads: NDArray[np.int64], order: NDArray[np.int64], counted: NDArray[np.bool_]
) -> tuple[NDArray[np.int64], NDArray[np.int64], int]:
    """The heads in the new order, each counted word's side of its head, and their total distance."""
    places, positions = np.full(len(heads) + 1, -1), np.zeros(len(heads), np.int64)
    n_counted = 0
    for place, word in enumerate(order):
        n_counted += int(counted[word])
        places[word], positions[word] = place, n_counted
    new_heads, sides, length = heads.copy(), np.zeros(len(heads), np.int64), 0
    for word, head in enumerate(heads):
        new_heads[places[word]] = places[head]
        if counted[word] and head >= 0:
            sides[word] = 1 if places[word] > places[head] else -1
            length += abs(positions[word] - positions[head])
    return new_heads, sides, length
