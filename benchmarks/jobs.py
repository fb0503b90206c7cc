"""Runs ambitree commands for the benchmarks."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor


def _command(arguments: Sequence[object]) -> list[str]:
    return [sys.executable, "-m", "ambitree", *map(str, arguments)]


def run_all(commands: Iterable[Sequence[object]]) -> None:
    """Run commands side by side, one on each core."""
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(
            pool.map(
                lambda each: subprocess.run(_command(each), env=environment, check=True), commands
            )
        )


def measure(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole command.

    Call it before loading anything large, since a child's peak memory starts at its parent's.
    """
    start = time.perf_counter()
    process = subprocess.Popen(_command(arguments), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the command failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(
            "| "
            + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
            + " |"
        )
    print()
