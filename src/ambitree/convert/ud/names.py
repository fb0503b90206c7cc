"""Names, dates and amounts."""

import re

from ambitree.ccg.category import Atom
from ambitree.convert.common import CURRENCY, DAY, MONTH
from ambitree.convert.ud.phrase import N, Phrase, Role

_SUFFIX = re.compile(r"[js]r\.?|i{2,3}|iv|\d+")


def head_names_on_the_right(phrase: Phrase) -> Phrase:
    """UD heads a name by its first word, and CCGbank by its last: `N/N N/N N`."""
    for child in phrase.having("flat"):
        if _SUFFIX.fullmatch(child.form) and not (child.upos == phrase.upos == "NUM"):
            child.relation = "nummod"
    parts = [
        child
        for child in phrase.after()
        if child.base in ("flat", "compound") and child.relation != "compound:prt"
    ]
    for child in phrase.after()[len(parts) : len(parts) + 1]:
        if _is_title_of(phrase, child):
            parts.append(child)
    if not parts or phrase.upos == "VERB":
        return phrase
    last = parts[-1]
    phrase.take(last)
    last.add(
        *phrase.take(
            *(child for child in phrase.children if child.base != "compound" or child in parts)
        ),
        phrase,
    )
    last.relation, last.enhanced = phrase.relation, phrase.enhanced
    last.upos = last.upos if last.upos in ("NOUN", "PROPN", "NUM") else phrase.upos
    for part in (phrase, *parts[:-1]):
        part.relation = "compound"
    return last


def _is_title_of(noun: Phrase, name: Phrase) -> bool:
    """ "the poet Burns": an apposition with no comma, which CCGbank reads as a compound."""
    bare = all(child.base == "compound" for child in name.before())
    return (
        name.base == "appos"
        and noun.upos in ("NOUN", "PROPN")
        and bare
        and not name.words()[0].introducer
    )


def head_dates_by_their_month(day: Phrase) -> Phrase:
    """Newer releases head "May 3" by its day, where CCGbank has the month take it."""
    month = next(reversed(day.before()), None)
    if not (month and DAY.fullmatch(day.form) and MONTH.fullmatch(month.form.capitalize())):
        return day
    day.take(month)
    month.add(*day.take(*day.children), day)
    month.relation, day.relation = day.relation, "nummod"
    return month


def attach_numbers(noun: Phrase) -> None:
    r"""`$` and a month select `N[num]`. Another number after its noun, such as a year, is `N\N`."""
    month = bool(MONTH.fullmatch(noun.form.capitalize()))
    for rank, child in enumerate(noun.after()):
        is_number = (
            child.upos == "NUM" or child.base == "nummod" or (month and DAY.fullmatch(child.form))
        )
        if (
            not is_number
            or child.role is not Role.MODIFIER
            or child.base in ("conj", "appos", "list", "parataxis")
        ):
            break
        if rank == 0 and (
            CURRENCY.fullmatch(noun.form.upper()) or (month and DAY.fullmatch(child.form))
        ):
            child.role, child.category = Role.ARGUMENT, Atom("N", "num")
        else:
            child.host = N
