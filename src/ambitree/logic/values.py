"""What phrases mean. A functor is a Python function, so no variable can be captured."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ambitree.ccg.category import Category, Functor
from ambitree.logic.formula import TRUE, Formula, Term, atom, both, equal, joined, negated

Property = Callable[[Term], Formula]


def anything(_: Term) -> Formula:
    return TRUE


def meet(first: Property, second: Property) -> Property:
    if anything in (first, second):
        return second if first is anything else first
    return lambda term: both(first(term), second(term))


def predicate(name: str) -> Property:
    return (lambda term: atom(name, term)) if name else anything


class Head(NamedTuple):
    """What the words around a phrase may ask about its main word."""

    name: str = ""
    is_passive: bool = False


@dataclass(frozen=True)
class Noun:
    """An `N`: a property of things."""

    name: str = ""
    """The predicate of its head, if it has one."""
    others: Property = anything
    """All that its modifiers say."""
    modifiers: tuple[str, ...] = ()
    is_proper: bool = False
    is_plural: bool = False
    quantify: "Quantify | None" = None
    """What it means with no determiner, where a word such as "few" or "two" decides that."""
    is_plain: bool = True
    """Whether that is existential."""
    count: str = ""
    """The predicate of its numeral, for use under a determiner."""
    comparison: str = ""
    """A comparative adjective that waits for its "than"."""
    connective: str = ""
    conjuncts: tuple["Noun", ...] = ()

    def __call__(self, term: Term) -> Formula:
        kinds = [joined("|", [each(term) for each in self.conjuncts])] if self.conjuncts else []
        return both(predicate(self.name)(term), *kinds, self.others(term))

    def restricted(self, condition: Property, modifier: str = "") -> "Noun":
        return replace(
            self,
            others=meet(self.others, condition),
            modifiers=(modifier, *self.modifiers) if modifier else self.modifiers,
        )

    @property
    def full_name(self) -> str:
        return "_".join(filter(None, [*self.modifiers, self.name]))


Quantify = Callable[[Noun, Property], Formula]


@dataclass(frozen=True)
class NounPhrase:
    """An `NP`. CCGbank modifies whole noun phrases, so it keeps its noun open to more conditions."""

    quantify: Quantify
    noun: Noun = Noun()
    is_plain: bool = True
    """Whether it is existential or names one thing, so that its scope hardly matters."""
    term: Term | None = None
    is_expletive: bool = False
    is_definite: bool = False
    """Whether it is a plural under "the", which is about all of them."""

    def __call__(self, scope: Property) -> Formula:
        return self.quantify(self.noun, scope)

    def restricted(self, condition: Property) -> "NounPhrase":
        return replace(self, noun=self.noun.restricted(condition))

    def bind(self, body: Callable[["NounPhrase"], Formula]) -> Formula:
        """Take scope once, and give the body a phrase that it may use many times."""
        return body(self) if self.is_expletive else self(lambda term: body(entity(term)))

    def includes(self, term: Term) -> Formula:
        return self.noun(term) if self.is_definite else self(lambda other: equal(other, term))


def entity(term: Term, noun: Noun = Noun()) -> NounPhrase:
    return NounPhrase(lambda own, scope: both(own(term), scope(term)), noun, term=term)


@dataclass(frozen=True)
class Clause:
    """An `S`. It takes what else is said of its event, so that quantifiers and negation outscope that (Champollion 2015)."""

    build: Callable[[Property], Formula]
    head: Head = Head()


@dataclass(frozen=True)
class Relation:
    """A `PP`: a preposition's relation, and its object."""

    name: str
    object: NounPhrase
    is_denied: bool = False

    def __call__(self, term: Term) -> Formula:
        formula = self.object(lambda other: atom(self.name, term, other))
        return negated(formula) if self.is_denied else formula


@dataclass(frozen=True)
class Function:
    """A functor."""

    call: Callable[["Value"], "Value"]
    head: Head = Head()


Value = Noun | NounPhrase | Clause | Relation | Function


class Argument(NamedTuple):
    category: Category
    value: Value


class NoMeaning(Exception):
    """The derivation has a step or a size for which there is no formula."""


def applied(function: Value, argument: Value) -> Value:
    if not isinstance(function, Function):
        raise NoMeaning
    return function.call(argument)


def head_of(value: Value) -> Head:
    if isinstance(value, Clause | Function):
        return value.head
    return Head(value.noun.name if isinstance(value, NounPhrase) else value.name)


def curried(
    category: Category,
    n_arguments: int,
    finish: Callable[[Sequence[Argument]], Value],
    head: Head = Head(),
    taken: tuple[Argument, ...] = (),
) -> Value:
    """A function that takes so many of the category's arguments, from the outermost, and then calls `finish`."""
    if len(taken) == n_arguments or not isinstance(category, Functor):
        return finish(taken)

    def call(value: Value) -> Value:
        own = head if head.name or not isinstance(value, Function) else value.head
        return curried(
            category.result, n_arguments, finish, own, (*taken, Argument(category.argument, value))
        )

    return Function(call, head)


def arity(category: Category) -> int:
    return sum(1 for _ in category.spine()) - 1


def result_of(category: Category) -> Category:
    *_, result = category.spine()
    return result
