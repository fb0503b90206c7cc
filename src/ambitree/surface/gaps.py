"""What the model of spacing sees of the gap between two words."""

from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from ambitree.ud.description import Description
from ambitree.ud.word import without_subtype

# The same sign opens and closes these, so only counting tells which it does.
_PAIRED = frozenset("\"'*_")
# Each of these is several marks, which their length or their XPOS may tell apart.
_AMBIGUOUS = frozenset("-\"'")


class Side(NamedTuple):
    """What matters about a word at one of its edges."""

    word: str
    """In lower case; empty for a rare word, so that all rare words are one case."""
    upos: str
    relation: str
    edge: str
    """The character at the edge, or a stand-in for any letter or digit of its kind."""
    position: str
    """Whether it is before, after or next to its head and, for a quote, an odd or even one of its kind."""
    use: str
    """Which dash or quote it is, as far as the tree says."""


class Gaps:
    """Those of a sentence. `known` has the words that are not rare."""

    def __init__(
        self,
        words: Sequence[Description],
        plain: Sequence[str],
        heads: Sequence[int],
        known: Container[str],
    ) -> None:
        self._words, self._plain, self._heads, self._known = words, plain, heads, known
        self._turns: dict[int, str] = {}
        for sign in _PAIRED.intersection(plain):
            places = (index for index, form in enumerate(plain) if form == sign)
            self._turns.update(zip(places, cycle("10")))

    def before(self, index: int) -> tuple[Side, Side]:
        """The two sides of the gap before a word."""
        left, right = self._plain[index - 1], self._plain[index]
        return self._side(index - 1, left[-1:]), self._side(index, right[:1])

    def _side(self, index: int, edge: str) -> Side:
        word, form, head = self._words[index], self._plain[index], self._heads[index]
        if index < head:
            position = "<!" if index + 1 == head else "<"
        else:
            position = ">!" if index - 1 == head else ">"
        return _side(
            form if form in self._known or not form.isalnum() else "",
            word.upos,
            word.deprel,
            _kind(edge),
            position + self._turns.get(index, ""),
            f"{word.dash or form}{word.xpos}" if form in _AMBIGUOUS else "",
        )


@lru_cache(maxsize=30_000)
def _side(word: str, upos: str, deprel: str, edge: str, position: str, use: str) -> Side:
    return Side(word, upos, without_subtype(deprel), edge, position, use)


@lru_cache(maxsize=10_000)
def _kind(character: str) -> str:
    if character.isdigit():
        return "0"
    # A letter's block of code points tells scripts apart, which differ in their use of spaces.
    return f"a{ord(character) >> 10}" if character.isalpha() else character


def features_of(left: Side, right: Side, spaced: bool) -> list[str]:
    """`spaced` is whether the left word has a space before it, as a dash has and a hyphen has not."""
    features = [
        "",
        f"{left.edge} {right.edge}",
        f"<{left.edge} {spaced}",
        f"<{left.edge} {spaced} {right.edge}",
        f"{left.upos} {right.upos}",
        f"{left.relation}{left.position[0]} {right.relation}{right.position[0]}",
        f"<{left.edge} {left.position} {left.upos}",
        f">{right.edge} {right.position} {right.upos}",
    ]
    if left.word:
        features += [
            f"<={left.word} {left.position}",
            f"<={left.word} {left.relation}",
            f"<={left.word} {right.upos}",
        ]
    if right.word:
        features += [
            f">={right.word} {right.position}",
            f">={right.word} {right.relation}",
            f">={right.word} {left.upos}",
        ]
    if left.use:
        features += [f"<~{left.use}", f"<~{left.use} {spaced}", f"<~{left.use} {right.edge}"]
    if right.use:
        features += [f">~{right.use}", f">~{right.use} {left.edge}"]
    if left.word and right.word:
        features.append(f"={left.word} {right.word}")
    return features
