"""Parses as their formulas."""

from ambitree.ccg.parse import Parse
from ambitree.logic import Format
from ambitree.logic.composition import interpret
from ambitree.logic.entries import Entries
from ambitree.logic.notations import as_nltk, as_tptp


def write(parse: Parse, number: int, format: Format, entries: Entries | None = None) -> str:
    """`fol` has one line, which is empty for no formula. `tptp` has the sentence in a comment."""
    formula = interpret(parse, entries)
    if format == "fol":
        return f"{as_nltk(formula) if formula else ''}\n"
    source = f"{parse.place}: {parse.text}" if parse.place else parse.text
    comment = " ".join(source.split()).encode("unicode_escape").decode()  # TPTP is printable ASCII
    return f"% {comment}\n{as_tptp(formula, f's{number}') if formula else '% This sentence has no formula.'}\n"
