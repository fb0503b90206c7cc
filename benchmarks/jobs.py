"""Runs ambitree commands for the benchmarks."""

import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain


def command(arguments: Sequence[object]) -> list[str]:
    return [sys.executable, "-m", "ambitree", *map(str, arguments)]


def run_all(commands: Iterable[Sequence[object]]) -> None:
    """Run commands side by side, one on each core."""
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(
            pool.map(
                lambda each: subprocess.run(command(each), env=environment, check=True), commands
            )
        )


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print(
            "| "
            + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
            + " |"
        )
    print()
