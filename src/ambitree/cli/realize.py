"""`ambitree realize`"""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from ambitree.cli.options import (
    Encoding,
    Files,
    Model,
    Output,
    Threads,
    TreeInput,
    files_or_standard_input,
)
from ambitree.files import open_output
from ambitree.ud import conllu
from ambitree.ud.tree import SENTENCE_ID

if TYPE_CHECKING:
    from ambitree import Realization

logger = logging.getLogger(__name__)

Format = Literal["text", "tokens", "conllu"]

_OUR_COMMENTS = ("# rank = ", "# score = ", "# unordered = ")


def realize(
    *files: Files,
    input: TreeInput = None,
    format: Format = "text",
    keep_order: str = "",
    nbest: int | None = None,
    model: Model = None,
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
        A line of text, a line of tokens, or CoNLL-U for each tree.
    keep_order
        Relations that keep the order of their rows, such as `conj,flat`.
    nbest
        Give up to this many orders of each tree, with their ranks and scores.
    """
    from ambitree.realize.realizer import MAX_DEPENDENTS, MAX_WORDS, Realizer

    realizer = Realizer.load(model, threads=threads)
    trees = (
        tree
        for file in files_or_standard_input(files)
        for tree in conllu.read_conllu(file, input, encoding=encoding)
    )
    n_unordered = 0
    with open_output(output) as stream:
        results = realizer.pipe(trees, nbest=1 if nbest is None else nbest, keep_order=keep_order)
        for number, best in enumerate(results, 1):
            if not best.complete:
                n_unordered += 1
                logger.warning(f"{best.source.place}: this tree is too large to order.")
            for rank, result in enumerate([best, *best.alternatives], 1):
                stream.write(_write(result, format, number, rank if nbest else None))
    if n_unordered:
        logger.warning(
            f"{n_unordered} of {number} trees kept the order of their rows, for having more than "
            f"{MAX_WORDS} words or a head with more than {MAX_DEPENDENTS} dependents."
        )


def _write(result: "Realization", format: Format, number: int, rank: int | None) -> str:
    if format != "conllu":
        line = result.text if format == "text" else " ".join(result.tokens)
        return f"{number}\t{rank}\t{result.score:.4f}\t{line}\n" if rank else f"{line}\n"
    comments = [each for each in result.tree.comments if not each.startswith(_OUR_COMMENTS)]
    if result.source.name is None:
        comments.insert(0, f"# sent_id = {number}")
    if rank:
        suffix = f"-{rank}" if rank > 1 else ""  # identifiers must be unique
        comments = [each + suffix if SENTENCE_ID.match(each) else each for each in comments]
        comments += [f"# rank = {rank}", f"# score = {result.score:.4f}"]
    if not result.complete:
        comments.append("# unordered = yes")
    return conllu.write(replace(result.tree, comments=comments))
