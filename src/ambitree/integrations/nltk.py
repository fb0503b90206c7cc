"""Parses as NLTK's trees."""

from nltk import Tree

from ambitree.ccg.derivation import fold
from ambitree.ccg.formats.common import FRAGMENTS
from ambitree.ccg.parse import Parse


def to_tree(parse: Parse) -> Tree:
    """Labels are categories, and leaves are words. Fragments are joined under `FRAG`."""
    trees = [
        fold(
            derivation,
            lambda leaf: Tree(str(leaf.category), [parse.words[leaf.index].form]),
            lambda node, children: Tree(str(node.category), children),
        )
        for derivation in parse.trees
    ]
    return trees[0] if parse.complete else Tree(FRAGMENTS, trees)
