"""Whether a written word begins with a vowel when it is said: "an hour", "a unit", "an FBI agent"."""

import re
from dataclasses import dataclass

from ambitree.morphology.stems import key_of

END = "$"
MAX_ACRONYM_LENGTH = 5

_FIRST_PART = re.compile(r"\d[\d,]*|[^\W\d_]+")


@dataclass
class Sounds:
    onsets: dict[str, bool]
    """For beginnings of words, which may have `END`. The longest that a word has decides."""
    letters: dict[str, bool]
    """For each letter's name."""
    openings: list[str]
    """The first three letters of words, so that "NATO" can be said, and "NHS" must be spelt."""
    acronyms: dict[str, bool]
    """Those that are not said as `is_spelt` would have it."""

    def __post_init__(self) -> None:
        self._openings = frozenset(self.openings)

    def begins_with_vowel(self, word: str) -> bool | None:
        """None for a word with no letter or digit."""
        if not (match := _FIRST_PART.search(word)):
            return None
        part = match[0]
        if part[0].isdigit():
            return self.onset(_leading_number(part))
        is_acronym = part[1:2].isupper()
        if is_acronym and part.upper() in self.acronyms:
            return self.acronyms[part.upper()]
        if len(part) == 1 or (is_acronym and self.is_spelt(part)):
            return self.letters.get(key_of(part[0])[0], False)
        return self.onset(key_of(part))

    def is_spelt(self, acronym: str) -> bool:
        return (
            len(acronym) <= 3 or not acronym.isupper() or acronym[:3].lower() not in self._openings
        )

    def onset(self, word: str) -> bool:
        whole = word[:30] + END
        beginnings = (whole[:size] for size in range(len(whole), 0, -1))
        return next((self.onsets[each] for each in beginnings if each in self.onsets), False)


def _leading_number(numeral: str) -> str:
    """The number below 1,000 that is said first: 18 for "18,500", and for the year 1850."""
    if "," in numeral:
        return numeral.partition(",")[0]
    is_hundreds = len(numeral) == 4 and numeral[1] != "0"
    return numeral[: 2 if is_hundreds else len(numeral) % 3 or 3]
