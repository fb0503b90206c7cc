"""The output that `realize` and `reorder` share."""

import logging
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TextIO

from ambitree.destinations import write_document
from ambitree.drawing import Part
from ambitree.surface import Format, formats
from ambitree.surface.realization import Realization
from ambitree.ud.limits import MAX_DEPENDENTS, MAX_WORDS

logger = logging.getLogger(__name__)


class Entry(NamedTuple):
    parts: list[Part]
    unordered_at: str | None
    """The place of a tree that is past the limits."""
    relations: set[str]
    """Those that an option names, and the tree has."""


def entry(
    result: Realization, number: int, format: Format, *, named: Collection[str], **options: bool
) -> Entry:
    place = None if result.complete else str(result.source.place or f"Sentence {number}")
    words = result.source.words if named else ()
    relations = {name.lower() for word in words for name in (word.deprel, word.relation)}
    return Entry(formats.parts(result, number, format, **options), place, relations & {*named})


def write(
    stream: TextIO, entries: Iterable[Entry], format: Format, *, named: Collection[str]
) -> None:
    """Ends with messages about large trees, and about `named` relations that no tree had."""
    write_document(stream, _with_messages(entries, set(named)), is_svg=format == "svg")


def _with_messages(entries: Iterable[Entry], unseen: set[str]) -> Iterator[list[Part]]:
    n_trees = n_unordered = 0
    for parts, unordered_at, relations in entries:
        n_trees += 1
        unseen -= relations
        if unordered_at:
            n_unordered += 1
            logger.warning(f"{unordered_at}: this tree is too large to order.")
        yield parts
    if n_unordered:
        logger.warning(
            f"{n_unordered} of {n_trees} trees kept the order of their rows, for having more than "
            f"{MAX_WORDS} words or a head with more than {MAX_DEPENDENTS} dependents."
        )
    for name in sorted(unseen) if n_trees else ():
        logger.warning(f"No word has the relation {name}.")
