"""Learns how words begin, from a pronouncing dictionary in the format of the CMU's."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from ambitree.errors import AmbitreeError, quoted
from ambitree.files import StrPath, read_lines
from ambitree.surface.sounds import END, MAX_ACRONYM_LENGTH, Sounds

Pronunciations = dict[str, list[list[str]]]
"""Each word's pronunciations as lists of phones, the usual one first. A vowel ends in its stress."""

_MIN_OPENING_COUNT = 3


def read_pronunciations(path: StrPath, encoding: str = "utf-8") -> Pronunciations:
    words: Pronunciations = {}
    for text, place in read_lines(path, encoding):
        if not (line := text.partition("#")[0].strip()) or line.startswith(";;;"):
            continue
        word, *phones = line.upper().split()
        if not phones:
            raise AmbitreeError(
                f"{place}: {quoted(line)} has no phones. Write it like: hour AW1 ER0"
            )
        words.setdefault(re.sub(r"\(\d+\)$", "", word).lower(), []).append(phones)
    if not any(_is_vowel(phones) for own in words.values() for phones in own):
        raise AmbitreeError(f"{path}: no word begins with a vowel. Give each its stress, as in AW1")
    return words


def _is_vowel(phones: list[str]) -> bool:
    return phones[0][-1].isdigit()


def learn_sounds(pronunciations: Pronunciations) -> Sounds:
    names = {
        word: own[-1] for word, own in pronunciations.items() if len(word) == 1 and word.isalpha()
    }

    def is_spelt(word: str, phones: list[str]) -> bool:
        spelt = [phone.rstrip("012") for letter in word for phone in names.get(letter, ["?"])]
        return spelt == [phone.rstrip("012") for phone in phones]

    words = {word: own for word, own in pronunciations.items() if word.isalnum()}
    said = [word for word, own in words.items() if not is_spelt(word, own[0])]
    openings = Counter(word[:3] for word in said)
    sounds = Sounds(
        _onsets({word + END: _is_vowel(own[0]) for word, own in words.items()}),
        {letter: _is_vowel(phones) for letter, phones in names.items()},
        sorted(opening for opening, count in openings.items() if count >= _MIN_OPENING_COUNT),
        {},
    )
    for word, own in words.items():
        if word.isalpha() and 1 < len(word) <= MAX_ACRONYM_LENGTH:
            spelt = [phones for phones in own if is_spelt(word, phones)]
            is_vowel = _is_vowel((spelt or own)[0])
            if (spelt or len(word) > 2) and sounds.begins_with_vowel(word.upper()) != is_vowel:
                sounds.acronyms[word.upper()] = is_vowel
    return sounds


def _onsets(words: Mapping[str, bool]) -> dict[str, bool]:
    """Each beginning whose words mostly differ from what the shorter beginnings say."""
    onsets = {}
    groups = [("", [*words], False)]
    for beginning, own, expected in groups:  # the list grows as the loop runs
        n_vowels = sum(words[word] for word in own)
        usual = expected if 2 * n_vowels == len(own) or not beginning else 2 * n_vowels > len(own)
        if usual != expected:
            onsets[beginning] = usual
        if 0 < n_vowels < len(own):
            longer = defaultdict(list)
            for word in own:
                longer[word[: len(beginning) + 1]].append(word)
            groups += [(each, members, usual) for each, members in longer.items()]
    return dict(sorted(onsets.items()))
