import json

import pytest
from helpers import trees
from hypothesis import given

from ambitree import Tree, Word, read_conllu
from ambitree.evaluation.realizing import hide, order_scores, spearman
from ambitree.evaluation.strings import string_scores
from ambitree.ud.word import MultiwordToken

GOLD_PROJECTIVITY = {
    "af_afribooms": 0.939, "hy_armtdp": 0.987, "cs_cltt": 0.982, "en_partut": 0.995, "fr_partut": 0.998,
    "el_gdt": 0.996, "hu_szeged": 0.969, "ga_idt": 0.978, "it_partut": 0.996, "la_perseus": 0.855,
    "mt_mudt": 0.995, "sl_sst": 0.967, "te_mtg": 0.997, "ug_udt": 0.976,
}  # fmt: skip


def test_spearman():
    assert [spearman(order) for order in ([0, 1, 2], [2, 1, 0], [1, 0, 2])] == [1, -1, 0.5]


def test_projectivity_counts_words_under_a_crossing_arc():
    tree = Tree([Word(head=3), Word(head=0), Word(head=2), Word(head=2)])
    scores = order_scores([tree, tree], [[0, 1, 2, 3], [1, 0, 2, 3]])
    assert (scores["projectivity of the gold"], scores["projectivity"]) == (0.75, 0.875)
    assert (scores["non-projective precision"], scores["non-projective recall"]) == (100, 50)


def test_string_scores_ignore_case_and_survive_short_sentences():
    scores = string_scores(["A b", "ab"], ["a b", "ac"])
    assert (scores["exact match"], scores["DIST"]) == (50, 80)


@given(trees(min_size=2))
def test_an_evaluation_hides_all_that_gives_the_answer_away(tree):
    words = [
        word._replace(form="Up", lemma="Up", deps="0:root", misc="SpaceAfter=No")
        for word in tree.words
    ]
    leaky = Tree(words, ["# text = Up"], [MultiwordToken(1, 2, "Upup")])
    hidden = hide(leaky, order_only=True, hints=False)
    assert not hidden.comments and not hidden.multiword_tokens
    assert {(word.form, word.lemma, word.deps, word.misc) for word in hidden.words} == {
        ("up", "up", "_", "_")
    }
    assert {word.form for word in hide(leaky, order_only=False, hints=False).words} == {"_"}


@pytest.mark.parametrize(("name", "expected"), GOLD_PROJECTIVITY.items())
def test_gold_projectivity_is_dyers(shared, name, expected):
    gold = list(read_conllu(next(shared.glob(f"data/ud-2.3/*/{name}-ud-test.conllu.gz"))))
    assert (
        round(order_scores(gold, [range(len(tree)) for tree in gold])["projectivity"], 3)
        == expected
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [("augmented", (87.50, 13.81, 90.35)), ("ewt_only", (80.40, 13.47, 85.50))],
)
def test_our_scorer_on_adapts_outputs(run, shared, name, expected):
    references = shared / "data/sr19/reference/en_ewt-ud-test.tok.txt.gz"
    outputs = shared / f"data/sr19/adapt-2020/en_ewt-test.{name}.tok.txt.gz"
    scores = json.loads(
        run("evaluate", "realizer", references, "--outputs", outputs, "--format", "json").out
    )["scores"]
    assert tuple(round(scores[measure], 2) for measure in ("BLEU", "NIST", "DIST")) == expected
