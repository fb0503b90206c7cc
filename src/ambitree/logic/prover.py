"""The prover: from premises and a hypothesis in English to a label, and the reason for it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ambitree.ccg.parse import Parse
from ambitree.errors import AmbitreeError, located, needing_extra, quoted
from ambitree.files import StrPath, read_lines
from ambitree.logic.alternatives import Sentences, further_parses
from ambitree.logic.axioms import lexical_axioms
from ambitree.logic.composition import Reading, reading
from ambitree.logic.entries import Entries
from ambitree.logic.formula import Formula, Not, both, renumbered
from ambitree.logic.notations import as_nltk
from ambitree.logic.templates import read_formula
from ambitree.logic.wordnet import bundled_wordnet
from ambitree.parallel import check_cancelled, map_batches
from ambitree.parse.parser import Parser

with needing_extra("logic", "proving"):
    from ambitree.logic.solver import Outcome, refute

Label = Literal["entailment", "contradiction", "neutral"]

MAX_STEPS = 300_000
MAX_SENTENCES = 200
BATCH_SIZE = 64


class Problem(NamedTuple):
    premises: Sequence[str]
    hypothesis: str


@dataclass(frozen=True, kw_only=True)
class Inference:
    """A label, and why. `print` says it in words.

    Attributes:
        label: `entailment`, `contradiction` or `neutral`.
        hypothesis: Its formula, if it has one.

    Examples:
        >>> result = Prover.load()(["A girl sings."], "Nobody sings.")
        >>> result.label, result.reason
        ('contradiction', 'The premises refute the hypothesis.')
    """

    label: Label
    premises: tuple[Formula | None, ...]
    """One for each of their sentences. One that has no formula is left out of the proof."""
    hypothesis: Formula | None
    axioms: tuple[Formula, ...] = ()
    """Those that the proof needed."""
    out_of_budget: bool = False
    """Whether it is neutral only because the search ran out of steps."""
    inconsistent: bool = False
    """Whether the premises contradict each other, and so prove nothing."""

    @property
    def reason(self) -> str:
        """A sentence that says why it has its label."""
        if self.label != "neutral":
            return f"The premises {'prove' if self.label == 'entailment' else 'refute'} the hypothesis."
        if self.inconsistent:
            return "The premises contradict each other, and so prove nothing."
        if self.hypothesis is None:
            return "The hypothesis has no formula."
        if self.out_of_budget:
            return "The search ran out of steps before it found a proof or a counterexample."
        lacking = " A premise has no formula, and was left out." if None in self.premises else ""
        return f"The premises neither prove nor refute the hypothesis.{lacking}"

    def as_object(self) -> dict[str, object]:
        """As plain data, with the formulas in NLTK's notation."""
        proof = {
            "reason": self.reason,
            "premises": [each and as_nltk(each) for each in self.premises],
            "hypothesis": self.hypothesis and as_nltk(self.hypothesis),
            "axioms": [*map(as_nltk, self.axioms)],
        }
        return {
            "label": self.label,
            "out_of_budget": self.out_of_budget,
            "inconsistent": self.inconsistent,
            "proof": proof,
        }

    def __str__(self) -> str:
        rows = [
            *(("Premise", each) for each in self.premises),
            ("Hypothesis", self.hypothesis),
            *(("Axiom", each) for each in self.axioms),
        ]
        return "\n".join(
            [
                f"{self.label}: {self.reason}",
                *(f"{name + ':':12}{formula or 'none'}" for name, formula in rows),
            ]
        )


