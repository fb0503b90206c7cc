import itertools
import json

import conllu as oracle
import numpy as np
import pytest
from helpers import lines_of, trees
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError, OrderGrammar, Reorderer, Tree, Word, read_conllu
from ambitree.evaluation.word_order import WordOrder, dependency_length, random_projective_length
from ambitree.ud import conllu
from ambitree.ud.projectivity import gaps
from ambitree.ud.tree import ancestors

BOOK = """\
# sent_id = a
1	She	she	PRON	_	_	4	nsubj	4:nsubj	_
2-3	didn't	_	_	_	_	_	_	_	_
2	did	do	AUX	_	_	4	aux	4:aux	_
3	n't	not	PART	_	_	4	advmod	4:advmod	_
4	put	put	VERB	_	_	0	root	0:root	_
5	the	the	DET	_	_	6	det	6:det	_
6	book	book	NOUN	_	_	4	obj	4:obj	Gloss=tome
7	on	on	ADP	_	_	8	case	8:case	_
8	shelves	shelf	NOUN	_	_	4	obl	4:obl:on	SpaceAfter=No
9	.	.	PUNCT	_	_	4	punct	4:punct	_

"""
REORDERERS = [
    Reorderer(OrderGrammar.head_final()),
    Reorderer(OrderGrammar.head_initial()),
    Reorderer(OrderGrammar.random(3)),
    Reorderer(OrderGrammar().moved(before=["conj"])),
    Reorderer(shortest=True),
    Reorderer(OrderGrammar.random(4), by_word=True),
]


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.conllu").write_text(BOOK)
    return tmp_path / "book.conllu"


def measured(tree, order=None):
    totals = WordOrder()
    totals.add(tree, order)
    return totals


@pytest.mark.parametrize(
    ("options", "text"),
    [
        (["--before", "obj"], "She didn't the book put on shelves."),
        (["--after", "CASE, det"], "She didn't put book the shelves on."),
        (["--order", "head-final"], "She didn't on shelves the book put."),
        (["--order", "head-initial"], "Put didn't she book the shelves on."),
        (["--order", "head-initial", "--drop-punctuation"], "Put didn't she book the shelves on"),
        (["--order", "head-initial", "--by-word"], "Put n't did she book the shelves on."),
        (["--order", "head-final", "--after", "obl"], "She didn't the book put on shelves."),
    ],
)
def test_orders_and_overrides(run, book, options, text):
    assert run("reorder", book, *options).out == text + "\n"


def test_the_map_and_the_report(run, book, tmp_path):
    options = ["--before", "obj", "--format", "tokens", "--map", "--report", tmp_path / "report"]
    done = run("reorder", book, *options)
    assert done.out == "She did n't the book put on shelves .\t1 2 3 5 6 4 7 8 9\n"
    assert "mean dependency length" in done.err
    before, after, _ = json.loads((tmp_path / "report").read_text()).values()
    assert (before["mean dependency length"], after["mean dependency length"]) == (2.0, 2.4286)
    assert before["relations"]["obj"] == {"head-final arcs (%)": 0, "arcs": 1}
    assert after["relations"]["obj"]["head-final arcs (%)"] == 100


def test_conllu_keeps_all_columns(run, book):
    [sentence] = oracle.parse(run("reorder", book, "--before", "obj", "--format", "conllu").out)
    text = "She didn't the book put on shelves."
    assert sentence.metadata == {"sent_id": "a", "text": text, "input": f"{book}, line 1"}
    [moved] = sentence.filter(form="book")
    assert (moved["id"], moved["head"], moved["deps"]) == (5, 6, [("obj", 6)])
    assert moved["misc"] == {"Gloss": "tome", "OldId": "6"}


@given(trees(max_size=12), st.sampled_from(REORDERERS))
def test_words_heads_and_labels_are_preserved(tree, reorderer):
    result = reorderer(tree)
    [written] = conllu.read(lines_of(conllu.write(result.tree)))
    assert sorted(result.order) == list(range(len(tree)))
    for word, index in zip(written.words, result.order, strict=True):
        old = tree.words[index]
        assert (word[:5], word.deprel) == (old[:5], old.deprel)
        assert old.head == (word.head and result.order[word.head - 1] + 1)


@given(trees(max_size=12))
def test_what_the_grammar_does_not_name_stays_even_across_arcs(tree):
    assert Reorderer(OrderGrammar().moved(before=["obj"]))(tree).order == tuple(range(len(tree)))


@given(trees(max_size=10), st.booleans())
def test_head_final_and_head_initial_leave_no_exception(tree, final):
    grammar = OrderGrammar.head_final() if final else OrderGrammar.head_initial()
    directions = measured(tree, Reorderer(grammar, by_word=True)(tree).order).head_final()
    assert all(share == 100 * final for share, _ in directions.values())


