"""Trains and scores the realizers behind the tables in docs/results.md.

    python benchmarks/realize_tables.py orders UD_FOLDER MODELS
    python benchmarks/realize_tables.py crossing UD_FOLDER MODELS
    python benchmarks/realize_tables.py shared-task UD_FOLDER MODELS --sr19 SR19_FOLDER

UD_FOLDER holds the treebanks of UD 2.3. Models are kept in MODELS, so a second run only scores.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from jobs import print_table, run_all

from ambitree import Realizer, read_conllu
from ambitree.evaluation.realizing import evaluate_realizer
from ambitree.evaluation.strings import score_sentences
from ambitree.models.folder import holds_model
from ambitree.realize.config import PROJECTIVE

# Dyer's (2019) rho of AVG and GNN, and his projectivity of AVG and GNN
DYER = {
    "af_afribooms": (0.707, 0.773, 0.530, 0.650),
    "hy_armtdp": (0.628, 0.672, 0.413, 0.585),
    "cs_cltt": (0.665, 0.659, 0.359, 0.469),
    "en_partut": (0.634, 0.775, 0.496, 0.680),
    "fr_partut": (0.677, 0.729, 0.531, 0.669),
    "el_gdt": (0.731, 0.754, 0.503, 0.651),
    "hu_szeged": (0.635, 0.609, 0.440, 0.598),
    "ga_idt": (0.674, 0.753, 0.461, 0.603),
    "it_partut": (0.657, 0.796, 0.482, 0.651),
    "la_perseus": (0.614, 0.582, 0.613, 0.729),
    "mt_mudt": (0.729, 0.750, 0.498, 0.682),
    "sl_sst": (0.549, 0.567, 0.663, 0.798),
    "te_mtg": (0.916, 0.931, 0.925, 0.971),
    "ug_udt": (0.728, 0.727, 0.629, 0.762),
}


class Treebanks:
    def __init__(self, data: Path, models: Path) -> None:
        self.data, self.models = data, models

    def files(self, name: str, split: str) -> list[Path]:
        return list(self.data.glob(f"*/{name}-ud-{split}.conllu*"))

    def train(self, names: list[str], recipes: list[str]) -> None:
        run_all(
            [
                "train",
                "realizer",
                *self.files(name, "train"),
                *(f"--dev={file}" for file in self.files(name, "dev")),
                "--recipe",
                recipe,
                "-o",
                folder,
            ]
            for recipe in recipes
            for name in names
            if not holds_model(folder := self.models / f"{name}-{recipe}", "realizer")
        )

    def load(self, name: str, recipe: str = "default") -> Realizer:
        return Realizer.load(self.models / f"{name}-{recipe}")

    def score(self, realizer: Realizer, name: str, **settings: bool) -> dict[str, float]:
        return dict(
            evaluate_realizer(
                realizer, list(read_conllu(*self.files(name, "test"))), **settings
            ).scores
        )


def orders(treebanks: Treebanks) -> None:
    recipes = ["average", "dyer", "default"]
    treebanks.train(list(DYER), recipes)
    scores = {
        name: [
            treebanks.score(treebanks.load(name, recipe), name, order_only=True)
            for recipe in recipes
        ]
        for name in DYER
    }
    for measure, column in (("rho", 0), ("projectivity", 2)):
        rows = []
        for name, (average, dyer, default) in scores.items():
            gold = [default["projectivity of the gold"]] * (measure == "projectivity")
            rows.append(
                [
                    name,
                    DYER[name][column],
                    average[measure],
                    DYER[name][column + 1],
                    dyer[measure],
                    default[measure],
                    *gold,
                ]
            )
        rows.append(["Mean", *map(fmean, list(zip(*rows, strict=True))[1:])])
        print_table(
            [measure, "His AVG", "`average`", "His GNN", "`dyer`", "`default`", "Gold"][
                : len(rows[0])
            ],
            rows,
        )


def crossing(treebanks: Treebanks) -> None:
    names, rows = ["la_perseus", "af_afribooms", "hu_szeged"], []
    treebanks.train(names, ["default"])
    for name in names:
        realizer = treebanks.load(name)
        free = treebanks.score(realizer, name, order_only=True)
        realizer = realizer.with_config(replace(realizer.config, lift_threshold=PROJECTIVE))
        projective = treebanks.score(realizer, name, order_only=True)
        arcs = [f"{free[f'non-projective {measure}']:.1f}" for measure in ("precision", "recall")]
        rows.append(
            [
                name,
                *arcs,
                free["rho"],
                projective["rho"],
                f"{free['BLEU']:.2f}",
                f"{projective['BLEU']:.2f}",
            ]
        )
    print_table(
        ["Treebank", "Precision", "Recall", "rho", "rho, projective", "BLEU", "BLEU, projective"],
        rows,
    )


def shared_task(treebanks: Treebanks, sr19: Path) -> None:
    best_of_2019, rows = {"en_ewt": 83, "en_partut": 87, "fr_sequoia": 85, "ko_gsd": 74}, []
    treebanks.train(list(best_of_2019)[1:], ["scratch"])  # the task allowed no other treebank
    for name, best in best_of_2019.items():
        realizer = Realizer.load("en") if name == "en_ewt" else treebanks.load(name, "scratch")
        if official := list(sr19.glob(f"input/{name}-ud-test.conllu*")):
            outputs = [
                " ".join(each.tokens) for each in realizer.pipe(read_conllu(official[0], "sr19"))
            ]
            scores = score_sentences(
                outputs, name, list(sr19.glob(f"reference/{name}-ud-test.*"))
            ).scores
        else:
            scores = treebanks.score(realizer, name, hints=True)
        figures = [f"{scores[measure]:.2f}" for measure in ("BLEU", "NIST", "DIST")]
        rows.append([name, "official" if official else "made by the task's rule", *figures, best])
    print_table(["Test set", "Input", "BLEU", "NIST", "DIST", "Best BLEU of SR'19"], rows)


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("table", choices=["orders", "crossing", "shared-task"])
    options.add_argument("data", type=Path)
    options.add_argument("models", type=Path)
    options.add_argument("--sr19", type=Path, default=Path("sr19"))
    arguments = options.parse_args()
    treebanks = Treebanks(arguments.data, arguments.models)
    if arguments.table == "shared-task":
        shared_task(treebanks, arguments.sr19)
    else:
        {"orders": orders, "crossing": crossing}[arguments.table](treebanks)


if __name__ == "__main__":
    main()
