"""Files that are written whole or not at all. `-` is standard output."""

import logging
import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TextIO, TypeVar

from xopen import xopen

from ambitree.drawing import Part, Picture, svg_document
from ambitree.errors import AmbitreeError
from ambitree.files import StrPath

Destination = StrPath | TextIO
Format = TypeVar("Format", bound=str)

logger = logging.getLogger(__name__)

PARTIAL = ".partial"

_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_COMPRESSED = (".gz", ".xz", ".bz2", ".zst")
_FORMATS = {
    ".json": "json", ".jsonl": "json", ".auto": "auto", ".deps": "deps", ".stagged": "supertags",
    ".supertags": "supertags", ".conllu": "conllu", ".conll": "conllu", ".conllup": "conllu",
    ".xml": "jigg", ".jigg": "jigg", ".pl": "prolog", ".prolog": "prolog", ".svg": "svg",
    ".html": "html", ".htm": "html", ".tex": "latex", ".fol": "fol", ".tptp": "tptp", ".p": "tptp",
}  # fmt: skip


def format_of(destination: Destination, formats: Iterable[Format], default: Format) -> Format:
    """The one of the formats that a file's name stands for, or the default if it stands for none."""
    name = Path(str(destination).lower())
    named = _FORMATS.get((name.with_suffix("") if name.suffix in _COMPRESSED else name).suffix)
    if named is None or not isinstance(destination, str | os.PathLike):
        return default
    if named not in (known := [*formats]):
        raise AmbitreeError(
            f"{destination} is named as {named}, which these results cannot be written in. "
            f"Choose another name, or give a format: {', '.join(known)}"
        )
    return known[known.index(named)]


def is_stream(path: StrPath) -> bool:
    # A name for an open stream may lead to a file that the shell is adding to.
    is_named = re.fullmatch(r"-|/dev/std(out|err)|/(dev|proc/self)/fd/\d+", str(path))
    return bool(is_named) or (
        Path(path).exists() and not Path(path).is_file() and not Path(path).is_dir()
    )


def check_writable(path: StrPath) -> None:
    if is_stream(path):
        return
    file = Path(path).resolve()
    if str(path).endswith(("/", os.sep)) or file.is_dir():
        raise AmbitreeError(f"{path} names a folder. Name a file to write")
    if not file.parent.is_dir():
        raise AmbitreeError(f"{file}: there is no folder {file.parent}. Create it")
    for each in (file, file.parent):
        # The mode counts too, since it says what is meant even to a user who may write anything.
        if each.exists() and not (
            os.access(each, os.W_OK) and each.stat().st_mode & _ANYONE_WRITES
        ):
            raise AmbitreeError(
                f"{each} is read-only. Name another file to write, or make it writable"
            )


def open_destination(destination: Destination) -> AbstractContextManager[TextIO]:
    """For results. A stream is used as it is, and left open."""
    if isinstance(destination, str | os.PathLike):
        return open_output(destination, keeps_partial=True)
    return nullcontext(destination)


@contextmanager
def open_output(path: StrPath, *, keeps_partial: bool = False) -> Iterator[TextIO]:
    """Write UTF-8 text. An existing file is replaced only once the block has succeeded.

    If it fails, `keeps_partial` leaves what it had written beside the file.
    """
    check_writable(path)
    if is_stream(path):
        with xopen(
            str(path), "wt" if str(path) == "-" else "at", threads=0, newline="\n"
        ) as stream:
            yield stream
        return
    file = Path(path).resolve()
    draft = _draft_of(file)
    compression = file.suffix[1:] if file.suffix in _COMPRESSED else None
    try:
        with xopen(draft, "wt", threads=0, newline="\n", format=compression) as stream:
            if file.exists():
                shutil.copymode(file, draft)
            yield stream
        draft.replace(file)
    except BaseException:
        if keeps_partial and _has_content(draft):
            kept = file.with_name(file.name + PARTIAL)
            if kept.exists():  # that run may have come further
                logger.warning(
                    f"An earlier run's results are now in {kept.replace(_draft_of(file))}."
                )
            logger.warning(f"{path} is as it was. The results so far are in {draft.replace(kept)}.")
        raise
    finally:
        draft.unlink(missing_ok=True)


def _draft_of(file: Path) -> Path:
    """In plain sight and beside the file, so that a killed run hides nothing, and moving is atomic."""
    return file.with_name(f"{file.name}.{secrets.token_hex(3)}{PARTIAL}")


def _has_content(draft: Path) -> bool:
    if not draft.exists():
        return False
    with xopen(draft, "rb", threads=0) as file:
        return bool(file.read(1))


def write_document(
    stream: TextIO,
    entries: Iterable[list[Part]],
    frame: tuple[str, str] = ("", ""),
    *,
    is_svg: bool = False,
) -> None:
    """Text is streamed. Pictures wait for the end, since an SVG's first line holds its size.

    After a failure, the entries so far still make a well-formed document, if there were any.
    """
    (start, end), pictures, has_entries = frame, list[Picture](), False
    try:
        for parts in entries:
            pictures += [part for part in parts if isinstance(part, Picture)]
            texts = [part for part in parts if isinstance(part, str)]
            stream.write("".join(texts if has_entries else [start, *texts]))
            has_entries = True
        if not has_entries:
            stream.write(start)
            has_entries = True
    finally:
        if has_entries:
            stream.write(svg_document(pictures) if is_svg else end)
