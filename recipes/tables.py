"""Learns the bundled models' morphology, agreement, variants and spacing, and writes their cards.

    python recipes/tables.py DATA

DATA is laid out as docs/training.md says. The networks are left as they are.
"""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import cyclopts
from english_lexicon import write_lexicon, write_pronunciations

from ambitree import Parser, Realizer
from ambitree.evaluation.parsing import evaluate_parser
from ambitree.evaluation.references import read_references
from ambitree.evaluation.report import format_score
from ambitree.models.folder import BUNDLED, CARD
from ambitree.surface.sounds import Sounds
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.morphology.lexicon import Lexicon, read_lexicon
from ambitree.training.realizer.data import read_treebanks
from ambitree.training.realizer.train import dev_scores
from ambitree.training.surface.sounds import learn_sounds, read_pronunciations
from ambitree.training.surface.surface import learn_surface
from ambitree.training.tables import replace_morphology, replace_surface

CARDS = Path(__file__).parent / "cards"
GMB = "ccg/gmb-1.0.0/gmb-1.0.0.auto.gz"
EWT = "ud/UD_English-EWT/en_ewt-ud-{}.conllu.gz"
OLD_EWT = "ud-2.3/UD_English-EWT/en_ewt-ud-{}.conllu.gz"
GUM = "ud/GUM-open/en_gum-open-{}.conllu.gz"
BOSQUE = "ud/UD_Portuguese-Bosque/pt_bosque-ud-{}.conllu.gz"


def main(data: Path, models: Path = BUNDLED) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_lexicon(data, lexicon_file := Path(folder, "en.tsv"))
        write_pronunciations(data, dictionary := Path(folder, "en.dict"))
        lexicon, sounds = (
            read_lexicon([lexicon_file]),
            learn_sounds(read_pronunciations(dictionary)),
        )
    parsers(data, models, lexicon)
    realizer(data, models / "realizer/en", [EWT, OLD_EWT], lexicon, sounds)
    realizer(data, models / "realizer/pt", [BOSQUE])


def splits(data: Path, treebanks: list[str]) -> tuple[list[Path], list[Path]]:
    train, dev = ([data / name.format(split) for name in treebanks] for split in ("train", "dev"))
    return train, dev


def parsers(data: Path, models: Path, lexicon: Lexicon) -> None:
    tables = learn_morphology(read_treebanks(*splits(data, [EWT, GUM])).trees, lexicon)
    derivations = read_references([data / GMB], convert=True)
    trees = read_references([data / EWT.format("dev")])
    for folder in (models / "parser/en", models / "parser/en-fast"):
        replace_morphology(folder, tables)
        ccg, ud = (
            evaluate_parser(Parser.load(folder), gold).scores for gold in (derivations, trees)
        )
        scores = {
            "tag accuracy on the GMB's parts": ccg["tag accuracy"],
            "LAS on EWT dev": ud["LAS"],
            "lemmas on EWT dev": ud["lemmas"],
        }
        write_card(folder, scores)


def realizer(
    data: Path,
    folder: Path,
    names: list[str],
    lexicon: Lexicon | None = None,
    sounds: Sounds | None = None,
) -> None:
    treebanks = read_treebanks(*splits(data, names))
    surface = learn_surface(
        treebanks.trees, concatenates=treebanks.concatenates, lexicon=lexicon, sounds=sounds
    )
    replace_surface(folder, surface, language=folder.name)
    write_card(folder, dev_scores(Realizer.load(folder), treebanks.dev))


def write_card(folder: Path, scores: Mapping[str, float]) -> None:
    text = (CARDS / f"{folder.parent.name}-{folder.name}.md").read_text("utf-8")
    rows = "".join(f"| {name} | {format_score(name, value)} |\n" for name, value in scores.items())
    (folder / CARD).write_text(f"{text}\n| Measure | Score |\n| --- | --- |\n{rows}", "utf-8")
    print(folder.parent.name, folder.name, rows, sep="\n")


if __name__ == "__main__":
    cyclopts.run(main)
