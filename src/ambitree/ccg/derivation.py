"""Derivations: binary trees of categories over a sentence's words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ambitree.ccg.category import BACKWARD, PUNCTUATION, Category, Conjunct, Functor
from ambitree.ccg.combinators import COORDINATORS, combine, is_raised

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Leaf:
    """The word at an index, counted from 0, with its supertag."""

    category: Category
    index: int


@dataclass(frozen=True, slots=True)
class Node:
    """A phrase that a rule made of its children."""

    category: Category
    rule: str
    children: tuple["Derivation", ...]


Derivation = Leaf | Node


def postorder(derivation: Derivation) -> Iterator[Derivation]:
    """Children from left to right, then their parent. It does not recurse, so any depth will do."""
    stack, visited = [derivation], []
    while stack:
        visited.append(node := stack.pop())
        if isinstance(node, Node):
            stack += node.children
    return reversed(visited)


def fold(
    derivation: Derivation,
    at_leaf: Callable[[Leaf], Value],
    at_node: Callable[[Node, list[Value]], Value],
) -> Value:
    """Compute a value for each leaf, and for each node from those of its children."""
    values: list[Value] = []
    for node in postorder(derivation):
        if isinstance(node, Leaf):
            values.append(at_leaf(node))
        else:
            first = -len(node.children)
            values[first:] = [at_node(node, values[first:])]
    return values[0]


def leaves(derivation: Derivation) -> list[Leaf]:
    """The leaves in the order of their words."""
    return [node for node in postorder(derivation) if isinstance(node, Leaf)]


def spans(derivation: Derivation) -> set[tuple[int, int]]:
    """The start and end, in words, of every phrase."""
    found = set()

    def at_node(_: Node, children: list[tuple[int, int]]) -> tuple[int, int]:
        found.add(span := (children[0][0], children[-1][1]))
        return span

    fold(derivation, lambda leaf: (leaf.index, leaf.index + 1), at_node)
    return found


def infer_node(category: Category, children: Sequence[Derivation]) -> Node:
    r"""Make a node of a treebank that names no rules, by finding the rule that fits.

    Coordination written with `X\X` becomes `X[conj]`. A node that no rule explains is `other`.
    """
    if len(children) == 1:
        return Node(
            category, "tr" if is_raised(category, children[0].category) else "lex", (*children,)
        )
    if len(children) > 2:
        return Node(category, "other", (*children,))
    left, right = children[0].category, children[1].category
    shapes = [category.shape]
    if isinstance(category, Functor) and category.slash == BACKWARD:
        shapes += [Conjunct(category.result).shape] * (
            category.result.shape == category.argument.shape
        )
    for shape in shapes:
        for rule, result in combine(left, right):
            if result.shape == shape:
                return Node(category if shape == category.shape else result, rule, (*children,))
    if isinstance(category, Conjunct) and left in COORDINATORS:
        rule = "lp" if isinstance(right, Conjunct) else "conj"
    elif left in PUNCTUATION or left == "conj":
        rule = "lp" if right.shape == category.shape else "ltc"
    else:
        apposed = left.shape == right.shape == category.shape
        rule = "rtc" if right in PUNCTUATION else "appos" if apposed else "other"
    return Node(category, rule, (*children,))
