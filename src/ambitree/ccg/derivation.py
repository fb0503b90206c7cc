"""Derivations: binary trees of categories over a sentence's words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ambitree.ccg.category import BACKWARD, PUNCTUATION, Category, Conjunct, Functor
from ambitree.ccg.combinators import COORDINATORS, combine, is_raised
from ambitree.ccg.rule import Rule

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Leaf:
    """A word of a derivation.

    Attributes:
        category: Its supertag.
        index: Its place among the parse's words, from 0.

    Examples:
        >>> Leaf(Category("NP"), 0)
        Leaf(category='NP', index=0)
    """

    category: Category
    index: int


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    r"""A phrase of a derivation.

    Attributes:
        category: What the phrase is.
        rule: How it was made of its children.
        children: Nodes and leaves, from left to right.

    Examples:
        >>> import ambitree
        >>> top = ambitree.Parser.load()("She sings")[0].derivation
        >>> print(top.category, top.rule, *(child.category for child in top.children))
        S[dcl] ba NP S[dcl]\NP
    """

    category: Category
    rule: Rule
    children: tuple["Derivation", ...]

    # A long sentence's derivation is too deep for these to recurse, as the usual ones would.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and _flattened(self) == _flattened(other)

    def __hash__(self) -> int:
        return hash(_flattened(self))

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (_flattened(self),)


Derivation = Leaf | Node
"""Either of the two, since a derivation may be a single word.

Examples:
    >>> isinstance(Leaf(Category("NP"), 0), Derivation)
    True
"""
_Flat = tuple[Leaf | tuple[Category, Rule, int], ...]
"""A derivation in postorder, with the number of each node's children in their place."""


def _flattened(derivation: Derivation) -> _Flat:
    return tuple(
        node if isinstance(node, Leaf) else (node.category, node.rule, len(node.children))
        for node in postorder(derivation)
    )


def _rebuilt(flat: _Flat) -> Derivation:
    built: list[Derivation] = []
    for entry in flat:
        if isinstance(entry, Leaf):
            built.append(entry)
        else:
            category, rule, n_children = entry
            built[-n_children:] = [Node(category, rule, tuple(built[-n_children:]))]
    return built[0]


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
            category,
            Rule.TYPE_RAISING if is_raised(category, children[0].category) else Rule.TYPE_CHANGE,
            (*children,),
        )
    if len(children) > 2:
        return Node(category, Rule.OTHER, (*children,))
    left, right = children[0].category, children[1].category
    shapes = [category.shape]
    if (
        isinstance(category, Functor)
        and category.slash == BACKWARD
        and category.result.shape == category.argument.shape
    ):
        shapes.append(Conjunct(category.result).shape)
    for shape in shapes:
        for rule, result in combine(left, right):
            if result.shape == shape:
                return Node(category if shape == category.shape else result, rule, (*children,))
    if isinstance(category, Conjunct) and left in COORDINATORS:
        rule = Rule.LEFT_PUNCTUATION if isinstance(right, Conjunct) else Rule.CONJUNCTION
    elif left in PUNCTUATION or left == "conj":
        rule = Rule.LEFT_PUNCTUATION if right.shape == category.shape else Rule.LEFT_TYPE_CHANGE
    else:
        apposed = left.shape == right.shape == category.shape
        rule = (
            Rule.RIGHT_TYPE_CHANGE
            if right in PUNCTUATION
            else Rule.APPOSITION
            if apposed
            else Rule.OTHER
        )
    return Node(category, rule, (*children,))
