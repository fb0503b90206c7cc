"""Parses, realizes, rewrites or proves over a Ray Data dataset.

Ray schedules the work, and reruns a lost worker's share.
"""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow

from ambitree.ccg.formats import jsonl
from ambitree.errors import AmbitreeError
from ambitree.files import StrPath, lines_of, read_lines
from ambitree.models.folder import CPU
from ambitree.parse.parser import Parser
from ambitree.realize.realizer import Realizer
from ambitree.rewrite.rewriter import Options, Rewriter, standard_edits
from ambitree.ud import conllu

if TYPE_CHECKING:  # Ray reads its settings as it is imported, so that waits for `start`
    from ray.data import Dataset

_BATCH_SIZE = 256
_TEXT = pyarrow.large_string()
_TEXTS = pyarrow.list_(_TEXT)
_ALLOWS_CLUSTERS = "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"  # despite its name, it holds on Linux too


def start(address: str | None = None, **options: Any) -> None:
    """Join the cluster at the address, or at `RAY_ADDRESS`. With neither, start a Ray that only this machine can reach.

    That one sends no usage reports. Other `options` go to `ray.init`.
    """
    address = address or os.environ.get("RAY_ADDRESS") or "local"
    if address == "local":
        if "ray" in sys.modules and os.environ.get(_ALLOWS_CLUSTERS) != "0":
            raise AmbitreeError(
                "Ray is imported already, and would listen on the network. Call start before importing it"
            )
        os.environ |= {_ALLOWS_CLUSTERS: "0", "RAY_USAGE_STATS_ENABLED": "0"}
        options = {"include_dashboard": False, "_node_ip_address": "127.0.0.1"} | options
    import ray

    ray.init(address, **options)


def read_paragraphs(*paths: StrPath, encoding: str = "utf-8") -> "Dataset":
    """A row for each paragraph of some files, or of a folder's: its `text`, its `file` and its first `line`.

    Ray's own reader gives a row for each line, and so cuts hard-wrapped sentences.
    """
    import ray.data

    places = [Path(path).absolute() for path in paths]
    files = [
        file
        for place in places
        for file in (sorted(place.rglob("[!.]*")) if place.is_dir() else [place])
        if not file.is_dir()
    ]
    if not files:
        raise AmbitreeError(
            f"there is no file in {', '.join(map(str, paths))}. Name files, or a folder that has some"
        )
    rows = ray.data.from_items([{"file": str(file)} for file in files]).flat_map(
        partial(_paragraphs, encoding)
    )
    # Read first, so that on a small machine the readers and the workers do not wait for each other's cores.
    dataset: Dataset = rows.repartition(target_num_rows_per_block=_BATCH_SIZE).materialize()
    return dataset


