"""What users expect of results and models as Python objects."""

import io
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import FrozenInstanceError
from multiprocessing import get_context
from typing import get_args

import pytest
from helpers import EXAMPLE, search_only
from hypothesis import given
from hypothesis import strategies as st

import ambitree
from ambitree import AmbitreeError, Category, OrderGrammar, Reorderer, Rule, Tree, Word, surface
from ambitree.ccg import formats
from ambitree.ccg.formats import jsonl

TEXT = "Dogs bark. She put it on  the\ntable, didn't she?"
texts = st.lists(
    st.sampled_from(["Dogs", "do", "n't", "'s", ",", ".", " ", "  ", "\n", "\xa0"])
).map("".join)


@given(texts)
def test_a_tree_has_its_sentences_text_and_json_reads_back(parser, text):
    for parse in parser(text, nbest=2):
        assert parse.ud.text == parse.text
        assert jsonl.from_object(json.loads(jsonl.write(parse))) == parse


def test_json_keeps_what_a_treebank_gave(parser, tmp_path):
    rows = ["# note = a", *(row + "\t_" * 8 for row in ("1-2\tdu", "1\tde", "2\tle"))]
    (tmp_path / "in").write_text("\n".join(rows))
    [parse] = parser.parse_file(tmp_path / "in", "conllu")
    assert (parse.ud.text, parse.ud.comments) == ("du", ("# note = a",))
    assert jsonl.from_object(json.loads(jsonl.write(parse))) == parse


def test_the_library_reorders_with_the_spacing_of_the_command(parser):
    assert Reorderer()(parser(TEXT)[1].ud).text == "She put it on the table, didn't she?"


@pytest.mark.parametrize("format", get_args(formats.Format))
def test_write_gives_what_parse_gives(run, parser, tmp_path, format):
    ambitree.write(parser(TEXT), tmp_path / "out", format=format)
    assert (tmp_path / "out").read_text() == run("parse", "-t", TEXT, "--format", format).out != ""


@pytest.mark.parametrize("format", get_args(surface.Format))
def test_write_gives_what_realize_gives(run, realizer, format):
    stream = io.StringIO()
    ambitree.write(realizer.pipe(ambitree.read_conllu(EXAMPLE), nbest=2), stream, format=format)
    assert stream.getvalue() == run("realize", EXAMPLE, "--format", format, "--nbest", 2).out != ""


def test_write_names_the_formats(parser):
    with pytest.raises(AmbitreeError, match="Did you mean jigg"):
        ambitree.write(parser(TEXT), io.StringIO(), format="jig")


def test_results_are_immutable_and_hashable(parser, realizer):
    parse = parser(TEXT, nbest=2)[0]
    results = [parse, parse.ud, realizer(parse.ud, nbest=2), Reorderer()(parse.ud)]
    assert {*results} == {*pickle.loads(pickle.dumps(results))}
    for result, name in [(parse.supertags[0], "name"), (parse.words[0], "start"), (parse, "score")]:
        with pytest.raises(FrozenInstanceError):
            setattr(result, name, 1)
    words = [Word("a")]
    tree = Tree(words)
    words.append(Word("b"))
    assert len(tree) == 1


def test_the_deepest_derivation_is_compared_and_pickled(parser):
    parse = search_only(parser, r"a|NP/NP " * 249 + "b|NP")
    assert parse.complete
    assert (
        {parse}
        == {pickle.loads(pickle.dumps(parse))}
        == {jsonl.from_object(json.loads(jsonl.write(parse)))}
    )


def test_categories_and_rules_are_their_strings(parser):
    assert (Category("s/np"), Category("S/NP").argument) == ("S/NP", "NP")
    assert parser(TEXT)[0].derivation.rule is Rule("rp")


def test_models_travel_as_their_names_and_settings(parser, realizer):
    nouns, [tree, _] = parser.with_roots("NP"), ambitree.read_conllu(EXAMPLE)
    reorderer = Reorderer(OrderGrammar.random(1))
    assert len(pickle.dumps((nouns, realizer))) < 2000
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        ordered = parser(TEXT)[0].ud
        for model, argument in [(nouns, "dogs bark"), (realizer, tree), (reorderer, ordered)]:
            assert pool.submit(model, argument).result() == model(argument)


@pytest.mark.parametrize(("root", "complete"), [("NP", False), ("Q", True), (["NP", "Q"], True)])
def test_roots_hold_for_a_users_own_categories(parser, root, complete):
    assert search_only(parser.with_roots(root), "a|Q/Z b|Z").complete == complete
