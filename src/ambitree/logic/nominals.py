"""Nouns, pronouns, determiners and what modifies a noun."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ambitree.logic.coordination import coordinated_noun_phrases, is_small
from ambitree.logic.formula import (
    Compound,
    Constant,
    Formula,
    Quantified,
    Term,
    Variable,
    atom,
    both,
    equal,
    exists,
    for_all,
    implies,
    substituted,
)
from ambitree.logic.scene import COMPOUND, CONTENT, OBJECT, SUBJECT, Scene
from ambitree.logic.templates import Holes
from ambitree.logic.values import (
    Argument,
    Noun,
    NounPhrase,
    Property,
    Quantify,
    Relation,
    anything,
    entity,
    meet,
    predicate,
    result_of,
)
from ambitree.logic.words import COMPARING, Lexeme

AT_LEAST = "at_least_"
RELATIVE = "_for"
"""Ends the relation of a thing to the kind that it is measured against."""

_FIRST_YEAR = 1000
_ITS_NOUN = atom("R", Variable("x"))
_POSSESSIVES = {
    "my": "i",
    "your": "you",
    "his": "he",
    "her": "she",
    "its": "it",
    "our": "we",
    "their": "they",
}


def bare(scene: Scene, noun: Noun) -> NounPhrase:
    """A noun with no determiner."""
    if noun.conjuncts and not noun.quantify:
        return coordinated_noun_phrases(
            scene, noun.connective, [bare(scene, each) for each in _spread(noun)]
        )
    if noun.quantify:
        return NounPhrase(noun.quantify, noun, noun.is_plain)
    if noun.is_proper and not noun.is_plural:
        return entity(Constant(noun.name), Noun(others=noun.others))
    return scene.indefinite(noun)


def _spread(noun: Noun) -> list[Noun]:
    """Its conjuncts, each with the modifiers of the whole."""
    return [each.restricted(noun.others) for each in noun.conjuncts]


def _quantifier(
    scene: Scene, template: Formula, name: str, number: int = 1
) -> tuple[Quantify, bool]:
    """The template as a determiner's meaning, and whether it is existential."""

    def quantify(noun: Noun, scope: Property) -> Formula:
        def own(term: Term) -> Formula:
            words = (each.predicate for each in noun(term).atoms if len(each.terms) == 1)
            return atom("_".join([*name.split(), *words]), term)

        holes: Holes = {
            "R": noun,
            "S": scope,
            "Q": own,
            "N": predicate(_at_least(number)),
            "M": predicate(_at_least(number + 1)),
        }
        return scene.fill(template, holes)

    return quantify, _is_existential(template)


def _is_existential(template: Formula) -> bool:
    return isinstance(template, Quantified) and template.quantifier == "exists"


def _at_least(number: int) -> str:
    return f"{AT_LEAST}{number}" if number > 1 else ""


def counted(scene: Scene, word: Lexeme, noun: Noun) -> Noun | None:
    """The noun under a numeral or a word such as "few", if the word is one."""
    entries = scene.entries
    if word.number is not None:
        template = entries.bounds.get(word.bound or ("at least" if word.number else "at most"))
        name, count = f"{word.bound} {word.number}", _at_least(word.number)
    else:
        template, name, count = (
            entries.determiners.get(word.lemma),
            word.lemma,
            "" if word.upos in ("DET", "PRON") else word.name,
        )
    if template is None:
        return None
    quantify, is_plain = _quantifier(scene, template, name, word.number or 0)
    if noun.conjuncts and (is_plain or word.number):
        first, *others = noun.conjuncts
        rest = others if word.number else [counted(scene, word, each) or each for each in others]
        return replace(noun, conjuncts=(counted(scene, word, first) or first, *rest))
    return replace(noun, quantify=quantify, is_plain=is_plain, count=count, is_proper=False)


def noun(scene: Scene, word: Lexeme, arguments: Sequence[Argument]) -> Noun:
    if meaning := scene.entries.pronouns.get(word.lemma):
        determiner, _, kind = meaning.partition(" ")
        plain = Noun(kind, is_plural=word.xpos == "NNS")
        own = counted(scene, replace(word, lemma=determiner, upos="DET"), plain) or plain
    elif (
        word.number is not None
        and not word.bound
        and (word.number >= _FIRST_YEAR or word.category == "N[num]")
    ):
        own = Noun(word.form, is_proper=True)
    else:
        is_word = word.lemma != "one"
        plain = Noun(
            word.name if is_word else "",
            is_proper=word.upos == "PROPN",
            is_plural=word.xpos in ("NNS", "NNPS"),
        )
        own = counted(scene, word, Noun()) or plain
    for argument in arguments:
        own = _with_complement(scene, word, own, argument)
    return own


