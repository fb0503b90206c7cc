from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from helpers import links, search_only
from hypothesis import given, settings
from hypothesis import strategies as st

from ambitree import Category, Node
from ambitree.ccg.derivation import leaves, postorder
from ambitree.ccg.grammar import Grammar
from ambitree.ccg.rules import STANDARD
from ambitree.ccg.search import EXACT, MAX_WORDS, Candidates, Pass, search
from ambitree.ccg.steps import Mark, binary_steps, unary_steps

TAG_TEXT = r"""N NP N/N NP[nb]/N S[dcl]\NP (S[dcl]\NP)/NP (NP\NP)/NP (S\NP)\(S\NP) S[pss]\NP
    (NP\NP)/(S[dcl]/NP) (S[dcl]\NP)/(S[pss]\NP) S/S conj , LQU"""
TAGS = [Category.parse(text) for text in TAG_TEXT.split()]
GRAMMAR = Grammar.compile(TAGS, STANDARD)


@cache
def steps_of(left, right=None):
    """Straight from the rules, so that the compiled tables are under test too."""
    steps = binary_steps(left, right, STANDARD) if right else unary_steps(left, STANDARD)
    return [step for step in steps if step.category in GRAMMAR.indices]


def exhaustive_scores(candidates, span_costs, n_best):
    """CKY, keeping the n best scores of every category and set of marks in every span."""
    n_words, chart = len(candidates.tags), {}
    for length in range(1, n_words + 1):
        for start in range(n_words - length + 1):
            end, found = start + length, []
            if length == 1:
                pairs = zip(candidates.tags[start], candidates.scores[start], strict=True)
                found = [(TAGS[tag], Mark.NONE, score) for tag, score in pairs]
            for split in range(start + 1, end):
                for (left, left_marks), left_scores in chart[start, split].items():
                    for (right, right_marks), right_scores in chart[split, end].items():
                        for step in steps_of(left, right):
                            if left_marks & step.left_bans or right_marks & step.right_bans:
                                continue
                            cost = step.cost + span_costs[start, end]
                            cost += step.cost_per_left_word * (split - start)
                            cost += step.cost_per_uneven_word * abs(2 * split - start - end)
                            marks = (
                                step.marks
                                | left_marks & step.left_keeps
                                | right_marks & step.right_keeps
                            )
                            found += [
                                (step.category, marks, a + b - cost)
                                for a in left_scores
                                for b in right_scores
                            ]
            cell = defaultdict(list)
            for category, marks, score in found:
                cell[category, marks].append(score)
                for step in steps_of(category):
                    if not marks & step.left_bans:
                        cost = step.cost + step.cost_if_coordinated * bool(marks & Mark.COORDINATED)
                        found.append((step.category, step.marks, score - cost))
            chart[start, end] = {key: sorted(scores)[-n_best:] for key, scores in cell.items()}
    scores = [
        score - STANDARD.roots[category]
        for (category, _), scores in chart[0, n_words].items()
        if category in STANDARD.roots
        for score in scores
    ]
    return sorted(scores, reverse=True)[:n_best]


@settings(max_examples=150)
@given(
    st.integers(0, 10**6), st.integers(1, 6), st.sampled_from([2, 4, 7]), st.sampled_from([1, 5])
)
def test_astar_equals_exhaustive_cky(seed, n_words, n_tags, n_best):
    rng = np.random.default_rng(seed)
    scores = np.log(rng.dirichlet(np.ones(len(TAGS)), n_words))
    candidates = Candidates.best(scores, n_tags, 1e-30)
    span_costs = rng.random((n_words, n_words + 1)) * rng.integers(2)
    analyses = search(GRAMMAR, candidates, span_costs, n_best)
    complete = [analysis for analysis in analyses if analysis.complete]
    assert [each.score for each in complete] == pytest.approx(
        exhaustive_scores(candidates, span_costs, n_best), abs=1e-5
    )
    assert len({each.derivations[0] for each in complete}) == len(complete)
    for analysis in analyses:
        assert [leaf.index for tree in analysis.derivations for leaf in leaves(tree)] == list(
            range(n_words)
        )


