"""A word as models see it: in lower case, with its features in order."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from ambitree.text.words import plain_forms
from ambitree.ud.hints import hint_of, split_features
from ambitree.ud.word import NONE, Word, without_subtype

DASHES = {"—": "—", "--": "—", "–": "–"}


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
    form, lemma, dash, spelling_hash, exact_hash = _spelling(form, lemma)
    syntax, syntax_hash = _syntax(upos, xpos, feats, deprel, hinting)
    description = tuple.__new__(Description, (form, lemma, *syntax, dash))
    return description, spelling_hash << 30 ^ syntax_hash, exact_hash


@lru_cache(maxsize=50_000)
def _spelling(form: str, lemma: str) -> tuple[str, str, str, int, int]:
    plain_form, plain_lemma = map(_lowered, plain_forms([form, lemma]))
    dash = DASHES.get(lemma if form == NONE else form, "")
    return plain_form, plain_lemma, dash, _hash(plain_form, plain_lemma, dash), _hash(form, lemma)


@lru_cache(maxsize=20_000)
def _syntax(
    upos: str, xpos: str, feats: str, deprel: str, misc: str
) -> tuple[tuple[str, str, tuple[str, ...], str, int], int]:
    upos, xpos, deprel = map(_lowered, (upos, xpos, deprel))
    features = sorted(feature.lower().replace(" ", "") for feature in split_features(feats)[0])
    hint = hint_of(Word(feats=feats, misc=misc))
    return (upos, xpos, tuple(features), deprel, hint), _hash(
        upos, xpos, deprel, *features, str(hint)
    )


def _lowered(column: str) -> str:
    return "" if column == NONE else column.lower()


def _hash(*texts: str) -> int:
    return zlib.crc32("\t".join(texts).encode(errors="replace"))
