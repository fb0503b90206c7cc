"""Finds the parts of an English clause, and gives it the auxiliary that questions and negation need."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ambitree.rewrite import NotApplicable
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word

Features = dict[str, str | None]

_NO_FEATURES: Features = dict.fromkeys(["Mood", "Number", "Person", "Tense", "VerbForm", "Voice"])
BARE = _NO_FEATURES | {"VerbForm": "Inf"}
MODAL = _NO_FEATURES | {"VerbForm": "Fin"}
PASSIVE = _NO_FEATURES | {"Tense": "Past", "VerbForm": "Part", "Voice": "Pass"}

_ENCLOSING = frozenset('"“”([')


@dataclass(frozen=True)
class Clause:
    """A view of the clause whose predicate is at `head`. After an edit, make a new one."""

    tree: Tree
    head: int

    def under(self, *deprels: str) -> list[int]:
        return sorted(
            each for deprel in deprels for each in self.tree.find(deprel=deprel, under=self.head)
        )

    def word(self, index: int) -> Word:
        return self.tree.words[index]

    @cached_property
    def verbs(self) -> list[int]:
        """Its auxiliaries, its copula and its own verb, from left to right."""
        own = [self.head] if self.word(self.head).upos in ("VERB", "AUX") else []
        verbs = sorted(self.under("aux", "cop") + own)
        # In "The plan is that we leave", UD has the outer copula under the inner verb.
        return verbs[:1] if self.tree.find(deprel="nsubj:outer", under=self.head) else verbs

    @cached_property
    def finite(self) -> int | None:
        is_finite = self.verbs and self.word(self.verbs[0]).features.get("VerbForm") == "Fin"
        return self.verbs[0] if is_finite else None

    @property
    def tensed(self) -> int:
        """Its finite verb, which most edits need."""
        if self.is_imperative:
            raise NotApplicable("the sentence is an imperative")
        if self.finite is None:
            raise NotApplicable("the sentence has no finite verb")
        return self.finite

    @cached_property
    def subject(self) -> int | None:
        """What stands in the subject's place, which may be "there" or "it"."""
        return next(iter(self.under("expl", "nsubj", "csubj")), None)

    @cached_property
    def negation(self) -> int | None:
        return next((each for each in self.under("advmod") if self.word(each).lemma == "not"), None)

    @property
    def is_imperative(self) -> bool:
        has_mood = any(self.word(verb).features.get("Mood") == "Imp" for verb in self.verbs[:1])
        return has_mood and not self.under("nsubj", "expl")

    @property
    def is_inverted(self) -> bool:
        return self.finite is not None and self.subject is not None and self.finite < self.subject

    @property
    def has_operator(self) -> bool:
        """Whether its first verb can stand before "not", or before the subject."""
        first = self.word(self.verbs[0])
        return first.lemma in ("be", "ought") or (
            first.upos == "AUX" and first.lemma not in ("get", "become")
        )

    @property
    def start_of_verbs(self) -> int:
        """Where a new auxiliary goes: before the first verb and the adverbs that lean on it."""
        start = self.verbs[0]
        for adverb in reversed(self.under("advmod")):
            phrase = self.tree.phrase(adverb)
            follows_subject = adverb > self.subject if self.subject is not None else adverb > 0
            is_bare = all(self.word(each).upos != "PUNCT" for each in phrase)
            if phrase[-1] == start - 1 and follows_subject and is_bare:
                start = phrase[0]
        return start

    @property
    def end_of_subject(self) -> int:
        """In a question, the last word of the subject; else the finite verb, or the "not" after it."""
        end = (
            self.tree.phrase(self.subject)[-1]
            if self.is_inverted and self.subject
            else self.verbs[0]
        )
        return end + 1 if self.negation == end + 1 else end

    @property
    def sharing(self) -> list["Clause"]:
        """The conjuncts that share its subject."""
        conjuncts = (Clause(self.tree, each) for each in self.under("conj"))
        return [each for each in conjuncts if each.verbs and each.subject is None]


def main_clauses(tree: Tree) -> list[Clause]:
    """The first, and those beside it that have a subject of their own, outside quotes and brackets."""
    root = Clause(tree, tree.root)
    beside = (Clause(tree, each) for each in root.under("conj", "parataxis"))
    return [
        root,
        *(
            each
            for each in beside
            if each.subject is not None and each.finite is not None and not _is_enclosed(each)
        ),
    ]


def _is_enclosed(clause: Clause) -> bool:
    start = clause.tree.phrase(clause.head)[0]
    return any(word.form in _ENCLOSING for word in clause.tree.words[: start + 1])


def for_each(
    tree: Tree, find: Callable[[Tree], list[Clause]], edit: Callable[[Clause], Tree]
) -> Tree:
    """Edit each clause that `find` gives. It finds them anew each time, since edits shift indices."""
    for rank in range(len(find(tree))):
        tree = edit(find(tree)[rank])
    return tree


def inflection_of(verb: Word) -> Features:
    """The features that pass from one verb to another that takes its place."""
    return _NO_FEATURES | {
        name: value for name, value in verb.features.items() if name in _NO_FEATURES
    }


def under_auxiliary(clause: Clause, lemma: str, features: Features) -> Clause:
    """Put an auxiliary before a clause's own verb. That verb and its like conjuncts lose their tense."""
    tree = clause.tree
    for each in [clause, *clause.sharing]:
        if each.finite is not None and (
            each is clause or (each.finite == each.head and not each.has_operator)
        ):
            tree = inflected(tree, each.finite, BARE)
    auxiliary = Word(lemma=lemma, upos="AUX").with_features(features)
    return Clause(
        tree.attach(auxiliary, clause.head, "aux", before=clause.start_of_verbs), clause.head + 1
    )


def uninverted(clause: Clause) -> Clause:
    """ "Said Tom" becomes "Tom said", so that an auxiliary can come between them."""
    if clause.has_operator or not clause.is_inverted or clause.subject is None:
        return clause
    size = len(clause.tree.phrase(clause.subject))
    return Clause(clause.tree.move(clause.subject, before=clause.head), clause.head + size)


def with_operator(clause: Clause) -> Clause:
    """The clause, with "do" if it has no auxiliary."""
    if clause.has_operator:
        return clause
    clause = uninverted(clause)
    return under_auxiliary(clause, "do", inflection_of(clause.word(clause.verbs[0])))


def inflected(tree: Tree, index: int, features: Features, lemma: str | None = None) -> Tree:
    return tree.change(index, form=None, lemma=lemma, upos=None, deprel=None, **features)
