"""Puts punctuation back among reordered phrases. No mark is added or lost."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambitree.reorder.units import Units, is_mark
from ambitree.ud.tree import Tree, ancestors

_CLOSERS = {
    "(": ")", "[": "]", "{": "}", "“": "”", "‘": "’", "«": "»", "„": "“”", "``": "''", '"': '"', "'": "'",
    "「": "」", "『": "』", "（": "）", "¿": "?", "¡": "!",
}  # fmt: skip
_STOPS = frozenset(".?!…。")
_SEPARATORS = frozenset(",;:-–—.…、，/|")


class Pair(NamedTuple):
    """The indices of two quotes or brackets."""

    opener: int
    closer: int


def pairs_in(tree: Tree) -> list[Pair]:
    """Inner ones first."""
    pairs, opened = [], list[int]()
    for index, word in enumerate(tree.words):
        if not is_mark(word):
            continue
        if opened and word.form in _CLOSERS[tree.words[opened[-1]].form]:
            pairs.append(Pair(opened.pop(), index))
        elif word.form in _CLOSERS:
            opened.append(index)
    return pairs


class Punctuator:
    """A gap is a place between units, counted from 0 before the first."""

    def __init__(self, tree: Tree, units: Units, order: Sequence[int]) -> None:
        """`order` is that of the units."""
        self._tree, self._units, self._order = tree, units, order
        self._starts = [span.start for span in units.spans]
        self._places = {unit: place for place, unit in enumerate(order)}
        self._edges = {unit: [place, place + 1] for unit, place in self._places.items()}
        for unit, place in self._places.items():
            for above in ancestors(units.heads, unit):
                edges = self._edges[above]
                edges[:] = min(edges[0], place), max(edges[1], place + 1)
        self._closing, self._between, self._opening = (
            defaultdict[int, list[int]](list) for _ in range(3)
        )

    def words_in_order(self) -> list[int]:
        in_units = {index for span in self._units.spans for index in span}
        loose = {*range(len(self._tree))} - in_units
        for pair in pairs_in(self._tree):
            if loose.issuperset(pair):
                loose -= self._enclose(pair, loose)
        separators = defaultdict(list)
        for mark in sorted(loose):
            gap = self._old_gap(mark)
            if gap in (0, len(self._order)):
                self._between[gap].append(mark)
            elif _SEPARATORS.issuperset(self._tree.words[mark].form):
                separators[gap].append(mark)
            elif self._tree.words[mark].form in _CLOSERS:
                self._opening[self._places[gap]].append(mark)
            else:
                self._closing[self._places[gap - 1] + 1].append(mark)
        # A mark between a phrase and its head has the first claim on that place.
        choices = {gap: self._choices(gap, marks[0]) for gap, marks in separators.items()}
        for gap in sorted(choices, key=lambda gap: not choices[gap][0]):
            self._between[next(filter(self._is_free, choices[gap][1]))] = separators[gap]
        return [index for gap in range(len(self._order) + 1) for index in self._from_gap(gap)]

    def _old_gap(self, mark: int) -> int:
        return bisect(self._starts, mark)

    def _enclose(self, pair: Pair, loose: set[int]) -> set[int]:
        """Place a pair around the new places of its words. A question keeps its own mark."""
        first, end = map(self._old_gap, pair)
        if first == end:
            return set()
        places = [self._places[unit] for unit in range(first, end)]
        last = self._tree.words[pair.closer - 1].form
        is_own = (
            pair.closer - 1 in loose
            and _STOPS.issuperset(last)
            and (end < len(self._order) or last != ".")
        )
        closers = [pair.closer - 1, pair.closer] if is_own else [pair.closer]
        self._opening[min(places)].insert(0, pair.opener)
        self._closing[max(places) + 1] += closers
        return {pair.opener, *closers}

    def _choices(self, gap: int, mark: int) -> tuple[bool, Iterator[int]]:
        """Whether a separator stood between its phrase and that one's head, and its new gaps from the best."""
        heads = self._units.heads
        left, right = ([unit, *ancestors(heads, unit)] for unit in (gap - 1, gap))
        shared = next((unit for unit in left if unit in right), -1)
        own_left, own_right = (
            chain[: chain.index(shared)] if shared >= 0 else chain for chain in (left, right)
        )
        tops = [self._units.tops[unit] for unit in own_left]
        closes = not own_right or self._tree.heads[mark] in tops
        phrase = (own_left if closes else own_right)[-1]
        faced_head = shared < 0 or closes == (phrase < shared)

        start, end = self._edges[phrase]
        head_place = self._places.get(shared, 0)
        near, far = (end, start) if start < head_place else (start, end)
        outer = [
            edge
            for unit in (shared, *ancestors(heads, phrase))
            if unit >= 0
            for edge in self._edges[unit]
        ]
        by_distance = sorted(range(1, len(self._order)), key=lambda each: abs(each - near))
        return faced_head, iter(
            [*((near, far) if faced_head else (far, near)), *outer[:2], *by_distance]
        )

    def _is_free(self, gap: int) -> bool:
        return 0 < gap < len(self._order) and not self._between[gap]

    def _from_gap(self, gap: int) -> list[int]:
        """The marks in a gap, and the unit after it."""
        closing, between = self._closing[gap], self._between[gap]
        if closing and between and self._old_gap(closing[-1]) == self._old_gap(between[0]):
            marks = sorted(closing + between)  # as in: "Go," he said
        else:
            marks = closing + between
        unit = self._units.spans[self._order[gap]] if gap < len(self._order) else ()
        return [*marks, *self._opening[gap], *unit]
