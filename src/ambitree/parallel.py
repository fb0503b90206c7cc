"""An ordered, lazy map over batches, on threads or on any other pool."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import chain, islice, repeat
from threading import Event
from typing import Generic, Self, TypeVar

from ambitree.errors import AmbitreeError
from ambitree.jit import compile_from_now_on

Item = TypeVar("Item")
Result = TypeVar("Result")

# A container often sees more cores than it may keep busy, and each worker takes memory.
_MAX_DEFAULT_THREADS = 8
_MANY_ITEMS = 24


@dataclass
class Outcome(Generic[Result]):
    """A batch's results, as far as the error that stopped it if there was one."""

    results: list[Result]
    failures: list[Exception]

    @classmethod
    def of(cls, function: Callable[[list[Item]], Iterable[Result]], batch: list[Item]) -> Self:
        failures: list[Exception] = []
        results = chain.from_iterable(map(function, [batch]))  # lazy, so that the call may fail too
        return cls([*_until_failure(results, failures)], failures)

    def replay(self) -> Iterator[Result]:
        yield from self.results
        self.raise_failure()

    def raise_failure(self) -> None:
        if self.failures:
            raise self.failures[0]


class Cancelled(Exception):
    """Nobody waits for this work any more."""


cancellation: ContextVar[Event | None] = ContextVar("cancellation", default=None)
"""What tells the work on this thread to stop."""


def check_cancelled() -> None:
    """For the loops that may run for long on one sentence or one problem."""
    if (event := cancellation.get()) and event.is_set():
        raise Cancelled


def count_threads(requested: int | None) -> int:
    """The number asked for, or else one for each core that this process may use."""
    if requested is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return min(len(affinity(0)) if affinity else os.cpu_count() or 1, _MAX_DEFAULT_THREADS)
    if requested < 1:
        raise AmbitreeError(f"threads is {requested}, but must be at least 1")
    return requested


def never() -> bool:
    return False


def map_batches(
    function: Callable[[list[Item]], Iterable[Result]],
    items: Iterable[Item],
    *,
    batch_size: int,
    n_threads: int,
    pool: Executor | None = None,
    is_idle: Callable[[], bool] = never,
) -> Iterator[Result]:
    """Apply a function to batches of items, reading only a few batches ahead.

    `pool` replaces threads of its own. Whatever fails, the results of earlier items come first.
    So do all results, whenever `is_idle` says that the next item may be long in coming.
    """
    failures: list[Exception] = []
    # Workers begin with small batches, so that a short input is shared too.
    n_small = n_threads if n_threads > 1 else 0
    sizes = chain(repeat(math.ceil(batch_size / 4), n_small), repeat(batch_size))
    batches = _batches(_until_failure(items, failures), sizes, is_idle)
    leading = list(islice(batches, 2 if n_threads > 1 and is_idle is never else 0))
    batches = chain(leading, batches)
    if not pool and len(leading) < 2:
        for batch, _ in batches:
            yield from function(batch)
    else:
        with nullcontext(pool) if pool else ThreadPoolExecutor(n_threads) as workers:
            pending: deque[Future[Outcome[Result]]] = deque()
            try:
                for batch, is_last_for_now in batches:
                    pending.append(workers.submit(Outcome.of, function, batch))
                    while len(pending) > (0 if is_last_for_now else 2 * n_threads):
                        yield from pending.popleft().result().replay()
                while pending:
                    yield from pending.popleft().result().replay()
            finally:
                for future in pending:
                    future.cancel()
    if failures:
        raise failures[0]


def _batches(
    items: Iterable[Item], sizes: Iterator[int], is_idle: Callable[[], bool]
) -> Iterator[tuple[list[Item], bool]]:
    """Each with whether it was cut short because the input is idle."""
    batch, size = [], next(sizes)
    for item in items:
        batch.append(item)
        if len(batch) == _MANY_ITEMS:
            compile_from_now_on()
        if (is_cut := is_idle()) or len(batch) == size:
            yield batch, is_cut
            batch, size = [], next(sizes)
    if batch:
        yield batch, False


def _until_failure(items: Iterable[Item], failures: list[Exception]) -> Iterator[Item]:
    try:
        yield from items
    except Exception as error:
        failures.append(error)
