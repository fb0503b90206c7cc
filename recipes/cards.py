"""Turns a trained folder into a bundled model, whose card is its text from `cards/` and its scores."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from ambitree.evaluation.report import format_score
from ambitree.models.folder import CARD, WEIGHTS, writing_folder


def publish(trained: Path, bundled: Path, scores: Mapping[str, float]) -> None:
    """The float weights are left out, since the graph holds them in a quarter of the room."""
    name = f"{bundled.parent.name}-{bundled.name}"
    text = (Path(__file__).parent / "cards" / f"{name}.md").read_text("utf-8")
    rows = "".join(f"| {key} | {format_score(key, value)} |\n" for key, value in scores.items())
    with writing_folder(bundled) as draft:
        for file in trained.iterdir():
            if file.name != WEIGHTS:
                shutil.copy(file, draft)
        (draft / CARD).write_text(f"{text}\n| Measure | Score |\n| --- | --- |\n{rows}", "utf-8")
    print(name, rows, sep="\n")
