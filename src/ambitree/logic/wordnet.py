"""WordNet's synonyms, hypernyms, antonyms and derived forms. A word is keyed as `n dog` or `v bark`."""

import gzip
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("wordnet.json.gz")


@dataclass(frozen=True)
class Tables:
    senses: dict[str, list[int]]
    """Each word's synsets, from the most frequent."""
    n_usual: dict[str, int]
    """How many of them are usual, where not all are."""
    above: list[list[int]]
    """For each synset, its hypernyms, or the adjective that it is a kind of."""
    antonyms: dict[str, list[str]]
    derived: dict[str, list[str]]


class WordNet:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._kinds = lru_cache(maxsize=20_000)(self._find_kinds)

    def is_a(self, word: str, other: str, *, loosely: bool = False) -> bool:
        """Whether a usual sense of the word is, or is a kind of, a usual one of the other. `loosely`, any senses do."""
        return not self._kinds(word, loosely).isdisjoint(self._senses(other, loosely))

    def are_opposed(self, word: str, other: str) -> bool:
        antonyms = self._tables.antonyms
        return other in antonyms.get(word, ()) or word in antonyms.get(other, ())

    def are_derived(self, word: str, other: str) -> bool:
        derived = self._tables.derived
        return other in derived.get(word, ()) or word in derived.get(other, ())

    def _senses(self, word: str, loosely: bool) -> list[int]:
        return self._tables.senses.get(word, [])[
            : None if loosely else self._tables.n_usual.get(word)
        ]

    def _find_kinds(self, word: str, loosely: bool) -> frozenset[int]:
        found = self._senses(word, loosely)
        for synset in found:  # the list grows as the loop runs
            found += [each for each in self._tables.above[synset] if each not in found]
        return frozenset(found)


@cache
def bundled_wordnet() -> WordNet:
    return WordNet(msgspec.json.decode(gzip.decompress(FILE.read_bytes()), type=Tables))
