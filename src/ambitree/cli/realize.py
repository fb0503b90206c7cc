"""`ambitree realize`"""

from collections.abc import Iterator
from itertools import chain
from typing import get_args

from ambitree.cli.options import (
    Device,
    Encoding,
    Files,
    Force,
    Model,
    Output,
    Threads,
    TreeInput,
)
from ambitree.cli.outputs import check_outputs, watched
from ambitree.cli.sources import Sources
from ambitree.cli.workers import in_workers
from ambitree.destinations import format_of, open_destination
from ambitree.errors import checked_nbest
from ambitree.samples import judged
from ambitree.surface import Format
from ambitree.ud import conllu


def realize(
    *files: Files,
    input: TreeInput = None,
    format: Format | None = None,
    keep_order: str = "",
    nbest: int | None = None,
    model: Model = None,
    force: Force = False,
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
        By default the output's name decides, or else it is text.
    keep_order
        Relations that keep the order of their rows, such as `conj,flat`.
    nbest
        Give up to this many orders of each tree, with their ranks and scores.
    """
    from ambitree.cli.realizations import Entry, entry, write
    from ambitree.realize.realizer import BATCH_SIZE, Realizer

    holds_all = format == "conllu" and input != "sr19"  # the name alone may be a slip
    format = format or format_of(output, get_args(Format), "text")
    sources = Sources(files, None, encoding)
    check_outputs(
        {"--output": output}, sources.files, replaceable=sources.files if holds_all else ()
    )
    realizer = Realizer.load(model, threads=1, device=device)
    n_best = checked_nbest(1 if nbest is None else nbest)

    kept = realizer.checked_relations(keep_order)

    def work(batch: list[tuple[int, conllu.Block]]) -> Iterator[Entry]:
        trees = (conllu.read_block(block, input) for _, block in batch)
        results = realizer.realize_all(trees, nbest=n_best, keep_order=kept, force=force)
        for number, result in enumerate(results, batch[0][0]):
            yield entry(result, number, format, ranked=bool(nbest), named=kept)

    def judge(sample: list[conllu.Block]) -> None:
        realizer.checks.check_sample(conllu.readable(sample, input))

    blocks: Iterator[conllu.Block] = chain.from_iterable(map(conllu.blocks, sources))
    if not force:
        blocks = judged(blocks, judge, sources.is_idle)
    entries = in_workers(
        work, blocks, batch_size=BATCH_SIZE, threads=threads, device=device, is_idle=sources.is_idle
    )
    with open_destination(output) as stream:
        write(stream, watched(entries, stream, sources, "trees"), format, named=kept)
