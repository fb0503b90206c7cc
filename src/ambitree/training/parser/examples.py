"""From labelled sentences to the network's inputs and targets, and from its scores to a loss."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ambitree.ccg.category import OPEN, Category
from ambitree.ccg.derivation import spans
from ambitree.ccg.gold import GoldSentence
from ambitree.networks.supertagger import run
from ambitree.networks.tensors import pad
from ambitree.parse.encoding import Inputs, SentenceEncoder
from ambitree.parse.labels import Labels
from ambitree.training.parser.labels import UNKNOWN, ClassEncoder
from ambitree.ud.tree import Tree

_WEIGHTS = {"phrases": 0.5, "relations": 0.7, "morphologies": 0.5}
_MAX_HEADLINE_WORDS = 18
_DEV_BATCH_SIZE = 32


class Example(NamedTuple):
    inputs: Inputs
    targets: dict[str, NDArray[Any]]
    """For the outputs that the sentence has labels for: a class for each word, or each span."""

    @property
    def n_words(self) -> int:
        return len(self.inputs.first_pieces)


def make_examples(
    sentences: Iterable[GoldSentence],
    encoder: SentenceEncoder,
    tags: Sequence[Category],
    labels: Labels | None,
) -> Iterator[Example]:
    """A sentence that outgrows the encoder keeps only its supertags."""
    indices = {tag: index for index, tag in enumerate(tags)}
    classes_of = ClassEncoder(labels.classes) if labels else None
    for sentence in sentences:
        gold = np.array([indices.get(tag, UNKNOWN) for tag in sentence.supertags], np.int64)
        windows = list(encoder(sentence.words))
        for window in windows:
            own, gold = np.split(gold, [len(window.first_pieces)])
            targets: dict[str, NDArray[Any]] = {"tags": own} if len(own) else {}
            if len(windows) == 1 and sentence.derivation:
                targets["phrases"] = _phrases(spans(sentence.derivation), sentence.supertags)
            if len(windows) == 1 and sentence.ud and classes_of:
                targets |= classes_of(sentence.ud)
            if targets:
                yield Example(window, targets)


def _phrases(phrases: Iterable[tuple[int, int]], supertags: Sequence[Category]) -> NDArray[np.int8]:
    targets = np.tril(np.full((len(supertags), len(supertags)), UNKNOWN, np.int8))
    for start, end in phrases:
        targets[start, end - 1] = 1
    for index, supertag in enumerate(supertags):
        if supertag == OPEN:  # so it is open, too, whether it makes a phrase with the next word
            targets[index, index + 1 : index + 2] = targets[index + 1 : index + 2] = UNKNOWN
    return targets


def restyled(sentences: Iterable[GoldSentence], share: float, seed: int) -> Iterator[GoldSentence]:
    """Give a share of the sentences other capitals, or the form of a headline."""
    rng = random.Random(seed)
    for sentence in sentences:
        if rng.random() >= share:
            yield sentence
            continue
        if len(sentence.words) <= _MAX_HEADLINE_WORDS and sentence.supertags:
            sentence = _as_headline(sentence) if rng.random() < 0.7 else sentence
        case = rng.choice([str.lower, str.lower, str.upper, _title, _title])
        words = [case(word) for word in sentence.words]
        ud = sentence.ud and Tree(
            [word._replace(form=case(word.form)) for word in sentence.ud.words]
        )
        yield replace(sentence, words=words, ud=ud)


def _title(word: str) -> str:
    return word if word == "n't" else word[:1].upper() + word[1:]


def _as_headline(sentence: GoldSentence) -> GoldSentence:
    """Without articles and the full stop. Every other word keeps its supertag."""
    kept = [
        index
        for index, (word, tag) in enumerate(zip(sentence.words, sentence.supertags, strict=True))
        if word != "." and not (word.lower() in ("a", "an", "the") and tag == "NP[nb]/N")
    ] or [0]
    return replace(
        sentence,
        words=[sentence.words[index] for index in kept],
        supertags=[sentence.supertags[index] for index in kept],
        derivation=None,
        ud=None,
    )


def _scored(
    network: nn.Module, batch: Sequence[Example], device: torch.device
) -> Iterator[tuple[str, Tensor, Tensor]]:
    """For each output that has targets: its name, its scores and those targets, without padding."""
    for name, scores in run(network, [example.inputs for example in batch], device).items():
        if rows := [row for row, example in enumerate(batch) if name in example.targets]:
            targets = pad([batch[row].targets[name] for row in rows], device, UNKNOWN)
            own = scores[rows][tuple(slice(size) for size in targets.shape)]
            yield name, own.float(), targets


def loss(network: nn.Module, batch: Sequence[Example], device: torch.device) -> Tensor:
    total = torch.zeros((), device=device)
    for name, scores, targets in _scored(network, batch, device):
        known = targets != UNKNOWN
        if name == "phrases":
            part = nn.functional.binary_cross_entropy_with_logits(
                scores, targets.float(), known, reduction="sum"
            )
        else:
            part = nn.functional.cross_entropy(
                scores.flatten(0, 1), targets.flatten(), ignore_index=UNKNOWN, reduction="sum"
            )
        total = total + _WEIGHTS.get(name, 1.0) * part
    return total


@torch.no_grad()
def accuracy(
    network: nn.Module, examples: Sequence[Example], device: torch.device, names: Sequence[str]
) -> float:
    """The share of right classes in the named outputs. A class too rare to learn counts as wrong."""
    n_right = 0
    for start in range(0, len(examples), _DEV_BATCH_SIZE):
        for name, scores, gold in _scored(
            network, examples[start : start + _DEV_BATCH_SIZE], device
        ):
            n_right += int((scores.argmax(-1) == gold).sum()) if name in names else 0
    n_labels = sum(each.n_words for each in examples for name in names if name in each.targets)
    return 100 * n_right / max(1, n_labels)
