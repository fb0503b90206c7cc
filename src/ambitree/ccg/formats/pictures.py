"""Parses as SVG, alone or in a web page."""

from ambitree.ccg.formats.layout import GAP, lay_out, noted
from ambitree.ccg.parse import Parse
from ambitree.drawing import (
    ACCENT,
    FAINT,
    Arc,
    Picture,
    arc_diagram,
    captioned,
    escape,
    label,
    stroke,
    svg_document,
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


def derivation(parse: Parse) -> Picture:
    words, edges, [(span, rows)] = lay_out(parse)
    unit = width_of(" ", _SIZE)

    def sides(start: int, end: int) -> tuple[float, float]:
        return edges[start] * unit, (edges[end] - GAP) * unit

    elements = [label(sum(sides(at, at + 1)) / 2, _SIZE, words[at], _SIZE) for at in span]
    for level, row in enumerate(rows):
        top = _SIZE + 9 + level * _ROW
        for start, end, symbol, category, _ in row:
            left, right = sides(start, end)
            elements += [
                stroke(
                    f"M{left:.1f} {top}.5H{right - width_of(symbol, _SYMBOL_SIZE + 2):.1f}", FAINT
                ),
                label(right, top + 4, symbol, _SYMBOL_SIZE, anchor="end") if symbol else "",
                label((left + right) / 2, top + 17, category, _SIZE, ACCENT),
            ]
    return Picture(sides(0, len(words))[1], _SIZE + 4 + len(rows) * _ROW, "".join(elements))


def derivations(parse: Parse) -> list[Picture]:
    """Those of the parse and its alternatives, with their notes."""
    return [
        captioned(note, derivation(each)) if note else derivation(each)
        for note, each in noted(parse)
    ]


def dependencies(parse: Parse) -> Picture:
    """An arrow from each functor to its argument, labelled with the slot."""
    arcs = (Arc(each.functor, each.argument, str(each.slot)) for each in parse.dependencies)
    return arc_diagram(parse.words, arcs, parse.supertags)


def ud_tree(parse: Parse) -> Picture:
    words = parse.ud.words if parse.ud else []
    arcs = (Arc(word.head - 1, at, word.deprel) for at, word in enumerate(words) if word.head)
    return arc_diagram(parse.words, arcs, [word.upos for word in words])


def html(parse: Parse) -> str:
    """The sentence above its pictures, which scroll sideways if they are wide."""
    picture = svg_document(derivations(parse)).replace("<svg ", '<svg style="max-width: none" ', 1)
    return f'<p>{escape(parse.text)}</p>\n<div style="overflow-x: auto">{picture}</div>\n'
