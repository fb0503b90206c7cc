"""Derivations in the terms that tools built on C&C's output expect."""

from ambitree.ccg.category import BACKWARD, FORWARD, Category, Conjunct, Functor, is_modifier
from ambitree.ccg.derivation import Derivation, Node, fold
from ambitree.ccg.parse import UNKNOWN_POS, Parse
from ambitree.ccg.rule import Rule

FRAGMENTS = "FRAG"


def conventional(derivation: Derivation) -> Derivation:
    r"""The derivation with no rule of ours that C&C lacks.

    A conjunct is `X\X`, and joins by `ba`. So does an apposition, after a change of type. A
    sentence modifier before an imperative first becomes a modifier of its verb phrase.
    """

    def at_node(node: Node, children: list[Derivation]) -> Derivation:
        category, rule, (left, *_), right = node.category, node.rule, children, children[-1]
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
    """From a model that predicts neither, the words themselves and `XX`."""
    pos = parse.pos or [UNKNOWN_POS] * len(parse.words)
    return list(zip(parse.lemmas or parse.words, pos, strict=True))


def without_quotes(category: Category) -> str:
    """CCGbank has no quotes, and other readers reject our atoms for them."""
    return "," if category in ("LQU", "RQU") else category
