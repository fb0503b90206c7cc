"""What every command does with its results: checks where they go, and shows how far it has come."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TextIO, TypeVar

from ambitree.cli.sources import Sources
from ambitree.destinations import PARTIAL, check_writable, is_stream
from ambitree.errors import AmbitreeError

Item = TypeVar("Item")

_SECONDS_BEFORE_PROGRESS, _SECONDS_BETWEEN_UPDATES = 2.0, 0.5


def check_outputs(
    outputs: Mapping[str, str | None],
    inputs: Iterable[str | None],
    *,
    replaceable: Iterable[str] = (),
) -> None:
    """Refuse, before any work, outputs that cannot be written or would lose data. They are keyed by option.

    `replaceable` are the inputs that `--output` holds all of.
    """
    named = {option: path for option, path in outputs.items() if path is not None}
    seen: dict[Path | str, str] = {}
    for option, path in named.items():
        check_writable(path)
        if (
            path != os.devnull
            and seen.setdefault(path if is_stream(path) else Path(path).resolve(), option) != option
        ):
            raise AmbitreeError(f"two outputs are named {path}. Give {option} a name of its own")
    spared = set(replaceable)
    for input in filter(None, inputs):
        for option, path in named.items():
            if _is_same(input, path + PARTIAL):
                raise AmbitreeError(
                    f"{input} is where a failed run would keep its results. Rename it"
                )
            if _is_same(input, path) and not (option == "--output" and input in spared):
                raise AmbitreeError(
                    f"{path} is an input, and what {option} writes holds less than it does. Name another file"
                )


def _is_same(input: str, output: str) -> bool:
    with suppress(OSError):
        status = os.fstat(sys.stdin.fileno()) if input == "-" else Path(input).stat()
        return not is_stream(output) and os.path.samestat(status, Path(output).stat())
    return False


def watched(results: Iterable[Item], stream: TextIO, sources: Sources, noun: str) -> Iterator[Item]:
    """Pass results on to be written. A pipe gets each at once, and a terminal sees a long run's rate."""
    shows = sys.stderr.isatty() and not stream.isatty()
    start = time.monotonic()
    due, shown = start + _SECONDS_BEFORE_PROGRESS, ""
    try:
        for count, result in enumerate(results, 1):
            yield result
            if sources.is_live:
                stream.flush()
            if shows and (now := time.monotonic()) > due:
                due = now + _SECONDS_BETWEEN_UPDATES
                shown = f"{count:,} {noun}, {count / (now - start):,.0f} a second".ljust(len(shown))
                print(shown, end="\r", file=sys.stderr, flush=True)
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
