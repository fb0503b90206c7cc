"""What a UD tree leaves open of its derivation: some categories for each word, and costs for spans."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.category import PUNCTUATION, Atom, Category
from ambitree.ccg.search import MAX_WORDS, crossing_costs
from ambitree.convert.common import punctuation
from ambitree.convert.ud.categories import admissible, brackets
from ambitree.convert.ud.constructions import restructure
from ambitree.convert.ud.phrase import Phrase, Unconvertible
from ambitree.convert.ud.tokens import Tokens, phrases_of, tokenize
from ambitree.ud.tree import Tree

CROSSING_COST, _OVERRUN_COST = 100.0, 30.0


class Plan(NamedTuple):
    tokens: Tokens
    options: list[list[Category]]
    crossing: NDArray[np.float64]
    overrun: NDArray[np.float64]


def plan_of(tree: Tree) -> Plan | str:
    """Its plan, or else the reason that it has none."""
    if len(tree) > MAX_WORDS:
        return f"more than {MAX_WORDS} words"
    try:
        tokens = tokenize(tree)
        root, phrases = phrases_of(tree, tokens)
        marks = _marks(tokens.forms, phrases)
        root = restructure(root)
        found = admissible(root)
    except Unconvertible as reason:
        return str(reason)
    if lost := [each for each in phrases if each.position not in found and each.base != "punct"]:
        return f"no rule places a word of the relation {lost[0].base}"
    options = [found.get(position) or [mark] for position, mark in enumerate(marks)]
    return Plan(
        tokens, options, *_span_costs(root, [tags[0] not in PUNCTUATION for tags in options])
    )


def _marks(forms: list[str], phrases: list[Phrase]) -> list[Category]:
    """The atom that each token has if it is punctuation."""
    quotes = [
        '"' if phrase.base == "punct" and phrase.form in ("'", '"') else form
        for form, phrase in zip(forms, phrases, strict=True)
    ]
    marks = []
    for phrase, mark in zip(phrases, punctuation(quotes), strict=True):
        by_tag = {"``": "LQU", "''": "RQU", "-LRB-": "LRB", "-RRB-": "RRB"}.get(phrase.xpos)
        stops = set(phrase.form) <= set(".?!") and set(phrase.form) != {"."}
        marks.append(Atom(by_tag) if by_tag else mark or Atom("." if stops else ":"))
    return marks


def _span_costs(
    root: Phrase, is_word: list[bool]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The costs of cutting across a phrase, and of extending one over its next sibling."""
    found = list(brackets(root))
    crossing = crossing_costs(
        len(is_word), [(start, end) for start, end, _ in found], CROSSING_COST
    )
    overrun = np.zeros_like(crossing)
    for start, end, closed in found:
        if closed and True in is_word[end:]:
            overrun[start, is_word.index(True, end) + 1 :] += _OVERRUN_COST
    return crossing, overrun
