"""The runs of words that move as one: written tokens, names and fixed expressions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ambitree.ud.geometry import depths_of
from ambitree.ud.respacing import UNSPACED
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word

_FLAT = ("flat", "fixed", "goeswith")
_INSIDE_WORDS = frozenset("-‐‑–/&'’+.:")


class Units(NamedTuple):
    """A tree over units. Punctuation that is in none of them is left out."""

    spans: list[range]
    tops: list[int]
    """Each one's highest word, whose relation it has."""
    heads: list[int]
    """Each one's head as an index among them, or -1."""


def units_of(tree: Tree, bound: Sequence[range] = ()) -> Units:
    """`bound` are further runs to keep whole."""
    words, heads = tree.words, tree.heads
    joins_last = [False] * len(words)
    for span in (*_runs(tree), *bound):
        joins_last[span.start + 1 : span.stop] = [True] * (len(span) - 1)
    starts = [index for index, joins in enumerate(joins_last) if not joins]
    spans = [
        span
        for span in map(range, starts, [*starts[1:], len(words)])
        if not all(is_mark(words[index]) for index in span)
    ]
    owners = {index: number for number, span in enumerate(spans) for index in span}
    depths = depths_of(np.array(heads, np.int64)).tolist()
    tops = [min(span, key=depths.__getitem__) for span in spans]
    unit_heads = []
    for top in tops:
        head = heads[top]
        while head >= 0 and head not in owners:
            head = heads[head]
        unit_heads.append(owners.get(head, -1))
    return Units(spans, tops, unit_heads)


def is_mark(word: Word) -> bool:
    return word.deprel == "punct"


def _runs(tree: Tree) -> Iterator[range]:
    words, spaces = tree.words, tree.spaces()
    yield from (range(token.first - 1, token.last) for token in tree.multiword_tokens)
    for index, word in enumerate(words):
        head = word.head - 1
        if head >= 0 and (word.relation in _FLAT or _is_part_of_name(word, words[head])):
            yield range(min(index, head), max(index, head) + 1)
        if not index or spaces[index - 1] or is_mark(word):
            continue
        last = words[index - 1]
        if not is_mark(last) and not UNSPACED.search(last.form[-1] + word.form[0]):
            yield range(index - 1, index + 1)
        elif (
            index > 1
            and last.form in _INSIDE_WORDS
            and not spaces[index - 2]
            and not is_mark(words[index - 2])
        ):
            yield range(index - 2, index + 1)


def _is_part_of_name(word: Word, head: Word) -> bool:
    is_named = word.upos == "PROPN" or (word.upos in ("ADJ", "VERB") and word.lemma[:1].isupper())
    return head.upos == "PROPN" and is_named and word.deprel in ("compound", "amod", "nmod:desc")
