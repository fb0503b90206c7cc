"""Puts the words of ordered trees into another order, for counterfactual corpora."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel
from ambitree.reorder.order_grammar import ANY, OrderGrammar
from ambitree.reorder.punctuation import Punctuator, pairs_in
from ambitree.reorder.units import Units, is_mark, units_of
from ambitree.surface.capitals import first_word, opening, without_opening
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
from ambitree.ud.respacing import respaced
from ambitree.ud.tree import Tree
from ambitree.ud.treebank import check_forms
from ambitree.ud.word import Word

KEPT_IN_PLACE = ("conj", "fixed", "flat", "goeswith", "punct")
"""Unless the order is word by word, no grammar moves these to the other side of their head."""

_SIDE_ONLY = 1000 * OrderGrammar.TINY
_OUTERMOST, _OUTSIDE_QUOTES, _FAR = 1e4, 1e5, 1e7
_QUOTES = frozenset('"“«„')


class Reorderer:
    """Gives each tree a grammar's order. What the grammar does not name stays where it is.

    Args:
        grammar: Where each relation stands.
        shortest: Whether to start from the projective order with the shortest dependencies.
        by_word: Whether each word moves alone. By default a written token, a name and a fixed
            expression each move as one, conjuncts keep their order, and marks stay around their phrases.
        punctuation: Whether to keep the marks.

    Examples:
        >>> tree = Tree([Word("owls", head=2, deprel="nsubj"), Word("eat", head=0, deprel="root"),
        ...              Word("mice", head=2, deprel="obj")])
        >>> Reorderer(OrderGrammar().moved(before=["obj"]))(tree).text
        'owls mice eat'
    """

    def __init__(
        self,
        grammar: OrderGrammar | None = None,
        *,
        shortest: bool = False,
        by_word: bool = False,
        punctuation: bool = True,
    ) -> None:
        self.grammar, self.shortest = grammar or OrderGrammar(), shortest
        self.by_word, self.punctuation = by_word, punctuation

    def __call__(self, tree: Tree) -> Realization:
        """Reorder one tree. One past the realizer's size limits keeps its order, and is not `complete`.

        Args:
            tree: A tree whose words have forms, and are in their own order.
        """
        check_forms(tree)
        complete, words = fits(tree), tree.words
        if not complete:
            order = list(range(len(tree)))
        elif self.by_word:
            order = self._order(words, tree.heads, [0.0] * len(tree))
        else:
            order = self._order_of_phrases(tree)
        if not self.punctuation:
            order = _without_marks(tree, order, keeps_hyphens=not self.by_word)
        tokens = _written(tree, order)
        neutral = _without_old_capitals(tree, order, tokens)
        is_in_place = order == [*range(len(tree))]
        return Realization(
            text=text_of(tokens if is_in_place else _with_new_capital(tree, neutral)),
            order=tuple(order),
            forms=tuple(words[index].form for index in order),
            score=0.0,
            complete=complete,
            source=tree,
            written=tuple(tokens),
            neutral_tokens=_neutral_forms(tree, order)
            if self.by_word
            else tuple(token.form for token in neutral),
        )

    def pipe(self, trees: Iterable[Tree]) -> Iterator[Realization]:
        """One result for each tree: lazily and in order.

        Args:
            trees: The trees.
        """
        return map(self, trees)

    def _order_of_phrases(self, tree: Tree) -> list[int]:
        units, pairs = units_of(tree), pairs_in(tree)
        # What stands in quotes can stay together only if it hangs from one word.
        if torn := [
            range(first + 1, last)
            for first, last in pairs
            if len(_tops_within(units, first, last)) > 1
        ]:
            units = units_of(tree, torn)
        if units.heads.count(-1) != 1:
            return list(range(len(tree)))
        extra = [0.0] * len(units.spans)
        for first, last in pairs:
            for top in _tops_within(units, first, last):
                for unit, head in enumerate(units.heads):
                    extra[unit] += _OUTSIDE_QUOTES * (
                        head == top and not first < units.tops[unit] < last
                    )
        order = self._order([tree.words[top] for top in units.tops], units.heads, extra)
        if order == sorted(order):
            return list(range(len(tree)))
        return Punctuator(tree, units, order).words_in_order()

    def _order(
        self, words: Sequence[Word], old_heads: Sequence[int], extra: Sequence[float]
    ) -> list[int]:
        """`extra` is how much further from its head each word stands than the grammar says."""
        offset, heads = self.grammar.offset, np.array(old_heads, np.int64)
        sides = np.sign(np.arange(len(heads)) - heads)
        wanted = np.array([offset(word.deprel, word.upos) or 0.0 for word in words])
        if not self.by_word:
            for index, word in enumerate(words):
                is_kept = word.relation == "conj" or (
                    word.relation == "cc" and not self.grammar.names("cc")
                )
                if is_kept and (self.shortest or wanted[index] * sides[index] < 0):
                    wanted[index] = sides[index] * _OUTERMOST
        if self.grammar.is_lazy:
            stirred = heads[wanted * sides < 0]
            wanted[~np.isin(heads, stirred)] = 0
        # Only while most words stay where they are does a crossing arc mean anything.
        if not (self.shortest or offset(ANY, "")):
            is_loose = np.abs(wanted) < _SIDE_ONLY
            if 2 * np.count_nonzero(is_loose) >= len(heads):
                wanted[is_loose & (wanted * sides > 0)] = 0
                heads = lifted(heads, np.where(wanted == 0, lifts_to_projective(heads), 0))
        marks = np.array([*map(is_mark, words)])
        order: list[int] = _order(heads, wanted, np.array(extra), marks, self.shortest).tolist()
        return order


def _tops_within(units: Units, first: int, last: int) -> list[int]:
    inside = {unit for unit, top in enumerate(units.tops) if first < top < last}
    return [unit for unit in inside if units.heads[unit] not in inside]


@kernel
def _order(
    heads: Indices,
    wanted: NDArray[np.float64],
    extra: NDArray[np.float64],
    marks: NDArray[np.bool_],
    shortest: bool,
) -> Indices:
    """`wanted` is each word's offset in the grammar, or 0 for none."""
    ranks = outward_ranks(heads).astype(np.float64)
    offsets = shortest_offsets(heads, marks) if shortest else ranks.copy()
    rearranged = np.full(len(heads) + 1, shortest)  # the extra place is the root's head's
    for word, head in enumerate(heads):
        if abs(wanted[word]) > _SIDE_ONLY:
            offsets[word], rearranged[head] = wanted[word], True
        elif wanted[word] * offsets[word] < 0:  # next to the head, as in a mirror
            offsets[word] *= -_SIDE_ONLY
    for word, head in enumerate(heads):
        offsets[word] += np.sign(offsets[word]) * extra[word]
        if marks[word] and not wanted[word] and rearranged[head]:
            offsets[word] = ranks[word] * _FAR
    families = families_of(heads)
    return linearize(families, sort_families(families, offsets), int(heads.argmin()), len(heads))


