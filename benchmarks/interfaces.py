"""Times a feature through the command line, the library and the server. It needs Linux."""

import json
import multiprocessing
import re
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path
from threading import Event, get_ident
from typing import NamedTuple

from jobs import command

import ambitree
from ambitree.jit import compile_from_now_on

N_CLIENTS, SENTENCES_A_REQUEST = 16, 50


class Feature(NamedTuple):
    name: str
    input: str
    options: tuple[str, ...] = ()
    model: str = "en"


class Timing(NamedTuple):
    seconds: float
    megabytes: float


@contextmanager
def watching_memory(pid: int) -> Iterator[list[float]]:
    """Samples of the megabytes that a process and its children take, with shared pages counted once."""
    samples, done = [0.0], Event()

    def watch() -> None:
        while not done.wait(0.5):
            with suppress(OSError, TypeError):  # it may end at any moment
                pids = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
                reports = [Path(f"/proc/{each}/smaps_rollup").read_text() for each in pids]
                samples.append(
                    sum(int(re.search(r"Pss: +(\d+)", each)[1]) for each in reports) / 1024
                )

    with ThreadPoolExecutor(1) as pool:
        pool.submit(watch)
        try:
            yield samples
        finally:
            done.set()


def time_process(arguments: list[str], environment: dict[str, str] | None = None) -> Timing:
    start = time.perf_counter()
    with (
        subprocess.Popen(
            arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment
        ) as process,
        watching_memory(process.pid) as samples,
    ):
        _, messages = process.communicate()
        seconds = time.perf_counter() - start
    if process.returncode:
        raise SystemExit(messages.decode())
    return Timing(seconds, max(samples))


def command_of(feature: Feature, file: Path) -> list[str]:
    model = [] if feature.name == "reorder" else ["--model", feature.model]  # trees need none
    return command([feature.name, file, *model, *feature.options])


def median_seconds(function: Callable, items: list) -> float:
    def seconds(item: object) -> float:
        start = time.perf_counter()
        function(item)
        return time.perf_counter() - start

    return statistics.median(map(seconds, items))


def through_library(feature: Feature, file: Path, singly: bool) -> Timing:
    """In a fresh process, from the loaded model to the last result."""
    context = multiprocessing.get_context("spawn")
    answers = context.SimpleQueue()
    process = context.Process(target=_use_library, args=(feature, file, singly, answers))
    process.start()
    with watching_memory(process.pid) as samples:
        process.join()
    if process.exitcode:
        raise SystemExit(process.exitcode)
    return Timing(answers.get(), max(samples))


def _use_library(feature: Feature, file: Path, singly: bool, answers) -> None:
    one, many = _functions(feature)
    if feature.input == "problems":
        items = ([*json.loads(line).values()] for line in file.open(encoding="utf-8"))
    else:
        items = (
            file.open(encoding="utf-8") if feature.input == "text" else ambitree.read_conllu(file)
        )
    compile_from_now_on()
    if singly:
        return answers.put(median_seconds(one, list(items)))
    one(next(items))
    start = time.perf_counter()
    for _ in many(items):
        pass
    answers.put(time.perf_counter() - start)


def _functions(feature: Feature) -> tuple[Callable, Callable]:
    """For one item, and for a stream."""
    if feature.name == "rewrite":
        rewriter, edits = ambitree.Rewriter.load(feature.model), {"tense": "past", "negate": True}
        return partial(rewriter, **edits), partial(rewriter.pipe, **edits)
    if feature.name == "entail":
        prover = ambitree.Prover.load(feature.model)
        return lambda problem: prover(*problem), prover.pipe
    if feature.name == "parse":
        model = ambitree.Parser.load(feature.model)
    else:
        model = (
            ambitree.Realizer.load()
            if feature.name == "realize"
            else ambitree.Reorderer(shortest=True)
        )
    if "fol" in feature.options:
        return (
            lambda text: [*map(ambitree.interpret, model(text))],
            lambda texts: map(ambitree.interpret, chain.from_iterable(model.pipe(texts))),
        )
    return model, model.pipe


def through_server(file: Path) -> float:
    """The seconds that a running server takes to parse the lines, for many clients at once."""
    lines = file.read_text("utf-8").splitlines()
    parts = [
        lines[start : start + SENTENCES_A_REQUEST]
        for start in range(0, len(lines), SENTENCES_A_REQUEST)
    ]
    with subprocess.Popen(
        command(["serve", "--port", 0]), stderr=subprocess.PIPE, text=True
    ) as server:
        port = next(
            int(found[1]) for line in server.stderr if (found := re.search(r":(\d+)/", line))
        )

        connections = defaultdict(lambda: HTTPConnection("127.0.0.1", port))  # one a client

        def ask(part: list[str]) -> None:
            body = json.dumps({"text": "\n\n".join(part)})
            connection = connections[get_ident()]
            connection.request("POST", "/api/parse", body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            answer = response.read()
            if response.status != 200:
                raise SystemExit(answer.decode())

        try:
            with ThreadPoolExecutor(N_CLIENTS) as clients:
                ask(parts[0])
                start = time.perf_counter()
                list(clients.map(ask, parts))
                return time.perf_counter() - start
        finally:
            server.terminate()
