"""Any number of parses as one well-formed document."""

from collections.abc import Callable, Iterable, Iterator

from ambitree.ccg.formats import (
    Format,
    auto,
    conllu,
    deps,
    jigg,
    jsonl,
    latex,
    pictures,
    prolog,
    supertags,
    tree,
)
from ambitree.ccg.parse import Parse
from ambitree.drawing import svg_document

_FRAMES = {
    "jigg": (jigg.START, jigg.END),
    "prolog": (prolog.START, ""),
    "html": (pictures.HTML_START, pictures.HTML_END),
    "latex": (latex.START, latex.END),
}


def write(
    parses: Iterable[Parse], format: Format, *, width: int | None = None, ranked: bool = False
) -> Iterator[str]:
    """The document's parts, lazily. `width` wraps a `tree`, and `ranked` gives JSON its alternatives."""
    if format == "svg":  # its first line holds its size, so it cannot be streamed
        yield svg_document(each for parse in parses for each in pictures.derivations(parse))
        return
    writers: dict[Format, Callable[[Parse, int], str]] = {
        "tree": lambda parse, _: tree.write(parse, width),
        "json": lambda parse, _: jsonl.write(parse, with_alternatives=ranked),
        "auto": auto.write,
        "deps": lambda parse, _: deps.write(parse),
        "supertags": lambda parse, _: supertags.write(parse),
        "conllu": conllu.write,
        "jigg": jigg.write,
        "prolog": prolog.write,
        "html": lambda parse, _: pictures.html(parse),
        "latex": lambda parse, _: latex.write(parse),
    }
    start, end = _FRAMES.get(format, ("", ""))
    yield start
    for number, parse in enumerate(parses, 1):
        yield writers[format](parse, number)
    yield end
