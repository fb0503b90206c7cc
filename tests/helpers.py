import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from hypothesis import strategies as st

from ambitree import Tree, Word
from ambitree.ccg.category import Atom, Functor
from ambitree.files import number_lines

EXAMPLE = Path(__file__).parents[1] / "examples" / "trees.conllu"
WORDS = [
    ("dog", "NOUN", "nsubj"), ("cat", "NOUN", "conj"), ("owl", "NOUN", "conj"), ("see", "VERB", "ccomp"),
    ("the", "DET", "det"), (",", "PUNCT", "punct"), ("old", "ADJ", "amod"), ("lee", "PROPN", "flat:name"),
]  # fmt: skip
atoms = st.sampled_from(
    [
        Atom("N"),
        Atom("NP"),
        Atom("PP"),
        Atom("S"),
        Atom("S", "dcl"),
        Atom("NP", "thr"),
        Atom("conj"),
    ]
)
categories = st.recursive(
    atoms, lambda parts: st.builds(Functor, parts, st.sampled_from("/\\"), parts), max_leaves=6
)


def lines_of(text):
    return number_lines(
        text.split("\n")[:-1] if text.endswith("\n") else text.split("\n"), "sample"
    )


def search_only(parser, tagged, nbest=1):
    """Parse `word|category word|category ...`."""
    words, supertags = zip(*(item.rsplit("|", 1) for item in tagged.split()), strict=True)
    return parser.parse_supertags(words, supertags, nbest=nbest)


def links(parse):
    words = parse.words
    return {
        f"{words[each.functor]} {each.slot} {words[each.argument]}" for each in parse.dependencies
    }


@st.composite
def trees(draw, min_size=1, max_size=8):
    """Any tree of a few English words, with its rows in any order."""
    size = draw(st.integers(min_size, max_size))
    words = []
    for index in range(size):
        form, upos, deprel = draw(st.sampled_from(WORDS))
        head = draw(st.integers(1, index)) if index else 0
        words.append(Word(form, form, upos, head=head, deprel=deprel if head else "root"))
    return Tree(words).reordered(draw(st.permutations(range(size))))


def tree_of(text):
    """Build a tree from rows of `lemma UPOS head deprel [feats]`, parted by semicolons."""
    rows = [row.split() for row in text.split(";")]
    return Tree(
        [
            Word("_", row[0], row[1], "_", "".join(row[4:]) or "_", int(row[2]), row[3])
            for row in rows
        ]
    )


@contextmanager
def serving():
    """The server's process and its address."""
    command = [sys.executable, "-m", "ambitree", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield (
                server,
                next(
                    found[0]
                    for line in server.stderr
                    if (found := re.search(r"http://127.0.0.1:\d+", line))
                ),
            )
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()
