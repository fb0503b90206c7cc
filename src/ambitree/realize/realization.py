"""The result of realizing a tree."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from ambitree.realize.joining import Written, text_of
from ambitree.realize.poset import WeightedPoset, tree_poset
from ambitree.ud.hints import split_features
from ambitree.ud.tree import NONE, MultiwordToken, Tree, Word, items, join_items

_TEXT_COMMENT = re.compile(r"#\s*text\s*=")
_SPACING = ("SpaceAfter=", "SpacesAfter=", "SpacesBefore=")


@dataclass(frozen=True, kw_only=True)
class Realization:
    """A tree's sentence. `str` gives its text."""

    text: str
    order: list[int]
    """The source's words from left to right, as indices from 0."""
    forms: list[str]
    """Their forms, in that order."""
    score: float
    """The order's log-probability; 0 from Dyer's models."""
    complete: bool = True
    """False for a tree past the size limits, whose words stay in the order of their rows."""
    alternatives: list["Realization"] = field(default_factory=list, repr=False)
    """The next best orders."""
    source: Tree = field(repr=False)
    written: list[Written] = field(repr=False)
    offsets: list[float] | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text

    @property
    def tokens(self) -> list[str]:
        """The surface tokens, with a multiword token as one."""
        return [token.form for token in self.written]

    @cached_property
    def poset(self) -> WeightedPoset[int]:
        """The source's arcs, weighted by predicted distance or else by distance in this order."""
        places = {index: place for place, index in enumerate(self.order)}
        heads = self.source.heads
        distances = [float(places[index] - places.get(head, 0)) for index, head in enumerate(heads)]
        return tree_poset(heads, self.offsets or distances)

    @cached_property
    def tree(self) -> Tree:
        """The source in this order, with forms, multiword tokens, spacing and a new `# text`."""
        tree = self.source.reordered(self.order)
        words: list[Word] = []
        tokens = []
        for token in self.written:
            spacing = [] if token.space_after else ["SpaceAfter=No"]
            if token.n_words > 1:
                tokens.append(
                    MultiwordToken(
                        len(words) + 1,
                        len(words) + token.n_words,
                        token.form,
                        NONE,
                        join_items(spacing),
                    )
                )
                spacing = []
            for word in tree.words[len(words) : len(words) + token.n_words]:
                # The shared task's items are not valid features.
                features, moved = split_features(word.feats)
                misc = [item for item in items(word.misc) if not item.startswith(_SPACING)]
                words.append(
                    word._replace(
                        form=self.forms[len(words)],
                        feats=join_items(features),
                        misc=join_items(misc + moved + spacing),
                    )
                )
        text = f"# text = {text_of(self.written)}"
        comments = [text if _TEXT_COMMENT.match(comment) else comment for comment in tree.comments]
        return replace(
            tree,
            words=words,
            multiword_tokens=tuple(tokens),
            comments=(*comments, *[text] * (text not in comments)),
        )
