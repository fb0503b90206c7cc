"""What a treebank shows about the letters of its stems."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise

_MIN_SEPARATOR_COUNT = 20


def find_separators(pairs: Collection[tuple[str, str]]) -> str:
    """The marks that part morphemes in lemmas and vanish in forms, as `+` does in Korean."""
    inside, lost = Counter[str](), Counter[str]()
    for lemma, form in pairs:
        marks = {mark for mark in lemma[1:-1] if not mark.isalnum()}
        inside.update(marks)
        lost.update(marks - set(form))
    return "".join(
        sorted(
            mark
            for mark, count in lost.items()
            if count >= max(_MIN_SEPARATOR_COUNT, 0.9 * inside[mark])
        )
    )


def find_vowels(stems: Iterable[str]) -> str:
    """Sukhotin's algorithm: vowels are the letters that most often stand next to other letters."""
    contacts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for stem in filter(str.isalpha, stems):
        for first, second in pairwise(stem):
            if first != second:
                contacts[first][second] += 1
                contacts[second][first] += 1
    totals, vowels = {letter: counts.total() for letter, counts in contacts.items()}, ""
    while totals and totals[best := max(totals, key=totals.__getitem__)] > 0:
        vowels += best
        del totals[best]
        totals = {letter: total - 2 * contacts[letter][best] for letter, total in totals.items()}
    return vowels
