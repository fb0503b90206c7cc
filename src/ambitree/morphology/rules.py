"""Productive rules, judged by the words that follow them and the words that could have.

Every word counts once, however often it occurs (Albright and Hayes 2003).
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from os.path import commonprefix

from ambitree.morphology.edits import apply_edit, only_appends

_START = "\1"
_MAX_CONTEXT = 9
_SMOOTHING = 1.5
_VIEW_WEIGHTS = (0.65, 0.3, 0.3)  # of letters, shapes and melodies
# Irregular verbs come in families of a dozen among thousands, and of three among hundreds.
_USERS_PER_ROOT_WORD = 0.15
_MIN_ISLAND_USERS, _MIN_ISLAND_SHARE = 5, 0.8
_MIN_HEAD_LENGTH = 3
_SURELY_ENOUGH = 30  # no word has this many compounds for each that is needed


class Rules:
    """What some words, each with its edit, say about the edit of another."""

    def __init__(self, edits: Mapping[str, str], vowels: str) -> None:
        self.edits, self._vowels = edits, vowels

    @cached_property
    def productive(self) -> list[str]:
        """The edits that a new word may take, most widely used first."""
        users = defaultdict(list)
        for word, edit in self.edits.items():
            users[edit].append(word)
        found = [edit for edit, words in users.items() if self._is_productive(words)]
        return sorted(found, key=lambda edit: -len(users[edit]))

    def _is_productive(self, words: list[str]) -> bool:
        """Many unrelated words take the edit, or nearly all of those that end as they do."""
        needed = _USERS_PER_ROOT_WORD * math.sqrt(len(self.edits))
        if len(words) > _SURELY_ENOUGH * needed:
            return True
        own = set(words)
        n_roots = sum(
            own.isdisjoint(word[start:] for start in range(1, len(word) - _MIN_HEAD_LENGTH + 1))
            for word in words
        )
        if n_roots >= needed:
            return True
        if n_roots < _MIN_ISLAND_USERS:
            return False
        ending = commonprefix([word[::-1] for word in words])
        return len(words) >= _MIN_ISLAND_SHARE * self._letters.counts(ending).total()

    @cached_property
    def appending_share(self) -> float:
        """The share of the words that only gain an ending."""
        return sum(map(only_appends, self.edits.values())) / max(1, len(self.edits))

    def probabilities(self, word: str, edits: Sequence[str]) -> list[float]:
        """Of edits that fit the word: by its last letters, its shape and its vowels."""
        if len(edits) < 2:
            return [1.0] * len(edits)
        views = (
            view.refined(word, edits) for view in (self._letters, self._shapes, self._melodies)
        )
        odds = [math.prod(map(pow, shares, _VIEW_WEIGHTS)) for shares in zip(*views, strict=True)]
        return [each / sum(odds) for each in odds]

    def forms(self, word: str, edits: Iterable[str]) -> dict[str, float]:
        """The probability of each form that one of the edits makes of the word."""
        made = {edit: form for edit in edits if (form := apply_edit(edit, word))}
        shares = dict.fromkeys(made.values(), 0.0)
        for form, share in zip(made.values(), self.probabilities(word, [*made]), strict=True):
            shares[form] += share
        return shares

    @cached_property
    def attested(self) -> list[str]:
        """All the edits, productive or not."""
        return sorted(set(self.edits.values()))

    @cached_property
    def _letters(self) -> "_Endings":
        return _Endings(self.edits, lambda word: word[::-1] + _START)

    @cached_property
    def _shapes(self) -> "_Endings":
        """The last letter, then consonants and vowels: "stop" doubles, and "stoop" does not."""
        classes = defaultdict(lambda: "C", dict.fromkeys(map(ord, self._vowels), "V"))
        return _Endings(
            self.edits, lambda word: word[-1:] + word[-2::-1].translate(classes) + _START
        )

    @cached_property
    def _melodies(self) -> "_Endings":
        """The vowels alone, which count the syllables and set their harmony."""
        vowels = defaultdict(str, {ord(vowel): vowel for vowel in self._vowels})

        def spell(word: str) -> str:
            last = "V" if word[-1:] in self._vowels else "C"
            return last + word[::-1].translate(vowels) + _START

        return _Endings(self.edits, spell)


class _Endings:
    """The words spelt backwards in some way, and sorted, so that each ending is a slice."""

    def __init__(self, edits: Mapping[str, str], spell: Callable[[str], str]) -> None:
        spelt, in_order = [*map(spell, edits)], [*edits.values()]
        order = sorted(range(len(spelt)), key=spelt.__getitem__)  # far quicker than sorting pairs
        self._keys, self._edits = [spelt[at] for at in order], [in_order[at] for at in order]
        self._spell = spell
        self.counts = lru_cache(maxsize=4000)(self._count)

    def _count(self, ending: str) -> Counter[str]:
        start = bisect_left(self._keys, ending)
        return Counter(self._edits[start : bisect_left(self._keys, ending + "\U0010ffff", start)])

    def refined(self, word: str, edits: Sequence[str]) -> list[float]:
        """Each longer ending corrects the shorter one, as far as its words bear out (Witten-Bell)."""
        key, shares = self._spell(word), [1 / len(edits)] * len(edits)
        for size in range(min(len(key), _MAX_CONTEXT) + 1):
            counts = self.counts(key[:size])
            own = [counts.get(edit, 0) for edit in edits]
            if not (total := sum(own)):
                break
            doubt = _SMOOTHING * (len(own) - own.count(0))
            shares = [
                (count + doubt * share) / (total + doubt)
                for count, share in zip(own, shares, strict=True)
            ]
        return shares
