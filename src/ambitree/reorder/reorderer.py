"""Puts the words of ordered trees into another order, for counterfactual corpora."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel
from ambitree.reorder.order_grammar import ANY, OrderGrammar
from ambitree.surface.capitals import first_word, opening
from ambitree.surface.joining import Written, text_of
from ambitree.surface.realization import Realization
from ambitree.ud.geometry import (
    Indices,
    families_of,
    lifted,
    linearize,
    outward_ranks,
    shortest_offsets,
    sort_families,
)
from ambitree.ud.limits import fits
from ambitree.ud.projectivity import lifts_to_projective
from ambitree.ud.spacing import has_space_after
from ambitree.ud.tree import Tree, Word
from ambitree.ud.treebank import check_forms

_SIDE_ONLY = 1000 * OrderGrammar.TINY
_FAR = 1e7
# Thai to Myanmar, Khmer, and the scripts and punctuation of Chinese and Japanese
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3001-\u9fff\uff01-\uff9f]")


class Reorderer:
    """Gives each tree a grammar's order. What the grammar does not name stays where it is.

    With `shortest`, it starts from the projective order with the shortest dependencies.

    >>> from ambitree import Tree, Word
    >>> tree = Tree([Word("owls", head=2, deprel="nsubj"), Word("eat", head=0, deprel="root"),
    ...              Word("mice", head=2, deprel="obj")])
    >>> Reorderer(OrderGrammar().moved(before=["obj"]))(tree).text
    'owls mice eat'
    """

    def __init__(self, grammar: OrderGrammar | None = None, *, shortest: bool = False) -> None:
        self.grammar, self.shortest = grammar or OrderGrammar(), shortest

    def __call__(self, tree: Tree) -> Realization:
        """A tree past the realizer's size limits keeps its order, and is not `complete`."""
        check_forms(tree)
        complete = fits(tree)
        order = self._order(tree) if complete else list(range(len(tree)))
        tokens = _written(tree, order)
        return Realization(
            text=text_of(_with_capital_moved(tree, order, tokens)),
            order=tuple(order),
            forms=tuple(tree.words[index].form for index in order),
            score=0.0,
            complete=complete,
            source=tree,
            written=tuple(tokens),
        )

    def pipe(self, trees: Iterable[Tree]) -> Iterator[Realization]:
        return map(self, trees)

    def _order(self, tree: Tree) -> list[int]:
        offset, heads = self.grammar.offset, np.array(tree.heads, np.int64)
        wanted = np.array([offset(word.deprel, word.upos) or 0.0 for word in tree.words])
        is_mark = np.array([word.deprel == "punct" for word in tree.words])
        # Only while most words stay where they are does a crossing arc mean anything.
        if not (self.shortest or offset(ANY, "")):
            is_loose = np.abs(wanted) < _SIDE_ONLY
            if 2 * np.count_nonzero(is_loose) >= len(heads):
                wanted[is_loose & (wanted * (np.arange(len(heads)) - heads) > 0)] = 0
                heads = lifted(heads, np.where(wanted == 0, lifts_to_projective(heads), 0))
        order: list[int] = _order(heads, wanted, is_mark, self.shortest).tolist()
        return order


@kernel
def _order(
    heads: Indices, wanted: NDArray[np.float64], is_mark: NDArray[np.bool_], shortest: bool
) -> Indices:
    """`wanted` is each word's offset in the grammar, or 0 for none."""
    ranks = outward_ranks(heads).astype(np.float64)
    offsets = shortest_offsets(heads, is_mark) if shortest else ranks.copy()
    rearranged = np.full(len(heads) + 1, shortest)  # the extra place is the root's head's
    for word, head in enumerate(heads):
        if abs(wanted[word]) > _SIDE_ONLY:
            offsets[word], rearranged[head] = wanted[word], True
        elif wanted[word] * offsets[word] < 0:  # next to the head, as in a mirror
            offsets[word] *= -_SIDE_ONLY
    for word, head in enumerate(heads):
        if is_mark[word] and not wanted[word] and rearranged[head]:
            offsets[word] = ranks[word] * _FAR
    families = families_of(heads)
    return linearize(families, sort_families(families, offsets), int(heads.argmin()), len(heads))


def _written(tree: Tree, order: Sequence[int]) -> list[Written]:
    """Words that stay together keep their spacing and their multiword token."""
    words = tree.words
    spaced = [has_space_after(word.misc) for word in words]
    joined = {}
    for first, last, form, _, misc in tree.multiword_tokens:
        spaced[last - 1] = has_space_after(misc)
        joined[first - 1] = form, list(range(first - 1, last))
    may_glue = not all(spaced[:-1])

    tokens, place = [], 0
    while place < len(order):
        form, size = words[order[place]].form, 1
        if order[place] in joined:
            whole, span = joined[order[place]]
            if order[place : place + len(span)] == span:
                form, size = whole, len(span)
        place += size
        left = order[place - 1]
        if place == len(order) or order[place] == left + 1:
            space = spaced[left] or place == len(order)
        else:
            right = order[place]
            opens = not spaced[left] and _is_mark(words[left]) and (not left or spaced[left - 1])
            closes = right and not spaced[right - 1] and _is_mark(words[right])
            glued = may_glue and _UNSPACED.search(form[-1] + words[right].form[0])
            space = not (opens or closes or glued)
        tokens.append(Written(form, size, space))
    return tokens


def _is_mark(word: Word) -> bool:
    return word.deprel == "punct"


def _with_capital_moved(tree: Tree, order: list[int], tokens: list[Written]) -> list[Written]:
    """The capital that opened the sentence goes to its new first word."""
    words = tree.words
    old, new = first_word([word.form for word in words]), first_word([each.form for each in tokens])
    if old is None or new is None or order[new] == old or not words[old].form[0].isupper():
        return tokens
    tokens, place = list(tokens), order.index(old)
    if words[old].lemma.islower() and words[old].form == words[old].form.capitalize():
        at = next(at for at, token in enumerate(tokens) if (place := place - token.n_words) < 0)
        tokens[at] = tokens[at]._replace(form=tokens[at].form.lower())
    tokens[new] = tokens[new]._replace(form=opening(tokens[new].form))
    return tokens
