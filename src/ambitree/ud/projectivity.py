"""Crossing arcs in a tree whose words are in order. The root's head is -1."""

from collections.abc import Sequence

from ambitree.ud.tree import ancestors


def gaps(heads: Sequence[int]) -> dict[int, list[int]]:
    """For each non-projective arc's dependent, the words inside it that its head does not dominate."""
    above = [set(ancestors(heads, word)) for word in range(len(heads))]
    found = {}
    for word, head in enumerate(heads):
        inside = range(min(word, head) + 1, max(word, head)) if head >= 0 else ()
        if strangers := [other for other in inside if head not in above[other]]:
            found[word] = strangers
    return found


def lifts_to_projective(heads: Sequence[int]) -> list[int]:
    """How many levels each word must rise for no arcs to cross, lifting the shortest arc first."""
    current, lifts = list(heads), [0] * len(heads)
    while crossing := gaps(current):
        word = min(crossing, key=lambda word: abs(word - current[word]))
        current[word] = heads[current[word]]
        lifts[word] += 1
    return lifts
