"""Tables 3 and 5 of Tian et al. (2020), with a small encoder on the GMB.

    python benchmarks/ablation.py GMB GENIA MODELS

Models are kept in MODELS, so a stopped run goes on where it was.
"""

import argparse
from pathlib import Path
from statistics import fmean, stdev

from jobs import print_table, run_all

from ambitree import Parser
from ambitree.evaluation.parsing import evaluate_parser
from ambitree.evaluation.references import read_references
from ambitree.models.folder import holds_model

# Graph, attention, seeds, and the paper's tag accuracy and LF on CCGbank's test set
SETTINGS = [
    ("chunk", True, 3, "96.25 / 90.58"),
    ("none", False, 3, "96.06 / 90.34"),
    ("full", True, 1, "95.91 / 90.20"),
    ("cross-chunk", True, 1, "96.18 / 90.49"),
    ("in-chunk", True, 1, "96.11 / 90.41"),
    ("chunk", False, 1, "87.26 / 81.96"),
    ("cross-chunk", False, 1, "94.92 / 89.75"),
    ("in-chunk", False, 1, "89.67 / 84.39"),
]
SHARED = "--recipe english --no-residual --epochs 3 --learning-rate 3e-4"


def summarise(values: list[float]) -> str:
    return f"{fmean(values):.2f}" + (f" ± {stdev(values):.2f}" if len(values) > 1 else "")


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in ("gmb", "genia", "models"):
        options.add_argument(name, type=Path)
    arguments = options.parse_args()
    folders = {
        (graph, attention, seed): arguments.models
        / f"{graph}-{'attention' if attention else 'plain'}-{seed}"
        for graph, attention, n_seeds, _ in SETTINGS
        for seed in range(1, n_seeds + 1)
    }
    run_all(
        [
            "train",
            "parser",
            arguments.gmb,
            *SHARED.split(),
            f"--graph={graph}",
            f"--attention={attention}",
            f"--seed={seed}",
            "-o",
            folder,
        ]
        for (graph, attention, seed), folder in folders.items()
        if not holds_model(folder, "parser")
    )

    hold_out, genia = (
        read_references([arguments.gmb], convert=True),
        read_references([arguments.genia]),
    )
    rows = []
    for graph, attention, n_seeds, paper in SETTINGS:
        runs = []
        for seed in range(1, n_seeds + 1):
            parser = Parser.load(folders[graph, attention, seed])
            scores = evaluate_parser(parser, hold_out).scores
            runs.append(
                (
                    scores["tag accuracy"],
                    scores["LF"],
                    evaluate_parser(parser, genia).scores["tag accuracy"],
                )
            )
        measures = [summarise(list(values)) for values in zip(*runs, strict=True)]
        rows.append([graph, "yes" if attention else "no", n_seeds, *measures, paper])
    print_table(
        ["Graph", "Attention", "Seeds", "GMB tags", "GMB LF", "GENIA tags", "Paper, on CCGbank"],
        rows,
    )


if __name__ == "__main__":
    main()
