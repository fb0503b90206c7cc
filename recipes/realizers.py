"""Builds a bundled realizer, from the data to the finished folder.

    python recipes/realizers.py en DATA
    python recipes/realizers.py pt DATA

DATA is laid out as docs/training.md says. Each stage leaves its result in the work folder, and
training saves checkpoints there, so the same command resumes a run that was stopped.
"""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import cyclopts
from cards import publish
from english_lexicon import write_lexicon, write_pronunciations
from layout import BOSQUE, EWT, GUM, OLD_EWT, splits

from ambitree import Parser, Realizer, write_conllu
from ambitree.models.folder import BUNDLED, holds_model
from ambitree.training.parser.teacher import read_text
from ambitree.training.realizer.data import read_treebanks
from ambitree.training.realizer.recipes import RECIPES, Recipe
from ambitree.training.realizer.train import dev_scores, train_realizer

WORK = Path.home() / ".cache" / "ambitree" / "realizers"
N_TEXT_WORDS = 3_500_000
"""The rest of the plain text is left for benchmarks/round_trip.py."""

_IRREGULAR = Path(__file__).with_name("irregular.conllu")


@dataclass(frozen=True)
class Build:
    data: Path
    work: Path
    models: Path

    def english(self, recipe: Recipe = RECIPES["pretrained"]) -> None:
        if not holds_model(self.work / "en", "realizer"):
            train, dev = splits(self.data, [EWT, OLD_EWT, GUM])
            parsed = self.parse_text()
            write_lexicon(self.data, lexicon := self.work / "en.tsv")
            write_pronunciations(self.data, pronunciations := self.work / "en.dict")
            train_realizer(
                [*train, _IRREGULAR],
                dev,
                self.work / "en",
                replace(recipe, language="en"),
                parsed_paths=[parsed],
                lexicon_paths=[lexicon],
                pronunciations=pronunciations,
            )
        self._publish("en", {"EWT": EWT, "GUM": GUM})

    def portuguese(self, recipe: Recipe = RECIPES["default"]) -> None:
        if not holds_model(self.work / "pt", "realizer"):
            self.work.mkdir(parents=True, exist_ok=True)
            train, dev = splits(self.data, [BOSQUE])
            train_realizer(train, dev, self.work / "pt", replace(recipe, language="pt"))
        self._publish("pt", {"Bosque": BOSQUE})

    def parse_text(self) -> Path:
        if not (file := self.work / "text.conllu.gz").exists():
            self.work.mkdir(parents=True, exist_ok=True)
            lines = read_text(sorted(self.data.glob("text/*.txt*")), N_TEXT_WORDS)
            parses = Parser.load().pipe(lines, ud_words=True, force=True)
            write_conllu(
                (each.ud for own in parses for each in own if each.complete and each.ud), file
            )
        return file

    def _publish(self, name: str, treebanks: dict[str, str]) -> None:
        realizer, scores = Realizer.load(self.work / name), dict[str, float]()
        for title, pattern in treebanks.items():
            own = dev_scores(realizer, read_treebanks(*splits(self.data, [pattern])).dev)
            scores |= {f"{measure}, on {title} dev": value for measure, value in own.items()}
        publish(self.work / name, self.models / "realizer" / name, scores)


def main(name: Literal["en", "pt"], data: Path, work: Path = WORK, models: Path = BUNDLED) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("ambitree").setLevel(logging.INFO)
    build = Build(data, work, models)
    {"en": build.english, "pt": build.portuguese}[name]()


if __name__ == "__main__":
    cyclopts.run(main)
