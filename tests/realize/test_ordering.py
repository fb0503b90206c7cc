from itertools import permutations, product

import numpy as np
import pytest
import torch
from helpers import trees
from hypothesis import given
from hypothesis import strategies as st

from ambitree import Word
from ambitree.models.folder import ModelFolder, write_config
from ambitree.realize.family_search import best_combinations, order_families
from ambitree.realize.ngrams import Ngrams
from ambitree.training.realizer.families import step_log_probabilities
from ambitree.training.realizer.ngrams import learn_ngrams
from ambitree.ud.description import describe
from ambitree.ud.geometry import families_of, lifted, linearize, measure
from ambitree.ud.projectivity import gaps, lifts_to_projective
from ambitree.ud.tree import ancestors


def star(size):
    return families_of(np.array([-1] + [0] * (size - 1)))


def training_log_probability(scores, order):
    """The probability that training assigns to an order of a family whose head is member 0."""
    size = len(order)
    moved = torch.from_numpy(scores.reshape(size, size, 3)[np.ix_(order, order)]).flatten(0, 1)
    log_probabilities, truth = step_log_probabilities(
        moved, torch.tensor([[0, size, order.index(0)]])
    )
    return float(log_probabilities.gather(1, truth[:, None]).sum())


@given(st.integers(2, 5), st.integers(0, 10**6))
def test_the_family_search_equals_brute_force_under_the_trained_model(size, seed):
    scores = np.random.default_rng(seed).normal(size=(size * size, 3)).astype(np.float32)
    expected = sorted(
        (training_log_probability(scores, list(order)) for order in permutations(range(size))),
        reverse=True,
    )
    orders, found = order_families(star(size), scores, np.zeros(size * size, bool), 5, np.inf)
    assert found[: len(expected), 0] == pytest.approx(expected[:5], abs=1e-4)
    assert training_log_probability(scores, orders[0].tolist()) == pytest.approx(
        expected[0], abs=1e-4
    )


def test_a_wide_family_is_ordered_by_beam_and_obeys_its_constraints():
    rng = np.random.default_rng(0)
    required = np.zeros((300, 300), bool)
    required[np.arange(1, 50), np.arange(49)] = True
    scores = rng.normal(size=(300 * 300, 3)).astype(np.float32)
    [order], _ = order_families(star(300), scores, required.ravel(), 1, np.inf)
    assert sorted(order) == list(range(300))
    assert [member for member in order if member < 50] == list(range(49, -1, -1))


@given(st.integers(1, 4), st.integers(1, 3), st.integers(0, 10**6))
def test_combinations_equal_brute_force(n_best, n_families, seed):
    table = -np.sort(np.random.default_rng(seed).random((n_best, n_families)), axis=0)
    expected = sorted(map(sum, product(*table.T)), reverse=True)[:n_best]
    picks, sums = best_combinations(table, np.inf)
    assert sums == pytest.approx(expected)
    assert np.take_along_axis(table, picks, 0).sum(1) == pytest.approx(sums)
    assert len({*map(tuple, picks)}) == len(picks)


@given(trees(max_size=10))
def test_gaps_equal_brute_force(tree):
    heads = tree.heads
    assert gaps(heads).crossing.tolist() == [
        head >= 0
        and any(
            head not in ancestors(heads, at) for at in range(min(word, head) + 1, max(word, head))
        )
        for word, head in enumerate(heads)
    ]


@given(trees(max_size=10))
def test_lifting_lets_families_rebuild_any_order(tree):
    heads = lifted(np.array(tree.heads), np.array(lifts_to_projective(tree.heads)))
    assert not gaps(heads).crossing.any()
    families = families_of(heads)
    order = linearize(families, families.members, tree.heads.index(-1), len(tree)).tolist()
    assert order == list(range(len(tree)))


@given(trees(max_size=10))
def test_relations_count_the_steps_up_and_down(tree):
    def path(word):
        return [word, *path(tree.heads[word])] if word >= 0 else []

    _, relations = measure(np.array(tree.heads))
    for first, second in product(range(len(tree)), repeat=2):
        up, down = set(path(first)) - set(path(second)), set(path(second)) - set(path(first))
        assert relations[first, second] == 4 * min(len(up), 3) + min(len(down), 3)


def test_ngrams_prefer_the_order_that_they_have_seen(tmp_path):
    words = [describe(Word(lemma=lemma, upos="NOUN")) for lemma in "abcd"]
    learn_ngrams([words] * 5 + [words[:1], words[2:]]).save(tmp_path)
    write_config(tmp_path, "realizer", {})
    orders = np.array([*permutations(range(4))])
    seen, *others = Ngrams.load(ModelFolder(tmp_path, "realizer")).scores(words, orders)
    assert seen > max(others)


@given(trees(min_size=2))
def test_reranking_gives_the_same_best_order_with_or_without_alternatives(realizer, tree):
    best = realizer(tree, nbest=8)
    scores = [each.score for each in (best, *best.alternatives)]
    assert scores == sorted(scores, reverse=True)
    assert np.exp(scores).sum() <= 1 + 1e-6
    assert realizer(tree).order == best.order
