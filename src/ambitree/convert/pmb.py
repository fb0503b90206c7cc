"""The English Parallel Meaning Bank's words and supertags, in CCGbank's conventions."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ambitree.ccg.category import Category, Functor
from ambitree.ccg.gold import GoldSentence
from ambitree.convert.common import (
    SELECTS_ITS_KIND,
    cat,
    mark_determiner,
    mark_numbers,
    punctuation,
    strip_modifier_features,
)

_PRONOUN = re.compile(
    r"i|me|you|he|him|she|her|it|we|us|'s|they|them|th(is|at|ese|ose|ere)|mine|yours|his|hers|ours"
    r"|theirs|\w+sel(f|ves)|some|any|all|both|each|either|neither|another"
)
_COPULA = frozenset({"is", "are", "was", "were", "am", "'s", "’s", "'re"})
_FUNCTION_WORDS = frozenset({"a", "and", "for", "from", "in", "of", "on", "the", "to", "with"})
_PHRASES = {
    "more~than": r"S[adj]\NP ((N/N)/(N/N))\(S[adj]\NP)",
    "less~than": r"S[adj]\NP ((N/N)/(N/N))\(S[adj]\NP)",
    "at~least": r"((N/N)/(N/N))/(S[asup]\NP) S[asup]\NP",
    "at~most": r"((N/N)/(N/N))/(S[asup]\NP) S[asup]\NP",
    "as~well~as": "conj/conj conj/conj conj",
    "such~as": r"(NP\NP)/(NP\NP) (NP\NP)/NP",
    "out~of": "PP/PP PP/NP",
}
_SUPERTAGS = {
    "PR": r"(S\NP)\(S\NP)",
    r"(S[dcl]\NP)/(S[dcl]\NP)": r"(S\NP)/(S\NP)",
    r"(S[dcl]/(S[b]\NP))/NP": r"((S[b]\NP)/(S[b]\NP))/NP",  # "let"
    r"(S[adj]\NP)\N": r"(S[adj]\NP)\NP",
    "PP/N": "PP/NP",
}


class _Unconvertible(Exception):
    """The sentence has an analysis that CCGbank has no plain counterpart for."""


def to_ccgbank(sentence: GoldSentence) -> tuple[list[str], list[Category]] | None:
    """Words and supertags, or None where the two conventions have no simple mapping."""
    words = sentence.words
    supertags = [cat(_SUPERTAGS.get(supertag, supertag)) for supertag in sentence.supertags]
    try:
        _release_relational_nouns(supertags)
        _convert_comparatives(words, supertags)
        _convert_questions(words, supertags)
        supertags = [
            _convert_mark(mark, supertag) if mark else _convert_word(word.lower(), supertag)
            for word, supertag, mark in zip(words, supertags, punctuation(words), strict=True)
        ]
        split = [
            pair
            for word, supertag in zip(words, supertags, strict=True)
            for pair in _split(word, supertag)
        ]
    except _Unconvertible:
        return None
    words, supertags = [word for word, _ in split], [supertag for _, supertag in split]
    mark_numbers(words, supertags)
    for index in range(1, len(words)):  # "much" is a noun, except in "how much"
        if supertags[index - 1].startswith("(S[wq]") and supertags[index - 1].endswith(")/NP"):
            supertags[index] = cat("NP" if words[index] in ("many", "much") else supertags[index])
    for index in range(2, len(words)):  # "what kind of" has no noun phrase to modify
        if supertags[index - 2].startswith("(S[wq]") and supertags[index - 1 : index + 1] == [
            "N",
            r"(NP\NP)/NP",
        ]:
            supertags[index] = cat(r"(N\N)/NP")
    return words, supertags


def _release_relational_nouns(supertags: list[Category]) -> None:
    """A noun takes no `PP`. Its possessor is a determiner, and its preposition a modifier."""
    possessed = False
    for index, supertag in enumerate(supertags):
        if supertag in ("N/PP", "(N/PP)/PP", "NP/PP"):
            if supertag.count("PP") > possessed:
                _replace_preposition(supertags, index + 1, cat(r"NP\NP"))
            supertags[index], possessed = cat(supertag.lstrip("(").partition("/")[0]), False
        elif "N/PP" in supertag:
            possessed = possessed or "/(N/PP)" in supertag
            supertags[index] = supertag.rewrite(lambda part: cat("N") if part == "N/PP" else part)


def _replace_preposition(supertags: list[Category], index: int, modifier: Category) -> None:
    preposition = supertags[index] if index < len(supertags) else None
    if not isinstance(preposition, Functor) or preposition.result != "PP":
        raise _Unconvertible
    supertags[index] = Functor(modifier, "/", preposition.argument)


def _convert_comparatives(words: Sequence[str], supertags: list[Category]) -> None:
    """ "than" and "as" modify the adjective, which does not select them."""
    for index, word in enumerate(words):
        compared = [
            at for at in range(index) if re.match(r"\(+S\[adj\]\\NP\)(\\NP\))?/PP", supertags[at])
        ]
        correlated = word == "than" or (
            word == "as" and compared and words[compared[-1]] in ("as", "so")
        )
        if correlated and compared and supertags[index] == "PP/NP":
            supertags[compared[-1]] = _without(supertags[compared[-1]], "PP")
            _replace_preposition(supertags, index, cat(r"(S[adj]\NP)\(S[adj]\NP)"))


def _convert_questions(words: Sequence[str], supertags: list[Category]) -> None:
    for index, (word, following) in enumerate(pairwise(words)):
        pair = supertags[index], supertags[index + 1]
        if following in _COPULA and pair == (r"S[wq]/(S[dcl]\NP)", r"(S[dcl]\NP)/NP"):
            supertags[index : index + 2] = cat("S[wq]/(S[q]/NP)"), cat("(S[q]/NP)/NP")
        elif word.lower() == "how" and following in ("many", "much") and pair[0].endswith("/N"):
            alone = pair[1] == "N"
            how = f"{pair[0]}P" if alone else f"({pair[0]})/(NP/N)"
            supertags[index : index + 2] = cat(how), cat("NP" if alone else "NP/N")
        elif word.lower() in ("where", "when", "what") or following in ("time", "year"):
            _release_place_or_time(supertags, index)


def _release_place_or_time(supertags: list[Category], index: int) -> None:
    """ "Where" and "when" are adjuncts of a whole question, and no verb's missing `PP`."""
    if supertags[index] not in ("S[wq]/(S[q]/PP)", "(S[wq]/(S[q]/PP))/N"):
        return
    verb = max(
        (at for at, tag in enumerate(supertags) if at > index and "/PP" in tag), default=None
    )
    if verb is None:
        raise _Unconvertible
    copular = supertags[verb] == "(S[q]/PP)/NP"
    supertags[index] = cat(
        supertags[index].replace("(S[q]/PP)", "(S[q]/NP)" if copular else "S[q]")
    )
    supertags[verb] = cat("(S[q]/NP)/NP") if copular else _without(supertags[verb], "PP")


