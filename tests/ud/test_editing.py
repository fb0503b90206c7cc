import pytest
from helpers import lines_of, trees
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError, Realizer, Tree, Word
from ambitree.ud import conllu

GARDEN = Tree.of(
    "garden", "NOUN", "Number=Sing", det=Tree.of("the", "DET"), case=Tree.of("in", "ADP")
)


@pytest.fixture(scope="module")
def tree(parser):
    return parser("The  dog eats an apple (green).")[0].ud


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        (
            lambda tree: tree.attach(Word(lemma="big", upos="ADJ"), 4, "amod"),
            "The  dog eats a big apple (green).",
        ),
        (
            lambda tree: tree.attach(GARDEN, 2, "obl"),
            "The  dog eats an apple (green) in the garden.",
        ),
        (
            lambda tree: tree.attach(GARDEN, 2, "obl", before=0),
            "In the garden the  dog eats an apple (green).",
        ),
        (lambda tree: tree.change(1, Number="Plur"), "The  dogs eat an apple (green)."),
        (lambda tree: tree.change(4, Number="Plur"), "The  dog eats apples (green)."),
        (lambda tree: tree.change(4, lemma="pear"), "The  dog eats a pear (green)."),
        (lambda tree: tree.remove(0), "Dog eats an apple (green)."),
        (lambda tree: tree.remove(6), "The  dog eats an apple."),
        (lambda tree: tree.move(4, before=0), "An apple (green) the  dog eats."),
        (
            lambda tree: tree.attach(
                Tree.of("Tom", "PROPN", cc=Tree.of("and", "CCONJ")), 1, "conj"
            ),
            "The  dog and Tom eat an apple (green).",
        ),
    ],
)
def test_only_what_an_edit_requires_changes(realizer, tree, edit, text):
    result = realizer(edit(tree))
    assert result.text == text
    assert "Edited" not in conllu.write(result.tree)
    [saved] = conllu.read(lines_of(conllu.write(edit(tree))))
    assert realizer(saved).text == text


def test_a_tree_built_by_hand_is_ordered_by_the_model(realizer):
    built = Tree.of("bark", "VERB", "Tense=Past", obl=GARDEN).attach(
        Tree.of("he", "PRON"), 0, "nsubj"
    )
    assert realizer(built).text == "He barked in the garden"


def test_portuguese_agrees_and_contracts_again():
    realizer = Realizer.load("pt")
    dog = Tree.of(
        "cão", "NOUN", "Gender=Masc|Number=Sing",
        det=Tree.of("o", "DET", "Definite=Def|Gender=Masc|Number=Sing|PronType=Art"), case=Tree.of("de", "ADP"),
    )  # fmt: skip
    tree = realizer(Tree.of("casa", "NOUN", "Gender=Fem|Number=Sing", nmod=dog)).tree
    assert realizer(tree.change(*tree.find(lemma="cão"), Number="Plur")).text == "Casa dos cães"


@given(trees(min_size=2), st.data())
def test_edits_keep_every_other_arc(tree, data):
    tree = Tree([word._replace(lemma=str(index)) for index, word in enumerate(tree.words)])

    def arcs(own):
        return {(word.lemma, own.words[word.head - 1].lemma) for word in own.words if word.head}

    index = data.draw(st.sampled_from([each for each in range(len(tree)) if each != tree.root]))
    phrase = tree.phrase(index)
    other = data.draw(st.sampled_from([each for each in range(len(tree)) if each not in phrase]))
    assert arcs(tree.remove(index)) == {arc for arc in arcs(tree) if int(arc[0]) not in phrase}
    moved = {arc for arc in arcs(tree) if arc[0] != str(index)} | {(str(index), str(other))}
    assert arcs(tree.move(index, other, after=other)) == moved
    assert arcs(tree.attach(Word("a", "new"), index, "dep", before=other)) == arcs(tree) | {
        ("new", str(index))
    }


def test_bad_edits_are_refused(tree):
    for edit, message in {
        lambda: tree.remove(tree.root): "is the root",
        lambda: tree.change(99, lemma="a"): "no word 99",
        lambda: tree.move(4, 3): "its own phrase",
    }.items():
        with pytest.raises(AmbitreeError, match=message):
            edit()


def test_a_tree_by_hand_keeps_only_the_order_of_siblings(realizer):
    adjectives = [Tree.of("red", "ADJ"), Tree.of("big", "ADJ")]
    disk = Tree.of("disk", "NOUN", Number="Plur", det=Tree.of("the", "DET"), amod=adjectives)
    result = realizer(disk, keep_order=["amod"])
    assert result.text == "The red big disks"
    assert result.tree.comments == ("# text = The red big disks",)


def test_slips_in_a_tree_by_hand_are_named():
    with pytest.raises(TypeError, match=r"nsubj is 'Ann'\. Give a tree"):
        Tree.of("sing", "VERB", nsubj="Ann")
    with pytest.raises(AmbitreeError, match="the lemma is ''"):
        Tree.of("", "VERB")
