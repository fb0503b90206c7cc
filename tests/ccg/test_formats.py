import json

import pytest
from helpers import categories, lines_of, search_only
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError, Leaf, Parse
from ambitree.ccg.derivation import fold, infer_node
from ambitree.ccg.drawings import tree
from ambitree.ccg.formats import auto, deps, jsonl, pmb, prolog, supertags
from ambitree.text.sentences import sentence_of_words

words = st.text("ab|()[]{}<>'\\_,#é\"", min_size=1, max_size=4)


@st.composite
def parses(draw):
    """Any tree of any categories, whether or not rules explain it."""
    sentence = sentence_of_words(draw(st.lists(words, min_size=1, max_size=7)))
    row = [Leaf(draw(categories), index) for index in range(len(sentence.words))]
    while len(row) > 1:
        start = draw(st.integers(0, len(row) - 2))
        children = slice(start, start + draw(st.sampled_from([2, 2, 1])))
        row[children] = [infer_node(draw(categories), row[children])]
    return Parse(
        text=sentence.text, words=sentence.words, derivation=row[0], fragments=(), score=0.0
    )


@given(parses())
def test_auto_reads_back(parse):
    [read] = auto.read(lines_of(auto.write(parse, 7)))
    assert (read.name, read.words, read.derivation) == ("7", parse.words, parse.derivation)


@given(parses())
def test_supertags_read_back(parse):
    [read] = supertags.read(lines_of(supertags.write(parse)))
    assert (read.words, read.supertags) == (parse.words, parse.supertags)


@given(st.lists(parses(), min_size=1, max_size=3))
def test_dependencies_read_back(several):
    blocks = deps.read_candc(lines_of("".join(map(deps.write, several))))
    assert [block.dependencies for block in blocks] == [[*parse.dependencies] for parse in several]


@given(parses())
def test_parg_reads_back(parse):
    rows = [
        f"{argument} \t {functor} \t {category} \t {slot} \t {parse.words[argument]} {parse.words[functor]} <XB>\n"
        for functor, category, slot, argument in parse.dependencies
    ]
    [block] = deps.read_parg(lines_of('<s id="wsj_0001.1"> 3\n' + "".join(rows) + "<\\s>\n"))
    assert (block.name, block.dependencies) == ("wsj_0001.1", [*parse.dependencies])


def pmb_spelling(category):
    return category.lower().replace("[", ":").replace("]", "")


@given(parses())
def test_both_pmb_formats_read_back(parse):
    def at_leaf(leaf):
        word = parse.words[leaf.index].replace("\\", "\\\\").replace("'", "\\'")
        return f"t({pmb_spelling(leaf.category)}, '{word}', [lemma:'{word}', from:0])"

    def at_node(node, children):
        old = f"{pmb_spelling(node.children[0].category)}, " * (len(children) == 1)
        return f"lx({pmb_spelling(node.category)}, {old}\n " + ",\n ".join(children) + ")"

    term = f":- op(601, xfx, (/)).\nccg(1,\n {fold(parse.derivation, at_leaf, at_node)}).\n\n"
    [read] = prolog.read(lines_of(term))
    assert (read.words, read.derivation) == (parse.words, parse.derivation)

    rows = [
        f"{word}\tx\t{pmb_spelling(tag)}\tO\t[]\n"
        for word, tag in zip(parse.words, parse.supertags, strict=True)
    ]
    [read] = pmb.read(lines_of("# tok:gold\tcat:gold\n" + "".join(rows)))
    assert (read.words, read.supertags) == (parse.words, parse.supertags)


@given(parses(), st.integers(1, 60))
def test_a_drawing_shows_every_word_at_any_width(parse, width):
    panels = tree.draw(parse, width).split("\n\n")
    assert [word for panel in panels for word in panel.split("\n")[0].split()] == [*parse.words]


def test_the_drawing(parser):
    assert str(search_only(parser, r"Dogs|N bark|S[dcl]\NP")).split("\n") == [
        "Dogs    bark",
        "----  ---------",
        " N    S[dcl]\\NP",
        "-lex",
        " NP",
        "--------------<",
        "    S[dcl]",
    ]


def test_json(parser):
    data = json.loads(jsonl.write(search_only(parser, r"Dogs|N bark|S[dcl]\NP")))
    assert data["words"][1] == {"form": "bark", "start": 5, "end": 9, "category": r"S[dcl]\NP"}
    assert data["derivation"]["rule"] == "ba"
    assert data["dependencies"] == [
        {"functor": 1, "category": r"S[dcl]\NP", "slot": 1, "argument": 0}
    ]


def test_auto_heads_quotes_and_fragments(parser):
    line = auto.write_tree(search_only(parser, r'"|LQU the|NP[nb]/N dog|N ran|S[dcl]\NP'))
    assert line == (
        r'(<T S[dcl] 1 2> (<L , XX XX " ,>) (<T S[dcl] 1 2> (<T NP 1 2> (<L NP[nb]/N XX XX the NP[nb]/N>) '
        r"(<L N XX XX dog N>) ) (<L S[dcl]\NP XX XX ran S[dcl]\NP>) ) )"
    )
    [read] = auto.read(lines_of(auto.write(search_only(parser, "a|PP b|PP c|PP"), 1)))
    assert (read.words, read.derivation) == (("a", "b", "c"), None)


def test_quotes_get_their_categories_back(parser):
    parse = search_only(parser, r"“|LQU Go|S[b]\NP ,|, ”|RQU")
    [read] = auto.read(lines_of(auto.write(parse, 1)))
    assert read.derivation == parse.derivation


def test_coordination_as_other_parsers_write_it():
    [read] = auto.read(
        lines_of(
            r"(<T NP 0 2> (<L NP X X a NP>) (<T NP\NP 0 2> (<L conj X X or conj>) (<L NP X X b NP>) ) )"
        )
    )
    assert (read.derivation.rule, read.derivation.children[1].category) == ("conj", "NP[conj]")


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (auto.read, "ID=1\n(<T NP 0 1> (<L N X X a N>)", "ends inside"),
        (auto.read, "ID=1\n(<T NP 0 2> (<L N X X a N>) )", "declares 2 children"),
        (auto.read, "ID=1\n(<L N/ X X a N>)", "is not a category"),
        (auto.read, "ID=1\n(<L N a>)", "is not AUTO"),
        (auto.read, "ID=1\n(<L N X X a N>) )", "follows the end"),
        (supertags.read, "a|X|N\nb|N", "is not word|POS|category"),
        (pmb.read, "a\tn\tO\t[]\nb\tn", "has 2 columns"),
        (prolog.read, "ccg(1,\n t(n, a)).", "breaks off"),
        (prolog.read, "ccg(1,\n t(n, '', 'O')).", "is blank"),
        (prolog.read, "ccg(1,\n t(n, '\\xd800\\', [])).", "half a character"),
        (deps.read_candc, "a_1 N/N 1 b_2\na N/N", "is not a dependency"),
        (deps.read_parg, '<s id="1"> 1\n1 0', "is not PARG"),
    ],
)
def test_errors_name_the_file_the_line_and_the_cause(read, text, cause):
    with pytest.raises(AmbitreeError, match=r"^sample, line 2: ") as error:
        list(read(lines_of(text)))
    assert cause in str(error.value)
