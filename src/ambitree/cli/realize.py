"""`ambitree realize`"""

import logging
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ambitree.cli.options import (
    Device,
    Encoding,
    Files,
    Model,
    Output,
    Threads,
    TreeInput,
    read_sources,
)
from ambitree.cli.workers import in_workers
from ambitree.errors import checked_nbest
from ambitree.files import open_output
from ambitree.realize import Format
from ambitree.ud import conllu

if TYPE_CHECKING:
    from ambitree import Realization
    from ambitree.drawing import Part

logger = logging.getLogger(__name__)


BATCH_SIZE = 128


class Entry(NamedTuple):
    parts: list["Part"]
    unordered_at: str | None
    """The place of a tree that is past the limits."""


def realize(
    *files: Files,
    input: TreeInput = None,
    format: Format = "text",
    keep_order: str = "",
    nbest: int | None = None,
    model: Model = None,
    device: Device = "cpu",
    output: Output = "-",
    encoding: Encoding = "utf-8",
    threads: Threads = None,
) -> None:
    """Turn unordered dependency trees into sentences.

    Parameters
    ----------
    files
        Files of trees to read, instead of standard input. They may be compressed.
    format
        A line of text, a line of tokens, CoNLL-U, or a picture of the poset, for each tree.
    keep_order
        Relations that keep the order of their rows, such as `conj,flat`.
    nbest
        Give up to this many orders of each tree, with their ranks and scores.
    """
    from ambitree.realize.realizer import Realizer

    realizer = Realizer.load(model, threads=1, device=device)
    n_best = checked_nbest(1 if nbest is None else nbest)

    def work(batch: list[tuple[int, conllu.Block]]) -> Iterator[Entry]:
        trees = (conllu.read_block(block, input) for _, block in batch)
        results = realizer.pipe(trees, nbest=n_best, keep_order=keep_order)
        for number, result in enumerate(results, batch[0][0]):
            yield entry_of(result, number, format, ranked=bool(nbest))

    blocks = chain.from_iterable(map(conllu.blocks, read_sources(files, None, encoding)))
    entries = in_workers(work, blocks, batch_size=BATCH_SIZE, threads=threads, device=device)
    with open_output(output) as stream:
        stream.writelines(document_noting_large_trees(entries, format))


def entry_of(result: "Realization", number: int, format: Format, **options: bool) -> Entry:
    from ambitree.realize.formats import entry

    place = None if result.complete else str(result.source.place or f"Sentence {number}")
    return Entry(entry(result, number, format, **options), place)


def document_noting_large_trees(entries: Iterable[Entry], format: Format) -> Iterator[str]:
    """With a message for each tree past the limits, and one at the end."""
    from ambitree.realize.formats import document
    from ambitree.realize.problem import MAX_DEPENDENTS, MAX_WORDS

    def noted() -> Iterator[list["Part"]]:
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

    return document(noted(), format)