def test_past_its_bound_the_search_falls_back_to_a_beam_and_then_to_fragments():
    scores = np.log(np.random.default_rng(0).dirichlet(np.ones(len(TAGS)), 25))
    arguments = GRAMMAR, Candidates.best(scores, len(TAGS), 1e-30), np.zeros((25, 26)), 1
    cramped = EXACT._replace(max_items=500)
    [exact] = search(*arguments, [EXACT._replace(max_items=10**6)])
    [beam] = search(*arguments, [cramped, Pass(beam_width=16, max_items=10**5)])
    [neither] = search(*arguments, [cramped])
    assert (exact.complete, beam.complete, neither.complete) == (True, True, False)
    assert beam.score <= exact.score
    assert [leaf.index for tree in neither.derivations for leaf in leaves(tree)] == list(range(25))


@pytest.mark.parametrize(
    "tagged",
    [
        r"the|NP[nb]/N big|N/N red|N/N dog|N will|(S[dcl]\NP)/(S[b]\NP) eat|(S[b]\NP)/NP it|NP .|.",
        r'"|LQU Dogs|N ,|, bark|S[dcl]\NP .|. "|RQU',
    ],
)
def test_normal_form_leaves_one_derivation_of_an_unambiguous_sentence(parser, tagged):
    parse = search_only(parser, tagged, nbest=10)
    assert parse.complete
    assert all(links(other) != links(parse) for other in parse.alternatives)


def test_alternatives_hold_the_other_attachment(parser):
    parse = search_only(parser, r"cup|N of|(NP\NP)/NP tea|N from|(NP\NP)/NP Goa|N", nbest=2)
    assert "from 1 tea" in links(parse)
    assert "from 1 cup" in links(parse.alternatives[0])
    assert parse.score > parse.alternatives[0].score


def conjuncts(parse):
    return [
        node.category for node in postorder(parse.derivation) if node.category.endswith("[conj]")
    ]


def test_names_coordinate_as_phrases_and_nouns_share_a_determiner(parser):
    names = search_only(parser, "Bob|N and|conj Eve|N", nbest=2)
    assert (conjuncts(names), conjuncts(names.alternatives[0])) == (["NP[conj]"], ["N[conj]"])
    assert conjuncts(search_only(parser, "the|NP[nb]/N cats|N and|conj dogs|N")) == ["N[conj]"]


@pytest.mark.parametrize(
    ("tagged", "root"),
    [
        (r"Close|(S[b]\NP)/NP it|NP .|.", r"S[b]\NP"),
        (r"Then|S/S ,|, close|(S[b]\NP)/NP it|NP .|.", r"S[b]\NP"),
        (r"Who|S[wq]/(S[dcl]\NP) left|S[dcl]\NP ?|.", "S[wq]"),
        (r"Did|(S[q]/(S[b]\NP))/NP he|NP go|S[b]\NP ?|.", "S[q]"),
        ("old|N/N news|N .|.", "NP"),
        (r"a|Foo/Bar b|Baz c|Bar\Baz .|.", "Foo"),
    ],
)
def test_roots_take_the_final_stop_at_the_top(parser, tagged, root):
    derivation = search_only(parser, tagged).derivation
    assert (derivation.category, derivation.rule) == (root, "rp")


def test_a_bracket_ends_its_phrase(parser):
    tagged = r"role|N (|(NP\NP)/NP part|N )|RRB of|(NP\NP)/NP it|NP"
    assert "of 1 part" not in links(search_only(parser, tagged))


def test_no_derivation_gives_the_largest_fragments(parser):
    parse = search_only(parser, r"Dogs|N bark|S[dcl]\NP the|NP[nb]/N")
    assert parse.derivation is None
    assert [fragment.category for fragment in parse.fragments] == ["S[dcl]", "NP[nb]/N"]
    assert links(parse) == {"bark 1 Dogs"}


def test_the_length_limit(parser):
    assert search_only(parser, "a|N/N " * (MAX_WORDS - 1) + "b|N").complete
    parse = search_only(parser, "a|N/N " * MAX_WORDS + "b|N")
    assert len(parse.fragments) == MAX_WORDS + 1
    assert not any(isinstance(fragment, Node) for fragment in parse.fragments)


@given(st.integers(1, 9), st.sampled_from([1e-4, 0.05, 0.9]), st.integers(0, 10**6))
def test_pruning_equals_sorting(max_tags, least, seed):
    scores = np.log(np.random.default_rng(seed).dirichlet(np.ones(7), 3)).astype(np.float32)
    for row, tags, kept in zip(scores, *Candidates.best(scores, max_tags, least), strict=True):
        best, *others = np.argsort(-row)[:max_tags]
        assert [*tags[kept > -np.inf]] == [best, *(at for at in others if row[at] >= np.log(least))]
