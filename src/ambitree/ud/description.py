"""A word as models see it: in lower case, with its features in order."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from ambitree.text.words import plain_forms
from ambitree.ud.hints import hint_of, split_features
from ambitree.ud.tree import NONE, Word, without_subtype

_DASHES = {"—": "—", "--": "—", "–": "–"}


class Description(NamedTuple):
    """All that an ordering model may see of a word: in lower case, and empty where not given."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: tuple[str, ...]
    deprel: str
    hint: int
    dash: str = ""
    """Which dash it is, since the plain form of each is a hyphen."""

    @property
    def relation(self) -> str:
        return without_subtype(self.deprel)


def describe(word: Word) -> Description:
    return describe_with_hashes(word)[0]


def describe_with_hashes(word: Word) -> tuple[Description, int, int]:
    """Also a hash of the description, and one that tells capitals apart."""
    form, lemma, upos, xpos, feats, _, deprel, _, misc = word
    # Most of MISC is unique to a word and irrelevant, so it stays out of the cache's keys.
    hinting = misc if misc != NONE and "lin" in misc.lower() else NONE
    return _describe(form, lemma, upos, xpos, feats, deprel, hinting)


@lru_cache(maxsize=30_000)
def _describe(
    form: str, lemma: str, upos: str, xpos: str, feats: str, deprel: str, misc: str
) -> tuple[Description, int, int]:
    columns = (*plain_forms([form, lemma]), upos, xpos, deprel)
    plain = ["" if column == NONE else column.lower() for column in columns]
    features, hint = _features_and_hint(feats, misc)
    dash = _DASHES.get(lemma if form == NONE else form, "")
    description = Description(
        plain[0], plain[1], plain[2], plain[3], features, plain[4], hint, dash
    )
    return description, _hash(*plain, *features, f"{hint}{dash}"), _hash(form, lemma)


@lru_cache(maxsize=10_000)
def _features_and_hint(feats: str, misc: str) -> tuple[tuple[str, ...], int]:
    features = sorted(feature.lower().replace(" ", "") for feature in split_features(feats)[0])
    return tuple(features), hint_of(Word(feats=feats, misc=misc))


def _hash(*texts: str) -> int:
    return zlib.crc32("\t".join(texts).encode(errors="replace"))
