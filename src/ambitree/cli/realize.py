"""`ambitree realize`"""

import logging
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ambitree.cli.options import (
    Device,
    Encoding,
    Files,
    Model,
    Output,
    Threads,
    TreeInput,
    files_or_standard_input,
)
from ambitree.files import open_output
from ambitree.realize import Format
from ambitree.ud import conllu

if TYPE_CHECKING:
    from ambitree import Realization

logger = logging.getLogger(__name__)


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
    from ambitree.realize.formats import write
    from ambitree.realize.realizer import Realizer

    realizer = Realizer.load(model, threads=threads, device=device)
    trees = (
        tree
        for file in files_or_standard_input(files)
        for tree in conllu.read_conllu(file, input, encoding=encoding)
    )
    results = realizer.pipe(trees, nbest=1 if nbest is None else nbest, keep_order=keep_order)
    with open_output(output) as stream:
        stream.writelines(write(noting_large_trees(results), format, ranked=bool(nbest)))


def noting_large_trees(results: Iterable["Realization"]) -> Iterator["Realization"]:
    """Pass results on, with a message for each tree past the limits and one at the end."""
    from ambitree.realize.problem import MAX_DEPENDENTS, MAX_WORDS

    n_trees = n_unordered = 0
    for result in results:
        n_trees += 1
        if not result.complete:
            n_unordered += 1
            logger.warning(
                f"{result.source.place or f'Sentence {n_trees}'}: this tree is too large to order."
            )
        yield result
    if n_unordered:
        logger.warning(
            f"{n_unordered} of {n_trees} trees kept the order of their rows, for having more than "
            f"{MAX_WORDS} words or a head with more than {MAX_DEPENDENTS} dependents."
        )
