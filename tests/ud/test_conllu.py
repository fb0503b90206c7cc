import io

import conllu as oracle
import pytest
from helpers import lines_of, trees
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError, Tree, Word, read_conllu, write_conllu
from ambitree.ud import conllu
from ambitree.ud.hints import gold_hints, hint_of, in_original_order
from ambitree.ud.spacing import misc_of
from ambitree.ud.word import EmptyNode, MultiwordToken

NO_TREES = {
    "columns-format", "duplicate-id", "empty-field", "empty-head", "id-starting-from-2",
    "id-with-extra-0", "invalid-line", "invalid-range", "invalid-word-id",
    "invalid-word-interval", "misindexed-empty-node", "misordered-multiword",
    "misplaced-comment-mid", "misplaced-comment", "misplaced-empty-node", "misplaced-range",
    "misplaced-word-interval", "nan-id", "nonsequential-empty-node-id", "nonsequential-id",
    "out-of-bounds-range", "overlapping-multiword", "overlapping-range",
    "overlapping-word-interval", "reversed-word-interval", "tanl-broken", "word-id-sequence-2",
    "word-id-sequence", "cyclic-deps", "extra-field", "invalid-deps-id", "invalid-deps-syntax",
    "invalid-deps", "invalid-head", "invalid-range-format", "multiple-roots", "self-cycle-head",
}  # fmt: skip
texts = st.text("ab_=,# \u2028é", min_size=1, max_size=4).filter(
    lambda text: text == text.strip() and "  " not in text
)


@st.composite
def full_trees(draw):
    """Trees with awkward text, a multiword token, and empty nodes that DEPS points at."""
    heads = draw(trees(min_size=2)).heads
    after, n_nodes = draw(st.integers(0, len(heads))), draw(st.integers(0, 11))
    deps = f"{after}.{n_nodes}:dep" if n_nodes else "_"
    words = [
        Word(draw(texts), draw(texts), "X", "_", "_", head + 1, "dep", deps, draw(texts))
        for head in heads
    ]
    first = draw(st.integers(1, len(heads) - 1))
    nodes = tuple(
        EmptyNode(after, number + 1, Word("e", deps="1:conj")) for number in range(n_nodes)
    )
    return Tree(words, ("# sent_id = 1",), (MultiwordToken(first, first + 1, draw(texts)),), nodes)


@given(st.lists(full_trees(), max_size=3))
def test_what_is_written_reads_back_here_and_in_the_conllu_library(several):
    text = "".join(map(conllu.write, several))
    assert list(conllu.read(lines_of(text))) == several
    theirs = [
        [(row["form"], row["head"]) for row in each if isinstance(row["id"], int)]
        for each in oracle.parse(text)
    ]
    assert theirs == [[(word.form, word.head) for word in tree.words] for tree in several]


@given(full_trees(), st.randoms())
def test_reordering_renumbers_heads_deps_and_empty_nodes(tree, rng):
    order = rng.sample(range(len(tree)), len(tree))
    [moved] = conllu.read(lines_of(conllu.write(tree.reordered(order))))
    back = moved.reordered([order.index(index) for index in range(len(tree))])
    assert (back.words, back.empty_nodes) == (tree.words, tree.empty_nodes)


def rows(*heads):
    return "".join(
        f"{number}\ta\ta\tX\t_\t_\t{head}\tdep\t_\t_\n" for number, head in enumerate(heads, 1)
    )


def test_files_as_people_save_them(tmp_path):
    clean = f"# a\n{rows(0, 1)}\n# b\n{rows(0)}\n"
    messy = (
        "\ufeff\n"
        + clean.replace("\n\n", "\n \n\n").replace("\tX", " \tX").replace("\n", " \t\r\n").rstrip()
    )
    (tmp_path / "messy.conllu").write_bytes(messy.encode())
    assert list(read_conllu(tmp_path / "messy.conllu")) == list(conllu.read(lines_of(clean)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rows(0, 3, 2), "cycle"),
        (rows(0, 2), "cycle"),
        (rows(0, 0), "second root"),
        (rows(0, 7), "no such word"),
        (rows(0, "_"), "HEAD is '_'"),
        (rows(0) + "2\ta\ta\n", "has 3 tab-separated columns"),
        (rows(0) + rows(0), "end it with a blank line"),
        (rows(0) + "2-3\tab" + "\t_" * 8, "range ends past"),
        (rows(0) + "2\ta\ta\tX\t_\t_\t1\tdep\t5:dep\t_", "DEPS has '5:dep'"),
    ],
)
def test_errors_name_the_file_the_line_and_the_cause(text, cause):
    with pytest.raises(AmbitreeError, match=r"^sample, line 2: ") as error:
        list(conllu.read(lines_of(text)))
    assert cause in str(error.value)


def test_a_tree_built_in_code_is_checked():
    with pytest.raises(AmbitreeError, match="second root"):
        Tree([Word("a"), Word("b")])


def test_the_shared_tasks_layout():
    text = "1\tbark\t_\tVERB\tVBD\tTense=Past|original_id=2\t0\troot\t_\t_\n2\tdog\t_\tNOUN\tNN\tlin=-1|original_id=1\t1\tnsubj\t_\t_\n"
    with pytest.raises(AmbitreeError, match="--input sr19"):
        list(conllu.read(lines_of(text)))
    [tree] = conllu.read(lines_of(text), "sr19")
    assert [hint_of(word) for word in tree.words] == [0, -1]
    assert [(word.lemma, word.feats, word.head) for word in in_original_order(tree).words] == [
        ("dog", "_", 2),
        ("bark", "Tense=Past", 0),
    ]


def test_our_hints_are_the_shared_tasks(shared):
    official = read_conllu(shared / "data/sr19/input/en_partut-ud-dev.conllu.gz", "sr19")
    gold = read_conllu(shared / "data/ud-2.3/UD_English-ParTUT/en_partut-ud-dev.conllu.gz")
    for theirs, tree in zip(official, gold, strict=True):
        ours = zip((word.lemma for word in tree.words), gold_hints(tree), strict=True)
        assert sorted(ours) == sorted((word.lemma, hint_of(word)) for word in theirs.words)


def test_the_validators_files_are_read_or_clearly_refused(shared):
    refused = set()
    for file in (shared / "data/conllu-cases").glob("*/*.conllu"):
        try:
            list(read_conllu(file))
        except AmbitreeError as error:
            assert file.parent.name != "valid"
            assert f"{file}, line " in str(error)
            refused.add(file.stem)
    assert refused >= NO_TREES


@given(st.lists(st.text(" \t\n\r\xa0\u2028", max_size=3), max_size=5))
def test_spacing_survives_a_file(spaces):
    words = [
        Word("a", head=index, misc=misc_of(space)) for index, space in enumerate([*spaces, " "])
    ]
    stream = io.StringIO()
    write_conllu([Tree(words)], stream)
    [tree] = conllu.read(lines_of(stream.getvalue()))
    assert tree.text == "a".join(["", *spaces, ""])
