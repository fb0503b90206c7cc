"""A parse's words as the entries know them: by lemma, with runs such as "at most" taken as one."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from ambitree.ccg.category import Category
from ambitree.ccg.parse import Parse
from ambitree.logic.entries import Entries
from ambitree.text.words import plain_forms

COMPARING = ("more_", "less_", "as_")
"""They begin the predicate of an adjective that waits for its "than" or "as"."""

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = dict(zip(_ONES.split(), range(20), strict=True)) | dict(
    zip(_TENS.split(), range(20, 100, 10), strict=True)
)
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_DIGITS = re.compile(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}", re.ASCII)
_CODE = re.compile(r".+[-\d].*")
_FREE_CHOICE = {
    "any": "every",
    "anyone": "everyone",
    "anybody": "everybody",
    "anything": "everything",
}
_LONGEST_RUN = 3


@dataclass(frozen=True, kw_only=True)
class Lexeme:
    category: Category
    lemma: str
    """In lower case. It is empty for a word that adds nothing, and for a rule that changes a type."""
    form: str = ""
    upos: str = ""
    xpos: str = ""
    deprel: str = ""
    is_capitalised: bool = False
    number: int | None = None
    bound: str = ""
    """The words before a numeral, such as "at most"."""
    denies: bool = False
    """Whether it is a modal whose "not" denies its complement."""

    @property
    def name(self) -> str:
        """Its predicate. A comparative does not say that the adjective holds."""
        name = self.lemma.replace(" ", "_")
        if self.xpos in ("JJR", "RBR") and self.lemma not in ("more", "less"):
            return f"more_{name}"
        return (
            f"most_{name}" if self.xpos == "JJS" and self.lemma not in ("most", "least") else name
        )


def lexemes_of(parse: Parse, entries: Entries) -> list[Lexeme]:
    forms = [form.lower() for form in plain_forms(parse.words)]
    if parse.ud:
        words = [
            Lexeme(
                category=category,
                lemma=word.lemma.lower(),
                form=form,
                upos=word.upos,
                xpos=word.xpos,
                deprel=word.deprel,
                is_capitalised=word.lemma[0].isupper(),
            )
            for category, form, word in zip(parse.supertags, forms, parse.ud.words, strict=True)
        ]
        _join_particles(words, parse.ud.heads)
    else:
        words = [
            Lexeme(category=category, lemma=form, form=form)
            for category, form in zip(parse.supertags, forms, strict=True)
        ]
    _read_numerals(words, entries)
    _join_runs(words, entries)
    _place_negation(words, entries)
    _join_degrees(words, entries)
    _extend_names(words)
    _read_participles(words, entries)
    _read_determiners(words, entries)
    return words


def _silenced(word: Lexeme) -> Lexeme:
    return replace(word, lemma="", form="", number=None)


def _join_particles(words: list[Lexeme], heads: list[int]) -> None:
    for index, word in enumerate(words):
        if word.deprel == "compound:prt" and word.category.shape.endswith(r"\(S\NP)"):
            verb = words[heads[index]]
            words[heads[index]] = replace(verb, lemma=f"{verb.lemma} {word.lemma}")
            words[index] = _silenced(word)


def _read_numerals(words: list[Lexeme], entries: Entries) -> None:
    for index, word in enumerate(words):
        number, start = _number_of(word.form), index
        if word.form in _MULTIPLES and index and (count := words[index - 1].number):
            number, start = count * _MULTIPLES[word.form], index - 1
            word = replace(word, bound=words[start].bound)
            words[start] = _silenced(words[start])
        if number is None or word.upos not in ("NUM", ""):
            continue
        words[index] = replace(word, number=number)
        for size in range(min(_LONGEST_RUN, start), 0, -1):
            before = words[start - size : start]
            is_preposition = before[-1].category.shape.endswith("/NP")
            if (key := " ".join(each.form for each in before)) in entries.bounds and not (
                size == 1 and is_preposition
            ):
                words[index] = replace(words[index], bound=key)
                words[start - size : start] = map(_silenced, before)
                break


def _number_of(form: str) -> int | None:
    if _DIGITS.fullmatch(form):
        return int(form.replace(",", ""))
    parts = [_NUMBERS.get(part) for part in form.split("-")]
    if len(parts) == 2 and (parts[0] or 0) >= 20 and parts[1]:
        return sum(filter(None, parts))
    return _MULTIPLES.get(form) or (parts[0] if len(parts) == 1 else None)


def _join_runs(words: list[Lexeme], entries: Entries) -> None:
    """The last word of a run takes its meaning."""
    for end in range(2, len(words) + 1):
        for start in range(max(0, end - _LONGEST_RUN), end - 1):
            if (run := tuple(word.form for word in words[start:end])) in entries.runs:
                last = replace(words[end - 1], lemma=" ".join(run), form="", xpos="", number=None)
                words[start:end] = [*map(_silenced, words[start : end - 1]), last]
                break


def _join_degrees(words: list[Lexeme], entries: Entries) -> None:
    """ "Less tall" and "almost empty" are predicates of their own, since the adjective need not hold."""
    for index, (word, graded) in enumerate(pairwise([*words])):
        is_doubtful = (
            word.lemma in entries.operators
            and word.upos == "ADV"
            and graded.upos == "ADJ"
            and word.lemma != "never"
        )
        is_degree = (
            word.form in entries.comparing and word.upos == "ADV" and graded.upos in ("ADJ", "ADV")
        )
        if word.form == "most":  # "most old dogs"
            is_degree = (
                is_degree and index > 0 and words[index - 1].upos in ("DET", "PRON", "PART", "AUX")
            )
        if (is_degree or is_doubtful) and graded.lemma and graded.lemma not in entries.determiners:
            words[index], words[index + 1] = (
                _silenced(word),
                replace(graded, lemma=f"{word.form} {graded.lemma}"),
            )


def _extend_names(words: list[Lexeme]) -> None:
    """UD has the "New" of "New York" as an adjective."""
    for index in range(len(words) - 2, -1, -1):
        if (
            words[index].is_capitalised
            and words[index].deprel == "amod"
            and words[index + 1].upos == "PROPN"
        ):
            words[index] = replace(words[index], upos="PROPN")


def _read_participles(words: list[Lexeme], entries: Entries) -> None:
    """UD may have the "alleged" of "an alleged thief" as a verb."""
    for index, word in enumerate(words):
        if word.upos == "VERB" and word.category == "N/N" and word.form in entries.adjectives:
            words[index] = replace(word, lemma=word.form, upos="ADJ")


def _read_determiners(words: list[Lexeme], entries: Entries) -> None:
    for index, word in enumerate(words):
        before = [each.form for each in words[max(0, index - 3) : index] if each.form]
        if word.lemma in _FREE_CHOICE and (not index or before[-1:] in (["than"], ["as"])):
            words[index] = replace(word, lemma=_FREE_CHOICE[word.lemma])
        elif word.lemma in entries.determiners and before[-2:] == ["at", "least"]:
            start = max(at for at in range(index) if words[at].form == "at")
            words[start : start + 2] = map(_silenced, words[start : start + 2])
        elif (
            word.xpos == "NN"
            and _CODE.fullmatch(word.form)
            and word.is_capitalised
            and before[-1:] == ["the"]
        ):
            words[index] = replace(word, upos="PROPN")


def _place_negation(words: list[Lexeme], entries: Entries) -> None:
    lemmas = [word.lemma for word in words]
    for index, word in enumerate(words):
        following = lemmas[index + 1 : index + 2]
        if word.lemma in entries.above_negation and following == ["not"]:
            words[index], words[index + 1] = replace(word, denies=True), _silenced(words[index + 1])
        elif word.lemma == "not" and following in (["only"], ["just"]):
            words[index], words[index + 1] = _silenced(word), _silenced(words[index + 1])
        elif word.lemma == "neither" and "nor" in lemmas[index:]:
            words[index] = _silenced(word)
        elif word.lemma == "nor" and "neither" not in lemmas[:index]:
            words[index] = replace(word, lemma="or")
