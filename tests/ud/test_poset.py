import pytest
from helpers import trees
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError, WeightedPoset
from ambitree.ud.poset import tree_poset

PAIRS = [("for", "trip"), ("your", "trip"), ("trip", "Canada"), ("to", "Canada")]


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ((2, 1, 2, 1), "for your trip to Canada"),
        ((1, 2, 2, 1), "your for trip to Canada"),
        ((1, 3, 1, 3), "your to for trip Canada"),
        ((1.98, 0.99, 2.04, 1.01), "for your trip to Canada"),
        ((1.74, 1.06, 1.83, 1.89), "for your to trip Canada"),
    ],
)
def test_the_slides_phrase(weights, expected):
    edges = [(*pair, weight) for pair, weight in zip(PAIRS, weights, strict=True)]
    assert " ".join(WeightedPoset(edges).sort()) == expected


def test_the_slides_sentence():
    edges = [
        ("personally", "recommend", 1.9), ("I", "recommend", 0.8), ("recommend", "take", 2.0), ("you", "take", 1.2),
        ("take", "money", 1.9), ("your", "money", 0.7), ("take", "elsewhere", 3.1),
    ]  # fmt: skip
    assert (
        " ".join(WeightedPoset(edges).sort())
        == "personally I recommend you take your money elsewhere"
    )


def walk_the_chain(heads, offsets):
    """Algorithm 1 as printed: walk a chain of gaps from the head, and split the gap reached."""
    chain, gaps, queue = [heads.index(-1)], [], [heads.index(-1)]
    for head in queue:
        for word in (index for index, each in enumerate(heads) if each == head):
            if offsets[word] < 0:
                chain.reverse(), gaps.reverse()
            at, left = chain.index(head), abs(offsets[word])
            while at < len(gaps) and gaps[at] < left:
                at, left = at + 1, left - gaps[at]
            chain.insert(at + 1, word)
            gaps[at : at + 1] = [left, *(gap - left for gap in gaps[at : at + 1])]
            if offsets[word] < 0:
                chain.reverse(), gaps.reverse()
            queue.append(word)
    return chain


@given(trees(max_size=12), st.randoms(use_true_random=False))
def test_the_sort_equals_the_chain_walk(tree, rng):
    # Distinct powers of two never sum to a tie.
    offsets = [
        rng.choice([-1, 1]) * 2.0**power for power in rng.sample(range(len(tree)), len(tree))
    ]
    assert tree_poset(tree.heads, offsets).sort() == walk_the_chain(tree.heads, offsets)


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(1, 4), st.integers(0, 3))))
def test_the_sort_obeys_any_partial_order(steps):
    poset = WeightedPoset(
        [(node, node + step, weight) for node, step, weight in steps], nodes=["alone"]
    )
    order = poset.sort()
    assert sorted(order, key=str) == sorted(poset.nodes, key=str)
    assert all(order.index(before) < order.index(after) for before, after, _ in poset.edges)


def test_a_long_chain_needs_no_recursion():
    assert WeightedPoset((n, n + 1, 1) for n in range(20_000)).sort() == list(range(20_001))


@pytest.mark.parametrize("edges", [[("a", "b", 1), ("b", "a", 1)], [("a", "b", -1)]])
def test_what_is_not_a_weighted_poset(edges):
    with pytest.raises(AmbitreeError):
        WeightedPoset(edges).sort()
