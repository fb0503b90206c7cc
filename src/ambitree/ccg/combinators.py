"""Unification of categories, and the binary rules that every grammar draws on."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ambitree.ccg.category import (
    BACKWARD,
    FORWARD,
    PUNCTUATION,
    Atom,
    Category,
    Conjunct,
    Functor,
    is_modifier,
)
from ambitree.ccg.rule import Rule

MAX_DEGREE = 3
COORDINATORS = frozenset({"conj", ",", ";", ":"})

FORWARD_COMPOSITION = frozenset(
    {
        Rule.FORWARD_COMPOSITION,
        Rule.GENERAL_FORWARD_COMPOSITION,
        Rule.FORWARD_CROSSED,
        Rule.GENERAL_FORWARD_CROSSED,
    }
)
BACKWARD_COMPOSITION = frozenset(
    {
        Rule.BACKWARD_COMPOSITION,
        Rule.GENERAL_BACKWARD_COMPOSITION,
        Rule.BACKWARD_CROSSED,
        Rule.GENERAL_BACKWARD_CROSSED,
    }
)
COMPOSITION = FORWARD_COMPOSITION | BACKWARD_COMPOSITION


class Combination(NamedTuple):
    """A rule that joins two categories, and what it makes of them."""

    rule: Rule
    category: Category


@lru_cache(maxsize=10_000)
def combine(left: Category, right: Category) -> tuple[Combination, ...]:
    r"""Every way to join two neighbours, before any grammar's restrictions.

    >>> combine(Category.parse("NP"), Category.parse(r"S[dcl]\NP"))
    (Combination(rule='ba', category='S[dcl]'),)
    """
    found: list[Combination] = []
    if isinstance(left, Functor) and left.slash == FORWARD:
        found += _apply_or_compose(left, right)
    if isinstance(right, Functor) and right.slash == BACKWARD:
        found += _apply_or_compose(right, left)
    if isinstance(right, Conjunct) and unifies(right.base, left):
        found.append(Combination(Rule.CONJUNCTION, left))
    if right in PUNCTUATION:
        found.append(Combination(Rule.RIGHT_PUNCTUATION, left))
    if left in PUNCTUATION:
        found.append(Combination(Rule.LEFT_PUNCTUATION, right))
    if left in COORDINATORS and not (
        right in PUNCTUATION or right == "conj" or isinstance(right, Conjunct)
    ):
        found.append(Combination(Rule.CONJUNCTION, Conjunct(right)))
    return tuple(found)


def unifies(wanted: Category, given: Category) -> bool:
    """Whether the shapes are equal and no two features clash."""
    return _unify(wanted, given, [set(), set()])


def _unify(wanted: Category, given: Category, clause_features: list[set[str]]) -> bool:
    """Also collect, for each side, what its featureless `S` stands for."""
    if wanted.shape != given.shape:
        return False
    for ours, theirs in zip(wanted.parts(), given.parts(), strict=True):
        if isinstance(ours, Atom) and isinstance(theirs, Atom) and ours != theirs:
            if ours.feature and theirs.feature:
                if "nb" not in (ours.feature, theirs.feature):
                    return False
            elif ours.name == "S":
                clause_features[bool(ours.feature)].add(ours.feature or theirs.feature)
    return True


def _apply_or_compose(primary: Functor, secondary: Category) -> Iterator[Combination]:
    """`X|Y` with `Y`, `Y|Z`, `(Y|Z)|W` and so on: application is composition of degree 0."""
    passed: list[Functor] = []
    for core in secondary.spine():
        features: list[set[str]] = [set(), set()]
        if len(passed) <= MAX_DEGREE and _unify(primary.argument, core, features):
            result = core if is_modifier(primary) else _instantiate(primary.result, features[0])
            for functor in reversed(passed):
                # A modifier hands its argument on as it is, variables included.
                argument = _instantiate(functor.argument, set() if result is core else features[1])
                result = Functor(result, functor.slash, argument)
            yield Combination(_name(primary, passed), Atom("NP") if result == "NP[nb]" else result)
        if isinstance(core, Functor):
            passed.append(core)


def _instantiate(category: Category, features: set[str]) -> Category:
    """Give featureless `S` its feature. A modifier inside keeps a variable of its own."""
    if len(features) != 1 or is_modifier(category):
        return category
    if isinstance(category, Functor):
        result, argument = (
            _instantiate(part, features) for part in (category.result, category.argument)
        )
        return Functor(result, category.slash, argument)
    return Atom("S", *features) if category == "S" else category


def _name(primary: Functor, passed: list[Functor]) -> Rule:
    direction = "f" if primary.slash == FORWARD else "b"
    if not passed:
        return Rule(f"{direction}a")
    harmony = "c" if passed[-1].slash == primary.slash else "x"
    general = "g" if len(passed) > 1 else ""
    return Rule(general + direction + harmony)


def is_raised(category: Category, source: Category) -> bool:
    r"""Whether the category is `T/(T\X)` or `T\(T/X)` for the source `X`."""
    return (
        isinstance(category, Functor)
        and isinstance(category.argument, Functor)
        and category.slash != category.argument.slash
        and category.result.shape == category.argument.result.shape
        and category.argument.argument.shape == source.shape
    )
