"""Syntactic embeddings: skip-gram with negative sampling on dependency contexts.

After Levy and Goldberg (2014). Each of a word's back-off keys is trained on the word's contexts.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ambitree.networks.skip_gram import SkipGram
from ambitree.realize.distance_orderers import back_off
from ambitree.training.loop import fit
from ambitree.training.schedule import Schedule
from ambitree.ud.description import describe
from ambitree.ud.geometry import Indices
from ambitree.ud.tree import Tree

_MIN_COUNT = 5


def train_embeddings(
    trees: Sequence[Tree], seed: int, checkpoint: Path
) -> tuple[list[str], Tensor]:
    """The keys, and their vectors. The width is twice the fourth root of the vocabulary's size."""
    described = [[describe(word) for word in tree.words] for tree in trees]
    counts = Counter(key for words in described for word in words for key in back_off(word))
    keys = [key for key, count in counts.items() if count >= _MIN_COUNT or "|" not in key]
    indices = {key: index for index, key in enumerate(keys)}

    contexts: dict[str, int] = {}
    examples: list[Indices] = []
    for tree, words in zip(trees, described, strict=True):
        pairs = []
        for word, head in zip(words, tree.heads, strict=True):
            if head < 0:
                continue
            for ours, theirs, label in [
                (words[head], word, word.deprel),
                (word, words[head], f"{word.deprel}-of"),
            ]:
                name = next(key for key in back_off(theirs) if key in indices)
                context = contexts.setdefault(f"{label} {name}", len(contexts))
                pairs += [(indices[key], context) for key in back_off(ours) if key in indices]
        examples.append(np.array(pairs, np.int64))

    network = SkipGram(
        len(keys),
        np.bincount(np.concatenate(examples)[:, 1]).tolist(),
        round(2 * len(counts) ** 0.25),
    )
    fit(
        network,
        examples,
        size=len,
        loss=lambda network, batch, device: network(
            torch.from_numpy(np.concatenate(batch)).to(device)
        ),
        score=None,
        schedule=Schedule(
            n_epochs=5, min_steps=800, batch_size=16, learning_rate=0.03, weight_decay=0, seed=seed
        ),
        checkpoint_file=checkpoint,
    )
    return keys, network.words.weight.detach().cpu()
