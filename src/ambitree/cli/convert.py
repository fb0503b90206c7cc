"""`ambitree convert`"""

import logging
from collections import Counter
from typing import TYPE_CHECKING, Literal

from ambitree.cli.options import Encoding, Files, Model, Output, files_or_standard_input
from ambitree.errors import AmbitreeError
from ambitree.evaluation.report import percent
from ambitree.files import open_output
from ambitree.ud.conllu import read_conllu

if TYPE_CHECKING:
    from ambitree import Parse
    from ambitree.convert.ud.converter import Conversion

logger = logging.getLogger(__name__)

Format = Literal["auto", "supertags", "tree"]


def convert(
    *files: Files,
    format: Format = "auto",
    model: Model = None,
    output: Output = "-",
    encoding: Encoding = "utf-8",
) -> None:
    """Turn an English Universal Dependencies treebank into CCG derivations.

    A sentence that cannot be converted is left out, and reported with its reason.

    Parameters
    ----------
    files
        CoNLL-U files to read, instead of standard input. They may be compressed.
    format
        CCGbank's AUTO with the alignment to UD's words in each header, word|POS|category, or a drawing.
    """
    from ambitree.ccg.parser import Parser
    from ambitree.convert.ud.converter import Converter

    converter = Converter(Parser.load(model))
    trees = (
        tree
        for file in files_or_standard_input(files)
        for tree in read_conllu(file, encoding=encoding)
    )
    reasons: Counter[str] = Counter()
    number = n_dependencies = n_agreeing = 0
    with open_output(output) as stream:
        for number, conversion in enumerate(map(converter, trees), 1):
            if conversion.parse:
                n_dependencies += len(conversion.parse.dependencies)
                n_agreeing += conversion.n_agreeing
                stream.write(_write(conversion, conversion.parse, format, number))
            else:
                reasons[conversion.reason] += 1
                logger.warning(f"{conversion.tree.place}: not converted: {conversion.reason}")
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


def _write(conversion: "Conversion", parse: "Parse", format: Format, number: int) -> str:
    from ambitree.ccg.formats import auto, supertags, tree

    if format != "auto":
        return tree.write(parse) if format == "tree" else supertags.write(parse)
    name = "_".join((conversion.tree.name or str(number)).split())
    ranges = (
        f"{span.start + 1}-{span.stop}" if len(span) > 1 else f"{span.stop}"
        for span in conversion.alignment
    )
    return f"ID={name} PARSER=ambitree NUMPARSE=1 UD={','.join(ranges)}\n{auto.write_tree(parse)}\n"
