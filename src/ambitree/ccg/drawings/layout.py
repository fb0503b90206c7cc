"""A derivation laid out as papers draw it: words on top, and a line under each rule."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol, Self

from rich.cells import cell_len

from ambitree.ccg.category import FORWARD, Functor
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold
from ambitree.ccg.rule import Rule
from ambitree.files import Place
from ambitree.text.damage import INVISIBLE, on_one_line
from ambitree.text.words import Token

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = str.maketrans("", "", INVISIBLE)

GAP = 2
"""The characters between two columns."""

_SYMBOLS = {
    Rule.FORWARD_APPLICATION: ">",
    Rule.BACKWARD_APPLICATION: "<",
    Rule.FORWARD_COMPOSITION: ">B",
    Rule.BACKWARD_COMPOSITION: "<B",
    Rule.FORWARD_CROSSED: ">Bx",
    Rule.BACKWARD_CROSSED: "<Bx",
    Rule.GENERAL_FORWARD_COMPOSITION: ">Bn",
    Rule.GENERAL_BACKWARD_COMPOSITION: "<Bn",
    Rule.GENERAL_FORWARD_CROSSED: ">Bxn",
    Rule.GENERAL_BACKWARD_CROSSED: "<Bxn",
}


class Drawable(Protocol):
    """As much of a `Parse` as its drawings show."""

    @property
    def text(self) -> str: ...
    @property
    def place(self) -> Place | None: ...
    @property
    def words(self) -> Sequence[Token]: ...
    @property
    def trees(self) -> Sequence[Derivation]: ...
    @property
    def complete(self) -> bool: ...
    @property
    def score(self) -> float: ...
    @property
    def alternatives(self) -> Sequence[Self]: ...


class Bar(NamedTuple):
    """A rule's line under the words from `start` to `end`, with its category below."""

    start: int
    end: int
    symbol: str
    category: str
    continued: bool = False
    """Whether it began in an earlier panel."""


class Panel(NamedTuple):
    """As many of the words as fit side by side, and rows of bars from the top down."""

    span: range
    rows: list[list[Bar]]


class Layout(NamedTuple):
    words: list[str]
    edges: list[int]
    """Where each word's column starts, in characters, and where the last would be followed."""
    panels: list[Panel]


def lay_out(
    parse: Drawable, width: int | None = None, measure: Callable[[str], int] = cell_len
) -> Layout:
    """Fragments stand side by side. Past `width` characters, a new panel begins."""
    words = [word if word.isprintable() else _shown(word) for word in parse.words]
    bars = _bars(parse)
    widths = [measure(word) + GAP for word in words]
    for _, bar in bars:
        needed = max(len(bar.category), len(bar.symbol) + 1) + GAP
        widths[bar.end - 1] += max(0, needed - sum(widths[bar.start : bar.end]))
    edges = [0, *accumulate(widths)]

    breaks, panel_of = [0], []
    for index in range(len(words)):
        end = (
            index + 1 + (index == len(words) - 2 and words[-1] in ".?!")
        )  # a stop never stands alone
        if width and index > breaks[-1] and edges[end] - GAP - edges[breaks[-1]] > width:
            breaks.append(index)
        panel_of.append(len(breaks) - 1)
    spans = [*map(range, breaks, [*breaks[1:], len(words)])]
    rows: list[defaultdict[int, list[Bar]]] = [defaultdict(list) for _ in spans]
    for level, (start, end, symbol, category, _) in sorted(bars):
        for panel in range(panel_of[start], panel_of[end - 1] + 1):
            first, last = max(start, spans[panel].start), min(end, spans[panel].stop)
            clipped = Bar(first, last, symbol if last == end else "…", category, first > start)
            rows[panel][level].append(clipped)
    return Layout(
        words, edges, [Panel(span, [*own.values()]) for span, own in zip(spans, rows, strict=True)]
    )


def _shown(word: str) -> str:
    """Control characters would drive a terminal, and an invisible word would leave a hole."""
    word = on_one_line(word)
    visible = word.translate(_INVISIBLE)
    return (
        visible if visible.strip("\u200c\u200d") and not _CONTROL.search(word) else repr(word)[1:-1]
    )


def _bars(parse: Drawable) -> list[tuple[int, Bar]]:
    """Each bar with its level, children first."""
    bars: list[tuple[int, Bar]] = []

    def at_leaf(leaf: Leaf) -> tuple[int, Bar]:
        bars.append((0, Bar(leaf.index, leaf.index + 1, "", leaf.category)))
        return bars[-1]

    def at_node(node: Node, children: list[tuple[int, Bar]]) -> tuple[int, Bar]:
        bar = Bar(children[0][1].start, children[-1][1].end, _symbol(node), node.category)
        bars.append((1 + max(level for level, _ in children), bar))
        return bars[-1]

    for tree in parse.trees:
        fold(tree, at_leaf, at_node)
    return bars


def _symbol(node: Node) -> str:
    if node.rule == Rule.TYPE_RAISING and isinstance(node.category, Functor):
        return ">T" if node.category.slash == FORWARD else "<T"
    return _SYMBOLS.get(node.rule, node.rule)


def noted(parse: Drawable) -> list[tuple[str, Drawable]]:
    """The parse and its alternatives, each with a note if it is incomplete or one of several."""
    if not parse.complete:
        return [("incomplete: no derivation spans this sentence", parse)]
    ranked = [parse, *parse.alternatives]
    return [
        (f"parse {rank} of {len(ranked)}, score {each.score:.3f}" if ranked[1:] else "", each)
        for rank, each in enumerate(ranked, 1)
    ]