@dataclass(frozen=True, eq=False)
class Prover:
    """Decides whether premises entail a hypothesis, or contradict it. It needs the `logic` extra.

    Examples:
        >>> Prover.load()(["No dog barks."], "No poodle barks loudly.").label
        'entailment'
    """

    parser: Parser
    entries: Entries
    axioms: tuple[Formula, ...] = ()
    same_scene: bool = False
    max_steps: int = MAX_STEPS

    @classmethod
    def load(
        cls,
        model: StrPath | None = None,
        *,
        axioms: Iterable[str | Formula] = (),
        entries: Entries | None = None,
        same_scene: bool = False,
        max_steps: int = MAX_STEPS,
    ) -> "Prover":
        """Make a prover.

        Args:
            model: The parser, as `Parser.load` names it.
            axioms: Your own, in NLTK's notation, as in `all x.(corgi(x) -> dog(x))`.
            entries: The meanings of closed classes of words. By default, the English ones.
            same_scene: Whether all sentences describe one picture, as those of SICK do.
            max_steps: The budget of each search. It counts z3's steps and not seconds, so answers repeat.
        """
        if not 0 < max_steps < 2**32:
            raise AmbitreeError(f"max_steps is {max_steps}, but must be from 1 to {2**32 - 1}")
        own = tuple(map(checked_axiom, [axioms] if isinstance(axioms, str) else axioms))
        return cls(
            Parser.load(model, threads=1), entries or Entries.load(), own, same_scene, max_steps
        )

    def __call__(self, premises: Sequence[str] | str, hypothesis: str) -> Inference:
        """Solve one problem.

        Args:
            premises: English texts that are taken to be true.
            hypothesis: The sentence to prove or to refute.
        """
        return next(self.pipe([(premises, hypothesis)]))

    def pipe(self, problems: Iterable[tuple[Sequence[str] | str, str]]) -> Iterator[Inference]:
        """One result for each problem: lazily and in order.

        Args:
            problems: Pairs of premises and a hypothesis.
        """
        return map_batches(self._solve_all, problems, batch_size=BATCH_SIZE, n_threads=1)

    def _solve_all(self, problems: list[tuple[Sequence[str] | str, str]]) -> Iterator[Inference]:
        checked = [checked_problem(*problem) for problem in problems]
        sentences = Sentences(
            self.parser, [text for each in checked for text in (*each.premises, each.hypothesis)]
        )
        for premises, hypothesis in checked:
            given = [parse for text in premises for parse in sentences.parses(text)]
            yield self._solve(given, sentences.parses(hypothesis), sentences)

    def _solve(
        self, premises: list[Parse], hypothesis: list[Parse], sentences: Sentences
    ) -> Inference:
        if len(premises) + len(hypothesis) > MAX_SENTENCES:
            raise AmbitreeError(
                f"a problem has over {MAX_SENTENCES} sentences. Give only the premises that bear on the hypothesis"
            )
        first, is_hopeless = self._attempt(premises, hypothesis)
        if first.label != "neutral" or first.inconsistent or is_hopeless:
            return first
        for others in further_parses(sentences, premises, hypothesis):
            if (result := self._attempt(*others)[0]).label != "neutral":
                return result
        return first

    def _attempt(
        self, premises: Sequence[Parse], hypothesis: Sequence[Parse]
    ) -> tuple[Inference, bool]:
        """Also whether the words alone show that no other derivation can do better."""
        check_cancelled()
        own = [
            reading(each, self.entries, is_one_scene=self.same_scene)
            for each in (*premises, *hypothesis)
        ]
        given, asked = (
            [each for each in own[: len(premises)] if each],
            _conjoined(own[len(premises) :]),
        )
        result = Inference(
            label="neutral",
            premises=tuple(each.formula if each else None for each in own[: len(premises)]),
            hypothesis=asked.formula if asked else None,
        )
        if not asked:
            return result, False
        axioms = [
            *self.axioms,
            *lexical_axioms(given, asked, bundled_wordnet(), same_scene=self.same_scene),
            *_shared_definites(given, asked),
        ]
        facts = [each.formula for each in given]
        goals: dict[Label, Formula] = {
            "entailment": Not(asked.formula),
            "contradiction": asked.formula,
        }
        for label, goal in goals.items():
            outcome, needed = refute([*facts, goal], axioms, self.max_steps)
            if outcome is Outcome.REFUTED:
                alone = refute(facts, axioms, self.max_steps)
                if alone.outcome is Outcome.REFUTED:
                    return replace(result, inconsistent=True, axioms=tuple(alone.needed)), True
                return replace(
                    result, label=label, axioms=tuple(needed), out_of_budget=False
                ), False
            result = replace(
                result, out_of_budget=result.out_of_budget or outcome is Outcome.OUT_OF_STEPS
            )
        return result, len(given) == len(premises) and _is_hopeless(given, asked, axioms)


def _conjoined(readings: Sequence[Reading | None]) -> Reading | None:
    found = [each for each in readings if each]
    if len(found) < len(readings) or len(found) < 2:
        return found[0] if len(found) == len(readings) == 1 else None
    return Reading(
        renumbered(both(*(each.formula for each in found))),
        [definite for each in found for definite in each.definites],
        [word for each in found for word in each.words],
    )


def _shared_definites(premises: Sequence[Reading], hypothesis: Reading) -> list[Formula]:
    """ "The dog" is the same one in each sentence that has those words."""
    counts = Counter(
        each
        for own in (*premises, hypothesis)
        for each in dict.fromkeys(map(renumbered, own.definites))
    )
    return [each for each, count in counts.items() if count > 1]


def _is_hopeless(
    premises: Sequence[Reading], hypothesis: Reading, axioms: Sequence[Formula]
) -> bool:
    """Whether each side has a noun or a verb that nothing links to the other."""
    linked = {each.predicate for axiom in axioms for each in axiom.atoms}
    given, asked = (
        {word.name for own in side for word in own.words if word.upos in ("NOUN", "VERB")}
        for side in (premises, [hypothesis])
    )
    lemmas = {word.lemma.split(" ")[0] for own in premises for word in own.words}
    has_new = any(name not in linked and name.split("_")[0] not in lemmas for name in asked - given)
    is_upward = not any(
        isinstance(part, Not) or getattr(part, "quantifier", "") == "all"
        for own in (*premises, hypothesis)
        for part in own.formula.walk()
    )
    return has_new and (is_upward or bool(given - asked - linked))


def checked_problem(premises: object, hypothesis: object) -> Problem:
    texts = [premises] if isinstance(premises, str) else premises
    if not isinstance(texts, list | tuple) or not all(
        isinstance(each, str) for each in (*texts, hypothesis)
    ):
        raise AmbitreeError(
            'give the premises as a list of texts, and the hypothesis as one: ["A dog barks."] and "It is loud."'
        )
    assert isinstance(hypothesis, str)
    if not hypothesis.strip():
        raise AmbitreeError("the hypothesis is blank. Give a sentence")
    return Problem(texts, hypothesis)


def checked_axiom(axiom: str | Formula) -> Formula:
    formula = read_formula(axiom) if isinstance(axiom, str) else axiom
    if free := formula.free_variables:
        raise AmbitreeError(
            f"nothing binds {min(each.name for each in free)} in {quoted(str(axiom))}. Begin it like: all x.(...)"
        )
    if bare := [each.predicate for each in formula.atoms if not each.terms]:
        raise AmbitreeError(
            f"{bare[0]} has no argument in {quoted(str(axiom))}. Write it like: all x.(corgi(x) -> dog(x))"
        )
    return formula


def read_axioms(path: StrPath, encoding: str = "utf-8") -> list[Formula]:
    """One on each line. `#` begins a comment, and capitals do not matter."""
    axioms = []
    for text, place in read_lines(path, encoding):
        if line := text.partition("#")[0].strip():
            with located(place):
                axioms.append(checked_axiom(line.lower()))
    return axioms
