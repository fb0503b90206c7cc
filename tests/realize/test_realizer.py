from itertools import islice
from pathlib import Path

import pytest
from helpers import lines_of, tree_of, trees
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError, Realizer, Tree, Word, read_conllu
from ambitree.evaluation.realizing import hide
from ambitree.ud import conllu
from ambitree.ud.hints import gold_hints

EXAMPLE = Path(__file__).parents[2] / "examples/trees.conllu"


@given(trees(), st.randoms())
def test_neither_the_order_of_rows_nor_capitals_change_the_order(realizer, tree, rng):
    shuffled = tree.reordered(rng.sample(range(len(tree)), len(tree)))
    assert realizer(shuffled).text == realizer(tree).text
    shouted = Tree(
        [word._replace(form=rng.choice([word.form, word.form.upper()])) for word in shuffled.words]
    )
    assert [form.lower() for form in realizer(shouted).forms] == [*realizer(tree).forms]


@given(trees(), st.sampled_from(["feats", "misc"]))
def test_hints_are_obeyed(realizer, tree, column):
    hints = gold_hints(tree)
    words = [
        word._replace(**{column: f"lin={hint:+}"}) if hint else word
        for word, hint in zip(tree.words, hints, strict=True)
    ]
    order = realizer(Tree(words)).order
    for head in range(len(tree)):
        ranks = [
            hints[index] * (index != head)
            for index in order
            if index == head or (hints[index] and tree.heads[index] == head)
        ]
        assert ranks == sorted(ranks)


@given(trees())
def test_kept_relations_follow_the_rows(realizer, tree):
    order = realizer(tree, keep_order=["conj", "flat"]).order
    for head in range(len(tree)):
        kept = [
            index
            for index in order
            if index == head
            or (tree.heads[index] == head and tree.words[index].deprel in ("conj", "flat:name"))
        ]
        assert kept == sorted(kept)


@given(trees(min_size=2))
def test_alternatives_are_distinct_orders_best_first(realizer, tree):
    best = realizer(tree, nbest=4)
    ranked = [best, *best.alternatives]
    assert best.order == realizer(tree).order
    assert len({tuple(each.order) for each in ranked}) == len(ranked) > 1
    assert [each.score for each in ranked] == pytest.approx(
        sorted((each.score for each in ranked), reverse=True)
    )
    assert best.poset.sort() == [*best.order]


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (
            "go VERB 0 root Tense=Past|VerbForm=Fin; child NOUN 1 nsubj Number=Plur; the DET 2 det; . PUNCT 1 punct",
            "The children went.",
        ),
        (
            "zorp VERB 0 root Number=Sing|Person=3|Tense=Pres; wug NOUN 1 obj Number=Plur; Ann PROPN 1 nsubj",
            "Ann zorps wugs",
        ),
        ("go VERB 0 root Tense=Past; Ann PROPN 1 nsubj", "Ann went"),
        (
            "go VERB 0 root Tense=Past; Ann PROPN 1 nsubj; have AUX 1 aux Person=3|Number=Sing|Tense=Pres",
            "Ann has gone",
        ),
        ("bark VERB 0 root Tense=Pres; dog NOUN 1 nsubj Number=Plur", "Dogs bark"),
        (
            "bark VERB 0 root Mood=Ind|Tense=Pres|VerbForm=Fin; Rex PROPN 1 nsubj Number=Sing",
            "Rex barks",
        ),
        (
            "glad ADJ 0 root; be AUX 1 cop Tense=Past; dog NOUN 1 nsubj Number=Plur",
            "Dogs were glad",
        ),
        ("idea NOUN 0 root; a DET 1 det", "An idea"),
        ("idea NOUN 0 root; a DET 1 det; good ADJ 1 amod", "A good idea"),
        ("dog NOUN 0 root; Ann PROPN 1 nmod:poss; 's PART 2 case", "Ann's dog"),
    ],
)
def test_english(realizer, rows, text):
    assert realizer(tree_of(rows)).text == text


