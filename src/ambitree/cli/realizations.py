"""The output that `realize` and `reorder` share."""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ambitree.drawing import Part, document_of
from ambitree.surface import Format, formats
from ambitree.surface.realization import Realization
from ambitree.ud.limits import MAX_DEPENDENTS, MAX_WORDS

logger = logging.getLogger(__name__)


class Entry(NamedTuple):
    parts: list[Part]
    unordered_at: str | None
    """The place of a tree that is past the limits."""


def entry(result: Realization, number: int, format: Format, **options: bool) -> Entry:
    place = None if result.complete else str(result.source.place or f"Sentence {number}")
    return Entry(formats.parts(result, number, format, **options), place)


def document(entries: Iterable[Entry], format: Format) -> Iterator[str]:
    return document_of(_noting_large_trees(entries), is_svg=format == "svg")


def _noting_large_trees(entries: Iterable[Entry]) -> Iterator[list[Part]]:
    n_trees = n_unordered = 0
    for parts, unordered_at in entries:
        n_trees += 1
        if unordered_at:
            n_unordered += 1
            logger.warning(f"{unordered_at}: this tree is too large to order.")
        yield parts
    if n_unordered:
        logger.warning(
            f"{n_unordered} of {n_trees} trees kept the order of their rows, for having more than "
            f"{MAX_WORDS} words or a head with more than {MAX_DEPENDENTS} dependents."
        )
