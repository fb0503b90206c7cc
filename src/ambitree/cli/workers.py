"""Spreads a command's work over processes, since threads would queue for the GIL."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from itertools import chain, islice
from typing import Any

from ambitree.errors import AmbitreeError
from ambitree.parallel import Item, Result, count_threads, map_batches

_work: Callable[[list[Any]], Iterable[Any]]
"""In a worker, the function that it was forked with."""


def in_workers(
    work: Callable[[list[tuple[int, Item]]], Iterable[Result]],
    items: Iterable[Item],
    *,
    batch_size: int,
    threads: int | None,
    device: str = "cpu",
) -> Iterator[Result]:
    """`map_batches` over items that are numbered from 1. Items and results are pickled.

    Forked workers share the loaded model. Where forking is unsafe, threads do the work.
    """
    n_workers, numbered = count_threads(threads), enumerate(items, 1)
    if n_workers == 1 or sys.platform != "linux" or device != "cpu":
        yield from map_batches(work, numbered, batch_size=batch_size, n_threads=n_workers)
        return
    # The first batch loads the kernels for all workers, and a short input needs none.
    yield from map_batches(work, islice(numbered, batch_size), batch_size=batch_size, n_threads=1)
    if not (following := list(islice(numbered, 1))):
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    gc.freeze()  # or else each worker's collector would copy all pages of the model
    try:
        with ProcessPoolExecutor(n_workers, get_context("fork"), _start, (work,)) as pool:
            rest = chain(following, numbered)
            yield from map_batches(
                _run, rest, batch_size=batch_size, n_threads=n_workers, pool=pool
            )
    except BrokenExecutor:
        raise AmbitreeError(
            "a worker was killed, perhaps for lack of memory. Give fewer --threads"
        ) from None


def _start(work: Callable[[list[Any]], Iterable[Any]]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command stops its workers itself
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
    os._exit(1)


def _run(batch: list[Any]) -> Iterable[Any]:
    return _work(batch)
