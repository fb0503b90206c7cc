"""A tree as an ordering problem: free of its rows' order, with the constraints that it sets."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel
from ambitree.ud import marks
from ambitree.ud.description import Description, describe_with_hashes
from ambitree.ud.geometry import Families, Indices, canonical_order
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE

# Of a pair, the lower opens.
_QUOTES = {"„": 0, "‚": 0, "“": 1, "‘": 1, "«": 1, "`": 1, "``": 1} | dict.fromkeys(
    ["”", "’", "»", "'", "''"], 2
)


def _turns(tree: Tree) -> Indices:
    """A model sees all quotes as alike. These make a head's quotes open and close in turn."""
    turns, seen = np.zeros(len(tree), np.int64), Counter[tuple[int, str]]()
    for index, word in enumerate(tree.words):
        if (mark := word.lemma if word.form == NONE else word.form) in _QUOTES:
            turns[index] = 4 * min(seen[word.head, mark], 63) + _QUOTES[mark]
            seen[word.head, mark] += 1
    return turns


class Problem(NamedTuple):
    """Every array is in canonical order, in which the root is word 0."""

    rows: Indices
    """Each word's index in the tree."""
    descriptions: list[Description]
    heads: Indices
    hints: Indices
    kept: NDArray[np.bool_]
    """Whether a word keeps the order of the rows with its head and its like siblings."""
    subtrees: Indices
    keeps_sides: bool
    """Whether the head counts for those words, and not only their siblings."""

    @classmethod
    def of(cls, tree: Tree, keep_order: Collection[str] = ()) -> "Problem":
        descriptions, labels, tie_breaks = zip(*map(describe_with_hashes, tree.words), strict=True)
        heads = np.array(tree.heads, np.int64)
        rows, subtrees = canonical_order(
            heads, np.array(labels, np.int64), _turns(tree), np.array(tie_breaks, np.int64)
        )
        ordered = [descriptions[row] for row in rows.tolist()]
        # The extra place maps the root's head to itself.
        places = np.full(len(rows) + 1, -1, np.int64)
        places[rows] = np.arange(len(rows))
        kept = np.zeros(len(rows), np.bool_)
        if keep_order:
            kept[:] = [
                not word.hint and (word.deprel in keep_order or word.relation in keep_order)
                for word in ordered
            ]
        if tree.edited_from is not None:
            kept[:] = [not marks.has(tree.words[row].misc, marks.UNPLACED) for row in rows.tolist()]
        keeps_sides = tree.edited_from is not None or marks.BY_HAND not in tree.comments
        hints = np.array([word.hint for word in ordered], np.int64)
        return cls(rows, ordered, places[heads[rows]], hints, kept, subtrees[rows], keeps_sides)

    def required(self, families: Families) -> NDArray[np.bool_]:
        """For each of the families' pairs, whether its first word must precede its second."""
        return _required(
            families, self.rows, self.hints, self.kept, self.subtrees, self.keeps_sides
        )


@kernel
def _required(
    families: Families,
    rows: Indices,
    hints: Indices,
    kept: NDArray[np.bool_],
    subtrees: Indices,
    keeps_sides: bool,
) -> NDArray[np.bool_]:
    """Hints and kept rows share only the head, and so can never conflict."""
    required = np.zeros(len(families.pairs), np.bool_)
    for family, head in enumerate(families.heads):
        for pair in range(families.pair_starts[family], families.pair_starts[family + 1]):
            first, second = families.pairs[pair]
            if (keeps_sides if first == head else kept[first]) and (
                keeps_sides if second == head else kept[second]
            ):
                required[pair] = rows[first] < rows[second]
            elif subtrees[first] == subtrees[second]:  # swapping twins would change nothing
                required[pair] = first < second
            elif (first == head or hints[first]) and (second == head or hints[second]):
                first_rank = 0 if first == head else hints[first]
                required[pair] = first_rank < (0 if second == head else hints[second])
    return required


class Order(NamedTuple):
    """A problem's words from left to right, and the model's score of that order."""

    words: Indices
    score: float
    offsets: list[float] | None = None
    """Each word's signed distance from its head, where the model predicts one."""
