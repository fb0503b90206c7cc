"""Where a derivation lets each word attach in a tree whose heads are content words, as UD's are.

A modifier belongs under what it modifies, and an argument under the content word that takes it.
What a function word takes stays open to the words outside, since it heads their phrase in UD.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ambitree.ccg.category import FORWARD, Category, Conjunct, Functor, is_modifier
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold
from ambitree.ccg.rule import Rule


class Attachment(NamedTuple):
    """A finished phrase. One of its `words` is its head, which hangs from a word of `host`."""

    words: list[int]
    own: tuple[int, int]
    host: tuple[int, int]
    host_category: Category


class _Open(NamedTuple):
    """A phrase, with those of its words that words outside it may still be linked to."""

    start: int
    end: int
    words: list[int]
    has_content: bool


def attachments(derivation: Derivation, is_content: Sequence[bool]) -> list[Attachment]:
    found = []

    def at_leaf(leaf: Leaf) -> _Open:
        return _Open(leaf.index, leaf.index + 1, [leaf.index], is_content[leaf.index])

    def at_node(node: Node, children: list[_Open]) -> _Open:
        if len(children) == 1:
            return children[0]
        start, end = children[0].start, children[-1].end
        side = _head_side(node)
        if side is None or not children[side].has_content:
            words = [word for child in children for word in child.words]
            has_content = any(child.has_content for child in children)
            if side is not None and _still_waits(node, side):
                has_content = False
            return _Open(start, end, words, has_content)
        head, dependent = children[side], children[1 - side]
        found.append(
            Attachment(dependent.words, dependent[:2], head[:2], node.children[side].category)
        )
        return _Open(start, end, head.words, True)

    fold(derivation, at_leaf, at_node)
    return found


def _still_waits(node: Node, side: int) -> bool:
    """Whether a function word has only got a modifier or a subject, as in "is not" and "did you"."""
    category = node.category
    is_modified = category.shape == node.children[side].category.shape
    return (
        isinstance(category, Functor)
        and category.slash == FORWARD
        and (is_modified or not is_modifier(category))
    )


def _head_side(node: Node) -> int | None:
    """Which child the other one hangs from, if the rule decides it."""
    if node.rule == Rule.FORWARD_APPLICATION:
        side = 0
    elif node.rule in (Rule.BACKWARD_APPLICATION, Rule.BACKWARD_CROSSED):
        side = 1
    else:
        return None
    functor = node.children[side].category
    if not isinstance(functor, Functor) or isinstance(node.category, Conjunct):
        return None
    if functor.argument == "N[num]":  # UD heads a date by its day, and an amount by its currency
        return None
    if _is_adjunct(functor):
        return 1 - side
    is_raised = isinstance(functor.argument, Functor) and functor.argument.result == functor.result
    return None if is_raised or node.rule == Rule.BACKWARD_CROSSED else side


def _is_adjunct(functor: Functor) -> bool:
    """A modifier or a determiner. A verb such as "help" only looks like one."""
    is_verb = functor.startswith("(S[") and not functor.startswith("(S[adj]")
    return (
        is_modifier(functor) and not is_verb and functor.result != "S[dcl]"
    ) or functor.shape == "NP/N"
