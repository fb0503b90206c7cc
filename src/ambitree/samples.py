"""Judges a stream by its first items."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

SAMPLE_SIZE = 50


def judged(items: Iterable[Item], judge: Callable[[list[Item]], None]) -> Iterator[Item]:
    """The items, once `judge` has seen the first few and has not raised."""
    remaining, sample = iter(items), list[Item]()
    try:
        for item in islice(remaining, SAMPLE_SIZE):
            sample.append(item)  # one by one, so that those before a failure are kept
    except Exception:
        yield from sample
        raise
    judge(sample)
    yield from sample
    yield from remaining
