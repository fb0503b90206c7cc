"""Tells complements from adjuncts by PropBank's roles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from ambitree.convert.ud.prepositions import BONUS, listed_leanings, prepositions_after_heads
from ambitree.files import read_lines
from ambitree.ud.tree import Tree

# CCGbank has most of the higher arguments, such as the ends of a movement, as adjuncts.
_LEANINGS = {"ARG1": BONUS, "ARG2": BONUS, "ARG3": BONUS / 3, "ARG4": BONUS / 3, "ARGM": -BONUS}
_MIN_COUNT = 2


class PropBank:
    def __init__(self, files: Sequence[Path], training_trees: Sequence[Tree]) -> None:
        self._roles: dict[tuple[str, int], list[tuple[str, range]]] = defaultdict(list)
        for line in (line for file in files for line in read_lines(file)):
            name, predicate, _, roles = line.text.split("\t")
            for role in roles.split() if roles != "_" else ():
                label, _, spans = role.rpartition(":")
                for span in spans.split(","):
                    first, last = map(int, span.split("-"))
                    self._roles[name, int(predicate) - 1].append(
                        (label[:4], range(first - 1, last))
                    )
        seen = defaultdict(list)
        for tree in training_trees:
            for preposition, head, leaning in self._labelled(tree):
                seen[_pair(tree, head, preposition)].append(leaning)
        self._usual = {pair: fmean(own) for pair, own in seen.items() if len(own) >= _MIN_COUNT}

    def leanings(self, tree: Tree) -> dict[int, float]:
        """By its own role; or else the converter's list; or else the usual role after that head."""
        usual = {
            preposition: self._usual.get(_pair(tree, head, preposition), 0.0)
            for preposition, _, head in prepositions_after_heads(tree)
        }
        own = {preposition: leaning for preposition, _, leaning in self._labelled(tree)}
        return usual | listed_leanings(tree) | own

    def _labelled(self, tree: Tree) -> Iterator[tuple[int, int, float]]:
        for preposition, noun, head in prepositions_after_heads(tree):
            for label, span in self._roles.get((tree.name or "", head), ()):
                if noun in span and label in _LEANINGS:
                    yield preposition, head, _LEANINGS[label]


def _pair(tree: Tree, head: int, preposition: int) -> tuple[str, str]:
    return tree.words[head].lemma.lower(), tree.words[preposition].lemma.lower()
