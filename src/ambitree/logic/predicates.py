"""Verbs, adjectives and other words whose category ends in `S`. Their arguments' shapes give their terms."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from ambitree.ccg.category import Atom, Category, Functor
from ambitree.ccg.coindexation import controllers, is_controlled_by_its_subject
from ambitree.logic.formula import Constant, Formula, Term, atom, both, for_all, joined, negated
from ambitree.logic.scene import CONTENT, OBJECT, RECIPIENT, SUBJECT, Scene
from ambitree.logic.values import (
    Argument,
    Clause,
    Function,
    Head,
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
    meet,
    predicate,
    result_of,
)
from ambitree.logic.words import COMPARING, Lexeme

ANSWER = "answer"
_ASKING_WHO = ("who", "whom")
_NP, _INFINITIVE = Category("NP"), Category(r"S[to]\NP")
_TAKES_AN_INFINITIVE = Category(r"(S[dcl]\NP)/(S[to]\NP)")


@lru_cache(maxsize=10_000)
def feature_of(category: Category) -> str:
    result = result_of(category)
    return result.feature if isinstance(result, Atom) else ""


def head_for(scene: Scene, word: Lexeme) -> Head:
    """An auxiliary has none of its own, and takes that of its complement."""
    is_auxiliary = word.lemma in scene.entries.auxiliaries and r"/(S[" in word.category
    return Head() if is_auxiliary else Head(word.name, feature_of(word.category) == "pss")


def clause(scene: Scene, word: Lexeme, arguments: Sequence[Argument]) -> Clause:
    """`arguments` are in the order in which they were taken, so a verb's subject is the last."""
    feature = feature_of(word.category)
    if feature in ("wq", "qem"):
        return _question(scene, word, arguments)
    nominals = [index for index, each in enumerate(arguments) if isinstance(each.value, NounPhrase)]
    subject = (nominals[0] if feature == "q" else nominals[-1]) if nominals else None
    complements = [each for index, each in enumerate(arguments) if index != subject]
    phrase = None if subject is None else scene.noun_phrase_of(arguments[subject])
    is_light = not word.lemma or word.lemma in scene.entries.auxiliaries or feature in ("em", "for")
    if len(complements) == 1 and result_of(complements[0].category).shape == "S":
        is_obligation = (
            word.lemma in ("have", "get") and feature_of(complements[0].category) == "to"
        )
        if is_light and not is_obligation:
            return scene.clause_of(complements[0], phrase)
        if word.lemma in scene.entries.operators:
            return operated(
                scene,
                word,
                phrase,
                partial(scene.clause_of, complements[0]),
                head_of(complements[0].value),
            )
    if word.lemma == "be" and phrase and complements:
        return _copula(scene, phrase, complements)
    if word.lemma in scene.entries.having and phrase and len(arguments) == len(nominals) == 2:
        return _about_having(scene, word, phrase, complements[0])
    return _Predication(scene, word, arguments, subject).clause()


def _about_having(scene: Scene, word: Lexeme, subject: NounPhrase, wanted: Argument) -> Clause:
    """ "Wants a horse" as "wants to have a horse"."""

    def having(owner: Value) -> Clause:
        return _Predication(
            scene, replace(word, lemma="have"), [wanted, Argument(_NP, owner)], 1
        ).clause()

    arguments = [Argument(_INFINITIVE, Function(having)), Argument(_NP, subject)]
    return _Predication(scene, replace(word, category=_TAKES_AN_INFINITIVE), arguments, 1).clause()


def operated(
    scene: Scene,
    word: Lexeme,
    subject: NounPhrase | None,
    inner: Callable[[NounPhrase | None], Clause],
    head: Head,
) -> Clause:
    """A clause under negation or a modal, and its subject outside them."""
    template = scene.entries.operators[word.lemma]

    def under(condition: Property, bound: NounPhrase | None) -> Formula:
        own, link = inner(bound), predicate(word.name)
        if bound and (term := bound.term):
            link = meet(link, lambda proposition: atom(SUBJECT, proposition, term))
        if word.denies:
            own = replace(own, build=lambda each: negated(inner(bound).build(each)))
        return scene.embedded(template, own, link, condition)

    if subject is None or (
        scene.is_one_scene and subject.is_plain and word.lemma in ("not", "never")
    ):
        return Clause(lambda condition: under(condition, subject), head)
    return Clause(lambda condition: subject.bind(partial(under, condition)), head)


