"""Results in any format of the commands."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, TextIO, cast, get_args

from ambitree import logic, surface
from ambitree.ccg import formats
from ambitree.ccg.formats import documents
from ambitree.ccg.parse import Parse
from ambitree.destinations import Destination, format_of, open_destination, write_document
from ambitree.errors import AmbitreeError, quoted, suggestion
from ambitree.logic.formats import write as write_formula
from ambitree.samples import peeked
from ambitree.surface.formats import parts
from ambitree.surface.realization import Realization

ParseFormat = Literal[formats.Format, logic.Format]

_N_INSPECTED = 64


def write(
    results: Iterable[Parse] | Iterable[Realization],
    destination: Destination,
    format: ParseFormat | surface.Format | None = None,
    *,
    mapped: bool = False,
) -> None:
    r"""Write parses or realizations, with any alternatives.

    Args:
        results: Parses, or realizations.
        destination: A path or a text stream.
        format: Any `--format` of the command that makes such results. By default, the file's name decides.
        mapped: Whether to add the old positions of a realization's words, as `reorder --map` does.

    Examples:
        >>> import sys, ambitree
        >>> ambitree.write(ambitree.Parser.load()("Dogs bark."), sys.stdout, format="supertags")
        Dogs|NNS|N bark|VBP|S[dcl]\NP .|.|.
    """
    given: Iterator[Parse | Realization] = iter(results)
    leading, remaining = peeked(given, _N_INSPECTED)
    if not all(isinstance(each, Parse | Realization) for each in leading):
        raise TypeError(
            "write takes parses or realizations. Use write_conllu for trees, and chain the lists "
            "that Parser.pipe gives"
        )
    are_parses = isinstance(leading[0], Parse) if leading else format not in ("text", "tokens")
    known = get_args(ParseFormat if are_parses else surface.Format)
    chosen = format or format_of(destination, known, known[0])
    if chosen not in known:
        raise AmbitreeError(
            f"{quoted(chosen)} is no format of these results. {suggestion(chosen, known)}"
        )
    if mapped and (are_parses or chosen == "svg"):
        raise AmbitreeError("only the text, tokens and CoNLL-U of a realization can be mapped")
    ranked = any(each.alternatives for each in leading)
    with open_destination(destination) as stream:
        if are_parses:
            parses = cast(Iterator[Parse], chain(leading, remaining))
            _write_parses(stream, parses, cast(ParseFormat, chosen), ranked)
        else:
            realizations = cast(Iterator[Realization], chain(leading, remaining))
            _write_realizations(stream, realizations, cast(surface.Format, chosen), ranked, mapped)


def _write_parses(
    stream: TextIO, parses: Iterable[Parse], format: ParseFormat, ranked: bool
) -> None:
    if format == "fol" or format == "tptp":
        stream.writelines(
            write_formula(parse, number, format) for number, parse in enumerate(parses, 1)
        )
        return
    entries = (
        documents.entry(parse, number, format, ranked=ranked)
        for number, parse in enumerate(parses, 1)
    )
    documents.write(stream, entries, format)


def _write_realizations(
    stream: TextIO,
    results: Iterable[Realization],
    format: surface.Format,
    ranked: bool,
    mapped: bool,
) -> None:
    entries = (
        parts(result, number, format, ranked=ranked or bool(result.alternatives), mapped=mapped)
        for number, result in enumerate(results, 1)
    )
    write_document(stream, entries, is_svg=format == "svg")
