"""Makes the features of an edited tree agree again."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ambitree.ud import marks
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, Word

_NOMINALS = ("NOUN", "PROPN", "PRON")
_NUMBERS_OF_WORDS = dict.fromkeys(["one", "each", "much", "another"], "Sing") | dict.fromkeys(
    ["two", "three", "both", "few", "many", "several"], "Plur"
)
_HAVE_NO_NUMBER = ("Rel", "Int")


def agreeing(tree: Tree, inflect: Callable[[Word], str]) -> Tree:
    """A word loses its form only if its new features give it another."""
    words = [*tree.words]
    for index, features in _wanted(tree):
        old = words[index]
        if (new := old.with_features(features)).feats == old.feats:
            continue
        if old.form != NONE and inflect(new := new._replace(xpos=NONE)) != inflect(old):
            new = new._replace(form=NONE, misc=marks.marked(old.misc, marks.WAS + old.form))
        words[index] = new
    return replace(tree, words=words)


def subject_of(tree: Tree, predicate: int) -> int | None:
    """What a clause's verb agrees with: for a relative pronoun its noun, and for a conjunct any shared subject."""
    word = tree.words[predicate]
    if not (subjects := tree.find(deprel="nsubj", under=predicate)):
        is_shared = word.relation == "conj" and not tree.find(deprel="csubj", under=predicate)
        return subject_of(tree, word.head - 1) if is_shared else None
    if (
        word.deprel.endswith(":relcl")
        and tree.words[subjects[-1]].features.get("PronType") == "Rel"
    ):
        return word.head - 1
    return subjects[0]


def person_and_number(tree: Tree, subject: int) -> dict[str, str]:
    """Empty where the subject does not show them."""
    word = tree.words[subject]
    for conjunct in tree.find(deprel="conj", under=subject):
        conjunctions = [tree.words[each].lemma for each in tree.find(deprel="cc", under=conjunct)]
        if {"or", "nor"} & {*conjunctions}:
            return person_and_number(tree, conjunct)
        if conjunctions:
            return {"Number": "Plur", "Person": "3"}
    features = word.features
    if word.lemma.lower() in _NUMBERS_OF_WORDS and word.upos != "NOUN":
        return {"Number": _NUMBERS_OF_WORDS[word.lemma.lower()], "Person": "3"}
    if word.upos not in _NOMINALS or features.get("PronType") in _HAVE_NO_NUMBER:
        return {}
    found = {"Person": features.get("Person", "3")}
    if number := features.get("Number"):
        found["Number"] = "Sing" if number == "Sing" else "Plur"
    return found if len(found) == 2 or "Person" in features else {}


def _wanted(tree: Tree) -> Iterator[tuple[int, dict[str, str]]]:
    words = tree.words
    for index, word in enumerate(words):
        features = word.features
        if word.relation in ("det", "amod") and word.features.get("Poss") != "Yes":
            noun = words[word.head - 1]
            if _is_edited(noun) or _is_edited(word):
                shared = [name for name in ("Number", "Gender") if name in noun.features]
                is_open = word.form == NONE and features.get("PronType", "Dem") == "Dem"
                own = [
                    name for name in shared if name in features or (is_open and word.upos == "DET")
                ]
                yield index, {name: noun.features[name].replace("Ptan", "Plur") for name in own}
        elif features.get("VerbForm") == "Fin" and "Tense" in features:
            predicate = word.head - 1 if word.relation in ("aux", "cop") else index
            if (subject := subject_of(tree, predicate)) is None:
                continue
            if _is_edited(words[subject]) or (word.form == NONE and "Person" not in features):
                yield index, person_and_number(tree, subject)


def _is_edited(word: Word) -> bool:
    return marks.has(word.misc, marks.EDITED)
