"""`ambitree realize`"""

from collections.abc import Iterator
from itertools import chain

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
from ambitree.cli.sources import read_sources
from ambitree.cli.workers import in_workers
from ambitree.errors import checked_nbest
from ambitree.files import open_output
from ambitree.samples import judged
from ambitree.surface import Format
from ambitree.ud import conllu


def realize(
    *files: Files,
    input: TreeInput = None,
    format: Format = "text",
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
    keep_order
        Relations that keep the order of their rows, such as `conj,flat`.
    nbest
        Give up to this many orders of each tree, with their ranks and scores.
    """
    from ambitree.cli.realizations import Entry, document, entry
    from ambitree.realize.realizer import BATCH_SIZE, Realizer

    realizer = Realizer.load(model, threads=1, device=device)
    n_best = checked_nbest(1 if nbest is None else nbest)

    kept = realizer.checked_relations(keep_order)

    def work(batch: list[tuple[int, conllu.Block]]) -> Iterator[Entry]:
        trees = (conllu.read_block(block, input) for _, block in batch)
        results = realizer.realize_all(trees, nbest=n_best, keep_order=kept, force=force)
        for number, result in enumerate(results, batch[0][0]):
            yield entry(result, number, format, ranked=bool(nbest), named=kept)

    blocks: Iterator[conllu.Block] = chain.from_iterable(
        map(conllu.blocks, read_sources(files, None, encoding))
    )
    if not force:
        blocks = judged(
            blocks, lambda sample: realizer.checks.check_sample(conllu.readable(sample, input))
        )
    entries = in_workers(work, blocks, batch_size=BATCH_SIZE, threads=threads, device=device)
    with open_output(output) as stream:
        stream.writelines(document(entries, format, named=kept))