@given(trees(max_size=6))
def test_shortest_equals_brute_force(tree):
    tree = Tree([word._replace(deprel="dep") for word in tree.words])

    def length(order):
        return sum(
            abs(at - head) for at, head in enumerate(tree.reordered(order).heads) if head >= 0
        )

    def is_projective(order):
        return not gaps(tree.reordered(order).heads).crossing.any()

    best = min(map(length, filter(is_projective, itertools.permutations(range(len(tree))))))
    order = Reorderer(shortest=True)(tree).order
    assert is_projective(order)
    assert length(order) == best


@given(trees(max_size=9))
def test_gaps_follow_their_definition(tree):
    heads, found = tree.heads, gaps(tree.heads)
    pairs = [
        (word, inside)
        for word, head in enumerate(heads)
        for inside in range(min(word, head) + 1, max(word, head))
        if head >= 0 and head not in ancestors(heads, inside)
    ]
    assert set(np.flatnonzero(found.crossing)) == {word for word, _ in pairs}
    assert set(np.flatnonzero(found.strangers)) == {inside for _, inside in pairs}


@given(st.integers(0, 1000), trees(max_size=12))
def test_a_saved_grammar_orders_as_before(tmp_path_factory, seed, tree):
    file, grammar = tmp_path_factory.getbasetemp() / "grammar", OrderGrammar.random(seed)
    grammar.save(file)
    assert OrderGrammar.load(file).poset.edges == grammar.poset.edges
    assert Reorderer(OrderGrammar.load(file))(tree).order == Reorderer(grammar)(tree).order


def test_a_grammar_may_be_typed_loosely(run, book, tmp_path):
    lines = "\ufeff# mine\r\n\r\n OBL<nsubj 1\r\nnsubj < head  5 # far\r\nHEAD < aux/aux\r\n"
    (tmp_path / "grammar").write_bytes(lines.encode())
    done = run("reorder", book, "--grammar", tmp_path / "grammar", "--by-word")
    assert done.out == "On shelves she n't put did the book.\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("obj < HEAD\nobj HEAD 2\n", "line 2: 'obj HEAD 2' is not an edge"),
        ("obj < HEAD\nHEAD < obj\n", "cycle"),
        ("obj < iobj\n", "nothing places obj"),
        ("", "no edge"),
    ],
)
def test_a_bad_grammar_is_refused(fails, book, tmp_path, text, message):
    (tmp_path / "grammar").write_text(text)
    assert message in fails("reorder", book, "--grammar", tmp_path / "grammar")


def test_bad_options_are_refused(fails, run, book):
    assert "name an order" in fails("reorder", book)
    assert "only one of" in fails("reorder", book, "--like", book, "--order", "random")
    assert "both before and after" in fails("reorder", book, "--before", "obj", "--after", "obj")
    assert "No word has the relation object" in run("reorder", book, "--before", "object").err
    with pytest.raises(AmbitreeError, match="no relation"):
        OrderGrammar.like([Tree([Word("a")])])


def test_a_treebank_keeps_its_own_order(run, book):
    assert run("reorder", book, "--like", book).out == "She didn't put the book on shelves.\n"


def test_a_tree_past_the_limits_keeps_its_order():
    chain = Tree([Word("a", head=index, deprel="obj") for index in range(5000)])
    result = Reorderer(OrderGrammar.head_final())(chain)
    assert (result.complete, result.order) == (False, tuple(range(5000)))


@pytest.mark.parametrize(
    "treebank",
    ["ud/UD_Japanese-GSD/ja_gsd-ud-dev.conllu.gz", "ud-2.3/UD_Irish-IDT/ga_idt-ud-train.conllu.gz"],
)
def test_english_takes_on_a_treebanks_head_directions(shared, treebank):
    model, ours = WordOrder(), WordOrder()
    for tree in (foreign := list(read_conllu(shared / "data" / treebank))):
        model.add(tree)
    reorderer = Reorderer(OrderGrammar.like(foreign), by_word=True)
    for tree in read_conllu(shared / "data/ud/UD_English-EWT/en_ewt-ud-dev.conllu.gz"):
        ours.add(tree, reorderer(tree).order)
    theirs, directions = model.head_final(), ours.head_final()
    clear = [
        name for name, (share, count) in theirs.items() if count >= 20 and abs(share - 50) > 10
    ]
    compared = [name for name in clear if name in directions]
    assert len(compared) >= 15
    differing = {name for name in compared if (directions[name][0] > 50) != (theirs[name][0] > 50)}
    assert all(reorderer.grammar.offset(name, "") is None for name in differing)
    assert len(differing) <= 3


