"""The pieces of SVG that all pictures share. Whatever is given as text stays text."""

import html
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

INK, ACCENT, FAINT = "#1f2430", "#1d5c96", "#7a8290"
MARGIN = 12

# XML has no way to write these, not even as references.
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
_CHARACTER_WIDTH = 0.61  # of the font's size; with one width for all, no text needs measuring
_ARC_STEP, _COLUMN_STEP, _LINE = 22, 8, 24


class Picture(NamedTuple):
    width: float
    height: float
    elements: str


Part = str | Picture
"""What one sentence adds to a document."""


class Arc(NamedTuple):
    """An arrow between two words' indices."""

    start: int
    end: int
    label: str


@lru_cache(maxsize=30_000)
def escape(text: str) -> str:
    """Text as the content of an XML or HTML element, or of a quoted attribute."""
    return html.escape(_FORBIDDEN.sub("\ufffd", text))


def width_of(text: str, size: float) -> float:
    return cell_len(text) * size * _CHARACTER_WIDTH


def label(
    x: float, y: float, text: str, size: float, colour: str = INK, anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{colour}" '
        f'text-anchor="{anchor}">{escape(text)}</text>'
    )


def stroke(path: str, colour: str = INK) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}"/>'


def captioned(caption: str, picture: Picture) -> Picture:
    elements = label(0, 11, caption, 11, FAINT, "start") + _moved(picture, 0, 20)
    return Picture(max(picture.width, width_of(caption, 11)), picture.height + 20, elements)


def titled(title: object, picture: Picture) -> Picture:
    """With a title that shows under the pointer, unless it is None."""
    if title is None:
        return picture
    return picture._replace(elements=f"<title>{escape(str(title))}</title>{picture.elements}")


def svg_document(pictures: Iterable[Picture]) -> str:
    """One SVG with the pictures one below another."""
    parts, width, top = [], 0.0, float(MARGIN)
    for picture in pictures:
        parts.append(_moved(picture, MARGIN, top))
        width, top = max(width, picture.width), top + picture.height + 2 * MARGIN
    width, height = round(width + 2 * MARGIN), round(max(top - MARGIN, MARGIN))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONTS}">\n'
        f'<rect width="{width}" height="{height}" fill="white"/>\n{"".join(parts)}</svg>\n'
    )


def _moved(picture: Picture, x: float, y: float) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f})">{picture.elements}</g>\n'


def arc_diagram(
    words: Sequence[str], arcs: Iterable[Arc], notes: Sequence[str], width: float | None = None
) -> Picture:
    """Labelled arrows between words with notes: in a row or, if that is over `width`, in a column."""
    ordered = sorted(arcs, key=lambda arc: abs(arc.start - arc.end))
    row = _arc_row(words, ordered, notes)
    return (
        row
        if width is None or row.width + 2 * MARGIN <= width
        else _arc_column(words, ordered, notes)
    )


def _levels(n_words: int, arcs: Sequence[Arc]) -> list[int]:
    """Each arc passes over all that are shorter."""
    skyline, levels = [0] * n_words, []
    for start, end, _ in arcs:
        covered = slice(min(start, end), max(start, end))
        levels.append(1 + max(skyline[covered], default=0))
        skyline[covered] = [levels[-1]] * abs(start - end)
    return levels


def _arc_column(words: Sequence[str], arcs: Sequence[Arc], notes: Sequence[str]) -> Picture:
    """An arrow's label stands after the word that it points to."""
    levels = _levels(len(words), arcs)
    base = max(levels, default=0) * _COLUMN_STEP + 6
    incoming: list[list[str]] = [[] for _ in words]
    elements = []
    for (start, end, text), level in zip(arcs, levels, strict=True):
        incoming[end].append(text)
        down = 1 if end > start else -1
        path = f"M{base} {start * _LINE + 11 + 4 * down}H{base - 4 - level * _COLUMN_STEP}V{end * _LINE + 11}H{base}"
        elements.append(stroke(f"{path}m-5 -3l5 3l-5 3", FAINT))
    width = 0.0
    for index, (word, note) in enumerate(zip(words, notes, strict=True)):
        x, y = base + 5.0, index * _LINE + 15
        for text, size, colour in (
            (word, 14, INK),
            (",".join(incoming[index]), 10, ACCENT),
            (note, 10, FAINT),
        ):
            elements.append(label(x, y, text, size, colour, "start"))
            x += width_of(text, size) + 7 * bool(text)
        width = max(width, x)
    return Picture(width, len(words) * _LINE, "".join(elements))


def _arc_row(words: Sequence[str], arcs: Sequence[Arc], notes: Sequence[str]) -> Picture:
    ends: list[list[tuple[bool, int, int]]] = [[] for _ in words]
    for number, (start, end, _) in enumerate(arcs):
        for own, other in ((start, end), (end, start)):  # so that arcs from one word nest
            ends[own].append((other > own, -number if other > own else number, number))
    widths = [
        max(width_of(word, 14), width_of(note, 10), 7 * len(own)) + 18
        for word, note, own in zip(words, notes, ends, strict=True)
    ]
    for start, end, text in arcs:
        if abs(start - end) == 1:
            for word in (start, end):
                widths[word] = max(widths[word], width_of(text, 10) + 7 * len(ends[word]) + 12)
    edges = [0.0, *accumulate(widths)]
    middles = [edge + width / 2 for edge, width in zip(edges, widths, strict=False)]
    feet = {
        (word, number): middles[word] + 7 * (rank - (len(own) - 1) / 2)
        for word, own in enumerate(ends)
        for rank, (*_, number) in enumerate(sorted(own))
    }
    levels = _levels(len(words), arcs)
    base = max(levels, default=0) * _ARC_STEP + 12
    elements = [label(x, base + 17, word, 14) for x, word in zip(middles, words, strict=True)]
    elements += [
        label(x, base + 32, note, 10, FAINT) for x, note in zip(middles, notes, strict=True)
    ]
    for number, ((start, end, text), level) in enumerate(zip(arcs, levels, strict=True)):
        a, b, top = feet[start, number], feet[end, number], base - level * _ARC_STEP
        bend = 7 if b > a else -7
        path = f"M{a:.1f} {base}V{top + 7}q0 -7 {bend} -7H{b - bend:.1f}q{bend} 0 {bend} 7V{base}"
        elements += [
            stroke(f"{path}m-3 -6l3 6l3 -6", FAINT),
            label((a + b) / 2, top - 3, text, 10, ACCENT),
        ]
    return Picture(edges[-1], base + 36, "".join(elements))
