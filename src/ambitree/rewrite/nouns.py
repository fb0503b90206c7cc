"""The number of the subject, and one lemma for another."""

from collections.abc import Mapping

from ambitree.rewrite import NotApplicable, Number
from ambitree.rewrite.clauses import Clause
from ambitree.rewrite.pronouns import PERSONAL, REFLEXIVE, as_pronoun
from ambitree.surface.concord import person_and_number
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word

_PRONOUNS = {"Plur": {"I": "we", "he": "they", "she": "they", "it": "they"}, "Sing": {"we": "I"}}
_DETERMINERS = {
    "Plur": {"every": "all", "each": "all", "another": "other"},
    "Sing": {"all": "every", "some": "a", "other": "another"},
}
_COUNTING = frozenset(
    [
        "both",
        "few",
        "many",
        "most",
        "multiple",
        "numerous",
        "several",
        "various",
        "either",
        "neither",
        "more",
    ]
)
_A = Word(lemma="a", upos="DET", feats="Definite=Ind|PronType=Art")


def set_subject_number(tree: Tree, number: Number) -> Tree:
    """The realizer then makes the verbs, "this" and "a" agree."""
    value, clause = "Sing" if number == "singular" else "Plur", Clause(tree, tree.root)
    if not (subjects := clause.under("nsubj")):
        raise NotApplicable("it has no noun or pronoun as its subject")
    subject = subjects[0]
    if person_and_number(tree, subject).get("Number") == value:
        return tree
    if tree.find(deprel="conj", under=subject) or tree.find(deprel="appos", under=subject):
        raise NotApplicable("its subject has more than one noun")
    word = tree.words[subject]
    if word.upos == "PRON" and word.lemma in _PRONOUNS[value]:
        tree = as_pronoun(tree, subject, _PRONOUNS[value][word.lemma])
    elif word.lemma == "they":
        tree = as_pronoun(tree, subject, "it" if clause.under("expl") else "he")
    elif word.features.get("PronType") == "Dem" and "Number" in word.features:
        tree = tree.change(subject, Number=value)
    elif word.upos == "NOUN":
        tree = _in_number(tree, subject, value)
    else:
        raise NotApplicable(f'its subject, "{word.lemma}", has no {number}')
    return _with_predicate(_with_reflexives(tree), value)


def _in_number(tree: Tree, noun: int, value: str) -> Tree:
    word = tree.words[noun]
    before = [each for each in tree.find(under=noun) if each < noun]
    determiners = [
        each for each in before if tree.words[each].deprel in ("det", "det:predet", "nmod:poss")
    ]
    if tree.find(deprel="nummod", under=noun) or any(
        tree.words[each].lemma in _COUNTING for each in before
    ):
        raise NotApplicable(f'a word counts its subject, "{word.lemma}"')
    if word.features.get("Number") == "Ptan" or (value == "Plur" and not determiners):
        raise NotApplicable(f'its subject, "{word.lemma}", is not counted')
    if len(determiners) > 1 and value == "Sing":
        raise NotApplicable(f'"{tree.words[determiners[0]].lemma}" needs a plural')
    tree = tree.change(noun, Number=value)
    for each in before:
        if (lemma := _DETERMINERS[value].get(tree.words[each].lemma)) and (
            each in determiners or not determiners
        ):
            tree = tree.change(each, lemma=lemma)
            determiners.append(each)
    if determiners:
        return tree
    modifiers = [each for each in before if tree.words[each].relation in ("amod", "compound")]
    return tree.attach(_A, noun, "det", before=tree.phrase(modifiers[0])[0] if modifiers else noun)


def _with_reflexives(tree: Tree) -> Tree:
    subject = tree.words[place := Clause(tree, tree.root).under("nsubj")[0]]
    is_plural = subject.features.get("Number") == "Plur"
    form = REFLEXIVE.get(subject.lemma) or ("themselves" if is_plural else "itself")
    for index in tree.find(Reflex="Yes", under=tree.root) + tree.find(Reflex="Yes", under=place):
        tree = tree.change(index, form=form, lemma=form, Number=subject.features.get("Number"))
    return tree


def _with_predicate(tree: Tree, value: str) -> Tree:
    """ "The dog is a pet" becomes "The dogs are pets"."""
    root = tree.words[tree.root]
    is_nominal = (
        root.upos == "NOUN"
        and tree.find(deprel="cop", under=tree.root)
        and not tree.find(deprel="case", under=tree.root)
    )
    if (
        not is_nominal
        or tree.find(deprel="conj", upos="NOUN", under=tree.root)
        or root.features.get("Number") == value
    ):
        return tree
    try:
        return _in_number(tree, tree.root, value)
    except NotApplicable:  # "The drinks are water"
        return tree


def replace_lemmas(tree: Tree, replacements: Mapping[str, str]) -> Tree:
    """Each word keeps its inflection. The auxiliaries "be", "have" and "do" are not replaced."""
    found = {
        index: new
        for old, new in replacements.items()
        for index in tree.find(lemma=old)
        if tree.words[index].upos != "AUX" or old.lower() not in ("be", "have", "do")
    }
    if not found:
        raise NotApplicable(f"it has no word with the lemma {' or '.join(replacements)}")
    for index, new in found.items():
        word = tree.words[index]
        if (
            word.upos == "VERB"
            and word.lemma in ("be", "have")
            and index + 1 in tree.find(lemma="not", under=index)
        ):
            raise NotApplicable(f'"{new}" cannot stand before "not", as "{word.lemma}" does')
        if new in PERSONAL and word.upos in ("PRON", "PROPN"):
            tree = as_pronoun(tree, index, new)
        elif word.lemma in PERSONAL:
            tree = tree.change(
                index,
                lemma=new,
                upos="PROPN",
                Case=None,
                Gender=None,
                Person=None,
                PronType=None,
                Number="Sing",
            )
        else:
            tree = tree.change(index, lemma=new)
    return tree
