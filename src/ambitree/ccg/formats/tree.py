"""A derivation drawn in text as papers draw it: words on top, and a line under each rule."""

from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

from ambitree.ccg.category import FORWARD, Functor
from ambitree.ccg.derivation import Leaf, Node, fold
from ambitree.ccg.parse import Parse

_SYMBOLS = {
    "fa": ">", "ba": "<", "fc": ">B", "bc": "<B", "fx": ">Bx", "bx": "<Bx",
    "gfc": ">Bn", "gbc": "<Bn", "gfx": ">Bxn", "gbx": "<Bxn",
}  # fmt: skip
_GAP = 2


class _Bar(NamedTuple):
    """A rule's line under the words from `start` to `end`, with its category below."""

    start: int
    end: int
    level: int
    symbol: str
    category: str


def draw(parse: Parse, width: int | None = None) -> str:
    """Draw a parse, with fragments side by side. Past `width` columns, it continues below."""
    bars: list[_Bar] = []

    def at_leaf(leaf: Leaf) -> _Bar:
        bars.append(_Bar(leaf.index, leaf.index + 1, 0, "", leaf.category))
        return bars[-1]

    def at_node(node: Node, children: list[_Bar]) -> _Bar:
        level = 1 + max(child.level for child in children)
        bars.append(_Bar(children[0].start, children[-1].end, level, _symbol(node), node.category))
        return bars[-1]

    for tree in parse.trees:
        fold(tree, at_leaf, at_node)
    # Control characters would drive the terminal, and take no room on it.
    words = [word if word.isprintable() else repr(word.form)[1:-1] for word in parse.words]
    widths = [cell_len(word) + _GAP for word in words]
    for bar in bars:
        needed = max(len(bar.category), len(bar.symbol) + 1) + _GAP
        widths[bar.end - 1] += max(0, needed - sum(widths[bar.start : bar.end]))
    edges = [0, *accumulate(widths)]

    breaks, panel_of = [0], []
    for index in range(len(words)):
        if width and index > breaks[-1] and edges[index + 1] - _GAP - edges[breaks[-1]] > width:
            breaks.append(index)
        panel_of.append(len(breaks) - 1)
    panels: list[list[_Bar]] = [[] for _ in breaks]
    for bar in bars:
        for panel in panels[panel_of[bar.start] : panel_of[bar.end - 1] + 1]:
            panel.append(bar)
    return "\n\n".join(
        _draw_panel(words, edges, panel, start, end)
        for panel, start, end in zip(panels, breaks, [*breaks[1:], len(words)], strict=True)
    )


def _draw_panel(words: list[str], edges: list[int], bars: list[_Bar], first: int, last: int) -> str:
    rows: defaultdict[int, list[str]] = defaultdict(list)
    reach: defaultdict[int, int] = defaultdict(lambda: edges[first])

    def put(row: int, start: int, end: int, text: str) -> None:
        column = edges[start] + max(0, edges[end] - _GAP - edges[start] - cell_len(text)) // 2
        rows[row].append(" " * (column - reach[row]) + text)
        reach[row] = column + cell_len(text)

    for index in range(first, last):
        put(-1, index, index + 1, words[index])
    for bar in sorted(bars):
        start, end = max(bar.start, first), min(bar.end, last)
        symbol = bar.symbol if bar.end <= last else "…"
        line = ("…" if bar.start < first else "").ljust(
            edges[end] - _GAP - edges[start] - len(symbol), "-"
        )
        put(2 * bar.level, start, end, line + symbol)
        put(2 * bar.level + 1, start, end, bar.category)
    return "\n".join("".join(rows[row]) for row in sorted(rows))


def _symbol(node: Node) -> str:
    if node.rule == "tr" and isinstance(node.category, Functor):
        return ">T" if node.category.slash == FORWARD else "<T"
    return _SYMBOLS.get(node.rule, node.rule)


def write(parse: Parse, width: int | None = None) -> str:
    """The drawing, after a note where it is incomplete or one of several."""
    ranked = [parse, *parse.alternatives]
    notes = [
        f"# parse {rank} of {len(ranked)}, score {each.score:.3f}\n" if parse.alternatives else ""
        for rank, each in enumerate(ranked, 1)
    ]
    if not parse.complete:
        notes = ["# incomplete: no derivation spans this sentence\n"]
    return "".join(
        f"{note}{draw(each, width)}\n\n" for note, each in zip(notes, ranked, strict=True)
    )
