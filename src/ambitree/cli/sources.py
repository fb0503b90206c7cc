"""From a command's files and texts to their lines."""

import logging
import sys
from collections.abc import Iterator, Sequence

from ambitree.errors import AmbitreeError
from ambitree.files import Line, lines_of, read_lines

logger = logging.getLogger(__name__)


def read_sources(
    files: Sequence[str], texts: list[str] | None, encoding: str
) -> list[Iterator[Line]]:
    """The lines of each text, or else of each file, or else of standard input."""
    if texts is not None:
        if files:
            raise AmbitreeError("give either files or --text, not both")
        return [lines_of(text, "--text") for text in texts]
    if not files and sys.stdin.isatty():
        logger.info("Reading standard input. End it with Ctrl-D.")
    return [read_lines(file, encoding) for file in files or ["-"]]