def _copula(scene: Scene, subject: NounPhrase, complements: Sequence[Argument]) -> Clause:
    """Being has no event. What would be said of one is said of the subject."""
    first, *others = complements
    if subject.is_expletive and isinstance(first.value, NounPhrase):
        subject, complements = first.value, others
    elif subject.is_expletive and others:  # "It is true that ..."
        name, content = head_of(first.value).name, scene.clause_of(others[0])
        template = scene.entries.attitudes.get(name)
        return Clause(
            lambda own: scene.embedded(template, content, meet(predicate(name), own)), Head(name)
        )

    def said_of(term: Term, condition: Property) -> Formula:
        parts = []
        for each in complements:
            is_proposition = result_of(each.category).shape == "S" and feature_of(
                each.category
            ) in ("em", "qem", "dcl", "to", "for")
            if is_proposition:
                parts.append(
                    scene.embedded(None, scene.clause_of(each), lambda p: atom(CONTENT, term, p))
                )
            else:
                parts.append(scene.property_of(each)(term))
        return both(*parts, condition(term))

    noun = first.value.noun if isinstance(first.value, NounPhrase) else Noun()
    return Clause(
        lambda condition: subject(lambda term: said_of(term, condition)),
        Head(noun.comparison or "be"),
    )


def around(relation: Relation, head: Head, body: Callable[[Property], Formula]) -> Formula:
    """A preposition on an event. "In no city" takes scope over the event, and "in a city" need not."""
    if not relation.name:
        return body(anything)
    if relation.name == "by" and head.is_passive:
        relation = replace(relation, name=SUBJECT)
    elif relation.name in ("than", "as") and head.name.startswith(COMPARING):
        relation = replace(relation, name=f"{head.name}_{relation.name}")
    if relation.object.is_plain or relation.is_denied:
        return body(relation)
    return relation.object.bind(lambda bound: body(replace(relation, object=bound)))


class _Predication:
    """A verb has an event with a role for each argument. An adjective holds of its subject."""

    def __init__(
        self, scene: Scene, word: Lexeme, arguments: Sequence[Argument], subject: int | None
    ) -> None:
        self._scene, self._word, self._arguments, self._subject = scene, word, arguments, subject
        self._feature = feature_of(word.category)
        self._head = Head(word.name, self._feature == "pss")

    def clause(self) -> Clause:
        others = [index for index in range(len(self._arguments)) if index != self._subject]
        order = others if self._subject is None else [self._subject, *others]
        return Clause(lambda condition: self._bound(order, {}, condition), self._head)

    def _bound(
        self, waiting: Sequence[int], terms: dict[int, Term], condition: Property
    ) -> Formula:
        """Noun phrases take scope from left to right."""
        if not waiting:
            return self._core(terms, condition)
        index, *rest = waiting
        value = self._arguments[index].value
        if isinstance(value, NounPhrase) and not value.is_expletive:
            return value(lambda term: self._bound(rest, {**terms, index: term}, condition))
        if isinstance(value, Relation):
            return around(
                value, self._head, lambda own: self._bound(rest, terms, meet(own, condition))
            )
        return self._bound(rest, terms, condition)

    def _core(self, terms: dict[int, Term], condition: Property) -> Formula:
        objects = [term for index, term in terms.items() if index != self._subject]
        subject = [term for index, term in terms.items() if index == self._subject]
        is_state = self._feature == "adj" and subject
        if is_state:
            roles = [("by", term) for term in objects]
        elif self._head.is_passive:
            roles = [*zip((OBJECT, RECIPIENT), reversed(subject + objects), strict=False)]
        else:
            roles = [
                *((SUBJECT, term) for term in subject),
                *zip((OBJECT, RECIPIENT), reversed(objects), strict=False),
            ]

        def described(event: Term) -> Formula:
            contents = [
                self._content(index, terms, event)
                for index, each in enumerate(self._arguments)
                if not isinstance(each.value, NounPhrase | Relation)
            ]
            return both(
                predicate(self._word.name)(event),
                *(atom(role, event, term) for role, term in roles),
                *contents,
                condition(event),
            )

        return described(subject[0]) if is_state else self._scene.some("e", described)

    def _content(self, index: int, terms: dict[int, Term], event: Term) -> Formula:
        scene, word, argument = self._scene, self._word, self._arguments[index]
        if result_of(argument.category).shape != "S":
            return scene.property_of(argument)(event)
        controller = controllers(word.category, is_controlled_by_its_subject(word.lemma))[index]
        gap = entity(terms[controller]) if controller in terms else None
        feature, attitudes = feature_of(argument.category), scene.entries.attitudes
        template = attitudes.get(f"{word.lemma} {feature}") or attitudes.get(word.lemma)
        if template is None or feature in ("qem", "wq", "q"):
            template = attitudes.get("*")
        return scene.embedded(
            template,
            scene.clause_of(argument, gap),
            lambda proposition: atom(CONTENT, event, proposition),
        )


