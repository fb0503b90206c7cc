"""An ordered, lazy map over threads, for work that releases the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from ambitree.errors import AmbitreeError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Past this, threads only queue for the GIL.
_MAX_DEFAULT_THREADS = 4


def count_threads(requested: int | None) -> int:
    """The number asked for, or else one for each core that this process may use."""
    if requested is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return min(len(affinity(0)) if affinity else os.cpu_count() or 1, _MAX_DEFAULT_THREADS)
    if requested < 1:
        raise AmbitreeError(f"threads is {requested}, but must be at least 1")
    return requested


def map_batches(
    function: Callable[[list[Item]], list[Result]],
    items: Iterable[Item],
    *,
    batch_size: int,
    n_threads: int,
) -> Iterator[Result]:
    """Apply a function to batches of items, reading only a few batches ahead.

    If reading an item fails, the results of all earlier items come before the error.
    """
    failures: list[Exception] = []

    def until_failure() -> Iterator[Item]:
        try:
            yield from items
        except Exception as error:
            failures.append(error)

    remaining = until_failure()
    batches = iter(lambda: list(islice(remaining, batch_size)), [])
    if n_threads == 1:
        for batch in batches:
            yield from function(batch)
    else:
        pool = ThreadPoolExecutor(n_threads)
        pending: deque[Future[list[Result]]] = deque()
        try:
            for batch in batches:
                pending.append(pool.submit(function, batch))
                if len(pending) > 2 * n_threads:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
    if failures:
        raise failures[0]
