"""`ambitree convert`"""

import logging
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple, get_args

from ambitree.cli.options import Encoding, Files, Force, Model, Output, Threads
from ambitree.cli.outputs import check_outputs, watched
from ambitree.cli.sources import Sources
from ambitree.cli.workers import in_workers
from ambitree.destinations import format_of, open_destination
from ambitree.errors import AmbitreeError
from ambitree.evaluation.report import percent
from ambitree.files import Place
from ambitree.samples import judged
from ambitree.ud import conllu

logger = logging.getLogger(__name__)

Format = Literal["auto", "supertags", "tree"]


class _Entry(NamedTuple):
    place: Place
    text: str = ""
    n_dependencies: int = 0
    n_agreeing: int = 0
    reason: str = ""


def convert(
    *files: Files,
    format: Format | None = None,
    model: Model = None,
    force: Force = False,
    output: Output = "-",
    encoding: Encoding = "utf-8",
    threads: Threads = None,
) -> None:
    """Turn an English Universal Dependencies treebank into CCG derivations.

    A sentence that cannot be converted is left out, and reported with its reason.

    Parameters
    ----------
    files
        CoNLL-U files to read, instead of standard input. They may be compressed.
    format
        CCGbank's AUTO with the alignment to UD's words in each header, word|POS|category, or a drawing.
        By default the output's name decides, or else it is AUTO.
    """
    from ambitree.convert.ud.converter import BATCH_SIZE, Converter
    from ambitree.parse.parser import Parser

    format = format or format_of(output, get_args(Format), "auto")
    sources = Sources(files, None, encoding)
    check_outputs({"--output": output}, sources.files)
    converter = Converter(Parser.load(model))

    def work(batch: list[tuple[int, conllu.Block]]) -> Iterator[_Entry]:
        trees = (conllu.read_block(block, "conllu") for _, block in batch)
        for (number, block), conversion in zip(batch, converter.convert_all(trees), strict=True):
            if parse := conversion.parse:
                text = conversion.write(format, number)
                yield _Entry(block.start, text, len(parse.dependencies), conversion.n_agreeing)
            else:
                yield _Entry(block.start, reason=conversion.reason)

    blocks: Iterator[conllu.Block] = chain.from_iterable(map(conllu.blocks, sources))
    if not force:
        blocks = judged(
            blocks,
            lambda sample: converter.check_sample(conllu.readable(sample, "conllu")),
            sources.is_idle,
        )
    entries = in_workers(
        work, blocks, batch_size=BATCH_SIZE, threads=threads, is_idle=sources.is_idle
    )
    reasons: Counter[str] = Counter()
    number = n_dependencies = n_agreeing = 0
    with open_destination(output) as stream:
        for entry in watched(entries, stream, sources, "trees"):
            number += 1
            n_dependencies += entry.n_dependencies
            n_agreeing += entry.n_agreeing
            stream.write(entry.text)
            if entry.reason:
                reasons[entry.reason] += 1
                logger.warning(f"{entry.place}: not converted: {entry.reason}")
        n_converted = number - reasons.total()
        if number and not n_converted:
            raise AmbitreeError(
                "no sentence could be converted. Give English trees with their forms"
            )
    logger.info(
        f"Converted {n_converted:,} of {number:,} sentences ({percent(n_converted, number):.1f}%). "
        f"Of their dependencies, {percent(n_agreeing, n_dependencies):.1f}% agree with the UD trees."
    )
    for reason, count in reasons.most_common():
        logger.info(f"{count:7,} {reason}")
