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


def unseen_lines(files: Sequence[str], count: int) -> list[str]:
    """The lines with the highest checksums, which are the last that a recipe would train on."""
    from ambitree.training.parser.teacher import read_text  # late, since it loads torch

    lines = read_text(files, None)[::-1][:count]
    if len(lines) < count:
        sys.exit(f"The text has only {len(lines):,} distinct lines, and {count:,} are needed.")
    return lines


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print(
            "| "
            + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
            + " |"
        )
    print()
