"""From a derivation to its formula: each word's term, and one meaning for each combinator."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from ambitree.ccg.category import PUNCTUATION, Category, Conjunct, Functor, is_modifier
from ambitree.ccg.coindexation import modified_at
from ambitree.ccg.combinators import BACKWARD_COMPOSITION, FORWARD_COMPOSITION
from ambitree.ccg.derivation import Leaf, Node, fold
from ambitree.ccg.parse import Parse
from ambitree.ccg.rule import Rule
from ambitree.logic import nominals, predicates
from ambitree.logic.coordination import NEITHER, coordinated
from ambitree.logic.entries import Entries
from ambitree.logic.formula import Constant, Formula, renumbered
from ambitree.logic.modifiers import Modifier, apposed, relation
from ambitree.logic.scene import Scene
from ambitree.logic.values import (
    Argument,
    Clause,
    Function,
    Head,
    NoMeaning,
    Noun,
    NounPhrase,
    Value,
    anything,
    applied,
    arity,
    curried,
    entity,
    head_of,
    predicate,
    result_of,
)
from ambitree.logic.words import Lexeme, lexemes_of

_VARIABLES_A_WORD = 20
_CONNECTIVES = {"or": "|", "nor": NEITHER}


class Reading(NamedTuple):
    """A formula, with what a prover needs besides."""

    formula: Formula
    definites: Sequence[Formula]
    words: Sequence[Lexeme]


def interpret(parse: Parse, entries: Entries | None = None) -> Formula | None:
    """A sentence's logical form, or None if its derivation gives none.

    Args:
        parse: One sentence's parse.
        entries: The meanings of closed classes of words. By default, the English ones.

    Examples:
        >>> import ambitree
        >>> print(ambitree.interpret(ambitree.Parser.load()("Every dog barks.")[0]))
        ∀x1.(dog(x1) → ∃e1.(bark(e1) ∧ subject(e1,x1)))
    """
    if not isinstance(parse, Parse):
        raise TypeError(
            "interpret takes one Parse. A parser gives a list, with one for each sentence"
        )
    found = reading(parse, entries or Entries.load())
    return found.formula if found else None


def reading(parse: Parse, entries: Entries, *, is_one_scene: bool = False) -> Reading | None:
    if parse.derivation is None:
        return None
    scene, words = (
        Scene(entries, _VARIABLES_A_WORD * (len(parse.words) + 5), is_one_scene),
        lexemes_of(parse, entries),
    )
    try:
        value = fold(parse.derivation, partial(_at_leaf, scene, words), partial(_at_node, scene))
        formula = renumbered(
            _sentence(scene, Argument(parse.derivation.category, _value(scene, value)))
        )
        return None if formula.free_variables else Reading(formula, scene.definites, words)
    except (NoMeaning, RecursionError):
        return None


@dataclass(frozen=True)
class _Coordination:
    """Conjuncts, kept in one flat list for as long as more may join."""

    category: Category
    connective: str
    """Empty while only commas part them."""
    values: tuple[Value, ...]


_Phrase = Value | _Coordination | Lexeme
"""A lexeme is a conjunction or a mark, which has no meaning of its own."""


def _value(scene: Scene, phrase: _Phrase) -> Value:
    if isinstance(phrase, Lexeme):
        return Noun()
    if not isinstance(phrase, _Coordination):
        return phrase
    first, *others = phrase.values
    if not phrase.connective and isinstance(first, NounPhrase):
        for other in others:
            first = apposed(first, scene.noun_phrase_of(Argument(phrase.category, other)))
        return first
    return (
        coordinated(scene, phrase.connective or "&", phrase.category, phrase.values)
        if others
        else first
    )


def _at_leaf(scene: Scene, words: Sequence[Lexeme], leaf: Leaf) -> _Phrase:
    word = words[leaf.index]
    return (
        word
        if result_of(leaf.category) in (*PUNCTUATION, "conj")
        and not isinstance(leaf.category, Functor)
        else meaning(scene, word)
    )


def meaning(scene: Scene, word: Lexeme) -> Value:
    """A word's term, by the shape of its category."""
    category = word.category
    if result_of(category) == "conj":
        return Function(lambda value: value)
    if (n_own := modified_at(category)) is not None:
        modifier = [*category.spine()][n_own]
        assert isinstance(modifier, Functor)
        return curried(
            category,
            n_own,
            lambda own: Modifier(scene, word, own, modifier.argument).function(),
            Head(word.name),
        )
    match result_of(category).shape:
        case "S":
            return curried(
                category,
                arity(category),
                partial(predicates.clause, scene, word),
                predicates.head_for(scene, word),
            )
        case "NP":
            return curried(
                category,
                arity(category),
                partial(nominals.noun_phrase, scene, word),
                Head(word.name),
            )
        case "PP":
            return curried(
                category, arity(category), partial(relation, scene, word), Head(word.name)
            )
    return curried(category, arity(category), partial(nominals.noun, scene, word), Head(word.name))


