"""Trains Dyer's (2019) models: the average distance, and the message-passing network."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ambitree.models.folder import write_json
from ambitree.networks.messages import MessagePassingNetwork
from ambitree.networks.tensors import pad
from ambitree.realize.distance_orderers import AVERAGES, WORDS, edge_keys, encode_words
from ambitree.training.export import Writer, export
from ambitree.training.loop import fit, is_main_process
from ambitree.training.realizer.recipes import Recipe
from ambitree.training.realizer.word2vecf import train_embeddings
from ambitree.ud.description import describe
from ambitree.ud.geometry import Indices
from ambitree.ud.tree import Tree

_PADDING = -2


def train_averages(
    train: Sequence[Tree], dev: Sequence[Tree], recipe: Recipe, checkpoint: Path
) -> Writer | None:
    """Find the mean signed distance of each kind of edge."""
    distances: defaultdict[str, list[int]] = defaultdict(list)
    for tree in train:
        words = [describe(word) for word in tree.words]
        for index, head in enumerate(tree.heads):
            for key in edge_keys(words[index], words[head]) if head >= 0 else ():
                distances[key].append(index - head)
    means = {key: round(fmean(each), 3) for key, each in distances.items()}
    return (
        (lambda folder: write_json(folder / AVERAGES, means, indent=0))
        if is_main_process()
        else None
    )


class Example(NamedTuple):
    words: Indices
    heads: Indices
    distances: NDArray[np.float32]
    """Signed, and divided by the sentence's largest."""


def train_messages(
    train: Sequence[Tree], dev: Sequence[Tree], recipe: Recipe, checkpoint: Path
) -> Writer | None:
    """Train, and give the main process what writes the orderer's files."""
    embeddings_checkpoint = checkpoint.with_suffix(".words.checkpoint")
    keys, embeddings = train_embeddings(train, recipe.schedule.seed, embeddings_checkpoint)
    indices = {key: index for index, key in enumerate(keys)}
    examples = [_example(tree, indices) for tree in train]
    dev_examples = [_example(tree, indices) for tree in sorted(dev, key=len)]
    torch.manual_seed(recipe.schedule.seed)
    network = MessagePassingNetwork(embeddings, recipe)

    def score(device: torch.device) -> float:
        """100 less the mean error, in percent of a sentence's longest arc."""
        batches = (dev_examples[start : start + 64] for start in range(0, len(dev), 64))
        return 100 - 100 * sum(float(_loss(network, batch, device)) for batch in batches) / sum(
            map(len, dev)
        )

    if not fit(
        network,
        examples,
        size=lambda example: len(example.words),
        loss=_loss,
        score=score,
        schedule=recipe.schedule,
        checkpoint_file=checkpoint,
    ):
        return None

    def write(folder: Path) -> None:
        write_json(folder / WORDS, keys, indent=0)
        inputs = [{"words": each.words, "heads": each.heads} for each in examples]
        export(network, inputs, folder, int8=False)

    return write


def _example(tree: Tree, indices: Mapping[str, int]) -> Example:
    heads = np.array(tree.heads, np.int64)
    distances = np.where(heads >= 0, np.arange(len(heads)) - heads, 0).astype(np.float32)
    return Example(
        encode_words([*map(describe, tree.words)], indices), heads, distances / abs(distances).max()
    )


def _loss(network: nn.Module, batch: Sequence[Example], device: torch.device) -> Tensor:
    words, heads, distances = (
        pad(column, device, fill)
        for column, fill in zip(zip(*batch, strict=True), (0, _PADDING, 0), strict=True)
    )
    # At this width, bfloat16 is slower as well as coarser.
    with torch.autocast(device.type, enabled=False):
        errors: Tensor = (network(words, heads) - distances).abs()
    return errors[heads >= 0].sum()
