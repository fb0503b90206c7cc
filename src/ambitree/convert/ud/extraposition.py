"""Phrases that other words cut off from their heads, as in "a better cook than I am"."""

from ambitree.convert.ud.phrase import Phrase, Unconvertible
from ambitree.ud.projectivity import lifts_to_projective


def lift_extraposed(root: Phrase) -> None:
    """Attach each such phrase to the lowest word that it can reach, as a modifier."""
    words = root.words()
    parents = {child: head for head in words for child in head.children}
    places = {word: place for place, word in enumerate(words)}
    lifts = lifts_to_projective(
        [places[parents[word]] if word in parents else -1 for word in words]
    )
    for word, n_levels in zip(words, lifts, strict=True):
        if n_levels:
            if word.base in ("nsubj", "obj", "iobj", "aux", "case", "mark", "det"):
                raise Unconvertible(f"a crossing {word.base} arc")
            head = parents[word]
            head.take(word)
            for _ in range(n_levels):
                head = parents[head]
            word.relation = "advcl" if word.base in ("ccomp", "xcomp") else word.relation
            head.add(word)