def _without_marks(tree: Tree, order: list[int], *, keeps_hyphens: bool) -> list[int]:
    """A mark that heads a word has to stay."""
    needed = {*tree.heads, tree.root}
    if keeps_hyphens:
        spaces = tree.spaces()
        inside = (index for span in units_of(tree).spans for index in span[1:-1])
        needed.update(index for index in inside if not spaces[index - 1] and not spaces[index])
    return [index for index in order if not is_mark(tree.words[index]) or index in needed]


def _written(tree: Tree, order: Sequence[int]) -> list[Written]:
    """Words that stay together keep their multiword token."""
    forms = [word.form for word in tree.words]
    spaces = respaced(forms, [*tree.spaces()[:-1], None], order)
    joined = {
        first - 1: (form, [*range(first - 1, last)])
        for first, last, form, *_ in tree.multiword_tokens
    }
    tokens, place = [], 0
    while place < len(order):
        form, span = joined.get(order[place], ("", []))
        if not span or order[place : place + len(span)] != span:
            form, span = forms[order[place]], [order[place]]
        place += len(span)
        tokens.append(Written(form, len(span), bool(spaces[place - 1])))
    return tokens


def _old_openers(tree: Tree) -> set[int]:
    """The words whose capitals only show that they opened the sentence, or a quotation."""
    words = tree.words
    quoted = [
        index
        for index in range(1, len(words))
        if words[index - 1].form in _QUOTES and words[index].upos != "NOUN"
    ]
    openers = [first_word([word.form for word in words]) or 0, *quoted]
    return {index for index in openers if without_opening(words[index]) != words[index].form}


def _without_old_capitals(
    tree: Tree, order: Sequence[int], tokens: Sequence[Written]
) -> list[Written]:
    openers, neutral, place = _old_openers(tree), [], 0
    for token in tokens:
        is_opener = order[place] in openers
        neutral.append(
            token._replace(form=token.form[0].lower() + token.form[1:]) if is_opener else token
        )
        place += token.n_words
    return neutral


def _neutral_forms(tree: Tree, order: Sequence[int]) -> tuple[str, ...]:
    """Each word apart, since a token that stayed whole would show that its words were neighbours."""
    openers, words = _old_openers(tree), tree.words
    return tuple(
        without_opening(words[index]) if index in openers else words[index].form for index in order
    )


def _with_new_capital(tree: Tree, tokens: list[Written]) -> list[Written]:
    old, new = (
        first_word([word.form for word in tree.words]),
        first_word([each.form for each in tokens]),
    )
    if old is None or new is None or tree.words[old].form[0].islower():
        return tokens
    return [*tokens[:new], tokens[new]._replace(form=opening(tokens[new].form)), *tokens[new + 1 :]]
