"""Runs the app until a signal comes, and then stops at once."""

import os
import socket
from collections.abc import Sequence
from types import FrameType

import uvicorn

from ambitree.jit import compile_from_now_on
from ambitree.web.app import make_app
from ambitree.web.jobs import Jobs
from ambitree.web.scheduler import MAX_JOBS, Scheduler

_SECONDS_FOR_ANSWERS, _SECONDS_FOR_UNITS = 1, 2.0


def run(jobs: Jobs, listener: socket.socket, hosts: Sequence[str], n_threads: int) -> None:
    compile_from_now_on()
    scheduler = Scheduler(n_threads)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            scheduler.close()
            super().handle_exit(sig, frame)

    config = uvicorn.Config(
        make_app(jobs, scheduler, hosts),
        log_level="warning",
        limit_concurrency=2 * MAX_JOBS,  # which bounds the requests that are still being read
        timeout_graceful_shutdown=_SECONDS_FOR_ANSWERS,
    )
    try:
        Server(config).run([listener])
    finally:
        scheduler.close()
        if not scheduler.join(_SECONDS_FOR_UNITS):
            os._exit(
                1
            )  # Python cannot end cleanly while a thread is inside the network or the search
