"""Trees relabelled as other treebanks and releases might have them, so that a model travels."""

import random

from ambitree.ud.tree import Tree, ancestors
from ambitree.ud.word import NONE, Word

# What a relation is often called elsewhere, by the dependent's part of speech
_SYNONYMS = {
    **dict.fromkeys([("compound", "NOUN"), ("compound", "PROPN"), ("obl", "NOUN")], "nmod"),
    ("amod", "VERB"): "acl",
    ("compound", "NUM"): "nummod",
}
_MEANINGFUL_SUBTYPES = ("acl:relcl", "compound:prt")


def drifted(tree: Tree, rng: random.Random) -> Tree:
    """The same sentence with no XPOS, coarser relations, and commas attached by another rule."""
    words = [word._replace(xpos=NONE, deprel=_relation(word, rng)) for word in tree.words]
    heads, to_the_left = tree.heads, rng.random() < 0.5
    for index, word in enumerate(words[1:-1], 1):
        between_words = "PUNCT" not in (words[index - 1].upos, words[index + 1].upos)
        if word.form == "," and between_words and index not in heads:
            left, right = ([each, *ancestors(heads, each)] for each in (index - 1, index + 1))
            shared = next(place for place, each in enumerate(left) if each in right)
            words[index] = word._replace(head=left[max(0, shared - to_the_left)] + 1)
    return Tree(words)


def _relation(word: Word, rng: random.Random) -> str:
    if word.deprel in _MEANINGFUL_SUBTYPES or (word.upos == "PRON" and ":" in word.deprel):
        return word.deprel
    base = word.relation
    share = 0.2 if base == "obl" else 0.8
    return _SYNONYMS.get((base, word.upos), base) if rng.random() < share else word.deprel
