"""The error that bad input raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

MAX_NBEST = 1000
FORCE = "If you mean it, give --force, or force=True in Python"


class AmbitreeError(ValueError):
    """Input, a setting or a model folder is wrong. The message says where, and what to do.

    Examples:
        >>> import ambitree
        >>> try:
        ...     ambitree.Parser.load()("Dogs bark.", nbest=0)
        ... except ambitree.AmbitreeError as error:
        ...     print(error)
        nbest is 0, but must be from 1 to 1000
    """


@contextmanager
def located(place: object) -> Iterator[None]:
    """Prefix any error raised inside with the place that was being read."""
    try:
        yield
    except AmbitreeError as error:
        raise AmbitreeError(f"{place}: {error}") from None


def quoted(text: str) -> str:
    """Show a piece of input in a message, without flooding the terminal."""
    return f"'{text}'" if len(text) <= 60 and text.isprintable() else f"{text[:60]!r}..."


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The remedy for a name that is not known: the nearest one, or else the list."""
    names = sorted(known)
    close = get_close_matches(wrong, names, 1)
    return f"Did you mean {close[0]}?" if close else f"Give one of: {', '.join(names)}"


def checked_nbest(nbest: int, most: int = MAX_NBEST) -> int:
    """The number of results asked for, if it is a sensible one."""
    if not 1 <= nbest <= most:
        raise AmbitreeError(f"nbest is {nbest}, but must be from 1 to {most}")
    return nbest


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise AmbitreeError(
            f"{purpose} needs {error.name}. Install ambitree with its extra: pip install '.[{extra}]'"
        ) from None
