"""Writes what the prover needs of WordNet 3.0.

    python recipes/wordnet.py /usr/share/wordnet

The folder is WordNet's `dict`, as Debian's `wordnet-base` installs it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cyclopts

from ambitree.logic.wordnet import FILE, Tables
from ambitree.models.folder import write_compressed

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_KEY_DIGITS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_USUAL_SHARE = 0.1
_N_UNCOUNTED_SENSES = 2


class Synset(NamedTuple):
    lemmas: list[str]
    pointers: list[tuple[str, str, int, int]]
    """A symbol, a target, and the numbers of the two words that it links, or 0."""


def main(folder: Path, output: Path = FILE) -> None:
    write_compressed(output, read_wordnet(folder))


def read_wordnet(folder: Path) -> Tables:
    synsets = dict(_synsets(folder))
    numbers = {name: number for number, name in enumerate(synsets)}
    counts = _counts(folder)
    senses, n_usual = {}, {}
    for key, names in _index(folder):
        own = [counts.get((key, rank), 0) for rank in range(1, len(names) + 1)]
        senses[key] = [numbers[name] for name in names]
        usual = sum(count >= _USUAL_SHARE * sum(own) for count in own) if any(own) else 0
        if (usual := usual or _N_UNCOUNTED_SENSES) < len(names):
            n_usual[key] = usual

    above = [
        [
            numbers[target]
            for symbol, target, _, _ in synset.pointers
            if symbol in ("@", "@i") or (symbol == "&" and name in _satellites(folder))
        ]
        for name, synset in synsets.items()
    ]
    antonyms, derived = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for name, synset in synsets.items():
        for symbol, target, own_number, other_number in synset.pointers:
            if symbol in ("!", "+", "\\") and own_number:
                key = f"{name[0]} {synset.lemmas[own_number - 1]}"
                other = f"{target[0]} {synsets[target].lemmas[other_number - 1]}"
                if numbers[name] in senses[key][: n_usual.get(key)]:
                    (antonyms if symbol == "!" else derived)[key].add(other)
    return Tables(
        senses,
        n_usual,
        above,
        {key: sorted(others) for key, others in antonyms.items()},
        {key: sorted(others) for key, others in derived.items()},
    )


def _rows(file: Path) -> Iterator[list[str]]:
    for line in file.read_text("ascii").splitlines():
        if not line.startswith(" "):  # the licence
            yield line.partition("|")[0].split()


def _name(kind: str, offset: str) -> str:
    return ("a" if kind == "s" else kind) + offset


@cache
def _satellites(folder: Path) -> frozenset[str]:
    """Adjectives such as "huge", whose `&` points to a more general one."""
    return frozenset(_name("a", row[0]) for row in _rows(folder / "data.adj") if row[2] == "s")


def _synsets(folder: Path) -> Iterator[tuple[str, Synset]]:
    for kind, name in _FILES.items():
        for offset, _, _, n_lemmas, *rest in _rows(folder / f"data.{name}"):
            end = 2 * int(n_lemmas, 16)
            lemmas = [re.sub(r"\(\w+\)$", "", lemma).lower() for lemma in rest[:end:2]]
            fields = rest[end + 1 : end + 1 + 4 * int(rest[end])]
            pointers = [
                (symbol, _name(target_kind, target), int(words[:2], 16), int(words[2:], 16))
                for symbol, target, target_kind, words in zip(*[iter(fields)] * 4, strict=True)
            ]
            yield _name(kind, offset), Synset(lemmas, pointers)


def _index(folder: Path) -> Iterator[tuple[str, list[str]]]:
    for kind, name in _FILES.items():
        for lemma, _, n_senses, *rest in _rows(folder / f"index.{name}"):
            yield f"{kind} {lemma}", [_name(kind, offset) for offset in rest[-int(n_senses) :]]


def _counts(folder: Path) -> dict[tuple[str, int], int]:
    """How often each sense, by its rank, was tagged in WordNet's corpus."""
    counts = {}
    for key, rank, count in _rows(folder / "cntlist.rev"):
        lemma, _, code = key.partition("%")
        counts[f"{_KEY_DIGITS[code[0]]} {lemma}", int(rank)] = int(count)
    return counts


if __name__ == "__main__":
    cyclopts.run(main)
