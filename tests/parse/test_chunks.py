import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ambitree.parse.chunks import Lexicon, adjacency
from ambitree.training.parser.lexicon import learn_lexicon

WORDS = ["All", "students", "are", "required", "to", "finish", "in", "two", "hours"]
LEXICON = Lexicon(
    ngram.split()
    for ngram in ["all students", "are required", "required to", "finish", "in two hours"]
)


def edges(kind):
    matrix = adjacency(LEXICON.chunks(WORDS), kind)
    assert (matrix == matrix.T).all()
    assert matrix.diagonal().all()
    return {f"{WORDS[i]}-{WORDS[j]}" for i, j in np.argwhere(np.triu(matrix, 1))}


def test_figure_2():
    chunks = [" ".join(WORDS[index] for index in chunk) for chunk in LEXICON.chunks(WORDS)]
    assert chunks == ["All students", "are required to", "finish", "in two hours"]
    assert edges("in-chunk") == {
        "All-students",
        "are-required",
        "required-to",
        "in-two",
        "two-hours",
    }
    assert edges("cross-chunk") == {
        "All-are", "All-to", "students-are", "students-to", "are-finish", "to-finish", "finish-in", "finish-hours",
    }  # fmt: skip
    assert edges("chunk") == edges("in-chunk") | edges("cross-chunk")
    assert len(edges("full")) == 9 * 8 // 2


def test_the_lexicon_cuts_at_low_pmi_and_punctuation():
    # "a" and "b" are both frequent and seldom adjacent, so their PMI is negative.
    corpus = [["a"], ["b"]] * 20 + [["New", "York", ",", "a", "b"]] * 2 + [["seen", "once"]]
    assert learn_lexicon(corpus).ngrams == {("new", "york"), ("a",), ("b",)}


def test_the_lexicon_holds_at_most_five_words():
    assert learn_lexicon([list("abcde"), list("uvwxyz")] * 2).ngrams == {tuple("abcde")}


@given(st.lists(st.text("abc", min_size=1, max_size=4)), st.text("abc", min_size=1, max_size=12))
def test_chunks_against_brute_force(ngrams, sentence):
    joined = {
        gap
        for start in range(len(sentence))
        for end in range(start + 1, len(sentence) + 1)
        if sentence[start:end] in ngrams
        for gap in range(start + 1, end)
    }
    starts = [chunk.start for chunk in Lexicon(ngrams).chunks(sentence)]
    assert starts == [index for index in range(len(sentence)) if index not in joined]
