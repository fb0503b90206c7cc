"""A bundled model's card: its text from `cards/`, and the scores that its recipe measured."""

from collections.abc import Mapping
from pathlib import Path

from ambitree.evaluation.report import format_score
from ambitree.models.folder import CARD


def write_card(folder: Path, name: str, scores: Mapping[str, float]) -> None:
    text = (Path(__file__).parent / "cards" / f"{name}.md").read_text("utf-8")
    rows = "".join(f"| {key} | {format_score(key, value)} |\n" for key, value in scores.items())
    (folder / CARD).write_text(f"{text}\n| Measure | Score |\n| --- | --- |\n{rows}", "utf-8")
    print(name, rows, sep="\n")
