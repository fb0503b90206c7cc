from itertools import count
from threading import Event

import pytest

from ambitree.parallel import check_cancelled
from ambitree.web import scheduler as scheduling
from ambitree.web.scheduler import MAX_LARGE_JOBS, Job, Refusal, Scheduler

LARGE = 10**6


@pytest.fixture
def scheduler():
    scheduler = Scheduler(n_threads=2)
    yield scheduler
    scheduler.close()
    assert scheduler.join(30)


def numbers(items, n_bytes):
    return Job(items, lambda _: 30, lambda unit: [str(item) for _, item in unit], n_bytes)


def endless(started):
    def work(_):
        started.set()
        while not Event().wait(0.01):
            check_cancelled()

    return Job(count(), lambda _: 30, work, LARGE)


def test_results_come_in_order(scheduler):
    scheduler.submit(job := numbers(range(5000), LARGE))
    assert job.result.result(30) == [*map(str, range(5000))]


def test_a_small_job_passes_units_that_never_end_and_those_stop_when_their_clients_leave(scheduler):
    started = Event()
    blockers = [endless(started) for _ in range(MAX_LARGE_JOBS)]
    for job in blockers:
        scheduler.submit(job)
    assert started.wait(30)
    with pytest.raises(Refusal) as refusal:
        scheduler.submit(endless(started))
    assert refusal.value.status == 429
    scheduler.submit(small := numbers([7], 20))
    assert small.result.result(30) == ["7"]

    for job in blockers:
        scheduler.end(job, ConnectionError())
    scheduler.submit(large := numbers([8], LARGE))
    assert large.result.result(30) == ["8"]


def test_answers_are_bounded(scheduler, monkeypatch):
    monkeypatch.setattr(scheduling, "MAX_ANSWER_BYTES", 1000)
    scheduler.submit(job := numbers(count(), LARGE))
    assert job.result.exception(30).status == 503
