"""The shared task's `lin=` hints: a dependent's rank outward from its head, negative on the left."""

import re
from collections import defaultdict
from dataclasses import replace

from ambitree.errors import AmbitreeError, quoted
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word, items, join_items

_HINTED = frozenset(
    {
        "punct",
        "conj",
        "compound",
        "compound:prt",
        "compound:svc",
        "flat",
        "flat:foreign",
        "flat:name",
        "fixed",
    }
)
_HINT = re.compile(r"(?:^|\|)\s*lin\s*=([^|]*)", re.IGNORECASE)
_TASK_FEATURE = re.compile(r"\s*(lin|original_id)\s*=", re.IGNORECASE)


def hint_of(word: Word) -> int:
    """The hint in FEATS or MISC, or 0 for none."""
    match = _HINT.search(word.feats) or _HINT.search(word.misc)
    if not match:
        return 0
    if not re.fullmatch(r"\s*[+-]?[1-9][0-9]{0,5}\s*", match[1]):
        raise AmbitreeError(
            f"the hint lin={quoted(match[1])} is not a rank. Write it like lin=+1 or lin=-2"
        )
    return int(match[1])


def split_features(feats: str) -> tuple[list[str], list[str]]:
    """The true features, and the items that the shared task keeps among them."""
    true: list[str] = []
    others: list[str] = []
    for item in items(feats):
        (others if _TASK_FEATURE.match(item) else true).append(item)
    return true, others


def gold_hints(tree: Tree) -> list[int]:
    """The hints that the shared task would give for a tree whose words are in order."""
    families = defaultdict(list)
    for index, word in enumerate(tree.words):
        if word.deprel in _HINTED:
            families[word.head - 1].append(index)
    hints = [0] * len(tree)
    for head, members in families.items():
        n_right = sum(index > head for index in members)
        for sign, side in (
            (-1, [index for index in reversed(members) if index < head]),
            (1, members[len(members) - n_right :]),
        ):
            rank = 0
            for position, index in enumerate(side, 1):
                # A conjunct is left unmarked where it has nothing to be ordered against.
                if tree.words[index].deprel != "conj" or n_right + position * (sign < 0) > 1:
                    rank += 1
                    hints[index] = sign * rank
    return hints


def in_original_order(tree: Tree) -> Tree:
    """A tree of the shared task's training files in the order of its `original_id`s, without them."""
    try:
        positions = [
            int(dict(item.split("=", 1) for item in split_features(word.feats)[1])["original_id"])
            for word in tree.words
        ]
    except (KeyError, ValueError):
        raise AmbitreeError(
            f"{tree.place}: a word has no original_id=N in FEATS, so the true order is unknown. "
            "Give the shared task's training file, or the treebank itself"
        ) from None
    words = [word._replace(feats=join_items(split_features(word.feats)[0])) for word in tree.words]
    return replace(tree, words=words).reordered(sorted(range(len(tree)), key=positions.__getitem__))
