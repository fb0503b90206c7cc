"""Spreads a command's work over processes, since threads would queue for the GIL."""

import gc
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from ambitree.errors import AmbitreeError
from ambitree.parallel import Item, Outcome, Result, count_threads, map_batches, never

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Work = Callable[[list[Any]], Iterable[Any]]

_N_FIRST = 32


def in_workers(
    work: Callable[[list[tuple[int, Item]]], Iterable[Result]],
    items: Iterable[Item],
    *,
    batch_size: int,
    threads: int | None,
    device: str = "cpu",
    is_idle: Callable[[], bool] = never,
) -> Iterator[Result]:
    """`map_batches` over items that are numbered from 1. Items and results are pickled.

    Forked workers share the loaded model. Where forking is unsafe, threads do the work.
    """
    n_workers, numbered = count_threads(threads), enumerate(items, 1)
    mapped = partial(map_batches, batch_size=batch_size, is_idle=is_idle)
    if n_workers == 1 or sys.platform != "linux" or device != "cpu":
        with ThreadPoolExecutor(n_workers) as pool:
            yield from mapped(
                work, numbered, n_threads=n_workers, pool=pool if n_workers > 1 else None
            )
        return
    # A first few load the kernels for all workers, and a short input needs none.
    yield from mapped(work, islice(numbered, _N_FIRST), n_threads=1)
    if following := list(islice(numbered, 1)):
        yield from _in_processes(work, chain(following, numbered), mapped, n_workers)


def _in_processes(
    work: Work, items: Iterable[Any], mapped: Callable[..., Iterator[Any]], n_workers: int
) -> Iterator[Any]:
    """Each worker has a pipe of its own. A process pool would hang on one that died in mid-answer."""
    from multiprocessing import get_context

    context, ends, workers = get_context("fork"), list["Connection"](), []
    idle: SimpleQueue[Connection] = SimpleQueue()
    gc.freeze()  # or else each worker's collector would copy all pages of the model
    for _ in range(n_workers):
        ours, theirs = context.Pipe()
        ends.append(ours)
        idle.put(ours)
        workers.append(context.Process(target=_serve, args=(work, theirs, ends), daemon=True))
        workers[-1].start()
        theirs.close()

    def ask(batch: list[Any]) -> Iterator[Any]:
        connection = idle.get()
        try:
            connection.send(batch)
            outcome: Outcome[Any] = connection.recv()
        except (EOFError, OSError):
            raise AmbitreeError(
                "a worker was killed, perhaps for lack of memory. Give fewer --threads"
            ) from None
        finally:
            idle.put(connection)
        return outcome.replay()

    with ThreadPoolExecutor(n_workers) as pool:
        try:
            yield from mapped(ask, items, n_threads=n_workers, pool=pool)
        finally:
            for worker in workers:
                worker.kill()
                worker.join()


def _serve(work: Work, connection: "Connection", commands_ends: list["Connection"]) -> None:
    for end in commands_ends:  # so that the pipe closes when the command ends, however it ends
        end.close()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    with suppress(EOFError, OSError):
        while True:
            connection.send(Outcome.of(work, connection.recv()))
