"""Results in any format of the commands."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import cast, get_args

from ambitree import surface
from ambitree.ccg import formats
from ambitree.ccg.formats import documents
from ambitree.ccg.parse import Parse
from ambitree.drawing import document_of
from ambitree.errors import AmbitreeError, quoted, suggestion
from ambitree.files import Destination, open_destination
from ambitree.surface.formats import parts
from ambitree.surface.realization import Realization

_N_INSPECTED = 64


def write(
    results: Iterable[Parse] | Iterable[Realization],
    destination: Destination,
    format: formats.Format | surface.Format,
    *,
    mapped: bool = False,
) -> None:
    """Write parses or realizations, with any alternatives, to a path or a text stream.

    `mapped` adds the old positions of a realization's words, as `reorder --map` does.

    >>> import sys, ambitree
    >>> ambitree.write(ambitree.Parser.load()("Dogs bark."), sys.stdout, format="supertags")
    Dogs|NNS|N bark|VBP|S[dcl]\\NP .|.|.
    """
    remaining: Iterator[Parse | Realization] = iter(results)
    leading = [*islice(remaining, _N_INSPECTED)]
    if not all(isinstance(each, Parse | Realization) for each in leading):
        raise TypeError(
            "write takes parses or realizations. Use write_conllu for trees, and chain the lists "
            "that Parser.pipe gives"
        )
    are_parses = isinstance(leading[0], Parse) if leading else format in get_args(formats.Format)
    known = get_args(formats.Format if are_parses else surface.Format)
    if format not in known:
        raise AmbitreeError(
            f"{quoted(format)} is no format of these results. {suggestion(format, known)}"
        )
    if mapped and (are_parses or format == "svg"):
        raise AmbitreeError("only the text, tokens and CoNLL-U of a realization can be mapped")
    ranked = any(each.alternatives for each in leading)
    if are_parses:
        parses = cast(Iterator[Parse], chain(leading, remaining))
        text = _of_parses(parses, cast(formats.Format, format), ranked)
    else:
        realizations = cast(Iterator[Realization], chain(leading, remaining))
        text = _of_realizations(realizations, cast(surface.Format, format), ranked, mapped)
    with open_destination(destination) as stream:
        stream.writelines(text)


def _of_parses(parses: Iterable[Parse], format: formats.Format, ranked: bool) -> Iterator[str]:
    entries = (
        documents.entry(parse, number, format, ranked=ranked)
        for number, parse in enumerate(parses, 1)
    )
    return documents.document(entries, format)


def _of_realizations(
    results: Iterable[Realization], format: surface.Format, ranked: bool, mapped: bool
) -> Iterator[str]:
    entries = (
        parts(result, number, format, ranked=ranked or bool(result.alternatives), mapped=mapped)
        for number, result in enumerate(results, 1)
    )
    return document_of(entries, is_svg=format == "svg")
