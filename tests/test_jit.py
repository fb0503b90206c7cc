import math
import subprocess
import sys

import pytest

import ambitree
from ambitree import jit

LINES = [
    "Dogs bark.",
    '"Where is the up-to-date list?" she asked, and nobody (not even Tom) answered.',
    "The book that Ann wrote last year, which I never read, was given to the library by her sister.",
    "A hearing is scheduled on the issue today.",
    "of the of and , the",
]


def everything(parser, realizer):
    parses = [parse for line in LINES for parse in parser(line, nbest=2)]
    trees = [parse.ud for parse in parses]
    reorderers = [
        ambitree.Reorderer(shortest=True),
        ambitree.Reorderer(ambitree.OrderGrammar.random(1)),
    ]
    return (
        parses,
        [realizer(tree, nbest=3, force=True) for tree in trees],
        [reorderer(tree) for tree in trees for reorderer in reorderers],
    )


@pytest.mark.parametrize("allowance", [math.inf, 0.01])
def test_interpreted_kernels_give_the_very_same_results(parser, monkeypatch, allowance):
    realizer = ambitree.Realizer.load()
    jit.compile_from_now_on()
    compiled = everything(parser, realizer)
    monkeypatch.setattr(jit._Allowance, "seconds_left", allowance)
    assert everything(parser, realizer) == compiled
    assert (jit._Allowance.seconds_left > 0) == (allowance == math.inf)


def test_one_sentence_needs_no_compiler():
    program = "import sys, ambitree; ambitree.Parser.load()('Dogs bark.'); assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