def _question(scene: Scene, word: Lexeme, arguments: Sequence[Argument]) -> Clause:
    """A question asserts nothing. It only says what its answers are."""
    clauses = [each for each in arguments if result_of(each.category).shape == "S"]
    if not clauses:
        return Clause(lambda _: atom(ANSWER, Constant(word.name)))
    *graded, body = clauses
    if word.lemma in ("whether", "if") or not word.lemma:
        return polar_question(scene, scene.clause_of(body))
    if graded and feature_of(graded[0].category) in ("wq", "qem"):  # "in what year"
        return scene.clause_of(
            Argument(Category("S"), applied(graded[0].value, _with_gap(body, word)))
        )
    kinds = [
        scene.property_of(each)
        for each in arguments
        if each not in clauses and not isinstance(each.value, Function)
    ]
    kinds += [predicate("person")] if word.lemma in _ASKING_WHO else []
    kinds += [
        scene.noun_phrase_of(each).noun
        for each in arguments
        if each not in clauses and isinstance(each.value, Function)
    ]
    has_gap = isinstance(body.category, Functor) and body.category.argument.shape == "NP"

    def build(condition: Property) -> Formula:
        answer = scene.fresh("x")
        if has_gap:
            said = scene.asserted(scene.clause_of(body, entity(answer)), condition)
        else:
            name = "_".join(
                [
                    scene.entries.prepositions.get(word.lemma, word.name),
                    *(head_of(each.value).name for each in graded),
                ]
            )
            is_degree = graded and isinstance(body.category, Functor)  # "how large was it"
            whole = (
                Argument(body.category.result, applied(body.value, graded[0].value))
                if isinstance(body.category, Functor) and is_degree
                else body
            )
            said = scene.asserted(
                scene.clause_of(whole), meet(lambda event: atom(name, event, answer), condition)
            )
        return for_all(
            [answer],
            joined("<->", [atom(ANSWER, answer), both(*(kind(answer) for kind in kinds), said)]),
        )

    return Clause(build, head_of(body.value))


def _with_gap(body: Argument, preposition: Lexeme) -> Function:
    """The clause, with a gap for the object of a preposition that stands before it."""

    def call(phrase: Value) -> Value:
        own = body.value
        if isinstance(phrase, NounPhrase) and isinstance(own, Function):
            return own.call(Relation(preposition.name, phrase))
        if not isinstance(phrase, NounPhrase) or not isinstance(own, Clause):
            raise NoMeaning
        return replace(
            own,
            build=lambda condition: own.build(meet(Relation(preposition.name, phrase), condition)),
        )

    return Function(call, head_of(body.value))


def polar_question(scene: Scene, asked: Clause) -> Clause:
    return replace(
        asked,
        build=lambda own: joined(
            "<->", [atom(ANSWER, Constant("yes")), scene.asserted(asked, own)]
        ),
    )
