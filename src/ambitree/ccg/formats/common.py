"""Derivations in the terms that tools built on C&C's output expect."""

from collections.abc import Sequence

from ambitree.ccg.category import BACKWARD, FORWARD, Category, Conjunct, Functor, is_modifier
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold
from ambitree.ccg.parse import UNKNOWN_POS, Parse
from ambitree.ccg.rule import Rule

FRAGMENTS = "FRAG"
QUANTIFYING = frozenset(
    first + second
    for first in ("some", "any", "every", "no")
    for second in ("one", "body", "thing")
)
"""They are nouns in CCGbank, and noun phrases to the tools."""

_GRADED = ("JJR", "JJS", "RBR", "RBS")


def conventional(derivation: Derivation, words: Sequence[str] = ()) -> Derivation:
    r"""The derivation with no rule of ours that C&C lacks.

    A conjunct is `X\X`, and joins by `ba`. So does an apposition, after a change of type. A
    sentence modifier before an imperative first becomes a modifier of its verb phrase. Given the words,
    "nobody" and its kin are `NP`.
    """

    quantifying = {index for index, word in enumerate(words) if word.lower() in QUANTIFYING}

    def at_node(node: Node, children: list[Derivation]) -> Derivation:
        category, rule, (left, *_), right = node.category, node.rule, children, children[-1]
        if (
            category == "NP"
            and len(children) == 1
            and isinstance(left, Leaf)
            and left.index in quantifying
        ):
            return Leaf(category, left.index)
        if isinstance(category, Conjunct):
            category = Functor(category.base, BACKWARD, category.base)
        elif rule == Rule.CONJUNCTION:
            rule = Rule.BACKWARD_APPLICATION
        elif rule == Rule.APPOSITION:
            rule, children = Rule.BACKWARD_APPLICATION, [left, _changed(right, category, BACKWARD)]
        elif rule == Rule.FORWARD_CROSSED and is_modifier(left.category):
            rule, children = (
                Rule.FORWARD_APPLICATION,
                [_changed(left, Category.parse(category.shape), FORWARD), right],
            )
        return Node(category, rule, (*children,))

    return fold(derivation, lambda leaf: leaf, at_node)


def _changed(phrase: Derivation, host: Category, slash: str) -> Node:
    return Node(Functor(host, slash, host), Rule.TYPE_CHANGE, (phrase,))


def lemmas_and_tags(parse: Parse) -> list[tuple[str, str]]:
    """A comparative or a superlative keeps its form. A model that predicts neither gives the words and `XX`."""
    pos = parse.pos or [UNKNOWN_POS] * len(parse.words)
    rows = zip(parse.words, parse.lemmas or parse.words, pos, strict=True)
    return [(word.lower() if tag in _GRADED else lemma, tag) for word, lemma, tag in rows]


def without_quotes(category: Category) -> str:
    """CCGbank has no quotes, and other readers reject our atoms for them."""
    return "," if category in ("LQU", "RQU") else category