def _paragraphs(encoding: str, row: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for is_text, group in groupby(
        read_lines(row["file"], encoding), lambda line: bool(line.text.strip())
    ):
        if is_text:
            lines = [*group]
            yield {
                "text": "\n".join(line.text for line in lines),
                "file": row["file"],
                "line": lines[0].place.line,
            }


def parse(
    dataset: "Dataset",
    column: str = "text",
    *,
    model: str | None = None,
    nbest: int = 1,
    device: str = CPU,
    n_workers: int | None = None,
    **options: Any,
) -> "Dataset":
    """Add the column `parses`: for each of a text's sentences, what `parse --format json` writes.

    Other `options`, such as `num_gpus`, go to `map_batches`.
    """
    return _mapped(dataset, _Parsing, (column, model, nbest, device), n_workers, options)


def realize(
    dataset: "Dataset",
    column: str = "conllu",
    *,
    model: str | None = None,
    device: str = CPU,
    n_workers: int | None = None,
    **options: Any,
) -> "Dataset":
    """Add the column `sentences`: the text of each tree in a row's CoNLL-U."""
    return _mapped(dataset, _Realizing, (column, model, device), n_workers, options)


def rewrite(
    dataset: "Dataset",
    column: str = "text",
    *,
    edits: Options,
    model: str | None = None,
    n_workers: int | None = None,
    **options: Any,
) -> "Dataset":
    """Add the columns `rewritten` and `reasons`. `edits` are a rewriter's options, as in `{"tense": "past"}`."""
    standard_edits(**edits)  # a slip should fail here, and not in each worker
    return _mapped(dataset, _Rewriting, (column, model, edits), n_workers, options)


def entail(
    dataset: "Dataset",
    premises: str = "premises",
    hypothesis: str = "hypothesis",
    *,
    same_scene: bool = False,
    model: str | None = None,
    n_workers: int | None = None,
    **options: Any,
) -> "Dataset":
    """Add the columns `label` and `inference`, which has what `ambitree entail` writes, as JSON."""
    return _mapped(dataset, _Proving, (premises, hypothesis, model, same_scene), n_workers, options)


def _mapped(
    dataset: "Dataset",
    worker: type,
    arguments: tuple[object, ...],
    n_workers: int | None,
    options: dict[str, Any],
) -> "Dataset":
    from ray.data import ActorPoolStrategy

    settings: dict[str, Any] = {"batch_size": _BATCH_SIZE, "num_cpus": 1} | options
    return dataset.map_batches(
        worker,
        fn_constructor_args=arguments,
        compute=ActorPoolStrategy(min_size=1, max_size=n_workers),
        batch_format="pyarrow",
        **settings,
    )


class _Parsing:
    def __init__(self, column: str, model: str | None, nbest: int, device: str) -> None:
        self.column, self.nbest = column, nbest
        self.parser = Parser.load(model, threads=1, device=device)

    def __call__(self, table: pyarrow.Table) -> pyarrow.Table:
        rows = [
            [jsonl.write(each, with_alternatives=self.nbest > 1).rstrip() for each in parses]
            for parses in self.parser.pipe(_texts(table, self.column), nbest=self.nbest, force=True)
        ]
        return _with_column(table, "parses", rows)


class _Realizing:
    def __init__(self, column: str, model: str | None, device: str) -> None:
        self.column, self.realizer = column, Realizer.load(model, threads=1, device=device)

    def __call__(self, table: pyarrow.Table) -> pyarrow.Table:
        rows = [
            [
                each.text
                for each in self.realizer.realize_all(
                    conllu.read(lines_of(text, self.column), "conllu")
                )
            ]
            for text in _texts(table, self.column)
        ]
        return _with_column(table, "sentences", rows)


class _Rewriting:
    def __init__(self, column: str, model: str | None, edits: Options) -> None:
        self.column, self.edits, self.rewriter = column, edits, Rewriter.load(model, threads=1)

    def __call__(self, table: pyarrow.Table) -> pyarrow.Table:
        results = [*self.rewriter.pipe(_texts(table, self.column), force=True, **self.edits)]
        table = _with_column(table, "rewritten", [each.text for each in results], _TEXT)
        return _with_column(table, "reasons", [[*each.reasons] for each in results])


class _Proving:
    def __init__(self, premises: str, hypothesis: str, model: str | None, same_scene: bool) -> None:
        from ambitree.logic.prover import Prover

        self.premises, self.hypothesis = premises, hypothesis
        self.prover = Prover.load(model, same_scene=same_scene)

    def __call__(self, table: pyarrow.Table) -> pyarrow.Table:
        premises = (each or [] for each in table[self.premises].to_pylist())
        results = [*self.prover.pipe(zip(premises, _texts(table, self.hypothesis), strict=True))]
        table = _with_column(table, "label", [each.label for each in results], _TEXT)
        return _with_column(
            table, "inference", [json.dumps(each.as_object()) for each in results], _TEXT
        )


def _texts(table: pyarrow.Table, column: str) -> list[str]:
    return [text or "" for text in table[column].to_pylist()]


def _with_column(
    table: pyarrow.Table, name: str, rows: Sequence[object], kind: pyarrow.DataType = _TEXTS
) -> pyarrow.Table:
    """One that has that name already, such as a gold `label`, stays as `given_label`."""
    kept = table.rename_columns(
        [f"given_{each}" if each == name else each for each in table.column_names]
    )
    return kept.append_column(name, pyarrow.array(rows, kind))
