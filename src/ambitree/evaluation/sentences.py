"""How well running text is split, as the CoNLL 2018 shared task scores it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from ambitree.evaluation.report import f_score
from ambitree.text.segments import sentence_spans


def sentence_f_score(paragraphs: Iterable[Sequence[str]], language: str) -> float:
    """A sentence is right if both of its ends are. Each paragraph is its sentences, a space apart."""
    n_right = n_found = n_gold = 0
    for sentences in paragraphs:
        starts = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
        gold = {(start, following - 1) for start, following in pairwise(starts)}
        found = set(sentence_spans(" ".join(sentences), language))
        n_right, n_found, n_gold = (
            n_right + len(gold & found),
            n_found + len(found),
            n_gold + len(gold),
        )
    return f_score(n_right, n_found, n_gold)
