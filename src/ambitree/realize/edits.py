"""Edits that turn a lemma into a form.

An edit is the prefix to remove and to add, then the suffix to remove and to add, between tabs.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from os.path import commonprefix

NO_EDIT = "\t\t\t"

# An added suffix may begin with this, for the stem's last letter again: "stop" to "stopped".
_DOUBLE = "\0"
_MIN_SEPARATOR_COUNT = 20


def stem_of(lemma: str, separators: str = "") -> str:
    """The lemma without inner separators, and with accents and syllables in their parts."""
    for separator in separators:
        lemma = lemma[:1] + lemma[1:-1].replace(separator, "") + lemma[1:][-1:]
    return unicodedata.normalize("NFD", lemma)


def find_edit(stem: str, form: str) -> str:
    """Keep the longest run that the two share, or their common start if that is nearly as long."""
    start, new_start, size = SequenceMatcher(None, stem, form, autojunk=False).find_longest_match()
    common = len(commonprefix([stem, form]))
    if size < 3 or common + 1 >= size:
        start, new_start, size = 0, 0, common
    old_suffix, new_suffix = stem[start + size :], form[new_start + size :]
    if size and not old_suffix and new_suffix[1:] and new_suffix[0] == stem[-1]:
        new_suffix = _DOUBLE + new_suffix[1:]
    return "\t".join([stem[:start], form[:new_start], old_suffix, new_suffix])


def apply_edit(edit: str, stem: str) -> str:
    """The form, with the stem's capitals wherever its letters survive."""
    old_prefix, new_prefix, old_suffix, new_suffix = edit.split("\t")
    kept = stem[len(old_prefix) : len(stem) - len(old_suffix)]
    form = new_prefix + kept + new_suffix.replace(_DOUBLE, kept[-1:].lower())
    if (old_prefix or new_prefix) and stem.istitle() and len(stem) > 1:
        form = form.capitalize()
    return unicodedata.normalize("NFC", form)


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
