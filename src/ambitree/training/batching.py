"""Arrays of several sentences as one tensor, and a dev set where none is given."""

import random
from collections.abc import Sequence
from typing import Any, TypeVar

import torch
from numpy.typing import NDArray

from ambitree.models.runtime import padded

Item = TypeVar("Item")

_DEV_SHARE = 0.05
_MAX_DEV_SIZE = 2000


def pad(arrays: Sequence[NDArray[Any]], device: torch.device, fill: float = 0) -> torch.Tensor:
    return torch.from_numpy(padded(arrays, fill)).to(device)


def select(vectors: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """From [batch, position, width] and positions [batch, n], to [batch, n, width]."""
    # As rows of one table, which exports as a copy of whole vectors and not of single numbers
    starts = torch.arange(vectors.shape[0], device=vectors.device)[:, None] * vectors.shape[1]
    return torch.nn.functional.embedding(positions + starts, vectors.flatten(0, 1))


def disagreement(log_probabilities: torch.Tensor) -> torch.Tensor:
    """The KL divergence, both ways, between the two halves of a batch that was run twice.

    Training against it (R-Drop, Liang et al. 2021) is a strong guard against overfitting.
    """
    first, second = log_probabilities.chunk(2)
    return ((first.exp() - second.exp()) * (first - second)).sum()


def hold_out(items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """Split off a dev set. It does not vary with the seed, so that runs can be compared."""
    n_held = min(max(1, round(_DEV_SHARE * len(items))), _MAX_DEV_SIZE)
    held = set(random.Random(0).sample(range(len(items)), n_held))
    train = [item for index, item in enumerate(items) if index not in held]
    return train, [items[index] for index in sorted(held)]
