"""The model card that training writes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ambitree.evaluation.report import format_score
from ambitree.files import StrPath
from ambitree.models.folder import CARD


def write_card(
    folder: Path,
    *,
    kind: str,
    summary: str,
    language: str | None,
    sizes: Mapping[str, Sequence[int]],
    sources: Sequence[StrPath],
    command: str,
    scores: Mapping[str, float],
) -> None:
    """Describe a model. `sizes` gives the lengths of each split's sentences."""
    files = ", ".join(f"`{name}`" for name in dict.fromkeys(Path(path).name for path in sources))
    lines = [
        "---",
        "library_name: ambitree",
        *([f"language: {language}"] if language else []),
        "---",
        "",
        f"# An ambitree {kind}",
        "",
        summary,
        "",
        "## Data",
        "",
        f"From {files}.",
        "",
        "| Split | Sentences | Words |",
        "| --- | --- | --- |",
        *(f"| {split} | {len(lengths):,} | {sum(lengths):,} |" for split, lengths in sizes.items()),
        "",
        "## Licence",
        "",
        "The licences of the data, and of any encoder or model that it started from, apply to this model.",
        "",
        "## Training",
        "",
        *([f"    {command}", ""] if command else []),
        "`config.json` has every setting.",
        "",
        "## Scores on the dev split",
        "",
        "| Measure | Score |",
        "| --- | --- |",
        *(f"| {name} | {format_score(name, value)} |" for name, value in scores.items()),
    ]
    (folder / CARD).write_text("\n".join(lines) + "\n", "utf-8")
