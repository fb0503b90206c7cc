"""`ambitree entail`"""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from cyclopts import Parameter

from ambitree.cli.options import Encoding, Files, Output, Threads
from ambitree.cli.outputs import check_outputs, watched
from ambitree.cli.proving import ProverOptions
from ambitree.cli.sources import Sources
from ambitree.cli.workers import in_workers
from ambitree.destinations import open_destination
from ambitree.errors import AmbitreeError, located
from ambitree.files import Line

_SHAPE = 'Give one object a line: {"premises": ["A dog barks."], "hypothesis": "An animal barks."}'


def entail(
    *files: Files,
    premise: Annotated[list[str] | None, Parameter(allow_leading_hyphen=True)] = None,
    hypothesis: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    options: ProverOptions = ProverOptions(),
    output: Output = "-",
    encoding: Encoding = "utf-8",
    threads: Threads = None,
) -> None:
    """Decide whether premises entail a hypothesis, or contradict it. This needs the `logic` extra.

    Parameters
    ----------
    files
        Files to read, instead of standard input. Each line is a JSON object with `premises` and a
        `hypothesis`, and is written back with a `label` and its `proof`.
    premise
        A premise of one problem, which is answered in words. It may be given several times.
    hypothesis
        That problem's hypothesis.
    """
    from ambitree.logic.prover import BATCH_SIZE

    if premise is not None or hypothesis is not None:
        if files or hypothesis is None:
            raise AmbitreeError("give either files, or --hypothesis with any --premise")
        check_outputs({"--output": output}, options.files)
        answer = options.load()(premise or [], hypothesis)
        with open_destination(output) as stream:
            return print(answer, file=stream)

    sources = Sources(files, None, encoding)
    check_outputs({"--output": output}, [*sources.files, *options.files], replaceable=sources.files)
    prover = options.load()

    def work(batch: list[tuple[int, tuple[Line, dict[str, Any]]]]) -> Iterator[str]:
        results = prover.pipe(
            (problem["premises"], problem["hypothesis"]) for _, (_, problem) in batch
        )
        for _, (line, problem) in batch:
            given = {"given_label": problem["label"]} if "label" in problem else {}
            with located(line.place):
                text = json.dumps(given | problem | next(results).as_object(), ensure_ascii=False)
            yield (
                text.encode(errors="backslashreplace").decode() + "\n"
            )  # half a character stays an escape

    problems = ((line, _problem(line)) for lines in sources for line in lines if line.text.strip())
    answers = in_workers(
        work, problems, batch_size=BATCH_SIZE, threads=threads, is_idle=sources.is_idle
    )
    with open_destination(output) as stream:
        stream.writelines(watched(answers, stream, sources, "problems"))


def _problem(line: Line) -> dict[str, Any]:
    from ambitree.logic.prover import checked_problem

    with located(line.place):
        try:
            problem = json.loads(line.text)
        except (ValueError, RecursionError) as error:
            raise AmbitreeError(
                f"this is no JSON ({getattr(error, 'msg', 'it is too large')}). {_SHAPE}"
            ) from None
        if not isinstance(problem, dict) or not {"premises", "hypothesis"} <= problem.keys():
            raise AmbitreeError(f'"premises" or "hypothesis" is missing. {_SHAPE}')
        checked_problem(problem["premises"], problem["hypothesis"])
    return problem
