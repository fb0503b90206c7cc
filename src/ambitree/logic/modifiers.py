"""Words whose category is `X|X` once they have their own arguments, and the rules that make such phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ambitree.ccg.category import Category, Functor, is_modifier
from ambitree.logic import nominals
from ambitree.logic.formula import EQUALS, Formula, Term, atom, both, exists, negated
from ambitree.logic.predicates import around, feature_of, operated
from ambitree.logic.scene import CONTENT, Scene
from ambitree.logic.values import (
    Argument,
    Clause,
    Function,
    Head,
    Noun,
    NounPhrase,
    Property,
    Relation,
    Value,
    anything,
    applied,
    arity,
    curried,
    entity,
    head_of,
    meet,
    predicate,
    result_of,
)
from ambitree.logic.words import COMPARING, Lexeme

_FLOATING = ("all", "both", "each")
_RELATIVE_TAGS = ("WDT", "WP")
_RELATIVE_WORDS = ("that", "which", "who", "whom")


def relation(scene: Scene, word: Lexeme, arguments: Sequence[Argument]) -> Relation:
    """What a preposition makes of its object, which may be another preposition's phrase."""
    is_word = any(map(str.isalnum, word.lemma))
    meaning = scene.entries.prepositions.get(word.lemma, word.name) if is_word else ""
    name, is_denied = meaning.removeprefix("-"), meaning.startswith("-")
    if not arguments:
        return Relation(name, scene.indefinite(), is_denied)
    value = arguments[0].value
    if isinstance(value, Relation):
        is_simple = value.name and value.name != EQUALS
        return replace(value, name=f"{name}_{value.name}") if name and is_simple else value
    if isinstance(value, Noun):  # "last week"
        return Relation("at", nominals.determined(scene, word, value))
    return Relation(
        name or ("with" if word.lemma else "at"), scene.noun_phrase_of(arguments[0]), is_denied
    )


