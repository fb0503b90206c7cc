"""The steps of the search: rules, under a normal form, with costs that break ties."""

from enum import IntFlag, auto
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ambitree.ccg.category import PUNCTUATION, Category, Conjunct, Functor, is_modifier
from ambitree.ccg.combinators import (
    BACKWARD_COMPOSITION,
    COMPOSITION,
    FORWARD_COMPOSITION,
    combine,
    is_raised,
    unifies,
)
from ambitree.ccg.rule import Rule
from ambitree.ccg.rules import Rules

# Far below any difference that the tagger cares about.
TIE = 0.001

_OPENERS = frozenset({"LRB", "LQU"})
_STRAY_COST = 1.0


class Mark(IntFlag):
    """How a phrase was made. A mark only ever restricts what the phrase can do next."""

    NONE = 0
    FORWARD_COMPOSED = auto()
    BACKWARD_COMPOSED = auto()
    RAISED = auto()
    COORDINATED = auto()
    OPENED = auto()  # begins with absorbed punctuation
    CLOSED = auto()  # ends with it
    STRAY = auto()  # absorbed it on its unusual side, as only a whole sentence may


# Punctuation joins the largest phrase that it can, so that it attaches in only one way.
_NEVER_LEFT = Mark.OPENED | Mark.STRAY
_NEVER_RIGHT = Mark.CLOSED | Mark.STRAY
_HISTORY = Mark.FORWARD_COMPOSED | Mark.BACKWARD_COMPOSED | Mark.COORDINATED | Mark.STRAY


class Step(NamedTuple):
    """One use of a rule. A unary step has only a left child."""

    rule: Rule
    category: Category
    cost: float
    cost_per_left_word: float = 0.0
    cost_per_uneven_word: float = 0.0
    cost_if_coordinated: float = 0.0
    marks: Mark = Mark.NONE
    left_keeps: Mark = Mark.NONE
    right_keeps: Mark = Mark.NONE
    left_bans: Mark = _NEVER_LEFT | Mark.RAISED
    right_bans: Mark = _NEVER_RIGHT | Mark.RAISED


@lru_cache(maxsize=10_000)
def unary_steps(child: Category, rules: Rules) -> list[Step]:
    """The type changes that the rules allow on a category."""
    steps = []
    for (children, category), cost in rules.type_changes.items():
        if len(children) == 1 and _fits(children[0], child) and category != child:
            raised = is_raised(category, child)
            step = Step(
                Rule.TYPE_RAISING if raised else Rule.TYPE_CHANGE,
                category,
                cost,
                # "Bob and Eve" are two noun phrases; "the cats and dogs" share a determiner.
                cost_if_coordinated=2 * cost + 10 * TIE if child.shape == "N" else 0.0,
                marks=Mark.RAISED if raised else Mark.NONE,
                left_bans=_NEVER_LEFT | _NEVER_RIGHT | Mark.RAISED,
            )
            steps.append(step)
    return steps


@lru_cache(maxsize=100_000)
def binary_steps(left: Category, right: Category, rules: Rules) -> list[Step]:
    """The steps that the rules allow on two neighbours: one for each result."""
    steps = [
        _step(rule, left, right, category, rules.combinators[rule])
        for rule, category in combine(left, right)
        if rule in rules.combinators and _is_allowed(rule, left, right)
    ]
    for (children, category), cost in rules.binary_changes.get((left.shape, right.shape), ()):
        if _fits(children[0], left) and _fits(children[1], right):
            steps.append(_type_change_step(left, right, category, cost))
    return list({step.category: step for step in reversed(steps)}.values())


def _type_change_step(left: Category, right: Category, category: Category, cost: float) -> Step:
    if isinstance(category, Conjunct):
        return Step(Rule.CONJUNCTION, category, cost)
    if right in PUNCTUATION:
        return Step(Rule.RIGHT_TYPE_CHANGE, category, cost)
    if left in PUNCTUATION or left == "conj":
        return Step(
            Rule.LEFT_PUNCTUATION if category == right else Rule.LEFT_TYPE_CHANGE, category, cost
        )
    for rule, result in combine(left, right):
        if result == category:  # one use of a combinator that the grammar otherwise lacks
            return _step(rule, left, right, category, cost)
    return Step(Rule.APPOSITION, category, cost, cost_per_left_word=TIE, marks=Mark.COORDINATED)


