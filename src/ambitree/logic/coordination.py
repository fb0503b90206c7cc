"""Coordination of any category. What the conjuncts share is said once, so a formula grows in step with its sentence."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ambitree.ccg.category import Category, Functor, is_modifier
from ambitree.logic.formula import (
    EQUALS,
    Formula,
    Term,
    Variable,
    both,
    equal,
    exists,
    for_all,
    implies,
    joined,
    negated,
    substituted,
)
from ambitree.logic.scene import Scene
from ambitree.logic.values import (
    Argument,
    Clause,
    Function,
    Noun,
    NounPhrase,
    Property,
    Relation,
    Value,
    anything,
    applied,
    arity,
    curried,
    head_of,
    result_of,
)

NEITHER = "nor"

_SMALL = 12
"""A formula with so few parts is simply repeated for each conjunct."""


def connected(connective: str, formulas: Sequence[Formula]) -> Formula:
    formula = joined("&" if connective == "&" else "|", formulas)
    return negated(formula) if connective == NEITHER else formula


def coordinated(
    scene: Scene, connective: str, category: Category, values: Sequence[Value]
) -> Value:
    if is_modifier(category) and connective == "&" and not category.startswith("(S["):
        return Function(lambda host: _in_turn(values, host), head_of(values[0]))
    if result_of(category).shape == "S":
        return curried(
            category,
            arity(category),
            lambda shared: _clauses(scene, connective, values, shared),
            head_of(values[0]),
        )
    if isinstance(category, Functor):
        return Function(
            lambda shared: coordinated(
                scene, connective, category.result, [applied(each, shared) for each in values]
            )
        )
    arguments = [Argument(category, value) for value in values]
    if category.shape == "NP":
        return coordinated_noun_phrases(scene, connective, [*map(scene.noun_phrase_of, arguments)])
    if category.shape == "PP":
        relations = [each for each in values if isinstance(each, Relation)]
        if len({(each.name, each.is_denied) for each in relations}) == 1:
            objects = coordinated_noun_phrases(
                scene, connective, [each.object for each in relations]
            )
            return replace(relations[0], object=objects)
        # Under identity, the whole says of a thing just what its parts do.
        parts = Noun(others=lambda term: connected(connective, [each(term) for each in relations]))
        return Relation(EQUALS, scene.indefinite(parts))
    return Noun(connective=connective, conjuncts=tuple(map(scene.noun_of, arguments)))


def _in_turn(modifiers: Sequence[Value], host: Value) -> Value:
    for modifier in modifiers:
        host = applied(modifier, host)
    return host


def _clauses(
    scene: Scene, connective: str, values: Sequence[Value], shared: Sequence[Argument]
) -> Clause:
    """The shared noun phrases take scope over all conjuncts, the subject first."""

    def build(
        condition: Property, waiting: Sequence[Argument], given: tuple[Value, ...]
    ) -> Formula:
        if waiting:
            *rest, (_, value) = waiting
            if isinstance(value, NounPhrase):
                return value.bind(lambda bound: build(condition, rest, (bound, *given)))
            return build(condition, rest, (value, *given))
        clauses = [
            scene.clause_of(Argument(Category("S"), _given(value, given))) for value in values
        ]
        conditions = _shared_out(scene, condition, len(clauses))
        return connected(connective, [*map(scene.asserted, clauses, conditions)])

    return Clause(lambda condition: build(condition, shared, ()), head_of(values[0]))


def _given(function: Value, arguments: Sequence[Value]) -> Value:
    for argument in arguments:
        function = applied(function, argument)
    return function


def _shared_out(scene: Scene, condition: Property, n_conjuncts: int) -> list[Property]:
    """A long modifier after a coordination is taken to be the last conjunct's alone."""
    if condition is anything:
        return [anything] * n_conjuncts
    event = scene.fresh("e")
    formula = condition(event)

    def again(term: Term) -> Formula:
        return substituted(formula, {event: term})

    earlier: Property = again if is_small(formula) else anything
    return [*[earlier] * (n_conjuncts - 1), again]


def is_small(formula: Formula) -> bool:
    return next(islice(formula.walk(), _SMALL, None), None) is None


def coordinated_noun_phrases(
    scene: Scene, connective: str, phrases: Sequence[NounPhrase]
) -> NounPhrase:
    are_plain = all(each.is_plain for each in phrases)

    def quantify(noun: Noun, scope: Property) -> Formula:
        variable, own = scene.fresh("x"), phrases
        if not are_plain:
            own, noun = [*phrases[:-1], phrases[-1].restricted(noun)], Noun()
        formula = both(noun(variable), scope(variable))
        if is_small(formula):
            return connected(
                connective,
                [each(lambda term: substituted(formula, {variable: term})) for each in own],
            )
        parts = [
            each(lambda term: substituted(formula, {variable: term}))
            for each in own
            if not each.is_plain
        ]
        if plain := [each for each in own if each.is_plain]:
            parts.insert(0, _said_once(scene, connective, plain, variable, formula))
        return connected(connective, parts)

    return NounPhrase(quantify, is_plain=are_plain and connective != NEITHER)


def _said_once(
    scene: Scene,
    connective: str,
    phrases: Sequence[NounPhrase],
    variable: Variable,
    formula: Formula,
) -> Formula:
    """That the formula holds of each of the phrases, or of one."""
    if connective != "&":
        return exists(variable, joined("|", [each.includes(variable) for each in phrases]), formula)
    members = [each.term or scene.fresh("x") for each in phrases]
    described = [each.includes(member) for each, member in zip(phrases, members, strict=True)]
    whole = both(
        *described,
        for_all(
            [variable], implies(joined("|", [equal(variable, each) for each in members]), formula)
        ),
    )
    for phrase, member in zip(phrases, members, strict=True):
        if phrase.term is None and isinstance(member, Variable):
            whole = exists(member, whole)
    return whole
