"""Builds the bundled parsers `en` and `en-fast`, from the data to the finished folders.

    python recipes/parsers.py DATA

DATA is laid out as docs/training.md says. Each stage leaves its result in the work folder, and
training saves checkpoints there, so the same command resumes a run that was stopped.
"""

import logging
import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import cyclopts
import parser_data
import torch
from cards import publish
from craft import read_craft
from layout import CRAFT, EWT, GMB, GUM, PMB

from ambitree import Parser
from ambitree.evaluation.parsing import evaluate_parser
from ambitree.evaluation.references import read_references
from ambitree.models.folder import BUNDLED, holds_model
from ambitree.parallel import count_threads
from ambitree.text.sentences import Sentence
from ambitree.training.parser.data import read_splits
from ambitree.training.parser.recipes import RECIPES, Recipe
from ambitree.training.parser.teacher import label, read_text, sentences_to_label
from ambitree.training.parser.train import Corpus, train_on
from ambitree.training.schedule import Schedule
from ambitree.training.splits import fingerprint

Result = TypeVar("Result")

WORK = Path.home() / ".cache" / "ambitree" / "parsers"
_N_PROCESSES = 2


@dataclass(frozen=True, kw_only=True)
class Plan:
    first: Recipe = replace(  # noqa: RUF009
        RECIPES["english"],
        graph="none",
        dropout=0.0,
        encoder_dropout=False,
        int8=False,
        schedule=Schedule(n_epochs=3, batch_size=32, learning_rate=4e-4),
    )
    """It has seen only the CCG corpora, and settles what the converter's rules leave open."""
    students: dict[str, Recipe] = field(
        default_factory=lambda: {"en": RECIPES["distilled"], "en-fast": RECIPES["fast"]}
    )
    n_text_words: int = 2_500_000
    n_craft_sentences: int = 10_000
    n_compound_sentences: int = 2_000
    n_fillings: int = 40
    """Sentences from each template, for the teacher. The students get twice as many more."""


@dataclass(frozen=True)
class Build:
    data: Path
    work: Path
    plan: Plan

    def run(self, models: Path) -> None:
        self.work.mkdir(parents=True, exist_ok=True)
        _side_by_side(self.train_first_parser, self.write_other_data)
        _side_by_side(partial(self.convert, "ewt"), partial(self.convert, "others"))
        self.train_teacher()
        parts = _side_by_side(*(partial(self.label_text, part) for part in range(_N_PROCESSES)))
        labelled = [file for part in parts for file in part]
        _side_by_side(*(partial(self.train_student, name, labelled) for name in self.plan.students))
        _side_by_side(*(partial(self.publish, name, models) for name in self.plan.students))

    def train_first_parser(self) -> None:
        if not holds_model(folder := self.work / "first", "parser"):
            files = [self.data / GMB, self.data / PMB]
            train, dev = read_splits(files, [], folder, convert=True)
            train_on(
                Corpus(train=train, dev=dev, morphology=None, sources=files),
                folder,
                self.plan.first,
            )

    def write_other_data(self) -> None:
        n_fillings, n_compounds = self.plan.n_fillings, self.plan.n_compound_sentences
        self._make("morphology.json.gz", parser_data.write_morphology)
        self._make(
            "compounds.stagged", partial(parser_data.write_compounds, n_sentences=n_compounds)
        )
        for seed, name in enumerate(("constructions.conllu", "more-constructions.conllu"), 1):
            self._make(
                name, partial(parser_data.write_constructions, n_each=seed * n_fillings, seed=seed)
            )

    def convert(self, share: str) -> None:
        """EWT's training split takes about as long as all the others."""
        others = {"gum": [GUM.format("train")], "dev": [EWT.format("dev"), GUM.format("dev")]}
        for name, files in ({"ewt": [EWT.format("train")]} if share == "ewt" else others).items():
            write = partial(
                parser_data.write_converted, treebanks=files, first_parser=self.work / "first"
            )
            self._make(f"{name}.conllu", write)

    def train_teacher(self) -> None:
        recipe = self.plan.students["en"].teacher
        if recipe and not holds_model(folder := self.work / "teacher", "parser"):
            train_on(self._corpus("compounds.stagged"), folder, recipe)

    def label_text(self, part: int) -> list[Path]:
        """CRAFT comes from its trees, whose phrases and compounds the teacher must keep."""
        files = [file for file in sorted(self.data.glob("text/*.txt*")) if "craft" not in file.name]
        sentences: list[Sentence] = [
            *sentences_to_label(read_text(files, self.plan.n_text_words)),
            *parser_data.sample(list(read_craft(self.data / CRAFT)), self.plan.n_craft_sentences),
        ]
        dev = read_references([self.data / GMB, self.work / "dev.conllu"])
        held_out = {fingerprint(each.sentence.words) for each in dev}
        kept = [each for each in sentences if fingerprint(each.words) not in held_out]
        return label(self.work / "teacher", kept[part::_N_PROCESSES])

    def train_student(self, name: str, labelled: Sequence[Path]) -> None:
        if not holds_model(folder := self.work / name, "parser"):
            corpus = self._corpus("more-constructions.conllu")
            train_on(corpus, folder, self.plan.students[name], labelled)

    def publish(self, name: str, models: Path) -> None:
        parser = Parser.load(self.work / name, threads=1)
        derivations = read_references([self.data / GMB], convert=True)
        ccg = evaluate_parser(parser, derivations).scores
        scores = {"tag accuracy on the GMB's parts": ccg["tag accuracy"]}
        for treebank, pattern in {"EWT": EWT, "GUM": GUM}.items():
            ud = evaluate_parser(
                parser, read_references([self.data / pattern.format("dev")])
            ).scores
            scores |= {f"{measure} on {treebank} dev": ud[measure] for measure in ("LAS", "lemmas")}
        publish(self.work / name, models / "parser" / name, scores)

    def _corpus(self, extra: str) -> Corpus:
        made = ("ewt.conllu", "gum.conllu", "constructions.conllu", extra)
        files = [self.data / GMB, self.data / PMB, *(self.work / name for name in made)]
        dev_files = [self.data / GMB, self.work / "dev.conllu"]
        train, dev = read_splits(files, dev_files, self.work, convert=True)
        morphology = parser_data.read_morphology(self.work / "morphology.json.gz")
        return Corpus(train=train, dev=dev, morphology=morphology, sources=files)

    def _make(self, name: str, write: Callable[[Path, Path], None]) -> None:
        if not (self.work / name).exists():
            write(self.work / name, self.data)


def _side_by_side(*jobs: Callable[[], Result]) -> list[Result]:
    """Two processes do more than two threads of one. Each job gets a fresh one, which frees its memory."""
    context = multiprocessing.get_context("spawn")
    n_threads = max(1, count_threads(None) // _N_PROCESSES)
    with ProcessPoolExecutor(
        _N_PROCESSES, context, _start, (n_threads,), max_tasks_per_child=1
    ) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


def _start(n_threads: int) -> None:
    torch.set_num_threads(n_threads)
    logging.basicConfig(format="%(asctime)s %(process)d %(message)s")
    logging.getLogger("ambitree").setLevel(logging.INFO)


def main(data: Path, work: Path = WORK, models: Path = BUNDLED) -> None:
    _start(count_threads(None))
    Build(data, work, Plan()).run(models)


if __name__ == "__main__":
    cyclopts.run(main)
