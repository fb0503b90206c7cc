"""Learns the sentence splitter from paragraphs whose sentences are known."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

import torch

from ambitree.text.boundaries import Boundaries
from ambitree.text.english import English
from ambitree.text.segments import runs_of
from ambitree.ud.tree import Tree

Paragraph = Sequence[str]

_MIN_WORD_COUNT, _MIN_OPENINGS, _MIN_CLUE_COUNT = 2, 20, 2
_PENALTY, _MIN_WEIGHT = 1.0, 0.03


def paragraphs_of(trees: Iterable[Tree]) -> list[list[str]]:
    """A treebank's sentences, grouped by its `newpar` and `newdoc` comments."""
    paragraphs: list[list[str]] = []
    for tree in trees:
        if not paragraphs or any(
            each.startswith(("# newpar", "# newdoc")) for each in tree.comments
        ):
            paragraphs.append([])
        paragraphs[-1].append(" ".join(tree.text.split()))
    return paragraphs


def learn_vocabulary(sentences: Iterable[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The words that are usually in lower case, and those with a capital that usually open a sentence."""
    opening, inside = Counter[str](), Counter[str]()
    for sentence in sentences:
        if words := re.findall(r"[^\W\d_]+(?:'[a-z]+)?", sentence):
            opening[words[0]] += 1
            inside.update(words[1:])
    common = (
        word
        for word, count in inside.items()
        if word.islower()
        and word.isalpha()
        and count >= max(_MIN_WORD_COUNT, inside[word.capitalize()] / 2)
    )
    openers = (
        word
        for word, count in opening.items()
        if word[0].isupper() and count >= max(_MIN_OPENINGS, 2 * inside[word])
    )
    return frozenset(common), frozenset({*openers, "I"})


def learn_weights(
    english: English, paragraphs: Iterable[Paragraph], loose: Iterable[Paragraph]
) -> dict[str, float]:
    """Logistic regression. `loose` paragraphs were split by a program, and teach only what follows a stop."""
    boundaries = Boundaries(english)
    examples = [example for each in paragraphs for example in _examples(boundaries, english, each)]
    examples += [
        (clues, is_start)
        for each in loose
        for clues, is_start in _examples(boundaries, english, each)
    ]
    counts = Counter(clue for clues, _ in examples for clue in clues)
    names = ["", *sorted(clue for clue, count in counts.items() if count >= _MIN_CLUE_COUNT)]
    indices = {name: index for index, name in enumerate(names) if index}
    rows = torch.tensor([[indices.get(clue, 0) for clue in clues] for clues, _ in examples])
    labels = torch.tensor([float(is_start) for _, is_start in examples], dtype=torch.float64)
    weights = torch.zeros(len(names), dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=150, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        scores = weights[rows].masked_fill(rows == 0, 0).sum(1)
        total = torch.nn.functional.binary_cross_entropy_with_logits(
            scores, labels, reduction="sum"
        )
        (total := total + _PENALTY / 2 * weights.square().sum()).backward()
        return total

    optimizer.step(loss)
    learnt = zip(names[1:], weights.tolist()[1:], strict=True)
    return {name: round(weight, 2) for name, weight in learnt if abs(weight) >= _MIN_WEIGHT}


def _examples(
    boundaries: Boundaries, english: English, paragraph: Paragraph
) -> list[tuple[list[str], bool]]:
    text, starts = " ".join(paragraph), {*accumulate(len(sentence) + 1 for sentence in paragraph)}
    runs, examples = runs_of(text, english.openers), []

    def decide(index: int, clues: list[str]) -> bool:
        start = runs[index][0]
        if text[start - 1] == " ":  # a treebank need not split where a space is missing
            examples.append((clues, start in starts))
        return start in starts

    for _ in boundaries.walk([text[start:end] for start, end in runs], [None] * len(runs), decide):
        pass
    return examples
