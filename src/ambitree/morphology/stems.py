"""The stems that inflection edits, and what a treebank shows about their letters."""

from ambitree.text.words import normalized


def stem_of(lemma: str, separators: str = "") -> str:
    """The lemma without inner separators, and with accents and syllables in their parts."""
    for separator in separators:
        lemma = lemma[:1] + lemma[1:-1].replace(separator, "") + lemma[1:][-1:]
    return normalized("NFD", lemma)