def _at_node(scene: Scene, node: Node, children: list[_Phrase]) -> _Phrase:
    rule, left, right = node.rule, children[0], children[-1]
    first, last = node.children[0].category, node.children[-1].category
    if rule == Rule.RIGHT_PUNCTUATION:
        return left
    if rule == Rule.LEFT_PUNCTUATION or (first == "conj" and node.category == last == "conj"):
        return right
    if rule == Rule.CONJUNCTION or isinstance(last, Conjunct):
        return _conjoined(scene, node, left, right)
    if isinstance(left, Lexeme) and left.category == "conj" and rule != Rule.LEFT_TYPE_CHANGE:
        return right
    if isinstance(right, Lexeme) and rule == Rule.FORWARD_APPLICATION and node.category == "conj":
        return right  # "as well as"
    before, after = _value(scene, left), _value(scene, right)
    if rule == Rule.FORWARD_APPLICATION or rule in FORWARD_COMPOSITION:
        return _composed(before, first, after, last)
    if rule == Rule.BACKWARD_APPLICATION or rule in BACKWARD_COMPOSITION:
        return _composed(after, last, before, first)
    if rule == Rule.TYPE_RAISING:
        return Function(lambda function: applied(function, before))
    if rule == Rule.APPOSITION:
        return apposed(
            scene.noun_phrase_of(Argument(first, before)),
            scene.noun_phrase_of(Argument(last, after)),
        )
    if rule in (Rule.TYPE_CHANGE, Rule.RIGHT_TYPE_CHANGE):
        return _changed(scene, Argument(first, before), node.category)
    if rule == Rule.LEFT_TYPE_CHANGE:
        return _changed(scene, Argument(last, after), node.category)
    raise NoMeaning


def _composed(primary: Value, functor: Category, secondary: Value, category: Category) -> Value:
    """Application is composition of degree 0."""
    if not isinstance(functor, Functor):
        raise NoMeaning
    if category.shape == functor.argument.shape or not isinstance(category, Functor):
        return applied(primary, secondary)
    head = head_of(secondary if is_modifier(functor) or not head_of(primary).name else primary)
    return Function(
        lambda passed: _composed(primary, functor, applied(secondary, passed), category.result),
        head,
    )


def _conjoined(scene: Scene, node: Node, left: _Phrase, right: _Phrase) -> _Phrase:
    if not isinstance(node.category, Conjunct):
        if not isinstance(right, _Coordination):
            raise NoMeaning
        is_list = (
            isinstance(left, _Coordination)
            and not left.connective
            and right.connective
            and _are_alike(left.values)
        )
        values = (
            left.values if isinstance(left, _Coordination) and is_list else (_value(scene, left),)
        )
        return replace(right, category=node.category, values=(*values, *right.values))
    is_word = isinstance(left, Lexeme) and left.category == "conj"
    connective = _CONNECTIVES.get(left.lemma, "&") if isinstance(left, Lexeme) and is_word else ""
    category = node.category.base
    if isinstance(right, _Coordination) and (not connective or connective == right.connective):
        return right
    value = _value(scene, right)
    if (own := node.children[-1].category).shape != category.shape:
        value = _changed(scene, Argument(own, value), category)
    return _Coordination(category, connective, (value,))


def _are_alike(values: Sequence[Value]) -> bool:
    """ "Tom, Ann and Bo" are three, and "Tom, a doctor, and Bo" are two."""
    return len({isinstance(each, NounPhrase) and each.term is not None for each in values}) == 1


def _changed(scene: Scene, old: Argument, new: Category) -> Value:
    """A change of type means what a silent word would, that took the old category and gave the new."""
    if old.category.shape == new.shape and is_modifier(old.category) == is_modifier(new):
        return old.value
    if isinstance(old.value, Noun) and new.shape == "NP":
        return nominals.bare(scene, old.value)
    if new.shape == "NP":
        return scene.noun_phrase_of(old)
    if isinstance(new, Functor) and is_modifier(new) and old.category.shape in (r"S\S", "S/S"):
        # In ", he said,", the verb takes the clause around it.
        inner = new.argument
        return Function(
            lambda host: curried(
                inner, arity(inner), lambda taken: applied(old.value, _given(host, taken))
            )
        )
    return applied(
        meaning(scene, Lexeme(category=Functor(new, "/", old.category), lemma="")), old.value
    )


def _given(function: Value, arguments: Sequence[Argument]) -> Value:
    for argument in arguments:
        function = applied(function, argument.value)
    return function


def _sentence(scene: Scene, root: Argument) -> Formula:
    if isinstance(root.value, NounPhrase):
        phrase = root.value
        return scene.asserted(
            Clause(lambda _: phrase(predicate("entity") if phrase.term else anything))
        )
    feature = predicates.feature_of(root.category)
    if feature == "b":
        order = scene.clause_of(root, entity(Constant("you")))
        return scene.embedded(None, order, predicate("request"))
    clause = scene.clause_of(root)
    return scene.asserted(predicates.polar_question(scene, clause) if feature == "q" else clause)
