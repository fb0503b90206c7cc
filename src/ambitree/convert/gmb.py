"""The Groningen Meaning Bank's supertags, from Boxer's conventions to CCGbank's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ambitree.ccg.category import OPEN, Atom, Category, Functor, is_modifier
from ambitree.ccg.gold import GoldSentence
from ambitree.convert.common import (
    SELECTS_ITS_KIND,
    cat,
    mark_determiner,
    mark_numbers,
    punctuation,
    strip_modifier_features,
    with_subject,
)

_APPROXIMATORS = ("about", "almost", "approximately", "around", "nearly", "only", "roughly", "some")
_CLAUSAL_COMPLEMENT = re.compile(
    r"\(\(S\[\w+\]\\NP\)/(S\[(q?em|for)\]|\(S\[to\]\\NP\))\)/\(S\[adj\]"
)


def to_ccgbank(sentence: GoldSentence) -> list[Category]:
    """One supertag for each of the sentence's words."""
    words, pos = sentence.words, sentence.pos
    supertags = []
    for supertag, tag, mark in zip(sentence.supertags, pos, punctuation(words), strict=True):
        supertag = supertag.rewrite(_drop_noun_classes)
        if not (tag.startswith("VB") and SELECTS_ITS_KIND.fullmatch(supertag)):
            supertag = strip_modifier_features(supertag)
        introduces = mark in ("LRB", ":") and _takes_a_phrase(supertag)
        supertags.append(mark if mark and not introduces else supertag.rewrite(mark_determiner))
    _mark_expletives(words, pos, supertags)
    _attach_bounds(words, pos, supertags)
    mark_numbers(words, supertags)
    return supertags


def with_open_compounds(sentence: GoldSentence) -> GoldSentence:
    """The GMB has "high school teacher" as flat as "old school teacher", so "high" is left open."""
    supertags = list(sentence.supertags)
    for index, pair in enumerate(pairwise(sentence.supertags)):
        if pair == ("N/N", "N/N") and sentence.pos[index + 1].startswith("NN"):
            supertags[index] = OPEN
    return replace(sentence, supertags=supertags)


def _attach_bounds(words: Sequence[str], pos: Sequence[str], supertags: list[Category]) -> None:
    """ "At least" and "nearly" modify the numeral after them, where the GMB may have the sentence."""
    for index in range(1, len(words)):
        if pos[index] != "CD" or supertags[index] != "N/N":
            continue
        if supertags[index - 1] == "S/S" and words[index - 1].lower() in _APPROXIMATORS:
            supertags[index - 1] = cat("(N/N)/(N/N)")
        elif index > 1 and supertags[index - 1] == r"S[asup]\NP":
            supertags[index - 2] = cat(r"((N/N)/(N/N))/(S[asup]\NP)")


def _drop_noun_classes(category: Category) -> Category:
    if isinstance(category, Atom) and category.name in ("N", "conj"):
        return Atom(category.name)
    return category


def _takes_a_phrase(category: Category) -> bool:
    return (
        isinstance(category, Functor) and is_modifier(category.result) and not is_modifier(category)
    )


def _mark_expletives(words: Sequence[str], pos: Sequence[str], supertags: list[Category]) -> None:
    """The expletive, and the finite verb that selects it."""
    for index, word in enumerate(words):
        following = range(index + 1, min(index + 5, len(words)))
        verb = next(
            (at for at in following if supertags[at].lstrip("(").startswith(r"S[dcl]\NP")), None
        )
        if verb is None or supertags[index] != "NP":
            continue
        extraposes = any(_CLAUSAL_COMPLEMENT.match(supertags[at]) for at in following)
        if pos[index] == "EX" or (word.lower() == "it" and extraposes):
            supertags[index] = cat("NP[thr]" if pos[index] == "EX" else "NP[expl]")
            supertags[verb] = with_subject(supertags[verb], supertags[index])
