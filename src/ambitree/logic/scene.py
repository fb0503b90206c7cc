"""The state of one interpretation, and the readings of a value as a property or a formula."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count

from ambitree.ccg.category import Category, Functor, is_modifier
from ambitree.logic.entries import Entries
from ambitree.logic.formula import TRUE, Formula, Term, Variable, atom, both, exists, implies
from ambitree.logic.templates import Holes, filled
from ambitree.logic.values import (
    Argument,
    Clause,
    Function,
    NoMeaning,
    Noun,
    NounPhrase,
    Property,
    Relation,
    Value,
    anything,
    applied,
    entity,
    head_of,
)

SUBJECT, OBJECT, RECIPIENT, CONTENT = "subject", "object", "to", "content"
COMPOUND, PROPOSITION = "nn_", "to_"
"""They begin the predicates of a noun that modifies another, and of a proposition about a verb."""


@dataclass
class Scene:
    entries: Entries
    max_variables: int
    """Only nested coordinations that share a large clause need more, and would grow without bound."""
    is_one_scene: bool = False
    """Whether an indefinite is taken for the only one of its kind, so that negation outscopes it."""
    definites: list[Formula] = field(default_factory=list)
    """For each singular noun under "the", that there is at most one."""
    _numbers: "count[int]" = field(default_factory=lambda: count(1))
    _lifted: list[list[Callable[[Formula], Formula]]] = field(default_factory=list)

    def fresh(self, sort: str) -> Variable:
        if (number := next(self._numbers)) > self.max_variables:
            raise NoMeaning
        return Variable(f"{sort}{number}")

    def some(self, sort: str, *conditions: Property) -> Formula:
        variable = self.fresh(sort)
        return exists(variable, *(condition(variable) for condition in conditions))

    def fill(
        self, template: Formula, holes: Holes, terms: Mapping[Term, Term] | None = None
    ) -> Formula:
        return filled(template, holes, self.fresh, terms)

    def indefinite(self, noun: Noun = Noun()) -> NounPhrase:
        return NounPhrase(lambda own, scope: self.some("x", own, scope), noun)

    def asserted(self, clause: Clause, condition: Property = anything) -> Formula:
        """A whole clause, inside any "if" that its verb phrase holds."""
        self._lifted.append([])
        formula = clause.build(condition)
        for wrap in self._lifted.pop():
            formula = wrap(formula)
        return formula

    def lift(self, wrap: Callable[[Formula], Formula]) -> None:
        """Give an adverbial clause scope over its whole clause, with that one's subject and negation."""
        self._lifted[-1].append(wrap)

    def embedded(
        self,
        template: Formula | None,
        clause: Clause,
        link: Property,
        condition: Property = anything,
    ) -> Formula:
        """A clause as a proposition, of which `link` holds. With no template, it is not asserted."""

        def described(proposition: Term) -> Formula:
            about = [atom(PROPOSITION + clause.head.name, proposition)] if clause.head.name else []
            return both(link(proposition), *about)

        if template is None:
            return self.some(
                "p",
                described,
                lambda p: implies(atom("holds", p), self.asserted(clause, condition)),
            )
        if not any(each.predicate == "P" for each in template.atoms):
            return self.fill(template, {"A": lambda: clause.build(condition)})
        return self.fill(template, {"P": described, "A": lambda: self.asserted(clause, condition)})

    def unspecified(self, category: Category) -> Value:
        """What stands for an argument that nothing fills."""
        if isinstance(category, Functor):
            return Function(
                lambda value: value if is_modifier(category) else self.unspecified(category.result)
            )
        match category.shape:
            case "NP":
                return self.indefinite()
            case "S":
                return Clause(
                    lambda condition: TRUE if condition is anything else self.some("e", condition)
                )
            case "PP":
                return Relation("", self.indefinite())
        return Noun()

    def saturated(
        self, argument: Argument, gap: NounPhrase | None = None, subject: NounPhrase | None = None
    ) -> Value:
        """Give a functor all its arguments. `gap` is its outermost noun phrase, and `subject` its next."""
        category, value = argument
        fillers = [each for each in (gap, subject) if each]
        while isinstance(category, Functor):
            is_nominal = category.argument.shape == "NP" and fillers
            value = applied(
                value, fillers.pop(0) if is_nominal else self.unspecified(category.argument)
            )
            category = category.result
        return value

    def clause_of(
        self, argument: Argument, gap: NounPhrase | None = None, subject: NounPhrase | None = None
    ) -> Clause:
        value = self.saturated(argument, gap, subject)
        if isinstance(value, Clause):
            return value
        condition = self.property_of(Argument(Category("N"), value))
        return Clause(
            lambda own: (gap or self.indefinite())(lambda term: both(condition(term), own(term))),
            head_of(value),
        )

    def property_of(self, argument: Argument) -> Property:
        """What a phrase says of the thing that fills its gap."""

        def holds(term: Term) -> Formula:
            match value := self.saturated(argument, entity(term)):
                case Clause():
                    return self.asserted(value)
                case NounPhrase():
                    return (
                        value(anything)
                        if isinstance(argument.category, Functor)
                        else value.includes(term)
                    )
                case Noun() | Relation():
                    return value(term) if value.name or isinstance(value, Noun) else TRUE
            raise NoMeaning

        return holds

    def noun_of(self, argument: Argument) -> Noun:
        return (
            argument.value
            if isinstance(argument.value, Noun)
            else Noun(others=self.property_of(argument))
        )

    def noun_phrase_of(self, argument: Argument, subject: NounPhrase | None = None) -> NounPhrase:
        """A clause stands for its event."""
        if isinstance(value := self.saturated(argument, subject), NounPhrase):
            return value
        if isinstance(value, Clause):
            return NounPhrase(lambda noun, scope: self._about_event(value, noun, scope))
        if isinstance(value, Relation):
            return self.indefinite(Noun(others=value))
        return self.indefinite(self.noun_of(Argument(Category("N"), value)))

    def _about_event(self, clause: Clause, noun: Noun, scope: Property) -> Formula:
        """ "Winning is hard" does not say that anyone wins."""
        return self.embedded(
            None, clause, lambda proposition: both(noun(proposition), scope(proposition))
        )
