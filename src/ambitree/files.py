"""Numbered lines in, and whole files out. `-` is a standard stream."""

import io
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TextIO, cast

from xopen import xopen

from ambitree.errors import AmbitreeError

StrPath = str | os.PathLike[str]
Destination = StrPath | TextIO

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


class Place(NamedTuple):
    """A line of a file, counted from 1."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class Line(NamedTuple):
    """A line's text, without its line end."""

    text: str
    place: Place


def read_lines(path: StrPath, encoding: str = "utf-8") -> Iterator[Line]:
    """Stream the lines of a text file, which may be compressed."""
    name = "standard input" if str(path) == "-" else str(path)
    try:
        with xopen(str(path), encoding=encoding, errors="surrogateescape", threads=0) as file:
            yield from number_lines(file, name, encoding)
    except AmbitreeError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise AmbitreeError(f"{name}: {getattr(error, 'strerror', None) or error}") from None


def lines_of(text: str, name: str) -> Iterator[Line]:
    """The lines of a string, which messages call by the name."""
    return number_lines(io.StringIO(text, newline=None), name)


def number_lines(lines: Iterable[str], name: str, encoding: str = "utf-8") -> Iterator[Line]:
    """Give each line its place, and refuse one that did not decode."""
    for number, text in enumerate(lines, 1):
        place = Place(name, number)
        if _NOT_TEXT.search(text):
            raise AmbitreeError(
                f"{place}: this is not {encoding} text. "
                "Save it as UTF-8, or name its encoding with --encoding"
            )
        # Files joined with `cat` carry byte-order marks past the first line.
        yield Line(text.removesuffix("\n").removeprefix("\ufeff"), place)


def peek(
    lines: Iterator[Line], comment: str = r"[#%]+(\s|$)|#[\w.]+\s*="
) -> tuple[Line | None, Iterator[Line]]:
    """The first line that is neither blank nor a comment, and all lines."""
    seen = []
    for line in lines:
        seen.append(line)
        if line.text.strip() and not re.match(comment, line.text.lstrip()):
            return line, chain(seen, lines)
    return None, iter(seen)


def open_destination(destination: Destination) -> AbstractContextManager[TextIO]:
    """A stream is used as it is, and left open."""
    is_path = isinstance(destination, str | os.PathLike)
    return (
        open_output(cast(StrPath, destination))
        if is_path
        else nullcontext(cast(TextIO, destination))
    )


@contextmanager
def open_output(path: StrPath) -> Iterator[TextIO]:
    """Write UTF-8 text. An existing file is replaced only once the block has succeeded."""
    # A name for an open stream may lead to a file that the shell is adding to.
    is_stream = re.fullmatch(r"-|/dev/std(out|err)|/(dev|proc/self)/fd/\d+", str(path))
    if is_stream or (Path(path).exists() and not Path(path).is_file()):
        with xopen(str(path), "wt" if str(path) == "-" else "at", threads=0) as stream:
            yield stream
        return
    if str(path).endswith(("/", os.sep)):
        raise AmbitreeError(f"{path} names a folder. Name a file to write")
    destination = Path(path).resolve()
    if not destination.parent.is_dir():
        raise AmbitreeError(f"{destination}: there is no folder {destination.parent}. Create it")
    # On the destination's disk, so that moving the draft is atomic
    with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".ambitree-") as folder:
        draft = Path(folder, destination.name)
        with xopen(draft, "wt", threads=0) as file:
            yield file
        if destination.exists():
            shutil.copymode(destination, draft)
        draft.replace(destination)