def _with_complement(scene: Scene, word: Lexeme, own: Noun, argument: Argument) -> Noun:
    if isinstance(argument.value, Relation):
        return related(scene, own, argument.value)
    if isinstance(argument.value, Noun):  # "$ 5", "May 3"
        amount = argument.value.name or argument.value.count
        return (
            replace(own, name=f"{own.name}_{amount}")
            if own.is_proper
            else own.restricted(predicate(amount))
        )
    if result_of(argument.category).shape != "S":
        return related(scene, own, Relation("of", scene.noun_phrase_of(argument)))
    template = scene.entries.attitudes.get(word.lemma)
    return own.restricted(
        lambda x: scene.embedded(template, scene.clause_of(argument), lambda p: atom(CONTENT, x, p))
    )


def related(scene: Scene, noun: Noun, relation: Relation) -> Noun:
    """A noun with a preposition after it. "All of the dogs" and "a group of dogs" are about dogs."""
    whole = relation.object
    is_part = (noun.quantify and not noun.name) or noun.name in scene.entries.collectives
    if (
        relation.name == "of"
        and is_part
        and (whole.is_plain or whole.is_definite)
        and whole.noun.name
    ):
        inner = whole.noun.restricted(predicate(whole.noun.count if noun.name else ""))
        return replace(
            inner,
            others=meet(inner.others, noun),
            quantify=noun.quantify,
            is_plain=noun.is_plain,
            count=noun.count,
        )
    if relation.name in ("than", "as") and noun.comparison:
        relation = replace(relation, name=f"{noun.comparison}_{relation.name}")
    return noun.restricted(relation) if relation.name else noun


def noun_phrase(scene: Scene, word: Lexeme, arguments: Sequence[Argument]) -> NounPhrase:
    """A word whose category ends in `NP`: a pronoun, a determiner or a free relative."""
    nouns = [each.value for each in arguments if isinstance(each.value, Noun)]
    others = [each for each in arguments if not isinstance(each.value, Noun)]
    if nouns:
        phrase = determined(
            scene,
            word,
            nouns[0],
            [each.value for each in others if isinstance(each.value, NounPhrase)],
        )
        others = [each for each in others if not isinstance(each.value, NounPhrase)]
    elif not others and (word.category.endswith(("[thr]", "[expl]")) or word.deprel == "expl"):
        return replace(scene.indefinite(), is_expletive=True)
    elif (
        word.upos in ("PRON", "")
        and not others
        and word.lemma not in scene.entries.pronouns
        and (word.xpos == "PRP" or word.lemma not in scene.entries.determiners)
    ):
        phrase = entity(Constant(word.lemma))
    else:
        is_wh = word.xpos.startswith("W") and word.lemma not in scene.entries.determiners
        phrase = bare(scene, Noun() if is_wh else noun(scene, word, ()))
    for each in others:
        if isinstance(each.value, Relation):
            phrase = replace(phrase, noun=related(scene, phrase.noun, each.value))
        else:
            phrase = phrase.restricted(scene.property_of(each))
    return phrase


def determined(
    scene: Scene, word: Lexeme, own: Noun, owners: Sequence[NounPhrase] = ()
) -> NounPhrase:
    template = scene.entries.determiners.get(word.lemma)
    if own.conjuncts and not owners and (template is None or _is_existential(template)):
        return coordinated_noun_phrases(
            scene, own.connective, [determined(scene, word, each) for each in _spread(own)]
        )
    if word.lemma in _POSSESSIVES:
        owners = [entity(Constant(_POSSESSIVES[word.lemma]))]
    if owners:
        return _possessed(scene, owners[0], own)
    if not word.lemma or (word.lemma == "the" and own.is_proper and not own.is_plural):
        return bare(scene, own)
    is_name, own = own.is_proper, replace(own, is_proper=False).restricted(predicate(own.count))
    if word.lemma == "the" and not own.is_plural and not own.count:
        return NounPhrase(lambda whole, scope: _the(scene, whole, scope), own)
    if (
        word.lemma == "the"
        and own.is_plural
        and not (scene.is_one_scene or own.quantify or is_name)
    ):
        return NounPhrase(partial(_all_the, scene), own, is_plain=False, is_definite=True)
    if quantified := counted(scene, word, own):
        return bare(scene, quantified)
    return scene.indefinite(own if word.xpos.startswith("W") else modified(scene, word, own))


