"""How badly a span would cut a tree, given the probabilities of its arcs."""

import numpy as np
from numpy.typing import NDArray

from ambitree.jit import kernel


def loose_ends(heads: NDArray[np.float32], is_content: NDArray[np.bool_]) -> NDArray[np.float64]:
    """[start, end]: how many content words of the span, beyond one, are linked to others outside it.

    In a phrase only the head is. `heads` has log-probabilities [word, head], with roots on the diagonal.
    """
    return _loose_ends(np.exp(heads).astype(np.float64), is_content)


@kernel
def _loose_ends(chances: NDArray[np.float64], is_content: NDArray[np.bool_]) -> NDArray[np.float64]:
    n_words = len(chances)
    # [word, position]: the expected number of its links to content words before the position
    links, totals = np.zeros((n_words, n_words + 1)), np.zeros(n_words)
    for word in range(n_words):
        for other in range(n_words):
            link = 0.0
            if is_content[word] and is_content[other] and other != word:
                link = chances[word, other] + chances[other, word]
            links[word, other + 1] = links[word, other] + link
        totals[word] = links[word, -1] + (chances[word, word] if is_content[word] else 0.0)
    counts = np.zeros((n_words, n_words + 1))
    for start in range(n_words):
        for end in range(start + 2, n_words + 1):
            count = -1.0
            for word in range(start, end):
                count += min(1.0, totals[word] - links[word, end] + links[word, start])
            counts[start, end] = max(0.0, count)
    return counts
