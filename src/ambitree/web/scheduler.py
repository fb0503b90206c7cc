"""Shares the server's threads among requests, a small unit of work at a time."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from threading import Condition, Event, Lock, Thread
from typing import Any, Generic, TypeVar

from ambitree.parallel import cancellation

Item = TypeVar("Item")

MAX_JOBS, MAX_LARGE_JOBS = 256, 32
MAX_ANSWER_BYTES = 400_000_000
"""Of all unfinished answers together."""

_SMALL_BYTES = 4_000
# One thread each serves only requests up to these sizes, so that no long unit can hold those up.
_EXPRESS_BYTES = (500, _SMALL_BYTES)
_FIRST_WORDS, _MOST_WORDS = 1_000, 4_000
_WORDS_THAT_DOUBLE_THE_COST = 30


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Job(Generic[Item]):
    """A request's work. `result` gets a text for each item, in order."""

    def __init__(
        self,
        items: Iterable[Item],
        n_words: Callable[[Item], int],
        work: Callable[[list[tuple[int, Item]]], Iterable[str]],
        n_bytes: int,
    ) -> None:
        self.result: Future[list[str]] = Future()
        self.n_bytes, self.n_answer_bytes, self.seconds = n_bytes, 0, 0.0
        self.n_running, self.is_exhausted, self.stop = 0, False, Event()
        self._units, self._work, self._reading = enumerate(_units(items, n_words)), work, Lock()
        self._answers: dict[int, list[str]] = {}

    def run_unit(self) -> None:
        with self._reading:
            number, (unit, is_last) = next(self._units, (-1, ([], True)))
        self.is_exhausted |= is_last
        self._answers[number] = answers = [*self._work(unit)] if unit else []
        self.n_answer_bytes += sum(map(len, answers))

    def texts(self) -> list[str]:
        return [text for number in sorted(self._answers) for text in self._answers[number]]


def _units(
    items: Iterable[Item], n_words: Callable[[Item], int]
) -> Iterator[tuple[list[tuple[int, Item]], bool]]:
    """Each with whether it is the last.

    They grow, since the network runs best on many sentences. A long one counts for more than its words.
    """
    unit, cost, budget = [], 0.0, _FIRST_WORDS
    for number, item in enumerate(items):
        unit.append((number, item))
        size = n_words(item)
        cost += 1 + size * max(1, size / _WORDS_THAT_DOUBLE_THE_COST)
        if cost >= budget:
            yield unit, False
            unit, cost, budget = [], 0.0, min(2 * budget, _MOST_WORDS)
    yield unit, True


class Scheduler:
    """Small requests go first. Among the others, that which has had the least time goes next."""

    def __init__(self, n_threads: int) -> None:
        self._jobs: list[Job[Any]] = []
        self._changed, self._is_closed = Condition(), False
        limits = [*[math.inf] * n_threads, *_EXPRESS_BYTES]
        self._threads = [Thread(target=self._serve, args=(limit,), daemon=True) for limit in limits]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Job[Any]) -> None:
        with self._changed:
            n_large = sum(each.n_bytes > _SMALL_BYTES for each in self._jobs)
            if self._is_closed:
                raise Refusal(503, "the server is stopping")
            if len(self._jobs) >= MAX_JOBS or (
                job.n_bytes > _SMALL_BYTES and n_large >= MAX_LARGE_JOBS
            ):
                raise Refusal(429, "the server has too many requests. Send this one again later")
            self._jobs.append(job)
            self._changed.notify_all()

    def end(self, job: Job[Any], error: Exception | None = None) -> None:
        """Give a job its result or its error, and stop any of its units that still run."""
        with self._changed:
            if job not in self._jobs:
                return
            self._jobs.remove(job)
            job.stop.set()
        with suppress(InvalidStateError):  # its client has left
            if error:
                job.result.set_exception(error)
            else:
                job.result.set_result(job.texts())

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            for job in [*self._jobs]:
                self.end(job, Refusal(503, "the server is stopping"))
            self._changed.notify_all()

    def join(self, seconds: float) -> bool:
        """Whether all threads have ended within the time."""
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        return not any(thread.is_alive() for thread in self._threads)

    def _serve(self, max_bytes: float) -> None:
        while job := self._next(max_bytes):
            cancellation.set(job.stop)
            start = time.monotonic()
            try:
                job.run_unit()
            except Exception as error:  # the request's handler reports it
                self.end(job, error)
            with self._changed:
                job.n_running -= 1
                job.seconds += time.monotonic() - start
                if (
                    job.n_bytes > _SMALL_BYTES
                    and sum(each.n_answer_bytes for each in self._jobs) > MAX_ANSWER_BYTES
                ):
                    largest = max(self._jobs, key=lambda each: each.n_answer_bytes)
                    self.end(
                        largest,
                        Refusal(503, "the answer is too large to hold. Send less at a time"),
                    )
                if job.is_exhausted and not job.n_running:
                    self.end(job)

    def _next(self, max_bytes: float) -> Job[Any] | None:
        with self._changed:
            while not self._is_closed:
                waiting = [
                    job
                    for job in self._jobs
                    if not job.is_exhausted
                    and job.n_bytes <= max_bytes
                    and (job.n_bytes > _SMALL_BYTES or not job.n_running)
                ]
                if waiting:
                    job = min(
                        waiting,
                        key=lambda each: (
                            each.n_bytes > _SMALL_BYTES,
                            each.n_running,
                            each.seconds,
                            each.n_bytes,
                        ),
                    )
                    job.n_running += 1
                    return job
                self._changed.wait()
        return None
