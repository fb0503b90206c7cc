"""Formulas, their notations, and the solver against brute force."""

import shutil
import subprocess
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.sem import Expression

from ambitree import AmbitreeError
from ambitree.logic.formula import (
    Atom,
    Compound,
    Constant,
    Not,
    Quantified,
    Variable,
    atom,
    for_all,
    renumbered,
    substituted,
)
from ambitree.logic.notations import as_nltk, as_tptp
from ambitree.logic.solver import Outcome, refute
from ambitree.logic.templates import read_formula

X, Y = Variable("x1"), Variable("x2")
variables = st.sampled_from([X, Y])
formulas = st.recursive(
    st.builds(atom, st.sampled_from(["dog", "cat"]), variables),
    lambda inner: st.one_of(
        st.builds(Not, inner),
        st.builds(Compound, st.sampled_from(["&", "|", "->", "<->"]), st.tuples(inner, inner)),
        st.builds(Quantified, st.sampled_from(["all", "exists"]), variables, inner),
    ),
    max_leaves=6,
)
closed = formulas.map(lambda body: Quantified("exists", X, for_all([Y], body)))
# With two unary predicates, a model is a set of the four kinds of thing.
KINDS = [frozenset(each) for each in ([], ["dog"], ["cat"], ["dog", "cat"])]
MODELS = [
    [kind for kind, has in zip(KINDS, row, strict=True) if has] for row in product([0, 1], repeat=4)
][1:]
AWKWARD = [
    "and",
    "all",
    "don't",
    "3.5%",
    "x",
    "e1",
    "é",
    "a b",
    "(",
    "$",
    "'",
    "\\",
    "-",
    "exists",
    "A",
    "fof",
    "=",
]


def holds(formula, model, values):
    if isinstance(formula, Atom):
        return formula.predicate in values[formula.terms[0]]
    if isinstance(formula, Quantified):
        test = all if formula.quantifier == "all" else any
        return test(holds(formula.body, model, values | {formula.variable: each}) for each in model)
    parts = [holds(part, model, values) for part in formula.parts]
    if isinstance(formula, Not):
        return not parts[0]
    return {
        "&": all(parts),
        "|": any(parts),
        "->": parts[0] <= parts[-1],
        "<->": parts[0] == parts[-1],
    }[formula.connective]


@given(closed, closed)
def test_the_solver_equals_brute_force(fact, axiom):
    has_model = any(holds(fact, model, {}) and holds(axiom, model, {}) for model in MODELS)
    verdict = refute([fact], [axiom], 10**6)
    assert verdict.outcome is (Outcome.CONSISTENT if has_model else Outcome.REFUTED)
    if not has_model and any(holds(fact, model, {}) for model in MODELS):
        assert verdict.needed == [axiom]


@given(formulas)
def test_substitution_captures_nothing(formula):
    new = renumbered(for_all([Y], substituted(formula, {X: Y})))
    for model in MODELS:
        assert holds(new, model, {}) == all(
            holds(formula, model, {X: each, Y: each}) for each in model
        )


@given(closed)
def test_the_reader_reads_what_is_written_and_so_does_nltk(formula):
    assert read_formula(as_nltk(formula)) == formula
    assert not Expression.fromstring(as_nltk(formula)).free()


def awkward(word):
    return Quantified("exists", X, Compound("&", (atom(word, X), atom(word, X, Constant(word)))))


@pytest.mark.parametrize("word", AWKWARD)
def test_any_word_is_a_harmless_symbol_to_nltk(word):
    read = Expression.fromstring(as_nltk(awkward(word)))
    assert (len(read.predicates()), len(read.constants()), read.free()) == (1, 1, set())


@pytest.mark.skipif(not shutil.which("eprover"), reason="the E prover is not installed")
def test_a_real_prover_reads_tptp():
    lines = [as_tptp(awkward(word), f"s{number}") for number, word in enumerate(AWKWARD)]
    for goal, status in ((awkward("3.5%"), "Theorem"), (awkward("3,5%"), "CounterSatisfiable")):
        problem = "\n".join([*lines, as_tptp(goal, "goal", "conjecture")])
        done = subprocess.run(
            ["eprover", "--auto", "--tptp3-format", "-s"],
            input=problem,
            text=True,
            capture_output=True,
        )
        assert f"SZS status {status}" in done.stdout


def test_a_notebook_gets_words_as_text():
    assert "<i>" not in awkward("<i>")._repr_html_()


@pytest.mark.parametrize(
    "text", ["", "dog(x", "all x dog(x)", "dog(x) cat(x)", "all dog.cat(dog)", "-" * 999]
)
def test_a_bad_formula_is_refused(text):
    with pytest.raises(AmbitreeError, match=r"no formula|symbols"):
        read_formula(text)
