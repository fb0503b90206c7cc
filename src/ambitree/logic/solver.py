"""Decides whether formulas can be true together, with z3 and within a number of its steps."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import z3

from ambitree.logic.formula import EQUALS, Atom, Compound, Constant, Formula, Not, Quantified, Term

_OPERATORS = {"&": "and true", "|": "or false", "->": "=>", "<->": "="}


class Outcome(Enum):
    CONSISTENT = auto()
    REFUTED = auto()
    OUT_OF_STEPS = auto()


class Verdict(NamedTuple):
    outcome: Outcome
    needed: Sequence[Formula] = ()
    """The axioms that a refutation used."""


def refute(facts: Sequence[Formula], axioms: Sequence[Formula], max_steps: int) -> Verdict:
    if _has_a_model_of_one_thing(facts, axioms):
        return Verdict(Outcome.CONSISTENT)
    # A context of its own keeps earlier problems from changing what this one's steps achieve.
    context = z3.Context()
    script = _Script()
    assertions = [f"(assert {script.text(fact)})" for fact in facts]
    assertions += [
        f"(assert (! {script.text(each)} :named a{number}))" for number, each in enumerate(axioms)
    ]
    options = f"(set-option :produce-unsat-cores true)(set-option :rlimit {max_steps})"
    answer = z3.Z3_eval_smtlib2_string(
        context.ref(), f"{options}{script.declarations()}{''.join(assertions)}(check-sat)"
    )
    if answer.strip() == "unsat":
        core = z3.Z3_eval_smtlib2_string(context.ref(), "(get-unsat-core)").strip("()\n").split()
        return Verdict(
            Outcome.REFUTED, [axioms[number] for number in sorted(int(name[1:]) for name in core)]
        )
    return Verdict(Outcome.CONSISTENT if answer.strip() == "sat" else Outcome.OUT_OF_STEPS)


class _Script:
    """SMT-LIB text, in which every word is replaced by a number."""

    def __init__(self) -> None:
        self._symbols: dict[tuple[str, int], str] = {}

    def declarations(self) -> str:
        return "(declare-sort T 0)" + "".join(
            f"(declare-fun {symbol} ({' T' * arity}) {'Bool' if arity else 'T'})"
            for (_, arity), symbol in self._symbols.items()
        )

    def text(self, formula: Formula) -> str:
        match formula:
            case Atom(predicate, terms):
                symbol = "=" if predicate == EQUALS else self._symbol(predicate, len(terms))
                return f"({symbol} {' '.join(map(self._term, terms))})"
            case Not(body):
                return f"(not {self.text(body)})"
            case Compound(connective, operands):
                return f"({_OPERATORS[connective]} {' '.join(map(self.text, operands))})"
        assert isinstance(formula, Quantified)
        quantifier = "exists" if formula.quantifier == "exists" else "forall"
        return f"({quantifier} ((v{formula.variable.name} T)) {self.text(formula.body)})"

    def _term(self, term: Term) -> str:
        return self._symbol(term.name, 0) if isinstance(term, Constant) else f"v{term.name}"

    def _symbol(self, name: str, arity: int) -> str:
        return self._symbols.setdefault((name, arity), f"s{len(self._symbols)}")


def _has_a_model_of_one_thing(facts: Sequence[Formula], axioms: Sequence[Formula]) -> bool:
    """Most problems are consistent for a plain reason, such as a word that only the hypothesis has.

    The model tried makes a predicate true only once a formula asks for it.
    """
    true, formulas = {EQUALS}, [*facts, *axioms]
    while failing := [each for each in formulas if not _holds(each, true)]:
        wanted = {name for each in failing for name in _wanted(each, True)}
        if wanted <= true:
            return False
        true |= wanted
    return True


def _holds(formula: Formula, true: Collection[str]) -> bool:
    if isinstance(formula, Atom):
        return formula.predicate in true
    if isinstance(formula, Quantified):
        return _holds(formula.body, true)
    if isinstance(formula, Not):
        return not _holds(formula.body, true)
    assert isinstance(formula, Compound)
    values = [_holds(each, true) for each in formula.operands]
    match formula.connective:
        case "&":
            return all(values)
        case "|":
            return any(values)
    return values[0] == values[1] or (formula.connective == "->" and values[1])


def _wanted(formula: Formula, is_positive: bool) -> Iterator[str]:
    """The predicates whose truth would help it."""
    if isinstance(formula, Atom) and is_positive:
        yield formula.predicate
    is_arrow = isinstance(formula, Compound) and formula.connective == "->"
    for index, part in enumerate(formula.parts):
        is_flipped = isinstance(formula, Not) or (is_arrow and index == 0)
        yield from _wanted(part, is_positive != is_flipped)
