"""The largest trees that are ordered."""

from collections import Counter

from ambitree.ud.tree import Tree

MAX_WORDS, MAX_DEPENDENTS = 1000, 400
"""A larger tree is not ordered. Its realization is incomplete."""


def fits(tree: Tree) -> bool:
    """Whether a tree is within the size limits."""
    return len(tree) <= MAX_DEPENDENTS or (
        len(tree) <= MAX_WORDS and max(Counter(tree.heads).values()) <= MAX_DEPENDENTS
    )
