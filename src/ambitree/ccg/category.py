r"""CCG categories, such as `NP` and `(S[dcl]\NP)/NP`."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from ambitree.errors import AmbitreeError, quoted
from ambitree.text.words import FrozenText

FORWARD, BACKWARD = "/", "\\"
PUNCTUATION = frozenset({",", ".", ";", ":", "LRB", "RRB", "LQU", "RQU"})
MAX_LENGTH = 400

_STANDARD_ATOMS = {
    name.lower(): name for name in {"S", "NP", "N", "PP", "PR", "conj"} | PUNCTUATION
}
_ATOM = re.compile(r"([^\W\d]\w*|[,.;:])(?:\[([^\s\[\]()/\\|]+)\]|:(\w+))?")
_VARIABLE = re.compile(r"X|_\w*")


class Category(FrozenText):
    r"""A category is a string in CCGbank's notation, with its structure as attributes.

    An atom has a `name` and a `feature`. A functor has a `result`, a `slash` and an `argument`.

    Args:
        text: The category in CCGbank's notation, or in the PMB's (`s:dcl\np`).

    Examples:
        >>> verb = Category(r"S[dcl]\NP/NP")
        >>> print(verb, verb.result, verb.argument, verb.shape)
        (S[dcl]\NP)/NP S[dcl]\NP NP (S\NP)/NP
    """

    shape: str
    """The text without features."""

    def __new__(cls, text: str) -> "Category":
        return _parse(text)

    @staticmethod
    def parse(text: str) -> "Category":
        r"""Read CCGbank's notation, or the PMB's (`s:dcl\np`)."""
        return _parse(text)

    def __reduce__(self) -> tuple[object, ...]:
        return _parse, (str(self),)

    def spine(self) -> Iterator["Category"]:
        """The category, its result, that result's result, and so on to an atom."""
        category = self
        while isinstance(category, Functor):
            yield category
            category = category.result
        yield category

    def parts(self) -> Iterator["Category"]:
        """The category and every category inside it."""
        for category in self.spine():
            yield category
            if isinstance(category, Functor):
                yield from category.argument.parts()

    def rewrite(self, change: Callable[["Category"], "Category"]) -> "Category":
        """Apply a change to every part, from the atoms outward."""
        if isinstance(self, Functor):
            result, argument = self.result.rewrite(change), self.argument.rewrite(change)
            return change(Functor(result, self.slash, argument))
        return change(self)


class Atom(Category):
    """A category with no arguments. Its feature is empty where it has none."""

    name: str
    feature: str

    def __new__(cls, name: str, feature: str = "") -> "Atom":
        atom = str.__new__(cls, f"{name}[{feature}]" if feature else name)
        vars(atom).update(name=name, feature=feature, shape=name)
        return atom


class Functor(Category):
    """A category that takes its argument on the side that the slash leans to."""

    result: Category
    slash: str
    argument: Category

    def __new__(cls, result: Category, slash: str, argument: Category) -> "Functor":
        return _functor(result, slash, argument)


@lru_cache(maxsize=30_000)
def _functor(result: Category, slash: str, argument: Category) -> Functor:
    left, right = ("({})" if isinstance(part, Functor) else "{}" for part in (result, argument))
    layout = left + slash + right
    functor = str.__new__(Functor, layout.format(result, argument))
    shape = layout.format(result.shape, argument.shape)
    vars(functor).update(result=result, slash=slash, argument=argument, shape=shape)
    return functor


class Conjunct(Category):
    """`X[conj]`: a conjunction and its right conjunct, which wait for a left one."""

    base: Category

    def __new__(cls, base: Category) -> "Conjunct":
        conjunct = str.__new__(cls, f"{base}[conj]")
        vars(conjunct).update(base=base, shape=f"{base.shape}[conj]")
        return conjunct


OPEN = Atom("_")
"""Stands for a supertag that is not given."""


def is_modifier(category: Category) -> bool:
    """Whether the category is `X/X` or `X\\X`."""
    return isinstance(category, Functor) and category.result == category.argument


@lru_cache(maxsize=10_000)
def _parse(text: str) -> Category:
    if text.endswith("[conj]") and not text.endswith("[conj][conj]"):
        return Conjunct(_parse(text.removesuffix("[conj]")))
    if text == r"((S[b]\NP)/NP)/":  # a slip in CCGbank's training part
        text = text[:-1]
    try:
        if len(text) > MAX_LENGTH:
            raise AmbitreeError(f"it is longer than {MAX_LENGTH} characters")
        category, position = _read_category(text, 0)
        if position < len(text):
            raise AmbitreeError(f"{text[position]!r} is unexpected at character {position + 1}")
    except AmbitreeError as cause:
        raise AmbitreeError(
            rf"{quoted(text)} is not a category: {cause}. Write it like (S[dcl]\NP)/NP"
        ) from None
    return category


def _read_category(text: str, position: int) -> tuple[Category, int]:
    category, position = _read_operand(text, position)
    while (slash := text[position : position + 1]) in (FORWARD, BACKWARD):
        argument, position = _read_operand(text, position + 1)
        category = Functor(category, slash, argument)
    return category, position


def _read_operand(text: str, position: int) -> tuple[Category, int]:
    if text.startswith("(", position):
        category, end = _read_category(text, position + 1)
        if not text.startswith(")", end):
            raise AmbitreeError(f"the bracket at character {position + 1} is not closed")
        return category, end + 1
    match = _ATOM.match(text, position)
    if not match:
        raise AmbitreeError(f"an atom is missing at character {position + 1}")
    name, feature = match[1], match[2] or match[3] or ""
    if feature.lower() == "conj":
        raise AmbitreeError("[conj] may stand only once, at the end")
    feature = "" if _VARIABLE.fullmatch(feature) else feature.lower()
    return Atom(_STANDARD_ATOMS.get(name.lower(), name), feature), match.end()
