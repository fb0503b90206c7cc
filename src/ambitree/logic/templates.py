"""Formulas with holes, as entries and axioms are written: in NLTK's notation, with capitals for holes."""

import re
from collections.abc import Callable, Mapping
from typing import cast

from ambitree.errors import AmbitreeError, quoted
from ambitree.logic.formula import (
    EQUALS,
    Atom,
    Compound,
    Connective,
    Constant,
    Formula,
    Not,
    Quantified,
    Quantifier,
    Term,
    Variable,
    joined,
    negated,
    quantified,
)

Holes = Mapping[str, Callable[..., Formula]]

_TOKEN = re.compile(r"<->|->|\w+|\S")
_VARIABLE = re.compile(r"[a-z]\d*")
_FROM_LOOSEST: tuple[Connective, ...] = ("<->", "->", "|", "&")
_MAX_TOKENS = 300


def read_formula(text: str) -> Formula:
    """
    >>> print(read_formula("all x.(poodle(x) -> dog(x) & -cat(x))"))
    ∀x.(poodle(x) → (dog(x) ∧ ¬cat(x)))
    """
    reader = _Reader(text)
    formula = reader.compound(0)
    reader.expect("")
    return formula


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, ["", *reversed(_TOKEN.findall(text))]
        if len(self._tokens) > _MAX_TOKENS:
            raise AmbitreeError(f"{quoted(text)} has over {_MAX_TOKENS} symbols. Split it")

    def compound(self, level: int) -> Formula:
        if level == len(_FROM_LOOSEST):
            return self._operand()
        connective, operands = _FROM_LOOSEST[level], [self.compound(level + 1)]
        while self._takes(connective):
            operands.append(self.compound(level + (connective in ("&", "|"))))
        return Compound(connective, tuple(operands)) if len(operands) > 1 else operands[0]

    def _operand(self) -> Formula:
        if self._takes("-"):
            return Not(self._operand())
        if self._takes("("):
            formula = self.compound(0)
            self.expect(")")
            return formula
        name = self._name()
        if name in ("exists", "all"):
            variables = [self._name()]
            while not self._takes("."):
                variables.append(self._name())
            formula = self._operand()
            for variable in reversed(variables):
                if not _VARIABLE.fullmatch(variable):
                    raise self._error("a variable, such as x,")
                formula = Quantified(cast(Quantifier, name), Variable(variable), formula)
            return formula
        if self._takes("="):
            return Atom(EQUALS, (_term(name), _term(self._name())))
        terms = []
        if self._takes("("):
            terms.append(_term(self._name()))
            while self._takes(","):
                terms.append(_term(self._name()))
            self.expect(")")
        return Atom(name, tuple(terms))

    def _takes(self, token: str) -> bool:
        if is_next := self._tokens[-1] == token:
            self._tokens.pop()
        return is_next

    def _name(self) -> str:
        if not re.fullmatch(r"\w+", self._tokens[-1]):
            raise self._error("a name")
        return self._tokens.pop()

    def expect(self, token: str) -> None:
        if not self._takes(token):
            raise self._error(quoted(token) if token else "its end")

    def _error(self, wanted: str) -> AmbitreeError:
        found = quoted(self._tokens[-1]) if self._tokens[-1] else "the end"
        return AmbitreeError(
            f"{quoted(self._text)} is no formula: {wanted} should come before {found}. "
            "Write it like: all x.(poodle(x) -> dog(x))"
        )


def _term(name: str) -> Term:
    return Variable(name) if _VARIABLE.fullmatch(name) else Constant(name)


def filled(
    template: Formula,
    holes: Holes,
    fresh: Callable[[str], Variable],
    terms: Mapping[Term, Term] | None = None,
) -> Formula:
    """Each of its quantifiers binds a fresh variable, so that nothing in a hole is captured."""
    terms = terms or {}
    match template:
        case Atom(predicate, old):
            new = tuple([terms.get(term, term) for term in old])
            return holes[predicate](*new) if predicate in holes else Atom(predicate, new)
        case Not(body):
            return negated(filled(body, holes, fresh, terms))
        case Compound(connective, operands):
            return joined(connective, [filled(each, holes, fresh, terms) for each in operands])
    assert isinstance(template, Quantified)
    variable = fresh(template.variable.name[0])
    body = filled(template.body, holes, fresh, {**terms, template.variable: variable})
    return quantified(template.quantifier, variable, body)