@dataclass(frozen=True)
class Modifier:
    scene: Scene
    word: Lexeme
    arguments: Sequence[Argument]
    category: Category
    """That of what it modifies."""

    def function(self) -> Function:
        names = [
            self.word.name,
            *(
                head_of(each.value).name
                for each in self.arguments[:1]
                if isinstance(each.value, Relation)
            ),
        ]
        return Function(self._modify, Head("_".join(names)))

    def _modify(self, host: Value) -> Value:
        word = self.word
        is_silent = word.lemma in self.scene.entries.silent and self.category.shape not in (
            "N",
            "NP",
        )
        if not self.arguments and (is_silent or not any(map(str.isalnum, word.lemma))):
            return host
        if not word.lemma and self._is_part_of_a_run:
            return host
        grades = is_modifier(self.category) or self.category.startswith(("S[adj]", "(S[adj]"))
        if grades and not self.arguments and word.lemma not in ("not", "never"):
            return self._graded(host)
        if (
            is_modifier(self.category)
            and (name := head_of(host).name).startswith(COMPARING)
            and self.arguments
        ):
            return replace(self, word=replace(word, lemma=f"{name}_{word.lemma}"))._through(host)
        return self._through(host)

    @property
    def _is_part_of_a_run(self) -> bool:
        return bool(self.word.upos or self.word.deprel) and not any(
            isinstance(each.value, NounPhrase | Clause | Relation) for each in self.arguments
        )

    def _through(self, host: Value) -> Value:
        """Wait for the host's own arguments, and modify its result."""
        return curried(
            self.category, arity(self.category), partial(self._finish, host), head_of(host)
        )

    def _finish(self, host: Value, taken: Sequence[Argument]) -> Value:
        subject = (
            taken[-1].value
            if taken
            and isinstance(taken[-1].value, NounPhrase)
            and result_of(self.category).shape == "S"
            else None
        )
        for each in taken[:-1] if subject else taken:
            host = applied(host, each.value)
        if subject:
            return self._on_clause(
                subject,
                lambda own: self.scene.clause_of(Argument(_VERB_PHRASE, host), own),
                head_of(host),
            )
        match host:
            case Clause():
                return self._on_clause(None, lambda _: host, host.head)
            case Noun():
                return self._on_noun(host)
            case NounPhrase():
                return self._on_noun_phrase(host)
            case Relation() if self.word.lemma == "not":
                return replace(host, is_denied=not host.is_denied)
            case Relation() if self.word.lemma in self.scene.entries.operators:
                return replace(host, name=f"{self.word.name}_{host.name}")
        return host

    def _graded(self, host: Value) -> Value:
        """ "Very old" is old and `very_old`, and "high school" is `nn_school` and `high_school`."""
        word, inner = self.word, head_of(host).name
        is_before = isinstance(word.category, Functor) and word.category.slash == "/"
        lemma = f"{word.lemma} {inner}" if is_before else f"{inner} {word.lemma}"
        whole = replace(self, word=replace(word, lemma=lemma, xpos="", upos="", number=None))
        if word.upos == "PROPN" and self.category == "N/N":  # "New York Times" is one name
            return Function(
                lambda noun: replace(whole, word=replace(whole.word, upos="PROPN"))._finish(
                    noun, ()
                ),
                Head(whole.word.name),
            )
        value = whole._through(host)
        return (
            replace(value, head=Head(inner if inner.startswith(COMPARING) else whole.word.name))
            if isinstance(value, Function)
            else value
        )

    def _on_noun(self, noun: Noun) -> Noun:
        if self.arguments:
            return self._restricted(noun)
        return nominals.modified(self.scene, self.word, noun)

    def _on_noun_phrase(self, phrase: NounPhrase) -> NounPhrase:
        word = self.word
        if self.arguments:
            if (own := self._apposed()) is not None:
                return apposed(phrase, own)
            return replace(phrase, noun=self._restricted(phrase.noun))
        if word.lemma == "only":
            return nominals.exclusive(self.scene, phrase)
        if word.lemma == "not":
            return NounPhrase(
                lambda noun, scope: negated(phrase.quantify(noun, scope)),
                phrase.noun,
                is_plain=False,
            )
        if (
            word.lemma in self.scene.entries.determiners
            and phrase.noun.name
            and word.category == "NP/NP"
        ):
            return nominals.determined(self.scene, word, phrase.noun)
        is_silent = word.lemma in self.scene.entries.silent
        return phrase if is_silent else phrase.restricted(nominals.attribute(self.scene, word))

    def _apposed(self) -> NounPhrase | None:
        """The noun phrase that a bracket or a colon brings."""
        value = self.arguments[0].value
        return (
            value
            if isinstance(value, NounPhrase) and not any(map(str.isalnum, self.word.lemma))
            else None
        )

    def _restricted(self, noun: Noun) -> Noun:
        *others, last = self.arguments
        if result_of(last.category).shape != "S":
            return nominals.related(
                self.scene, noun, relation(self.scene, self.word, self.arguments)
            )
        return noun.restricted(partial(self._relative_clause, others, last))

    def _relative_clause(self, others: Sequence[Argument], body: Argument, term: Term) -> Formula:
        scene, word = self.scene, self.word
        is_pronoun = (
            word.xpos in _RELATIVE_TAGS
            or word.lemma in _RELATIVE_WORDS
            or not any(map(str.isalnum, word.lemma))
        )
        has_gap = isinstance(body.category, Functor)
        if others and isinstance(others[0].value, Noun):  # "whose dog"
            owned = scene.indefinite(others[0].value.restricted(lambda x: atom("of", x, term)))
            return scene.asserted(scene.clause_of(body, owned))
        if others and isinstance(others[0].value, Function):
            piped = applied(others[0].value, entity(term))
            if isinstance(piped, NounPhrase):  # "many of which"
                return scene.asserted(scene.clause_of(body, piped))
            of_event = scene.property_of(Argument(_NOUN_MODIFIER, piped))  # "in which"
            return scene.asserted(scene.clause_of(body), of_event)
        if others:  # "with its roof broken"
            phrase = scene.noun_phrase_of(others[0])
            phrase = phrase.restricted(scene.property_of(body))
            return Relation(word.name or "with", phrase)(term)
        is_doubtful = feature_of(body.category) in ("to", "for", "qem")
        if is_pronoun and is_doubtful:
            return scene.embedded(
                None, scene.clause_of(body, entity(term)), lambda p: atom(CONTENT, term, p)
            )
        if is_pronoun and (has_gap or word.lemma != "that"):
            return scene.property_of(body)(term)
        if word.xpos == "WRB":
            name = scene.entries.prepositions.get(word.lemma, word.name)
            return scene.asserted(scene.clause_of(body), lambda event: atom(name, event, term))
        return relation(scene, word, [body])(term)

    def _on_clause(
        self, subject: NounPhrase | None, inner: Callable[[NounPhrase | None], Clause], head: Head
    ) -> Clause:
        scene, word = self.scene, self.word
        if not self.arguments:
            if word.lemma in scene.entries.operators:
                return operated(scene, word, subject, inner, head)
            if word.lemma in _FLOATING:  # "They all left"
                is_open = subject and subject.noun.name
                return inner(
                    nominals.determined(scene, replace(word, lemma="all"), subject.noun)
                    if subject and is_open
                    else subject
                )
            own = inner(subject)
            new_head = (
                head._replace(name=word.name) if word.name.startswith(COMPARING) else own.head
            )
            return Clause(
                lambda condition: own.build(meet(predicate(word.name), condition)), new_head
            )
        last = self.arguments[-1]
        if result_of(last.category).shape == "S" and (
            not isinstance(last.category, Functor) or len(self.arguments) > 1
        ):
            adverbial = scene.clause_of(
                last, scene.noun_phrase_of(self.arguments[0]) if self.arguments[1:] else None
            )
            return Clause(partial(self._with_clause, adverbial, inner(subject)), head)
        if result_of(last.category).shape == "S":
            build = partial(self._with_verb_phrase, last, inner)
        else:
            own_relation = relation(scene, word, self.arguments)
            build = partial(_with_relation, own_relation, inner)
            if own_relation.object.is_plain:
                return Clause(lambda condition: build(condition, subject), head)
        return Clause(
            lambda condition: (
                subject.bind(partial(build, condition)) if subject else build(condition, None)
            ),
            head,
        )

    def _with_clause(self, adverbial: Clause, main: Clause, condition: Property) -> Formula:
        scene, word = self.scene, self.word
        if template := scene.entries.connectives.get(word.lemma):
            scene.lift(
                lambda whole: scene.fill(
                    template, {"A": lambda: scene.asserted(adverbial), "B": lambda: whole}
                )
            )
            return main.build(condition)
        if not any(map(str.isalnum, word.lemma)):
            scene.lift(lambda whole: both(whole, scene.asserted(adverbial)))
            return main.build(condition)
        if word.lemma in ("for", "to"):
            return main.build(
                meet(
                    lambda event: scene.embedded(None, adverbial, lambda p: atom("for", event, p)),
                    condition,
                )
            )
        # Both are asserted. They meet in a time of their own, since either event may be under a negation.
        time = scene.fresh("t")
        scene.lift(
            lambda whole: exists(
                time, whole, scene.asserted(adverbial, lambda event: atom("at", event, time))
            )
        )
        return main.build(meet(lambda event: atom(word.name, event, time), condition))

    def _with_verb_phrase(
        self,
        adjunct: Argument,
        inner: Callable[[NounPhrase | None], Clause],
        condition: Property,
        subject: NounPhrase | None,
    ) -> Formula:
        """Its subject is that of the clause. After "there is", it is what there is."""
        scene, word, main = self.scene, self.word, inner(subject)
        template = scene.entries.connectives.get(word.lemma)
        if template and not (subject and subject.is_expletive):
            holes = {
                "A": lambda: scene.asserted(scene.clause_of(adjunct, subject)),
                "B": lambda: main.build(condition),
            }
            return scene.fill(template, holes)

        def said(event: Term) -> Formula:
            own = scene.clause_of(
                adjunct, entity(event) if subject and subject.is_expletive else subject
            )
            if feature_of(adjunct.category) == "to" or word.lemma in (
                "for",
                "before",
                "from",
                "of",
                "about",
            ):
                return scene.embedded(None, own, lambda p: atom(word.name or "for", event, p))
            return scene.asserted(
                own,
                (lambda other: atom(word.name, event, other)) if word.lemma.isalnum() else anything,
            )

        return main.build(meet(said, condition))


_VERB_PHRASE, _NOUN_MODIFIER = Category(r"S\NP"), Category(r"NP\NP")


def _with_relation(
    own: Relation,
    inner: Callable[[NounPhrase | None], Clause],
    condition: Property,
    subject: NounPhrase | None,
) -> Formula:
    main = inner(subject)
    return around(own, main.head, lambda related: main.build(meet(related, condition)))


def apposed(first: NounPhrase, second: NounPhrase) -> NounPhrase:
    """Two phrases for one thing. Two names, as in "Paris, France", need not be that."""
    if first.term and second.term:
        return first.restricted(Relation("of", second))
    return first.restricted(
        second.includes if second.is_plain or second.is_definite else lambda _: second(anything)
    )
