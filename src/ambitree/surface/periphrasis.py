"""Forms of two words, such as "more expensive", as the two words that a tree needs."""

from collections.abc import Iterable
from dataclasses import replace

from ambitree.ud.tree import Tree
from ambitree.ud.word import Word, items, join_items


def with_helpers_apart(tree: Tree, indices: Iterable[int]) -> Tree:
    """Where one of these words has more parts than its lemma, its first part becomes a dependent."""
    words, order = [*tree.words], [*range(len(tree))]
    for index in indices:
        word = words[index]
        if word.form.count(" ") <= word.lemma.count(" "):
            continue
        form, _, rest = word.form.partition(" ")
        degree = [feature for feature in items(word.feats) if feature.startswith("Degree=")]
        kept = [feature for feature in items(word.feats) if feature not in degree]
        upos, deprel = ("ADV", "advmod") if degree else ("AUX", "aux")
        words[index] = word._replace(form=rest, feats=join_items(kept))
        order.insert(order.index(index), len(words))
        words.append(
            Word(form, form.lower(), upos, feats=join_items(degree), head=index + 1, deprel=deprel)
        )
    numbers = {index + 1: number for number, index in enumerate(order, 1)}
    tokens = [
        token._replace(first=numbers[token.first], last=numbers[token.last])
        for token in tree.multiword_tokens
    ]
    return replace(tree, words=words).reordered(order, multiword_tokens=tokens)
