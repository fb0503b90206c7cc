"""Parses as SVG, alone or in a web page."""

from ambitree.ccg.drawings.layout import GAP, Drawable, Layout, Panel, lay_out, noted
from ambitree.drawing import (
    ACCENT,
    FAINT,
    MARGIN,
    Picture,
    captioned,
    escape,
    label,
    stroke,
    svg_document,
    titled,
    width_of,
)

HTML_START = """<!doctype html>
<html>
<head>
<meta charset="utf-8"/>
<title>CCG derivations</title>
<style>body { margin: 2rem; font: 1.1rem Georgia, serif; } p { margin: 2rem 0 0; }</style>
</head>
<body>
"""
HTML_END = "</body>\n</html>\n"

_SIZE, _SYMBOL_SIZE, _ROW = 13, 10, 27
_UNIT = width_of(" ", _SIZE)


def derivation(parse: Drawable) -> Picture:
    return panels(parse, None)[0]


def panels(parse: Drawable, width: float | None) -> list[Picture]:
    """The derivation in as many parts as it takes to fit so many pixels."""
    layout = lay_out(parse, int((width - 2 * MARGIN) / _UNIT) if width else None)
    return [_panel(layout, panel) for panel in layout.panels]


def _panel(layout: Layout, panel: Panel) -> Picture:
    (words, edges, _), (span, rows) = layout, panel

    def sides(start: int, end: int) -> tuple[float, float]:
        return (edges[start] - edges[span.start]) * _UNIT, (
            edges[end] - edges[span.start] - GAP
        ) * _UNIT

    elements = [label(sum(sides(at, at + 1)) / 2, _SIZE, words[at], _SIZE) for at in span]
    for level, row in enumerate(rows):
        top = _SIZE + 9 + level * _ROW
        for start, end, symbol, category, is_continued in row:
            left, right = sides(start, end)
            fits = width_of(category, _SIZE) <= right - left + _UNIT
            elements += [
                stroke(
                    f"M{left:.1f} {top}.5H{right - width_of(symbol, _SYMBOL_SIZE + 2):.1f}", FAINT
                ),
                label(right, top + 4, symbol, _SYMBOL_SIZE, anchor="end") if symbol else "",
                label(
                    (left + right) / 2,
                    top + 17,
                    category if fits else "…",
                    _SIZE,
                    FAINT if is_continued else ACCENT,
                ),
            ]
    return Picture(sides(span.start, span.stop)[1], _SIZE + 4 + len(rows) * _ROW, "".join(elements))


def derivations(parse: Drawable) -> list[Picture]:
    """Those of the parse and its alternatives, with their notes."""
    pictures = (
        captioned(note, derivation(each)) if note else derivation(each)
        for note, each in noted(parse)
    )
    return [titled(parse.place, picture) for picture in pictures]


def html(parse: Drawable) -> str:
    """The sentence above its pictures, which scroll sideways if they are wide."""
    picture = svg_document(derivations(parse)).replace("<svg ", '<svg style="max-width: none" ', 1)
    title = f' title="{escape(str(parse.place))}"' if parse.place else ""
    return f'<p{title}>{escape(parse.text)}</p>\n<div style="overflow-x: auto">{picture}</div>\n'
