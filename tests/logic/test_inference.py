import json
import pickle

import pytest
from helpers import search_only
from nltk.sem import Expression

import ambitree
from ambitree import AmbitreeError, Entries, Prover, interpret

YES, NO, OPEN = "entailment", "contradiction", "neutral"


@pytest.fixture(scope="module")
def prover():
    return Prover.load()


@pytest.mark.parametrize(
    ("premises", "hypothesis", "label"),
    [
        ("No dog barks.", "No poodle barks loudly.", YES),
        ("No poodle barks.", "No dog barks.", OPEN),
        ("Every dog barks loudly.", "Every poodle barks.", YES),
        ("Few students smoke.", "Few students smoke heavily.", YES),
        ("At most two dogs barked.", "At most three black dogs barked.", YES),
        ("At most two dogs barked.", "Three dogs barked.", NO),
        ("Three dogs barked.", "At least two animals barked.", YES),
        ("Most poodles bark.", "Most dogs bark.", OPEN),
        ("Ann left without a coat.", "Ann left without a red coat.", YES),
        ("If a dog barks, Ann leaves. A poodle barks.", "Ann leaves.", YES),
        ("Ann will not leave if it rains.", "It rains.", OPEN),
        ("Ann and Tom sang and danced.", "Tom sang.", YES),
        ("Ann or Tom sang.", "Tom sang.", OPEN),
        ("Neither Ann nor Tom sang.", "Tom sang.", NO),
        ("The cat was chased by a dog.", "A dog chased the cat.", YES),
        ("A dog chased a cat.", "A cat chased a dog.", OPEN),
        ("The book that Ann wrote is long.", "Ann wrote a book.", YES),
        ("There is no man in the room.", "A man is in the room.", NO),
        ("Tom's dog barks.", "A dog barks.", YES),
        ("Ann gave Tom a book.", "Ann gave a book to Tom.", YES),
        ("Ann gave up.", "Ann gave.", OPEN),
        ("Tom said that Ann left.", "Ann left.", OPEN),
        ("Tom knows that Ann left.", "Ann left.", YES),
        ("Tom wants to leave.", "Tom leaves.", OPEN),
        ("Tom wants a horse.", "There is a horse.", OPEN),
        ("Tom lacks a car.", "Tom has a red car.", NO),
        ("Tom rarely eats red meat.", "Tom rarely eats meat.", OPEN),
        ("Only Tom ate a red apple.", "Only Tom ate an apple.", OPEN),
        ("Only Tom ate a red apple.", "Tom ate an apple.", YES),
        ("Tom is the tallest young man.", "Tom is the tallest man.", OPEN),
        ("Tom may leave.", "Tom leaves.", OPEN),
        ("Tom failed to leave.", "Tom left.", NO),
        ("Tom forced Ann to leave.", "Ann left.", YES),
        ("Tom is a former mayor.", "Tom is a mayor.", NO),
        ("Tom is an alleged thief.", "Tom is a thief.", OPEN),
        ("Ann is taller than Tom. Tom is taller than Sue.", "Sue is shorter than Ann.", YES),
        ("Ann is more careful than Tom.", "Tom is more careful than Ann.", NO),
        ("Ann is taller than Tom.", "Ann is tall.", OPEN),
        ("Did Tom leave?", "Tom left.", OPEN),
        ("The dog barks.", "The dog does not bark.", NO),
        ("A boy is running.", "A boy is not running.", OPEN),
        ("Tom is happy.", "Tom is unhappy.", NO),
    ],
)
def test_labels(prover, premises, hypothesis, label):
    result = prover([premises], hypothesis)
    assert (result.label, result.inconsistent, result.out_of_budget) == (label, False, False), (
        result
    )


def test_one_scene_has_one_boy():
    assert Prover.load(same_scene=True)(["A boy is running."], "A boy is not running.").label == NO


def test_a_result_shows_only_the_axioms_that_it_needed(prover):
    result = prover(["A poodle chased a kitten."], "A dog chased something.")
    assert [*map(str, result.axioms)] == ["∀x1.(poodle(x1) → dog(x1))"]
    assert pickle.loads(pickle.dumps(result)) == result


def test_premises_that_contradict_each_other_prove_nothing(prover):
    result = prover(["Tom sings.", "Tom does not sing."], "Ann dances.")
    assert (result.label, result.inconsistent) == (OPEN, True)


def test_a_spent_budget_is_marked():
    result = Prover.load(max_steps=5)(["No dog barks."], "No poodle barks loudly.")
    assert (result.label, result.out_of_budget) == (OPEN, True)


