"""Exports a parser's network, and checks the graph against it."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn

from ambitree.ccg.gold import GoldSentence
from ambitree.models.folder import (
    ModelFolder,
)
from ambitree.parse.config import ParserConfig
from ambitree.parse.supertagger import Supertagger
from ambitree.training.export import export
from ambitree.training.parser.examples import Example, accuracy
from ambitree.training.parser.inventories import Inventories

logger = logging.getLogger(__name__)

_MAX_INT8_LOSS = 0.2

_NOISE_IN_WORDS = 10

_MAX_CHECKED_SENTENCES = 1000


def export_checked(
    network: nn.Module,
    samples: Sequence[Example],
    tagged: Sequence[GoldSentence],
    inventories: Inventories,
    folder: Path,
    *,
    int8: bool,
) -> dict[str, float]:
    """Export to int8, or to float32 for an encoder that int8 damages. Returns the tag accuracies."""
    dev = tagged[:: len(tagged) // _MAX_CHECKED_SENTENCES + 1]
    examples = sorted(inventories.examples(dev), key=lambda example: example.n_words)
    inputs = [example.inputs._asdict() for example in samples]
    reference = accuracy(network, examples, torch.device("cpu"), ["tags"])
    scores = {"tag accuracy, torch": reference}
    if not int8:
        export(network, inputs, folder, int8=False)
        return scores
    n_words = max(1, sum(len(sentence.words) for sentence in dev))
    for precision in ("int8", "float32"):
        export(network, inputs, folder, int8=precision == "int8")
        written = ModelFolder(folder, "parser")
        tagger = Supertagger(written, written.read_config(ParserConfig))
        n_right = sum(
            tagger.tags[best] == gold
            for each in dev
            for best, gold in zip(tagger(each.words)["tags"].argmax(1), each.supertags, strict=True)
        )
        scores[f"tag accuracy, {precision} graph"] = exported = 100 * n_right / n_words
        if reference - exported <= max(_MAX_INT8_LOSS, 100 * _NOISE_IN_WORDS / n_words):
            break
        logger.warning(
            f"The {precision} graph loses {reference - exported:.2f} points against torch"
        )
    return scores
