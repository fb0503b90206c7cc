"""Any number of parses as one well-formed document."""

from collections.abc import Callable, Iterable
from typing import TextIO

from ambitree.ccg.drawings import pictures, tree
from ambitree.ccg.formats import Format, auto, conllu, deps, jigg, jsonl, latex, prolog, supertags
from ambitree.ccg.parse import Parse
from ambitree.destinations import write_document
from ambitree.drawing import Part

_FRAMES = {
    "jigg": (jigg.START, jigg.END),
    "prolog": (prolog.START, ""),
    "html": (pictures.HTML_START, pictures.HTML_END),
    "latex": (latex.START, latex.END),
}


_NUMBERED: dict[str, Callable[[Parse, int], str]] = {
    "auto": auto.write,
    "conllu": conllu.write,
    "jigg": jigg.write,
    "prolog": prolog.write,
}
_PLAIN = {
    "deps": deps.write,
    "supertags": supertags.write,
    "html": pictures.html,
    "latex": latex.write,
}


def entry(
    parse: Parse, number: int, format: Format, *, width: int | None = None, ranked: bool = False
) -> list[Part]:
    """A sentence's parts of a document. `width` wraps a `tree`; `ranked` gives JSON its alternatives."""
    if format == "svg":
        return [*pictures.derivations(parse)]
    if format == "tree":
        return [tree.write(parse, width)]
    if format == "json":
        return [jsonl.write(parse, with_alternatives=ranked)]
    return [_NUMBERED[format](parse, number) if format in _NUMBERED else _PLAIN[format](parse)]


def write(stream: TextIO, entries: Iterable[list[Part]], format: str) -> None:
    write_document(stream, entries, _FRAMES.get(format, ("", "")), is_svg=format == "svg")
