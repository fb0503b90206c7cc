"""Scores of a realizer on gold trees, from which it is shown nothing of the answer."""

import random
from collections.abc import Sequence
from statistics import fmean

from ambitree.evaluation.report import Report, percent
from ambitree.evaluation.strings import string_scores
from ambitree.realize.realizer import Realizer
from ambitree.surface.surface import written
from ambitree.ud.hints import gold_hints, split_features
from ambitree.ud.projectivity import Gaps, gaps
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, Word, join_items


def evaluate_realizer(
    realizer: Realizer, trees: Sequence[Tree], *, order_only: bool = False, hints: bool = False
) -> Report:
    """Score full realization on tokens or, given lower-cased forms, order alone on words."""
    rng = random.Random(0)
    shuffles = [rng.sample(range(len(tree)), len(tree)) for tree in trees]
    inputs = (
        hide(tree, order_only=order_only, hints=hints).reordered(rows)
        for tree, rows in zip(trees, shuffles, strict=True)
    )
    results = list(realizer.pipe(inputs, force=True))
    orders = [
        [rows[index] for index in result.order]
        for rows, result in zip(shuffles, results, strict=True)
    ]
    concatenates = realizer.config.concatenates
    if order_only:
        outputs = [" ".join(result.forms) for result in results]
        references = [" ".join(word.form for word in tree.words) for tree in trees]
    else:
        outputs = [" ".join(result.tokens) for result in results]
        references = [
            " ".join(token.form for token in written(tree, concatenates=concatenates))
            for tree in trees
        ]
    settings: dict[str, str | int] = {
        "model": realizer.folder.name,
        "task": "order only, scored on words"
        if order_only
        else "full realization, scored on tokens",
        "hints": "as in the shared task" if hints else "none",
        "sentences": len(trees),
        "words": sum(map(len, trees)),
    }
    if not order_only and not concatenates and any(tree.multiword_tokens for tree in trees):
        settings["tokens"] = (
            "multiword tokens that only join their words are split, as this model writes them"
        )
    return Report(settings, string_scores(outputs, references) | order_scores(trees, orders))


def hide(tree: Tree, *, order_only: bool, hints: bool) -> Tree:
    """The tree without its capitals, comments, spacing, ranges, DEPS and, unless ordering, forms."""
    words = [
        Word(
            word.form.lower() if order_only or word.lemma == NONE else NONE,
            word.lemma.lower(),
            word.upos,
            word.xpos,
            join_items(split_features(word.feats)[0]),
            word.head,
            word.deprel,
            misc=f"lin={hint:+}" if hints and hint else NONE,
        )
        for word, hint in zip(tree.words, gold_hints(tree), strict=True)
    ]
    return Tree(words, place=tree.place)


def order_scores(trees: Sequence[Tree], orders: Sequence[Sequence[int]]) -> dict[str, float]:
    """Dyer's rho and projectivity, and how well crossing arcs are found. One-word trees are left out."""
    pairs = [(tree, order) for tree, order in zip(trees, orders, strict=True) if len(tree) > 1]
    if not pairs:
        return {}
    gold = [gaps(tree.heads) for tree, _ in pairs]
    ours = [gaps(tree.reordered(order).heads) for tree, order in pairs]
    n_words = sum(len(tree) for tree, _ in pairs)
    n_right = sum(
        int((true.crossing[list(order)] & found.crossing).sum())
        for (_, order), true, found in zip(pairs, gold, ours, strict=True)
    )

    def projectivity(found: list[Gaps]) -> float:
        return 1 - sum(int(each.strangers.sum()) for each in found) / n_words

    def n_crossing(found: list[Gaps]) -> int:
        return sum(int(each.crossing.sum()) for each in found)

    return {
        "rho": fmean(spearman(order) for _, order in pairs),
        "projectivity": projectivity(ours),
        "projectivity of the gold": projectivity(gold),
        "non-projective precision": percent(n_right, n_crossing(ours)),
        "non-projective recall": percent(n_right, n_crossing(gold)),
    }


def spearman(order: Sequence[int]) -> float:
    """The rank correlation of a permutation with the identity."""
    size = len(order)
    return 1 - 6 * sum((place - index) ** 2 for place, index in enumerate(order)) / (size**3 - size)