def _without(category: Category, argument: str) -> Category:
    """The category, less its outermost argument of that kind."""
    if not isinstance(category, Functor):
        return category
    if category.argument == argument:
        return category.result
    return Functor(_without(category.result, argument), category.slash, category.argument)


def _convert_mark(mark: Category, supertag: Category) -> Category:
    if (
        mark == "LRB"
        and supertag.endswith(("/NP", "/N"))
        and supertag.count("/") == 1
        and "(" in supertag
    ):
        return cat(r"(NP\NP)/NP")
    if "S[q]/" in supertag or (mark == ":" and "N" in supertag.replace("NP", "")):
        raise _Unconvertible  # a tag question, or a hyphen split from its word
    return mark


def _convert_word(word: str, supertag: Category) -> Category:
    if supertag == "NP" or (word.endswith(("self", "selves")) and supertag.endswith("/NP)")):
        return cat("NP" if _PRONOUN.fullmatch(word) else "N")
    if word in ("how", "many", "much") and "NP/N" in supertag:
        return supertag
    supertag = _without(supertag, "PR").rewrite(mark_determiner)
    if supertag.startswith((r"(N\N)/", r"((N\N)/")) and supertag != r"(N\N)/N":
        return cat(supertag.replace(r"N\N", r"NP\NP"))
    verbal = SELECTS_ITS_KIND.fullmatch(supertag)
    if word in ("not", "n't") and verbal:
        return cat(r"(S\NP)\(S\NP)")
    return supertag if verbal else strip_modifier_features(supertag)


def _split(word: str, supertag: Category) -> list[tuple[str, Category]]:
    """A multiword name or compound becomes its words, the last of which is the head."""
    parts = word.split("~")
    if len(parts) == 1:
        return [(word, supertag)]
    if word.lower() in _PHRASES:
        return list(zip(parts, map(cat, _PHRASES[word.lower()].split()), strict=True))
    if (
        supertag not in ("N", "N/N")
        or not all(parts)
        or _FUNCTION_WORDS & {part.lower() for part in parts}
    ):
        raise _Unconvertible
    return [
        *((part, Functor(supertag, "/", supertag)) for part in parts[:-1]),
        (parts[-1], supertag),
    ]
