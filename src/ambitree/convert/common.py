"""CCGbank's conventions that more than one source corpus departs from."""

import re
from collections.abc import Sequence

from ambitree.ccg.category import Atom, Category, Functor, is_modifier
from ambitree.text.words import plain_forms

cat = Category.parse

MONTH = re.compile(
    r"(Jan|Febr?)(uary|\.)?|March|April|May|June|July|Aug(ust|\.)?"
    r"|(Sept?|Oct|Nov|Dec)(ember|ober|\.)?"
)
CURRENCY = re.compile(r"[A-Z]{0,2}[$£€¥]")
# Verbs such as "help" and "said", which only look like modifiers
SELECTS_ITS_KIND = re.compile(
    r"\(+S\[(b|ng)\]\\NP\)/\(S\[\1\]\\NP\)(\)/NP)?|\(S\[dcl\]\\S\[dcl\]\).NP"
)
_YEAR = re.compile(r"[12]\d{3}")
DAY = re.compile(r"\d\d?(st|nd|rd|th)?")
_MARKS = {
    **{mark: mark for mark in ",.;:"}, **dict.fromkeys("?!", "."), **dict.fromkeys(("-", "..."), ":"),
    **dict.fromkeys("([{", "LRB"), **dict.fromkeys(")]}", "RRB"),
}  # fmt: skip


def punctuation(words: Sequence[str]) -> list[Category | None]:
    """Each punctuation mark's atom. Quotes open and close in turn."""
    forms = plain_forms(words)
    marks: list[Category | None] = [cat(_MARKS[form]) if form in _MARKS else None for form in forms]
    quotes = [index for index, form in enumerate(forms) if form == '"']
    # A quotation may have opened in an earlier sentence.
    carried = len(quotes) % 2 == 1 and (
        quotes[0] == len(forms) - 1 or forms[quotes[0] - 1] in ",.?!"
    )
    for rank, index in enumerate(quotes, carried and quotes[0] > 0):
        marks[index] = cat("RQU" if rank % 2 else "LQU")
    return marks


def strip_modifier_features(category: Category) -> Category:
    r"""`(S[dcl]\NP)\(S[dcl]\NP)` becomes `(S\NP)\(S\NP)`. Modifiers of adjectives keep `[adj]`."""

    def strip(part: Category) -> Category:
        return cat(part.shape) if is_modifier(part) and "[adj]" not in part else part

    return category.rewrite(strip)


def mark_determiner(category: Category) -> Category:
    """A change for `rewrite`: `NP/N` becomes `NP[nb]/N`."""
    return cat("NP[nb]/N") if category == "NP/N" else category


def with_subject(verb: Category, subject: Category) -> Category:
    """The verb's category with another innermost argument."""
    if not isinstance(verb, Functor):
        return verb
    if isinstance(verb.result, Atom):
        return Functor(verb.result, verb.slash, subject)
    return Functor(with_subject(verb.result, subject), verb.slash, verb.argument)


def mark_numbers(words: Sequence[str], supertags: list[Category]) -> None:
    """A currency sign or a month selects `N[num]`, and a year modifies its month."""
    for index, (word, supertag) in enumerate(zip(words[:-1], supertags, strict=False)):
        if (
            not isinstance(supertag, Functor)
            or supertag.argument.shape != "N"
            or supertag.slash != "/"
        ):
            continue
        month, following = MONTH.fullmatch(word), words[index + 1]
        if (
            month
            and _YEAR.fullmatch(following)
            and (supertag, supertags[index + 1]) == ("N/N", "N")
        ):
            supertags[index : index + 2] = cat("N"), cat(r"N\N")
        elif CURRENCY.fullmatch(word) or (month and DAY.fullmatch(following)):
            head = index + (2 if not month and supertags[index + 1] == "N/N" else 1)
            if head < len(words) and supertags[head].shape == "N":
                supertags[index] = Functor(supertag.result, "/", cat("N[num]"))
                supertags[head] = cat("N[num]")