def test_a_word_that_is_on_its_side_already_stays(run, tmp_path):
    rows = [
        ("What", 5, "obj"),
        ("you", 3, "nsubj"),
        ("want", 0, "root"),
        ("to", 5, "mark"),
        ("eat", 3, "xcomp"),
    ]
    tree = Tree([Word(form, head=head, deprel=deprel) for form, head, deprel in rows])
    (tmp_path / "a").write_text("#no space\n" + conllu.write(tree))
    assert run("reorder", tmp_path / "a", "--before", "obj").out == "What you want to eat\n"


def test_edges_between_relations_need_no_number(book):
    grammar = OrderGrammar([("obj", "nsubj", 0), ("nsubj", "HEAD", 0)])
    forms = Reorderer(grammar)(*read_conllu(book)).forms
    assert forms.index("book") < forms.index("She") < forms.index("put")


def test_scripts_without_spaces_get_none():
    glued = {"misc": "SpaceAfter=No"}
    tree = Tree(
        [
            Word("AI", head=3, deprel="obl", **glued),
            Word("が", head=1, deprel="case", **glued),
            Word("来る"),
        ]
    )
    assert Reorderer(OrderGrammar.head_initial())(tree).text == "来るAIが"


def test_a_treebank_with_spaces_for_tabs_is_not_taken_for_text(fails, tmp_path):
    (tmp_path / "trees").write_text(BOOK.replace("\t", " "))
    assert "line 2: the row has 1 tab-separated" in fails(
        "reorder", tmp_path / "trees", "--before", "obj"
    )


def test_english_text_is_parsed_first(run):
    done = run(
        "reorder",
        "-t",
        "She put the book on the table.",
        "--order",
        "head-final",
        "--after",
        "case",
    )
    assert done.out == "She the table on the book put.\n"


@pytest.mark.parametrize(
    "options",
    [
        ["--order", "head-final", "--map", "--format", "svg"],
        ["--order", "head-final", "--seed", 3],
        ["--order", "head-final", "--model", "en-fast"],
    ],
)
def test_an_option_with_no_effect_is_refused(fails, book, options):
    assert f"{options[2]} has no effect" in fails("reorder", book, *options)


def test_a_string_names_relations_and_not_letters():
    assert str(OrderGrammar().moved(before="obj, iobj")) == str(
        OrderGrammar().moved(before=["obj", "iobj"])
    )


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Tom, my brother, sings.", ["--order", "head-final"], "My brother, Tom, sings."),
        ("If it rains, we stay.", ["--after", "advcl"], "We stay, if it rains."),
        (
            "John's well-known dog barks.",
            ["--order", "head-initial"],
            "Barks dog well-known John's.",
        ),
        (
            "Anna Maria Lopez left because of it.",
            ["--order", "head-initial"],
            "Left Anna Maria Lopez it because of.",
        ),
        ("We saw cats, dogs and owls.", ["--order", "head-final"], "We cats, dogs and owls saw."),
        ('"We eat figs," she said.', ["--order", "head-initial"], 'Said she, "eat we figs".'),
    ],
)
def test_marks_tokens_and_names_stay_with_their_phrases(run, text, options, expected):
    assert run("reorder", "-t", text, *options).out == expected + "\n"


@given(trees(max_size=10), st.sampled_from(REORDERERS))
def test_the_tokens_are_the_same_in_any_order(tree, reorderer):
    first, *others = tree.words
    tree = Tree([first._replace(form=first.form.capitalize(), upos="NOUN"), *others])
    assert sorted(reorderer(tree).tokens) == sorted(word.lemma for word in tree.words)


@given(trees(max_size=6))
def test_the_random_baseline_equals_brute_force(tree):
    tree = Tree([word._replace(deprel="dep") for word in tree.words])
    orders = [
        each
        for each in itertools.permutations(range(len(tree)))
        if not gaps(tree.reordered(each).heads).crossing.any()
    ]
    assert random_projective_length(tree) == pytest.approx(
        np.mean([dependency_length(tree, each) for each in orders])
    )


def test_the_report_has_its_settings_and_each_length(run, book, tmp_path):
    run(
        "reorder",
        book,
        "--order",
        "random",
        "--seed",
        5,
        "--report",
        tmp_path / "report",
        "--lengths",
        tmp_path / "lengths",
    )
    settings = json.loads((tmp_path / "report").read_text())["settings"]
    assert (settings["seed"], settings["grammar"]) == (5, str(OrderGrammar.random(5)))
    assert (tmp_path / "lengths").read_text().splitlines()[1].split("\t")[:3] == ["a", "8", "14"]


def test_english_ordered_like_itself_changes_little(shared, tmp_path):
    english = list(read_conllu(shared / "data/ud/UD_English-EWT/en_ewt-ud-dev.conllu.gz"))
    OrderGrammar.like(english).save(tmp_path / "grammar")
    results = Reorderer(OrderGrammar.load(tmp_path / "grammar")).pipe(english)
    assert sum(list(each.order) != sorted(each.order) for each in results) < 0.12 * len(english)
