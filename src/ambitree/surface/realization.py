"""The result of realizing a tree."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ambitree.drawing import Arc, Picture, arc_diagram, svg_document
from ambitree.surface.joining import Written, text_of
from ambitree.surface.periphrasis import with_helpers_apart
from ambitree.ud import marks
from ambitree.ud.hints import split_features
from ambitree.ud.poset import WeightedPoset, tree_poset
from ambitree.ud.spacing import NO_SPACE_AFTER
from ambitree.ud.tree import TEXT_COMMENT, Tree
from ambitree.ud.word import NONE, MultiwordToken, Word, items, join_items

_OLD_ID = "OldId="
_STALE = ("SpaceAfter=", "SpacesAfter=", "SpacesBefore=", *marks.ALL)


@dataclass(frozen=True, kw_only=True)
class Realization:
    """A tree's sentence. `print` gives its text, and a notebook draws its poset.

    Examples:
        >>> import ambitree
        >>> tree = Tree.of("bark", "VERB", "Tense=Past", nsubj=Tree.of("dog", "NOUN", "Number=Plur"))
        >>> result = ambitree.Realizer.load()(tree)
        >>> result.text, result.order, result.tree.heads
        ('Dogs barked', (1, 0), [1, -1])
    """

    text: str
    """The sentence."""
    order: tuple[int, ...]
    """The source's words from left to right, as indices from 0. Any that were dropped are missing."""
    forms: tuple[str, ...]
    """Their forms, in that order."""
    score: float
    """The order's log-probability, which varies a little with `nbest`. It is 0 from Dyer's models and from a `Reorderer`."""
    complete: bool = True
    """False for a tree past the size limits, whose words stay in the order of their rows."""
    alternatives: tuple["Realization", ...] = field(default=(), repr=False)
    """The next best orders."""
    source: Tree = field(repr=False)
    written: tuple[Written, ...] = field(repr=False)
    neutral_tokens: tuple[str, ...] = field(default=(), repr=False)
    """For `tokens`, where those that are written would betray an earlier order."""
    offsets: tuple[float, ...] | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text

    @property
    def tokens(self) -> tuple[str, ...]:
        """The surface tokens, with a multiword token as one."""
        return self.neutral_tokens or tuple(token.form for token in self.written)

    @property
    def poset(self) -> WeightedPoset[int]:
        """The source's arcs, weighted by predicted distance or else by distance in this order."""
        places = {index: place for place, index in enumerate(self.order)}
        heads = self.source.heads
        distances = [
            float(places.get(index, 0) - places.get(head, 0)) for index, head in enumerate(heads)
        ]
        poset = tree_poset(heads, self.offsets or distances)
        if len(places) == len(heads):
            return poset
        return WeightedPoset(
            [edge for edge in poset.edges if edge[0] in places and edge[1] in places], self.order
        )

    @cached_property
    def tree(self) -> Tree:
        """The source in this order, with forms, multiword tokens, spacing and a new `# text`."""
        return self.as_tree()

    def as_tree(self, comments: Sequence[str] | None = None, *, old_ids: bool = False) -> Tree:
        """`tree`, with other comments, or with each word's number in the source as `OldId` in MISC."""
        source, order, forms = self.source.words, self.order, self.forms
        words: list[Word] = []
        tokens = []
        old_tokens = {
            (each.first, each.form): (each.feats, each.misc)
            for each in self.source.multiword_tokens
        }
        for token, n_words, space_after in self.written:
            start = len(words)
            if n_words > 1:
                columns = old_tokens.get((order[start] + 1, token), (NONE, NONE))
                columns = _columns(*columns, space_after, False)
                tokens.append(MultiwordToken(start + 1, start + n_words, token, *columns))
            for place in range(start, start + n_words):
                _, lemma, upos, xpos, feats, head, deprel, deps, misc = source[order[place]]
                feats, misc = _columns(feats, misc, space_after or n_words > 1, old_ids)
                if old_ids:
                    misc = f"{misc}{order[place] + 1}"
                words.append(Word(forms[place], lemma, upos, xpos, feats, head, deprel, deps, misc))
        text = f"# text = {text_of(self.written)}"
        comments = [
            text if TEXT_COMMENT.match(comment) else comment
            for comment in (self.source.comments if comments is None else comments)
            if not comment.startswith((marks.EDITED_FROM, marks.BY_HAND))
        ]
        if text not in comments:
            comments = [*comments, text]
        tree = self.source.reordered(order, words, comments, tuple(tokens))
        made = [
            place
            for place, index in enumerate(order)
            if " " in forms[place] and source[index].form == NONE
        ]
        return with_helpers_apart(tree, made) if made else tree

    def picture(self, width: float | None = None) -> Picture:
        """The poset over the words in order. Each arc points from the earlier word to the later."""
        places = {index: place for place, index in enumerate(self.order)}
        arcs = [
            Arc(places[before], places[after], f"{round(weight, 2):g}")
            for before, after, weight in self.poset.edges
        ]
        relations = [self.source.words[index].deprel for index in self.order]
        return arc_diagram(self.forms, arcs, relations, width)

    def _repr_svg_(self) -> str:
        return svg_document([self.picture()])


@lru_cache(maxsize=10_000)
def _columns(feats: str, misc: str, space_after: bool, old_id: bool) -> tuple[str, str]:
    """FEATS and MISC with new spacing. The shared task's items are not valid features, and move."""
    features, moved = split_features(feats)
    stale = (*_STALE, _OLD_ID) if old_id else _STALE
    kept = [item for item in items(misc) if not item.startswith(stale)]
    added = [] if space_after else [NO_SPACE_AFTER]
    if old_id:
        added.append(_OLD_ID)
    return join_items(features), join_items(kept + moved + added)