def test_like_phrases_attach_alike(prover):
    assert (
        prover(["Ann saw a tall man with a telescope."], "Ann saw a man with a telescope.").label
        == YES
    )


@pytest.mark.parametrize(("verb", "leaver"), [("promised", "ann"), ("persuaded", "bo")])
def test_control(parser, verb, leaver):
    parse = search_only(
        parser,
        rf"Ann|NP {verb}|((S[dcl]\NP)/(S[to]\NP))/NP Bo|NP to|(S[to]\NP)/(S[b]\NP) leave|S[b]\NP",
    )
    assert f"(holds(p1) → ∃e2.(leave(e2) ∧ subject(e2,{leaver})))" in str(interpret(parse))


def test_a_formula_grows_in_step_with_its_coordinations(parser):
    def size(n):
        def row(name, tag):
            return " and|conj ".join(f"{name}{number}|{tag}" for number in range(n))

        verbs = row("v", r"(S[dcl]\NP)/NP")
        return len(
            interpret(search_only(parser, f"{row('s', 'NP')} {verbs} {row('o', 'NP')}")).atoms
        )

    assert size(30) < 2.2 * size(15)


def test_users_add_entries_and_axioms(run, tmp_path):
    (tmp_path / "mine.toml").write_text('\ufeff[adjectives]\r\n"Toy, plastic" = "K(x) & -R(x)"\r\n')
    (tmp_path / "axioms").write_text("# mine\n\nall x.(Wug(x) -> dog(x))\n")
    options = ["--entries", tmp_path / "mine.toml", "--axioms", tmp_path / "axioms"]
    assert run(
        "entail", "--premise", "Rex is a plastic dog.", "--hypothesis", "Rex is a wug.", *options
    ).out.startswith(NO)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[adjective]\n", "Did you mean adjectives"),
        ('[determiners]\nzero = "-A"', "the holes here are R"),
        ('[determiners]\nzero = "R(x)"', "nothing binds x"),
        ("[determiners\n", "line 1"),
    ],
)
def test_bad_entries_are_refused(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text + "\n\n")
    with pytest.raises(AmbitreeError, match=message):
        Entries.load(tmp_path / "mine.toml")


def test_the_command_writes_each_problem_back(run, fails, tmp_path):
    problem = {"id": 7, "premises": ["A poodle barks."], "hypothesis": "No dog barks."}
    (tmp_path / "in").write_text(f"\ufeff{json.dumps(problem)}\r\n\r\n")
    answer = json.loads(run("entail", tmp_path / "in").out)
    assert answer.items() >= (problem | {"label": NO}).items()
    assert answer["proof"]["axioms"] == ["all x1.(poodle(x1) -> dog(x1))"]
    (tmp_path / "in").write_text(json.dumps(problem) + '\n{"premises": 3, "hypothesis": "A."}')
    assert "line 2: give the premises as a list" in fails("entail", tmp_path / "in")


def test_fol_has_a_line_for_each_sentence(run, parser, tmp_path):
    (tmp_path / "in").write_text("Prices rose 3.5% and they don't fall.\n\n" + "very " * 300 + "\n")
    first, *others = run(
        "parse", tmp_path / "in", "--input", "lines", "--format", "fol"
    ).out.splitlines()
    assert not Expression.fromstring(first).free()
    assert others == ["", ""]
    ambitree.write(parser("Dogs\nbark loudly at é."), tmp_path / "out.tptp")
    comment, formula = (tmp_path / "out.tptp").read_text("ascii").splitlines()
    assert (comment[0], formula[:14]) == ("%", "fof(s1, axiom,")


def test_sick_files_are_scored(run, fails, tmp_path):
    rows = "pair_ID\tsentence_A\tsentence_B\tentailment_judgment\n1\tA dog runs\tNo dog runs\tCONTRADICTION\n"
    (tmp_path / "sick").write_text(rows + "2\tA dog runs\tA dog is fast\tENTAILMENT\n")
    scores = json.loads(run("evaluate", "entailment", tmp_path / "sick", "--format", "json").out)[
        "scores"
    ]
    assert scores == {"accuracy": 50, "precision": 100, "recall": 50}
    (tmp_path / "sick").write_text(rows + "2\tA dog runs\n")
    assert "line 3" in fails("evaluate", "entailment", tmp_path / "sick")


def test_fracas_keeps_its_score(run, shared):
    report = json.loads(
        run(
            "evaluate", "entailment", shared / "data/inference/fracas.xml.gz", "--format", "json"
        ).out
    )
    assert report["settings"]["problems"] == 334
    assert report["scores"]["accuracy, the six sections (181)"] >= 80
