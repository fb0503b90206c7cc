"""From a command's files and texts to their lines."""

import io
import logging
import os
import select
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from ambitree.errors import AmbitreeError, quoted
from ambitree.files import TYPED_TEXT, Line, lines_of, number_lines, read_lines
from ambitree.parallel import never

logger = logging.getLogger(__name__)


class Sources:
    """The texts, or else the files, or else standard input."""

    def __init__(self, files: Sequence[str], texts: list[str] | None, encoding: str) -> None:
        if texts is not None and files:
            raise AmbitreeError("give either files or --text, not both")
        self.files = [] if texts is not None else [*files] or ["-"]
        self._texts, self._encoding = texts or [], encoding
        for file in files:
            if " " in file and file[-1] in ".?!" and not os.path.lexists(file):
                raise AmbitreeError(
                    f"{quoted(file)} is no file. To give a sentence itself, put -t before it"
                )
        check_readable(self.files, encoding)
        self.is_live = self.files == ["-"] and _is_live(sys.stdin)
        """Whether it is a pipe or a terminal, whose writer may wait for each answer."""
        self.is_idle = _has_nothing_more if self.is_live else never

    def __iter__(self) -> Iterator[Iterator[Line]]:
        self._prompt()
        yield from (lines_of(text, TYPED_TEXT) for text in self._texts)
        yield from (read_lines(file, self._encoding) for file in self.files)

    def exact(self) -> Iterator[Iterator[Line]]:
        """With their line ends. A typed text gets one if it has none."""
        self._prompt()
        for text in self._texts:
            lines = io.StringIO(text if text.endswith("\n") else f"{text}\n", newline="")
            yield number_lines(lines, TYPED_TEXT, exact=True)
        yield from (read_lines(file, self._encoding, exact=True) for file in self.files)

    def _prompt(self) -> None:
        if self.files == ["-"] and sys.stdin.isatty():
            key = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            logger.info(f"Reading standard input. End it with {key}.")


def check_readable(files: Iterable[str | None], encoding: str) -> None:
    try:
        "a".encode(encoding)
    except LookupError:
        raise AmbitreeError(
            f"{encoding} is no encoding. Give one such as utf-8, utf-16 or latin-1"
        ) from None
    for file in files:
        if file is None or file == "-":
            continue
        if stat.S_ISDIR(Path(file).stat().st_mode):  # which raises for a missing one
            raise AmbitreeError(f"{file} is a folder. Name its files, as in {Path(file) / '*'}")
        if not os.access(file, os.R_OK):
            raise AmbitreeError(f"{file} may not be read. Change its permissions")


def _is_live(stream: TextIO) -> bool:
    try:
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:  # it is no file at all
        return False


def _has_nothing_more() -> bool:
    """Windows cannot tell without waiting, so there each line is taken for the last."""
    return sys.platform == "win32" or not select.select([sys.stdin], [], [], 0)[0]
