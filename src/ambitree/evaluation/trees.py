"""Scores of predicted UD trees over gold words, as the CoNLL 2018 shared task defines them."""

from collections.abc import Callable, Sequence

from ambitree.evaluation.report import percent
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word

_MEASURES: dict[str, Callable[[Word], object]] = {
    "UPOS": lambda word: word.upos,
    "XPOS": lambda word: word.xpos,
    "features": lambda word: word.feats,
    "lemmas": lambda word: word.lemma,
    "UAS": lambda word: word.head,
    "LAS": lambda word: (word.head, word.relation),
}


def tree_scores(pairs: Sequence[tuple[Tree, Tree]]) -> dict[str, float]:
    """Punctuation counts, and subtypes of relations do not. Unlike in that task, all features do."""
    words = [pair for ours, gold in pairs for pair in zip(ours.words, gold.words, strict=True)]
    return {
        name: percent(sum(part(ours) == part(gold) for ours, gold in words), len(words))
        for name, part in _MEASURES.items()
    }
