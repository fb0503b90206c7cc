"""What a treebank shows about the letters of its stems."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Set
from itertools import pairwise

_MIN_SEPARATOR_COUNT = 20
_MAX_VOWEL_CONTACTS = 0.4
_MAX_PREFIX_LENGTH, _MIN_PREFIX_COUNT, _MIN_PREFIX_SHARE = 7, 4, 0.2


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
    # It also takes a letter such as the "h" of "th", which has as many vowels as consonants beside it.
    return "".join(
        vowel
        for vowel in vowels
        if sum(contacts[vowel][other] for other in vowels)
        < _MAX_VOWEL_CONTACTS * contacts[vowel].total()
    )


def find_prefixes(stems: Set[str], vowels: str) -> list[str]:
    """The beginnings that are often followed by a whole stem."""
    starting, joined = Counter[str](), Counter[str]()
    for stem in stems:
        for size in range(2, min(len(stem) - 2, _MAX_PREFIX_LENGTH + 1)):
            starting[stem[:size]] += 1
            joined[stem[:size]] += stem[size:] in stems
    return sorted(
        prefix
        for prefix, count in joined.items()
        if any(letter in vowels for letter in prefix)
        and count >= max(_MIN_PREFIX_COUNT, _MIN_PREFIX_SHARE * starting[prefix])
    )