def _fits(pattern: Category, category: Category) -> bool:
    """A pattern's features must be present: a rule on `S[dcl]/S[dcl]` is not one on `S/S`."""
    return unifies(pattern, category) and all(
        wanted == given or wanted == wanted.shape or isinstance(wanted, Functor)
        for wanted, given in zip(pattern.parts(), category.parts(), strict=True)
    )


def _is_allowed(rule: Rule, left: Category, right: Category) -> bool:
    if rule in (Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION):
        return left in _OPENERS or not isinstance(
            right if rule == Rule.LEFT_PUNCTUATION else left, Conjunct
        )
    primary, secondary = (right, left) if rule in BACKWARD_COMPOSITION else (left, right)
    if rule not in COMPOSITION or not isinstance(primary, Functor):
        return True
    if rule in BACKWARD_COMPOSITION and primary.argument.shape in ("N", "NP"):
        return False  # else "a | from Rome | man" would be a noun phrase
    # Composing anything else into such a modifier would only multiply its features.
    passed = takewhile(lambda part: part.shape != primary.argument.shape, secondary.spine())
    return _modifies_any_clause(primary) or not any(map(_modifies_any_clause, passed))


def _modifies_any_clause(category: Category) -> bool:
    return is_modifier(category) and category == category.shape and "S" in category


def _step(rule: Rule, left: Category, right: Category, category: Category, cost: float) -> Step:
    """Eisner's (1996) normal form: a composed phrase is never the functor in its own direction."""
    step = Step(rule, category, cost)
    if rule == Rule.FORWARD_APPLICATION:
        return step._replace(left_bans=step.left_bans | Mark.FORWARD_COMPOSED)
    if rule in FORWARD_COMPOSITION:
        return step._replace(
            marks=Mark.FORWARD_COMPOSED, left_bans=_NEVER_LEFT | Mark.FORWARD_COMPOSED
        )
    if rule == Rule.BACKWARD_APPLICATION:
        return step._replace(
            cost=cost + _modifier_cost(left, right),
            cost_per_left_word=TIE if is_modifier(right) else 0.0,
            right_bans=step.right_bans | Mark.BACKWARD_COMPOSED,
        )
    if rule in BACKWARD_COMPOSITION:
        return step._replace(
            cost=cost + _modifier_cost(left, right),
            marks=Mark.BACKWARD_COMPOSED,
            # Two raised phrases make a cluster of arguments.
            left_bans=_NEVER_LEFT if rule == Rule.BACKWARD_COMPOSITION else step.left_bans,
            right_bans=_NEVER_RIGHT | Mark.BACKWARD_COMPOSED,
        )
    if rule == Rule.RIGHT_PUNCTUATION:
        return step._replace(
            cost=cost
            + (TIE if left in PUNCTUATION else 0.0)
            + (_STRAY_COST if right in _OPENERS else 0.0),
            marks=Mark.CLOSED | (Mark.STRAY if right in _OPENERS else Mark.NONE),
            left_keeps=_HISTORY | Mark.OPENED | Mark.RAISED,
            left_bans=Mark.NONE,
        )
    if rule == Rule.LEFT_PUNCTUATION:
        return step._replace(
            cost=cost + (0.0 if left in _OPENERS else _STRAY_COST),
            marks=Mark.OPENED | (Mark.NONE if left in _OPENERS else Mark.STRAY),
            right_keeps=_HISTORY | Mark.RAISED,
            left_bans=_NEVER_LEFT | Mark.CLOSED,
            right_bans=Mark.CLOSED,
        )
    if isinstance(category, Conjunct):
        return step._replace(cost=cost + _conjunction_cost(left, right))
    return step._replace(
        cost_per_left_word=TIE, cost_per_uneven_word=TIE / 2, marks=Mark.COORDINATED
    )


def _modifier_cost(modified: Category, modifier: Category) -> float:
    """An adverb belongs to the copula sooner than to its adjective."""
    adjectival = modified.lstrip("(").startswith("S[adj]") and "S[adj]" not in modifier
    return 0.3 if adjectival and is_modifier(modifier) else 0.0


def _conjunction_cost(conjunction: Category, conjunct: Category) -> float:
    """A comma is a conjunction only where absorbing it gives no derivation."""
    if conjunction == "conj":
        return 0.0
    return (0.1 if conjunction in (",", ";") else 1.0) + (0.05 if conjunct.shape == "N" else 0.0)
