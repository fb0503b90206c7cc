"""Fuzz a reader. It may refuse its input with a message, but never crash or change it.

    pip install atheris
    python tests/fuzz.py category|auto|prolog|conllu -max_total_time=180

What this finds goes into the reader's tests.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ambitree"], exclude=["ambitree.ud.eisner"]):
    from ambitree.ccg.category import Category
    from ambitree.ccg.dependencies import dependencies
    from ambitree.ccg.formats import auto, prolog
    from ambitree.errors import AmbitreeError
    from ambitree.files import lines_of
    from ambitree.ud import conllu


def check_category(text):
    category = Category.parse(text)
    assert Category.parse(str(category)) == category


def derivations_of(reader):
    def check(text):
        for sentence in reader.read(lines_of(text, "fuzz")):
            assert len(sentence.words) == len(sentence.supertags) == len(sentence.pos)
            assert all(word.encode().strip() for word in sentence.words)
            if sentence.derivation:
                dependencies(sentence.derivation, sentence.words)

    return check


def check_conllu(text):
    for tree in conllu.read(lines_of(text, "fuzz"), "conllu"):
        for each in (tree, tree.reordered(range(len(tree))[::-1])):
            assert list(conllu.read(lines_of(conllu.write(each), "again"), "conllu")) == [each]


TARGETS = {
    "category": (check_category, [r"(S[dcl]\NP)/NP", r"s:dcl\np/n:X", "NP[nb][conj]", ","]),
    "auto": (
        derivations_of(auto),
        [
            r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNS NNS Dogs N>) ) (<L S[dcl]\NP VBP VBP bark S[dcl]\NP>) )"
        ],
    ),
    "prolog": (
        derivations_of(prolog),
        [
            "ccg(1,\n ba(s:dcl,\n  lx(np, n, t(n, 'D\\x6f\\g', 'dog', 'NN', 'O', 'O')),\n"
            "  rp(s:dcl\\np, t(s:dcl\\np, 'it\\'s', [lemma:'be']), t(., '.', [])))).\n"
        ],
    ),
    "conllu": (
        check_conllu,
        [
            "# text = a\n1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n1\ta\ta\tX\t_\tA=B\t0\troot\t0:root\t_\n"
            "1.1\tc\t_\t_\t_\t_\t_\t_\t1:dep\t_\n2\tb\tb\tX\t_\t_\t1\tdep\t1:dep|1.1:x\t_\n\n"
        ],
    ),
}

if __name__ == "__main__":
    check, seeds = TARGETS[sys.argv.pop(1)]

    def run(data):
        with contextlib.suppress(AmbitreeError):
            check(data.decode(errors="replace"))

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_text(seed)
        atheris.Setup([*sys.argv, corpus, "-timeout=5"], run)
        atheris.Fuzz()
