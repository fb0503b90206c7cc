import pickle

import pytest
from helpers import categories
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError, Category
from ambitree.ccg.category import Conjunct
from ambitree.ccg.combinators import combine


@given(categories)
def test_a_category_reads_back_with_its_structure(category):
    read = Category.parse(str(category))
    assert list(read.parts()) == list(category.parts())
    assert pickle.loads(pickle.dumps(read)).shape == category.shape


@given(st.text("SNP()/\\[]dclonj:,", max_size=14))
def test_any_text_is_a_category_or_a_clear_error(text):
    try:
        category = Category.parse(text)
    except AmbitreeError as error:
        assert "is not a category" in str(error)
    else:
        assert Category.parse(category) == category


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"S\NP/NP", r"(S\NP)/NP"),
        (r"(s:dcl\np)/pp", r"(S[dcl]\NP)/PP"),
        (r"S[X]/(S[X]\NP)", r"S/(S\NP)"),
        (r"((S[b]\NP)/NP)/", r"(S[b]\NP)/NP"),
        ("((N))", "N"),
    ],
)
def test_other_spellings(text, expected):
    assert Category.parse(text) == expected


def test_conj_marks_the_whole_category():
    category = Category.parse(r"S[dcl]\NP[conj]")
    assert isinstance(category, Conjunct)
    assert category.base == r"S[dcl]\NP"


@pytest.mark.parametrize("text", ["", "(S", "S/", "S)", "S[", "S NP", "N[conj]/N", "(" * 5000])
def test_malformed_categories(text):
    with pytest.raises(AmbitreeError, match="is not a category"):
        Category.parse(text)


@pytest.mark.parametrize(
    ("left", "right", "rule", "result"),
    [
        ("NP[nb]/N", "N", "fa", "NP"),
        (r"S[dcl]\NP[thr]", r"(S\NP)\(S\NP)", "ba", r"S[dcl]\NP[thr]"),
        (r"S/(S\NP)", r"(S[dcl]\NP)/NP", "fc", "S[dcl]/NP"),
        (r"(S[dcl]\NP)/NP", r"(S\NP)\(S\NP)", "bx", r"(S[dcl]\NP)/NP"),
        (r"S[dcl]\NP", r"S\S", "bc", r"S[dcl]\NP"),
        ("A/B", "(B/C)/D", "gfc", "(A/C)/D"),
        ("((B/C)/D)/E", r"A\B", "gbx", "((A/C)/D)/E"),
        ("A/B", r"B\C", "fx", r"A\C"),
        ("conj", "NP", "conj", "NP[conj]"),
        ("NP", "NP[conj]", "conj", "NP"),
        ("S[dcl]", "RQU", "rp", "S[dcl]"),
    ],
)
def test_combinators(left, right, rule, result):
    assert (rule, result) in combine(Category.parse(left), Category.parse(right))


def test_clashing_features_do_not_combine():
    assert not combine(Category.parse("S[em]/S[dcl]"), Category.parse("S[q]"))
