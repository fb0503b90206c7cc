"""What the model of spacing sees of the gap between two words."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ambitree.ud.description import Description
from ambitree.ud.tree import without_subtype

# The same sign opens and closes these, so only counting tells which it does.
_PAIRED = frozenset("\"'*_")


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


def gaps_of(
    words: Sequence[Description], plain: Sequence[str], heads: Sequence[int], known: Container[str]
) -> Iterator[tuple[Side, Side]]:
    """The two sides of each gap. `known` has the words that are not rare."""
    left, odd = None, set[str]()
    for index, (word, form, head) in enumerate(zip(words, plain, heads, strict=True)):
        if index < head:
            position = "<!" if index + 1 == head else "<"
        else:
            position = ">!" if index - 1 == head else ">"
        if form in _PAIRED:
            odd ^= {form}
            position += "1" if form in odd else "0"
        shown = form if form in known or not form.isalnum() else ""
        start, end = _sides(
            shown, _kind(form[:1]), _kind(form[-1:]), word.upos, word.deprel, position
        )
        if left:
            yield left, start
        left = end


@lru_cache(maxsize=30_000)
def _sides(
    word: str, first: str, last: str, upos: str, deprel: str, position: str
) -> tuple[Side, Side]:
    relation = without_subtype(deprel)
    return Side(word, upos, relation, first, position), Side(word, upos, relation, last, position)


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
    if left.word and right.word:
        features.append(f"={left.word} {right.word}")
    return features
