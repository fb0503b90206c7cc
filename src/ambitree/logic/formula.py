"""Formulas of first-order logic."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import Literal, NamedTuple


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    """A letter for its sort, and a number: `x` for a thing, `e` for an event, `p` for a proposition."""


@dataclass(frozen=True, slots=True)
class Constant:
    name: str


Term = Variable | Constant
Connective = Literal["&", "|", "->", "<->"]
Quantifier = Literal["exists", "all"]


class Formula:
    """A formula of first-order logic. `print` writes it, and a notebook draws each scope as a box.

    It is immutable, and is an `Atom`, `Not`, `Compound` or `Quantified` of `ambitree.logic.formula`.

    Examples:
        >>> import ambitree
        >>> formula = ambitree.interpret(ambitree.Parser.load()("Every dog barks.")[0])
        >>> formula.quantifier, [atom.predicate for atom in formula.atoms]
        ('all', ['dog', 'bark', 'subject'])
    """

    __slots__ = ()

    @property
    def parts(self) -> tuple["Formula", ...]:
        """The formulas directly inside it."""
        return ()

    def walk(self) -> Iterator["Formula"]:
        """The formula and all that are inside it, from left to right."""
        stack = [self]
        while stack:
            yield (formula := stack.pop())
            stack += reversed(formula.parts)

    @property
    def atoms(self) -> list["Atom"]:
        """Its predications, each with a `predicate` and `terms`, from left to right."""
        return [each for each in self.walk() if isinstance(each, Atom)]

    @property
    def free_variables(self) -> frozenset[Variable]:
        free = frozenset[Variable]().union(*(part.free_variables for part in self.parts))
        if isinstance(self, Atom):
            return frozenset(term for term in self.terms if isinstance(term, Variable))
        return free - {self.variable} if isinstance(self, Quantified) else free

    def __str__(self) -> str:
        return written(self, _READABLE, lambda symbol: symbol.name)

    def _repr_html_(self) -> str:
        return f'<div style="font-family:serif">{_drawn(self)}</div>'


@dataclass(frozen=True, slots=True)
class Atom(Formula):
    predicate: str
    terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Not(Formula):
    body: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.body,)


@dataclass(frozen=True, slots=True)
class Compound(Formula):
    connective: Connective
    operands: tuple[Formula, ...]
    """Any number for `&` and `|`, and two for an arrow."""

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.operands


@dataclass(frozen=True, slots=True)
class Quantified(Formula):
    quantifier: Quantifier
    variable: Variable
    body: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.body,)


TRUE, FALSE = Compound("&", ()), Compound("|", ())
EQUALS = " = "
"""The predicate of identity. No word is spelt so."""


def atom(predicate: str, *terms: Term) -> Atom:
    return Atom(predicate, terms)


def equal(left: Term, right: Term) -> Formula:
    return TRUE if left == right else Atom(EQUALS, (left, right))


def joined(connective: Connective, operands: Iterable[Formula]) -> Formula:
    """A conjunction or a disjunction has none of its own kind directly inside it."""
    flat: list[Formula] = []
    for operand in operands:
        if (
            connective in ("&", "|")
            and isinstance(operand, Compound)
            and operand.connective == connective
        ):
            flat += operand.operands
        else:
            flat.append(operand)
    if connective == "->" and flat[0] == TRUE:
        return flat[1]
    return flat[0] if len(flat) == 1 else Compound(connective, tuple(flat))


def both(*operands: Formula) -> Formula:
    return joined("&", operands)


def implies(condition: Formula, consequence: Formula) -> Formula:
    return joined("->", (condition, consequence))


def negated(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else Not(formula)


def quantified(quantifier: Quantifier, variable: Variable, body: Formula) -> Formula:
    """ "Some x is a dog and is y" becomes "y is a dog"."""
    conjuncts = body.operands if isinstance(body, Compound) and body.connective == "&" else (body,)
    for each in conjuncts if quantifier == "exists" else ():
        if isinstance(each, Atom) and each.predicate == EQUALS and variable in each.terms:
            other = each.terms[each.terms[0] == variable]
            return substituted(body, {variable: other})
    return Quantified(quantifier, variable, body)


def exists(variable: Variable, *conjuncts: Formula) -> Formula:
    return quantified("exists", variable, both(*conjuncts))


def for_all(variables: Iterable[Variable], body: Formula) -> Formula:
    for variable in reversed([*variables]):
        body = Quantified("all", variable, body)
    return body


def substituted(formula: Formula, terms: Mapping[Variable, Term]) -> Formula:
    """With terms for its free variables. A bound variable is renamed where it would capture one."""
    match formula:
        case Atom(predicate, old):
            new = [terms.get(term, term) if isinstance(term, Variable) else term for term in old]
            return equal(*new) if predicate == EQUALS else Atom(predicate, tuple(new))
        case Not(body):
            return Not(substituted(body, terms))
        case Compound(connective, operands):
            return joined(connective, [substituted(each, terms) for each in operands])
    assert isinstance(formula, Quantified)
    bound, inner = (
        formula.variable,
        {old: new for old, new in terms.items() if old != formula.variable},
    )
    if bound in inner.values():
        taken = {*inner.values(), *formula.body.free_variables}
        while bound in taken:
            bound = Variable(f"{bound.name}0")
        inner[formula.variable] = bound
    return Quantified(formula.quantifier, bound, substituted(formula.body, inner))


def renumbered(formula: Formula) -> Formula:
    """With a variable of its own for each quantifier, numbered from left to right."""
    counts = Counter[str]()

    def visit(part: Formula, names: Mapping[Term, Term]) -> Formula:
        match part:
            case Atom(predicate, terms):
                return Atom(predicate, tuple([names.get(term, term) for term in terms]))
            case Not(body):
                return Not(visit(body, names))
            case Compound(connective, operands):
                return Compound(connective, tuple([visit(each, names) for each in operands]))
        assert isinstance(part, Quantified)
        counts[sort := part.variable.name[0]] += 1
        variable = Variable(f"{sort}{counts[sort]}")
        return Quantified(
            part.quantifier, variable, visit(part.body, {**names, part.variable: variable})
        )

    return visit(formula, {})


class Symbol(NamedTuple):
    """A predicate with its number of arguments, or a constant, which has none."""

    name: str
    arity: int


class Notation(NamedTuple):
    """Patterns for `str.format`, and the signs that join operands."""

    exists: str
    all: str
    negation: str
    connectives: Mapping[str, str]
    true: str
    false: str
    has_capital_variables: bool = False


_READABLE = Notation(
    "∃{}.{}", "∀{}.{}", "¬{}", {"&": " ∧ ", "|": " ∨ ", "->": " → ", "<->": " ↔ "}, "⊤", "⊥"
)


def written(formula: Formula, notation: Notation, spell: Callable[[Symbol], str]) -> str:
    def term(each: Term) -> str:
        if isinstance(each, Constant):
            return spell(Symbol(each.name, 0))
        return each.name.upper() if notation.has_capital_variables else each.name

    def text(part: Formula) -> str:
        match part:
            case Atom(predicate, terms) if predicate == EQUALS:
                return f"({term(terms[0])} = {term(terms[1])})"
            case Atom(predicate, terms):
                return f"{spell(Symbol(predicate, len(terms)))}({','.join(map(term, terms))})"
            case Not(body):
                return notation.negation.format(text(body))
            case Compound(connective, operands):
                empty = notation.true if connective == "&" else notation.false
                return (
                    f"({notation.connectives[connective].join(map(text, operands))})"
                    if operands
                    else empty
                )
        assert isinstance(part, Quantified)
        pattern = notation.exists if part.quantifier == "exists" else notation.all
        return pattern.format(term(part.variable), text(part.body))

    return text(formula)


def _drawn(formula: Formula) -> str:
    """Each quantifier's scope is a box."""
    if isinstance(formula, Quantified):
        sign = "∃" if formula.quantifier == "exists" else "∀"
        box = "display:inline-block;vertical-align:middle;border:1px solid #888;border-radius:4px;margin:2px;padding:2px 5px"
        return f'<span style="{box}"><b>{sign}{escape(formula.variable.name)}</b> {_drawn(formula.body)}</span>'
    if not formula.parts:
        return escape(str(formula))
    inner = [
        f"({_drawn(part)})" if isinstance(part, Compound) else _drawn(part)
        for part in formula.parts
    ]
    return (
        _READABLE.connectives[formula.connective].join(inner)
        if isinstance(formula, Compound)
        else f"¬{inner[0]}"
    )
