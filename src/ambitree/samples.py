"""Judges a stream by its first items."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from ambitree.parallel import never

Item = TypeVar("Item")

SAMPLE_SIZE = 50


def judged(
    items: Iterable[Item], judge: Callable[[list[Item]], None], is_idle: Callable[[], bool] = never
) -> Iterator[Item]:
    """The items, once `judge` has seen the first few and has not raised.

    Whoever sends them may be waiting for an answer, so none is held back while `is_idle`.
    """
    remaining, sample, n_passed = iter(items), list[Item](), 0
    try:
        for item in islice(remaining, SAMPLE_SIZE):
            sample.append(item)
            if is_idle():
                yield from sample[n_passed:]
                n_passed = len(sample)
    except Exception:  # the results of the items before a failure are still wanted
        yield from sample[n_passed:]
        raise
    judge(sample)
    yield from sample[n_passed:]
    yield from remaining


def peeked(items: Iterator[Item], size: int) -> tuple[list[Item], Iterator[Item]]:
    """The first items, and the rest. A failure waits in the rest, so that the first are not lost."""
    first: list[Item] = []
    try:
        for item in islice(items, size):
            first.append(item)
    except BaseException as error:
        if not first:
            raise
        return first, _raising(error)
    return first, items


def _raising(error: BaseException) -> Iterator[Any]:
    raise error
    yield