def test_portuguese_contracts():
    tree = tree_of(
        "casa NOUN 0 root Gender=Fem|Number=Plur; o DET 1 det Definite=Def|Gender=Fem|Number=Plur|PronType=Art;"
        "rei NOUN 1 nmod Gender=Masc|Number=Sing; de ADP 3 case; o DET 3 det Definite=Def|Gender=Masc|Number=Sing|PronType=Art"
    )
    result = Realizer.load("pt")(tree)
    assert (result.text, result.forms) == ("As casas do rei", ("As", "casas", "de", "o", "rei"))
    assert "3-4\tdo\t" in conllu.write(result.tree)


def test_size_limits(realizer):
    wide = Tree([Word("a"), *(Word(str(number), head=1, deprel="conj") for number in range(300))])
    assert realizer(wide).complete
    deep = Tree([Word("a", head=number) for number in range(5000)])
    assert (realizer(deep).complete, realizer(deep).order) == (False, tuple(range(5000)))


def test_a_malformed_hint_or_the_wrong_model(realizer, parser):
    with pytest.raises(AmbitreeError, match="is not a rank"):
        realizer(Tree([Word("a", misc="lin=left")]))
    with pytest.raises(AmbitreeError, match="is a parser, but a realizer"):
        Realizer.load(parser.folder.path)


def test_conllu_output_is_valid_and_carries_everything_through(run, tmp_path):
    (tmp_path / "in.conllu").write_text(
        "# note = kept\n# text = old\n"
        "1\t.\t.\tPUNCT\t.\tlin=+1\t2\tpunct\t2:punct\tSpaceAfter=No\n"
        "2\t_\tbark\tVERB\tVBD\tTense=Past\t0\troot\t0:root\tGloss=a=b\n"
        "2.1\tran\trun\tVERB\t_\t_\t_\t_\t2:conj\t_\n"
        "3\t_\tdog\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t2:nsubj|2.1:nsubj\t_\n"
    )
    assert run("realize", tmp_path / "in.conllu", "--format", "conllu").out == (
        "# sent_id = 1\n# note = kept\n# text = Dogs barked.\n"
        f"# input = {tmp_path / 'in.conllu'}, line 1\n"
        "1\tDogs\tdog\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t2:nsubj|2.1:nsubj\t_\n"
        "2\tbarked\tbark\tVERB\tVBD\tTense=Past\t0\troot\t0:root\tGloss=a=b|SpaceAfter=No\n"
        "2.1\tran\trun\tVERB\t_\t_\t_\t_\t2:conj\t_\n"
        "3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t2:punct\tlin=+1\n\n"
    )


def test_every_format_has_one_result_a_tree(run):
    n_trees = len(list(read_conllu(EXAMPLE)))
    assert len(run("realize", EXAMPLE).out.splitlines()) == n_trees
    assert (
        len(run("realize", EXAMPLE, "--format", "tokens", "--nbest", 2).out.splitlines())
        == 2 * n_trees
    )
    assert (
        len(list(conllu.read(lines_of(run("realize", EXAMPLE, "--format", "conllu").out))))
        == n_trees
    )


@pytest.mark.parametrize("model", ["en", "pt"])
@pytest.mark.parametrize("quotes", ["«»", "“”", "‘’", "„“"])
def test_quotes_open_before_they_close(model, quotes):
    tree = tree_of(f"casa NOUN 0 root; {quotes[1]} PUNCT 1 punct; {quotes[0]} PUNCT 1 punct")
    forms = Realizer.load(model)(tree).forms
    assert forms.index(quotes[0]) < forms.index(quotes[1])


def test_the_best_order_does_not_change_with_nbest(realizer, shared):
    treebank = read_conllu(shared / "data/ud/UD_English-EWT/en_ewt-ud-dev.conllu.gz")
    bare = [hide(tree, order_only=False, hints=False) for tree in islice(treebank, 500)]
    for alone, best in zip(realizer.pipe(bare), realizer.pipe(bare, nbest=20), strict=True):
        assert alone.order == best.order
        assert all(each.score <= best.score for each in best.alternatives)


def test_a_relation_to_keep_must_be_one(run, fails):
    assert "Did you mean conj?" in fails("realize", EXAMPLE, "--keep-order", "cnoj")
    assert (
        "No word has the relation flat:nmae"
        in run("realize", EXAMPLE, "--keep-order", "flat:nmae").err
    )
