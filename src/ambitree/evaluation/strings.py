"""The Surface Realisation shared task's scores, on lower-cased tokens."""

import re
import unicodedata
import warnings
from collections.abc import Sequence

from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu
from nltk.translate.nist_score import corpus_nist
from rapidfuzz.distance import Levenshtein

from ambitree.errors import AmbitreeError
from ambitree.evaluation.report import Report, percent
from ambitree.files import StrPath, read_lines

_NIST_ORDER = 4


def string_scores(outputs: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """BLEU, NIST, DIST and exact match of sentences whose tokens are separated by spaces."""
    ours, theirs = (
        [unicodedata.normalize("NFC", line).lower().split() for line in lines]
        for lines in (outputs, references)
    )
    wrapped = [[tokens] for tokens in theirs]
    texts = [
        (" ".join(output), " ".join(reference))
        for output, reference in zip(ours, theirs, strict=True)
    ]
    longest = min(_NIST_ORDER, max(map(len, ours)))  # NLTK divides by the number of n-grams
    with warnings.catch_warnings(action="ignore"):
        bleu = corpus_bleu(wrapped, ours, smoothing_function=SmoothingFunction().method2)
    n_edits = sum(Levenshtein.distance(*pair) for pair in texts)
    return {
        "BLEU": 100 * bleu,
        "NIST": corpus_nist(wrapped, ours, longest) if longest else 0.0,
        "DIST": 100 - percent(n_edits, sum(max(map(len, pair)) for pair in texts)),
        "exact match": percent(sum(output == reference for output, reference in texts), len(texts)),
    }


def score_sentences(
    outputs: Sequence[str], source: str, reference_paths: Sequence[StrPath], encoding: str = "utf-8"
) -> Report:
    """Score a system's sentences against files of references."""
    references = [line for path in reference_paths for line in read_sentences(path, encoding)]
    if len(outputs) != len(references) or not references:
        raise AmbitreeError(
            f"{source} gives {len(outputs)} sentences, and {reference_paths[0]} has "
            f"{len(references)}. Give one reference for each, in the same order"
        )
    return Report(
        {"outputs": source, "sentences": len(references)}, string_scores(outputs, references)
    )


def read_sentences(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """Tokenised sentences: the shared task's `# text =` lines, or else one a line."""
    lines = [line.text.strip() for line in read_lines(path, encoding)]
    if any(line.count("\t") == 9 for line in lines):
        raise AmbitreeError(
            f"{path}: this holds trees, where tokenised sentences are needed, one a line"
        )
    marked = [
        match[1]
        for line in lines
        if (match := re.fullmatch(r"#\s*text\s*=\s*(.*)", line, re.IGNORECASE))
    ]
    return marked or [line for line in lines if line]
