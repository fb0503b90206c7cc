"""Decoding under UD's rules, against brute force."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambitree.ud import decoding
from ambitree.ud.decoding import Scores, best_tree
from ambitree.ud.validity import first_conflict

DEPRELS, UPOS = ["nsubj", "punct", "conj", "aux", "dep"], ["NOUN", "PUNCT", "AUX"]
PROJECTIVE = [
    (-1, 0, 0), (-1, 0, 1), (-1, 2, 0), (1, -1, 1), (2, 2, -1), (1, 2, -1), (2, 0, -1),
]  # fmt: skip


def total(scores, heads, deprels, classes):
    return sum(
        scores.heads[word, word if head < 0 else head]
        + (
            scores.relations[word].max()
            if head < 0
            else scores.relations[word, DEPRELS.index(deprel)]
        )
        + scores.classes[word, own]
        for word, (head, deprel, own) in enumerate(zip(heads, deprels, classes, strict=True))
    )


def valid_trees():
    for heads in PROJECTIVE:
        for deprels in product(*(["root"] if head < 0 else DEPRELS for head in heads)):
            for classes in product(range(len(UPOS)), repeat=3):
                if not first_conflict(heads, deprels, [UPOS[each] for each in classes]):
                    yield heads, deprels, classes


VALID = [*valid_trees()]


@given(st.integers(0, 10_000))
def test_no_valid_tree_scores_better(seed):
    rng = np.random.default_rng(seed)
    scores = Scores(*(rng.normal(size=(3, n)).astype(np.float32) for n in (3, 5, 3)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "CROSSING_MARGIN", np.inf)
        tree = best_tree(scores, DEPRELS, UPOS, max_trees=100_000)
    assert tuple(map(tuple, tree)) in VALID
    assert total(scores, *tree) == pytest.approx(
        max(total(scores, *each) for each in VALID), abs=1e-4
    )


@pytest.mark.parametrize(
    ("heads", "deprels", "upos", "is_valid"),
    [
        ([2, 2, -1], "nsubj csubj root", "NOUN VERB VERB", False),
        ([2, 2, -1], "nsubj:outer nsubj root", "NOUN NOUN VERB", True),
        ([-1, 0, 0], "root obj obj", "VERB NOUN NOUN", False),
        ([1, -1], "conj root", "NOUN NOUN", False),
        ([1, 2, -1], "nsubj aux root", "NOUN AUX VERB", False),
        ([-1, 0, 1], "root obj obl", "VERB NOUN NOUN", False),
        ([1, -1], "det root", "_ _", True),
    ],
)
def test_the_rules(heads, deprels, upos, is_valid):
    assert (not first_conflict(heads, deprels.split(), upos.split())) == is_valid
