"""Scores together with the settings that they were computed under."""

import json
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Report:
    settings: Mapping[str, str | int]
    scores: Mapping[str, float]

    def to_json(self) -> str:
        scores = {name: round(value, 4) for name, value in self.scores.items()}
        return json.dumps({"settings": dict(self.settings), "scores": scores}, ensure_ascii=False)

    def __str__(self) -> str:
        width = max(map(len, [*self.settings, *self.scores]))
        settings = [f"{name:{width}}  {value}" for name, value in self.settings.items()]
        scores = [
            f"{name:{width}}  {format_score(name, value):>6}" for name, value in self.scores.items()
        ]
        return "\n".join([*settings, "", *scores])


def format_score(name: str, value: float) -> str:
    """Percentages have two decimals, and measures that end at 1 have three."""
    return f"{value:.{3 if name.startswith(('rho', 'projectivity')) else 2}f}"


def f_score(n_right: int, n_predicted: int, n_gold: int) -> float:
    """The harmonic mean of precision and recall, in percent."""
    return percent(2 * n_right, n_predicted + n_gold)


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0
