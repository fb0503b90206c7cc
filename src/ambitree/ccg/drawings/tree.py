"""A derivation drawn in text."""

from collections.abc import Iterable

from rich.cells import cell_len

from ambitree.ccg.drawings.layout import GAP, Drawable, lay_out, noted


def draw(parse: Drawable, width: int | None = None) -> str:
    """Draw a parse, with fragments side by side. Past `width` columns, it continues below."""
    words, edges, panels = lay_out(parse, width)

    def line(first: int, cells: Iterable[tuple[int, int, str]]) -> str:
        parts, reach = [], edges[first]
        for start, end, text in cells:
            column = edges[start] + max(0, edges[end] - GAP - edges[start] - cell_len(text)) // 2
            parts.append(" " * (column - reach) + text)
            reach = column + cell_len(text)
        return "".join(parts)

    drawn = []
    for span, rows in panels:
        lines = [line(span.start, ((index, index + 1, words[index]) for index in span))]
        for row in rows:
            rules = (
                (
                    start,
                    end,
                    ("…" if continued else "").ljust(
                        edges[end] - GAP - edges[start] - len(symbol), "-"
                    )
                    + symbol,
                )
                for start, end, symbol, _, continued in row
            )
            lines.append(line(span.start, rules))
            lines.append(line(span.start, ((bar.start, bar.end, bar.category) for bar in row)))
        drawn.append("\n".join(lines))
    return "\n\n".join(drawn)


def write(parse: Drawable, width: int | None = None) -> str:
    return "".join(
        (f"# {note}\n" if note else "") + f"{draw(each, width)}\n\n" for note, each in noted(parse)
    )
