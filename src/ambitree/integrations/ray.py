"""Parses or realizes a Ray Data dataset. Ray schedules the work, and reruns a lost worker's share."""

from typing import Any

import pyarrow
from ray.data import ActorPoolStrategy, Dataset

from ambitree.ccg.formats import jsonl
from ambitree.files import lines_of
from ambitree.models.folder import CPU
from ambitree.parse.parser import Parser
from ambitree.realize.realizer import Realizer
from ambitree.ud import conllu

_BATCH_SIZE = 256


def parse(
    dataset: Dataset,
    column: str = "text",
    *,
    model: str | None = None,
    nbest: int = 1,
    device: str = CPU,
    n_workers: int | None = None,
    **options: Any,
) -> Dataset:
    """Add the column `parses`: for each of a text's sentences, what `parse --format json` writes.

    Other `options`, such as `num_gpus`, go to `map_batches`.
    """
    return _mapped(dataset, _Parsing, (column, model, nbest, device), n_workers, options)


def realize(
    dataset: Dataset,
    column: str = "conllu",
    *,
    model: str | None = None,
    device: str = CPU,
    n_workers: int | None = None,
    **options: Any,
) -> Dataset:
    """Add the column `sentences`: the text of each tree in a row's CoNLL-U."""
    return _mapped(dataset, _Realizing, (column, model, device), n_workers, options)


def _mapped(
    dataset: Dataset,
    worker: type,
    arguments: tuple[object, ...],
    n_workers: int | None,
    options: dict[str, Any],
) -> Dataset:
    settings: dict[str, Any] = {"batch_size": _BATCH_SIZE, "num_cpus": 1} | options
    return dataset.map_batches(
        worker,
        fn_constructor_args=arguments,
        compute=ActorPoolStrategy(size=n_workers),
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


def _texts(table: pyarrow.Table, column: str) -> list[str]:
    return [text or "" for text in table[column].to_pylist()]


def _with_column(table: pyarrow.Table, name: str, rows: list[list[str]]) -> pyarrow.Table:
    return table.append_column(name, pyarrow.array(rows, pyarrow.list_(pyarrow.large_string())))
