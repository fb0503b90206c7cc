"""The best projective dependency tree with one root (Eisner 1996)."""

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel


@kernel
def best_heads(scores: NDArray[np.float32]) -> NDArray[np.int64]:
    """Each word's head as an index, or -1. `scores` is [word, head], with roots on the diagonal."""
    n_words = len(scores)
    # [head, other end]: a head with all that it governs on one side, or with an arc to that end
    closed, arc = np.zeros((n_words, n_words)), np.zeros((n_words, n_words))
    splits = np.zeros((2, n_words, n_words), np.int64)
    for width in range(1, n_words):
        for left in range(n_words - width):
            right = left + width
            best, at = -np.inf, left
            for split in range(left, right):
                if closed[left, split] + closed[right, split + 1] > best:
                    best, at = closed[left, split] + closed[right, split + 1], split
            for head, end, step in ((left, right, 1), (right, left, -1)):
                arc[head, end], splits[1, head, end] = best + scores[end, head], at
                closed[head, end], splits[0, head, end] = -np.inf, end
                for child in range(head + step, end + step, step):
                    if arc[head, child] + closed[child, end] > closed[head, end]:
                        closed[head, end] = arc[head, child] + closed[child, end]
                        splits[0, head, end] = child

    root, best = 0, -np.inf
    for word in range(n_words):
        if closed[word, 0] + closed[word, -1] + scores[word, word] > best:
            root, best = word, closed[word, 0] + closed[word, -1] + scores[word, word]
    heads = np.full(n_words, -1)
    stack = [(0, root, 0), (0, root, n_words - 1)]
    while stack:
        is_arc, head, end = stack.pop()
        split = splits[is_arc, head, end]
        if is_arc:
            heads[end] = head
            stack.append((0, min(head, end), split))
            stack.append((0, max(head, end), split + 1))
        elif head != end:
            stack.append((1, head, split))
            stack.append((0, split, end))
    return heads


@kernel
def greedy_heads(scores: NDArray[np.float32]) -> NDArray[np.int64]:
    """Each word's best head, or -1. The result is empty if they do not make a tree."""
    heads = np.array([row.argmax() for row in scores])
    heads[heads == np.arange(len(heads))] = -1
    if (heads < 0).sum() != 1:
        return heads[:0]
    for word in range(len(heads)):
        above, n_steps = word, 0
        while above >= 0 and n_steps <= len(heads):
            above, n_steps = heads[above], n_steps + 1
        if above >= 0:
            return heads[:0]
    return heads
