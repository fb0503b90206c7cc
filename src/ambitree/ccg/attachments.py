"""Where a derivation lets each word attach in a tree whose heads are content words, as UD's are.

A modifier belongs under what it modifies, and an argument under the content word that takes it.
What a function word takes stays open to the words outside, since it heads their phrase in UD.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.category import FORWARD, Category, Conjunct, Functor, is_modifier
from ambitree.ccg.derivation import Derivation, Leaf, postorder
from ambitree.ccg.rule import Rule
from ambitree.jit import kernel

NO_HOST, NOUN, OTHER = range(3)

# A step is a leaf, or a join with these flags.
_LEAF, _LEFT_HEADS, _RIGHT_HEADS, _STILL_WAITS, _IS_NOMINAL = -1, 1, 2, 4, 8


class Attachments(NamedTuple):
    is_allowed: NDArray[np.bool_]
    """[word, head], with roots on the diagonal."""
    hosts: NDArray[np.int64]
    """For each word, whether it hangs from a `NOUN` or from some `OTHER` phrase."""


def steps_of(derivations: Sequence[Derivation]) -> tuple[list[Category], NDArray[np.int64]]:
    """The supertags of derivations that stand side by side, and their steps in postorder."""
    supertags, steps = [], []
    for derivation in derivations:
        for node in postorder(derivation):
            if isinstance(node, Leaf):
                supertags.append(node.category)
                steps.append(_LEAF)
            elif len(node.children) > 1:
                left, *_, right = node.children
                steps += [_flags(node.rule, left.category, right.category, node.category)] * (
                    len(node.children) - 1
                )
    return supertags, np.array(steps)


def attachments(steps: NDArray[np.int64], is_content: NDArray[np.bool_]) -> Attachments:
    return Attachments(*_attachments(steps, is_content))


@kernel
def _attachments(
    steps: NDArray[np.int64], is_content: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    n_words, n_read = len(is_content), 0
    is_allowed, hosts = np.ones((n_words, n_words), np.bool_), np.full(n_words, NO_HOST)
    stack = [
        (0, 0, False) for _ in range(0)
    ]  # each phrase's span, and whether it has a content word
    for step in steps:
        if step == _LEAF:
            stack.append((n_read, n_read + 1, is_content[n_read]))
            n_read += 1
            continue
        right, left = stack.pop(), stack.pop()
        head, dependent = (right, left) if step & _RIGHT_HEADS else (left, right)
        start, end = left[0], right[1]
        if not (step & (_LEFT_HEADS | _RIGHT_HEADS) and head[2]):
            stack.append((start, end, (left[2] or right[2]) and not step & _STILL_WAITS))
            continue
        for word in range(dependent[0], dependent[1]):
            if hosts[word] == NO_HOST:  # its head is in this phrase, and its dependents in its own
                hosts[word] = NOUN if step & _IS_NOMINAL else OTHER
                is_allowed[word, :start] = is_allowed[word, end:] = is_allowed[word, word] = False
                is_allowed[: dependent[0], word] = is_allowed[dependent[1] :, word] = False
        stack.append((start, end, True))
    return is_allowed, hosts


@lru_cache(maxsize=30_000)
def _flags(rule: Rule, left: Category, right: Category, result: Category) -> int:
    side = _head_side(rule, left, right, result)
    if side is None:
        return 0
    head = (left, right)[side]
    # A function word that has only got a modifier or a subject, as in "is not" and "did you"
    looks_right = isinstance(result, Functor) and result.slash == FORWARD
    still_waits = looks_right and (result.shape == head.shape or not is_modifier(result))
    flags = _RIGHT_HEADS if side else _LEFT_HEADS
    return (
        flags
        | (_STILL_WAITS if still_waits else 0)
        | (_IS_NOMINAL if head.shape in ("N", "NP") else 0)
    )


def _head_side(rule: Rule, left: Category, right: Category, result: Category) -> int | None:
    """Which child the other one hangs from, if the rule decides it."""
    if rule == Rule.FORWARD_APPLICATION:
        side, functor = 0, left
    elif rule in (Rule.BACKWARD_APPLICATION, Rule.BACKWARD_CROSSED):
        side, functor = 1, right
    else:
        return None
    if not isinstance(functor, Functor) or isinstance(result, Conjunct):
        return None
    if functor.argument == "N[num]":  # UD heads a date by its day, and an amount by its currency
        return None
    if _is_adjunct(functor):
        return 1 - side
    is_raised = isinstance(functor.argument, Functor) and functor.argument.result == functor.result
    return None if is_raised or rule == Rule.BACKWARD_CROSSED else side


def _is_adjunct(functor: Functor) -> bool:
    """A modifier or a determiner. A verb such as "help" only looks like one."""
    is_verb = functor.startswith("(S[") and not functor.startswith("(S[adj]")
    return (
        is_modifier(functor) and not is_verb and functor.result != "S[dcl]"
    ) or functor.shape == "NP/N"