def _the(scene: Scene, own: Noun, scope: Property) -> Formula:
    variable, other = scene.fresh("x"), Variable("y0")
    description = own(variable)
    if description.free_variables <= {variable}:
        same = implies(
            both(description, substituted(description, {variable: other})), equal(variable, other)
        )
        scene.definites.append(for_all([variable, other], same))
    return exists(variable, description, scope(variable))


def _all_the(scene: Scene, own: Noun, scope: Property) -> Formula:
    """There are some, and it holds of all. A long description is said only once, and so only of some."""
    variable = scene.fresh("x")
    description = own(variable)
    if not is_small(description):
        return exists(variable, description, scope(variable))
    return both(
        exists(variable, description), for_all([variable], implies(description, scope(variable)))
    )


def _possessed(scene: Scene, owner: NounPhrase, own: Noun) -> NounPhrase:
    """The owner has the wider scope, as in "every boy's dog"."""
    phrase = bare(
        scene, replace(own, quantify=None, is_proper=False).restricted(predicate(own.count))
    )

    def quantify(whole: Noun, scope: Property) -> Formula:
        return owner(lambda y: phrase.quantify(whole.restricted(lambda x: atom("of", x, y)), scope))

    return NounPhrase(quantify, phrase.noun, owner.is_plain)


def modified(scene: Scene, word: Lexeme, own: Noun) -> Noun:
    """A noun under a word that takes nothing else."""
    name = word.name
    if own.is_proper and word.upos in ("PROPN", "NUM"):
        is_after = "\\" in word.category
        return replace(own, name=f"{own.name}_{name}" if is_after else f"{name}_{own.name}")
    if word.lemma == "only" and word.upos == "ADV":
        return replace(
            own,
            quantify=lambda whole, scope: exclusive(
                scene, bare(scene, replace(whole, quantify=own.quantify))
            )(scope),
            is_plain=False,
        )
    if "\\" not in word.category and (quantified := counted(scene, word, own)):
        return quantified
    if (
        (template := scene.entries.adjectives.get(word.lemma))
        and name == word.lemma
        and not own.conjuncts
    ):
        return _under_entry(scene, name, template, own)
    if word.xpos == "JJS" and name != word.lemma:  # the tallest boy need not be the tallest person
        return own.restricted(
            meet(predicate(f"{name}_{own.full_name}"), predicate(word.lemma)), name
        )
    if name.startswith(COMPARING):
        own = replace(own, comparison=name)
    return own.restricted(attribute(scene, word), name)


def exclusive(scene: Scene, phrase: NounPhrase) -> NounPhrase:
    """Under "only": it holds of them, and of nothing else."""

    def quantify(noun: Noun, scope: Property) -> Formula:
        other = scene.fresh("x")
        is_one_of_them = equal(other, phrase.term) if phrase.term else noun(other)
        return both(
            phrase.quantify(noun, scope), for_all([other], implies(scope(other), is_one_of_them))
        )

    return NounPhrase(quantify, phrase.noun, is_plain=False)


def attribute(scene: Scene, word: Lexeme) -> Property:
    if word.upos == "VERB":
        role = SUBJECT if word.form.endswith("ing") else OBJECT
        return lambda x: scene.some("e", predicate(word.name), lambda e: atom(role, e, x))
    return predicate(COMPOUND + word.name if word.upos in ("NOUN", "PROPN") else word.name)


def _under_entry(scene: Scene, name: str, template: Formula, own: Noun) -> Noun:
    def relative(term: Term) -> Formula:
        return (
            atom(name, term)
            if scene.is_one_scene or not own.name
            else atom(name + RELATIVE, term, Constant(own.name))
        )

    holes: Holes = {"R": own, "K": predicate(f"{name}_{own.full_name}"), "C": relative}
    if (
        isinstance(template, Compound)
        and template.connective == "&"
        and _ITS_NOUN in template.operands
    ):
        return own.restricted(
            lambda x: scene.fill(template, {**holes, "R": anything}, {Variable("x"): x}), name
        )
    return replace(
        own, name="", modifiers=(name, own.full_name), is_proper=False,
        others=lambda x: scene.fill(template, holes, {Variable("x"): x}),
    )  # fmt: skip
