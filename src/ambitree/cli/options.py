"""Options that several commands share."""

import logging
import sys
from collections.abc import Sequence
from typing import Annotated, Literal

from cyclopts import Parameter

logger = logging.getLogger(__name__)

Files = Annotated[str, Parameter(name="FILE", allow_leading_hyphen=False)]
Model = Annotated[
    str | None,
    Parameter(name=["--model", "-m"], help="A model folder, or a bundled model: `en` by default."),
]
Output = Annotated[
    str,
    Parameter(
        name=["--output", "-o"],
        help="The file to write, instead of standard output.",
        show_default=False,
    ),
]
TreeInput = Annotated[
    Literal["conllu", "sr19"] | None,
    Parameter(
        help="The layout of the trees: CoNLL-U, or that of the Surface Realisation shared task."
    ),
]
Encoding = Annotated[str, Parameter(help="The encoding of the input files.")]
Threads = Annotated[
    int | None, Parameter(help="Threads to work on. By default one a core, up to four.")
]


def files_or_standard_input(files: Sequence[str]) -> Sequence[str]:
    if not files and sys.stdin.isatty():
        logger.info("Reading standard input. End it with Ctrl-D.")
    return files or ["-"]
