"""The numbered lines of files. `-` is standard input."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from xopen import xopen

from ambitree.errors import AmbitreeError

StrPath = str | os.PathLike[str]

TYPED_TEXT = "--text"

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


def read_lines(path: StrPath, encoding: str = "utf-8", *, exact: bool = False) -> Iterator[Line]:
    """Stream the lines of a text file, which may be compressed. `exact` keeps line ends and any byte-order mark."""
    name = "standard input" if str(path) == "-" else _printable(str(path))
    try:
        with xopen(
            str(path),
            encoding=encoding,
            errors="surrogateescape",
            newline="" if exact else None,
            threads=0,
        ) as file:
            yield from number_lines(file, name, encoding, exact=exact)
    except AmbitreeError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise AmbitreeError(f"{name}: {getattr(error, 'strerror', None) or error}") from None


def _printable(name: str) -> str:
    """A file's name goes into comments, where a line end would let it out."""
    return name if name.isprintable() else repr(name)[1:-1]


def file_of(place: Place) -> str | None:
    """None for text that was typed into the command."""
    return None if place.file == TYPED_TEXT else place.file


def lines_of(text: str, name: str) -> Iterator[Line]:
    """The lines of a string, which messages call by the name."""
    return number_lines(io.StringIO(text, newline=None), name)


def number_lines(
    lines: Iterable[str], name: str, encoding: str = "utf-8", *, exact: bool = False
) -> Iterator[Line]:
    """Give each line its place, and refuse one that did not decode."""
    for number, text in enumerate(lines, 1):
        place = tuple.__new__(Place, (name, number))
        if _NOT_TEXT.search(text):
            raise AmbitreeError(
                f"{place}: this is not {encoding} text. If Windows saved it as Unicode, give --encoding "
                "utf-16. If it is an older Western file, give --encoding latin-1 or cp1252. If it is a PDF "
                "or a Word file, save it as plain text in UTF-8 first"
            )
        # Files joined with `cat` carry byte-order marks past the first line.
        text = text if exact else text.removesuffix("\n").removeprefix("\ufeff")
        yield tuple.__new__(Line, (text, place))  # in a third of the constructor's time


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
