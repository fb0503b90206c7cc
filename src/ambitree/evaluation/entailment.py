"""Reads SICK and FraCaS, and scores a prover's labels on them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from ambitree.errors import AmbitreeError, quoted
from ambitree.evaluation.report import Report, percent
from ambitree.files import Line, StrPath, peek, read_lines

_LABELS = ("entailment", "contradiction", "neutral")
_ANSWERS = dict(zip(("yes", "no", "unknown"), _LABELS, strict=True))
_SICK_COLUMNS = ("sentence_a", "sentence_b")
_SIX_SECTIONS = (
    "generalized quantifiers",
    "plurals",
    "adjectives",
    "comparatives",
    "verbs",
    "attitudes",
)


class GoldProblem(NamedTuple):
    premises: list[str]
    hypothesis: str
    label: str
    section: str = ""


def read_problems(path: StrPath, encoding: str = "utf-8") -> list[GoldProblem]:
    """SICK's table, or FraCaS in MacCartney's XML, less its problems that have no answer."""
    first, lines = peek(read_lines(path, encoding))
    problems = (
        []
        if first is None
        else [*(_fracas if first.text.lstrip().startswith("<") else _sick)(lines, path)]
    )
    if not problems:
        raise AmbitreeError(
            f"{path}: there are no problems in it. Give SICK's table or FraCaS's XML"
        )
    return problems


def _sick(lines: Iterable[Line], path: StrPath) -> Iterator[GoldProblem]:
    header, *rows = (line for line in lines if line.text.strip())
    names = [name.strip().lower() for name in header.text.strip().split("\t")]
    label_name = next(
        (name for name in ("entailment_judgment", "entailment_label") if name in names), ""
    )
    if not {*_SICK_COLUMNS, label_name} <= {*names}:
        raise AmbitreeError(
            f"{header.place}: this is neither FraCaS's XML nor SICK's table, whose first line names "
            "sentence_A, sentence_B and entailment_judgment between tabs. Give one of those"
        )
    for text, place in rows:
        row = dict(zip(names, map(str.strip, text.strip(" ").split("\t")), strict=False))
        label = row.get(label_name, "").lower()
        if label not in _LABELS or not all(row.get(name) for name in _SICK_COLUMNS):
            raise AmbitreeError(
                f"{place}: {quoted(text)} lacks a sentence or a label. Give both, and one of {', '.join(_LABELS)}"
            )
        yield GoldProblem([row["sentence_a"]], row["sentence_b"], label)


def _fracas(lines: Iterable[Line], path: StrPath) -> Iterator[GoldProblem]:
    try:
        root = ElementTree.fromstring("\n".join(line.text for line in lines).lstrip())
    except ElementTree.ParseError as error:
        raise AmbitreeError(f"{path}: {error}. Give FraCaS as well-formed XML") from None
    section = ""
    for element in root:
        if element.get("class") == "section":
            section = re.sub(r"^[\d ]+", "", " ".join((element.text or "").lower().split()))
        elif element.tag == "problem" and (label := _ANSWERS.get(element.get("fracas_answer", ""))):
            premises = [" ".join((each.text or "").split()) for each in element.findall("p")]
            if hypothesis := " ".join(element.findtext("h", "").split()):
                yield GoldProblem(premises, hypothesis, label, section)


def score_labels(
    problems: Sequence[GoldProblem], labels: Sequence[str], settings: dict[str, str | int]
) -> Report:
    """Precision and recall are over the labels that are not neutral."""
    pairs = list(zip(labels, problems, strict=True))
    n_found = sum(label == gold.label != "neutral" for label, gold in pairs)
    scores = {
        "accuracy": percent(sum(label == gold.label for label, gold in pairs), len(pairs)),
        "precision": percent(n_found, sum(label != "neutral" for label in labels)),
        "recall": percent(n_found, sum(gold.label != "neutral" for gold in problems)),
    }
    sections = defaultdict(list)
    for label, gold in pairs:
        if gold.section:
            sections[gold.section].append(label == gold.label)
    if six := [is_right for name in _SIX_SECTIONS for is_right in sections.get(name, ())]:
        sections["the six sections"] = six
    scores |= {
        f"accuracy, {name} ({len(own)})": percent(sum(own), len(own))
        for name, own in sections.items()
    }
    return Report(settings | {"problems": len(problems)}, scores)
