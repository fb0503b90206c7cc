"""Corrections, and the UD tree that follows each derivation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError
from ambitree.ccg.derivation import spans
from ambitree.ud.cohesion import loose_ends
from ambitree.ud.decoding import Scores, best_tree

WORDS = ["I", "saw", "a", "man", "with", "a", "telescope", "."]


def attachment(parse):
    word = parse.ud.words[6]
    return parse.words[word.head - 1], word.deprel


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ({"supertags": {4: "PP/NP"}}, ("saw", "obl")),
        ({"supertags": {4: r"(NP\NP)/NP"}}, ("man", "nmod")),
        ({"supertags": {4: "XP/NP", 1: r"((S[dcl]\NP)/XP)/NP"}}, ("saw", "obl")),
        ({"phrases": [(2, 7)]}, ("man", "nmod")),
        ({"phrases": [(1, 4)]}, ("saw", "obl")),
    ],
)
def test_the_model_does_the_rest(parser, correction, expected):
    parse = parser.parse_words(WORDS, **correction)
    assert parse.complete
    assert attachment(parse) == expected
    assert all(
        parse.supertags[index] == tag for index, tag in correction.get("supertags", {}).items()
    )


@given(st.integers(0, 6), st.integers(2, 8))
def test_no_result_cuts_a_given_phrase(parser, start, size):
    end = min(start + size, len(WORDS))
    parse = parser.parse_words(WORDS, phrases=[(start, end)], nbest=2)
    for low, high in (
        span for each in (parse, *parse.alternatives) for tree in each.trees for span in spans(tree)
    ):
        assert not (low < start < high < end or start < low < end < high)


def test_each_alternative_has_its_own_tree(parser):
    best = parser.parse_words(WORDS, nbest=4)
    for parse in (best, *best.alternatives):
        is_nominal = not parse.supertags[4].startswith(("((S", "(S", "PP"))
        assert attachment(parse) == (("man", "nmod") if is_nominal else ("saw", "obl"))


def test_an_underscore_leaves_a_category_open(run):
    done = run(
        "parse",
        "--input",
        "supertags",
        "--format",
        "supertags",
        "-t",
        "We|_|_ rely|_|_ on|_|PP/NP it|_|_",
    )
    assert [item.split("|")[2] for item in done.out.split()] == [
        "NP",
        r"(S[dcl]\NP)/PP",
        "PP/NP",
        "NP",
    ]


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        ({"supertags": {8: "N"}}, "from 0 to 7"),
        ({"supertags": {1: "S//"}}, "not a category"),
        ({"phrases": [(3, 3)]}, "no slice"),
        ({"phrases": (2, 7)}, "no slice"),
        ({"phrases": [(0, 3), (2, 5)]}, "cross"),
    ],
)
def test_a_bad_correction_is_refused(parser, correction, message):
    with pytest.raises(AmbitreeError, match=message):
        parser.parse_words(WORDS, **correction)


def certain(heads, margin=50):
    scores = np.full((len(heads), len(heads)), -margin, np.float32)
    scores[range(len(heads)), [word if head < 0 else head for word, head in enumerate(heads)]] = 0
    return scores


@given(st.lists(st.integers(0, 5), min_size=1, max_size=6))
def test_loose_ends_follow_their_definition(draws):
    heads = [-1, *(draw % word for word, draw in enumerate(draws, 1))]
    counts = loose_ends(certain(heads), np.ones(len(heads), np.bool_))
    for start in range(len(heads)):
        for end in range(start + 2, len(heads) + 1):
            inside = range(start, end)
            linked = {word for word in inside if heads[word] not in inside}
            linked |= {
                head for word, head in enumerate(heads) if word not in inside and head in inside
            }
            assert counts[start, end] == pytest.approx(len(linked) - 1, abs=1e-3)


@pytest.mark.parametrize(("margin", "crosses"), [(10, True), (1, False)])
def test_arcs_cross_only_by_a_clear_margin(margin, crosses):
    heads, flat = [2, -1, 1], np.zeros((3, 1), np.float32)
    assert (
        best_tree(Scores(certain(heads, margin), flat, flat), ["dep"], ["X"]).heads == heads
    ) == crosses
