"""Padding and indexing, which all networks share."""

from collections.abc import Sequence
from typing import Any

import torch
from numpy.typing import NDArray

from ambitree.arrays import padded


def pad(arrays: Sequence[NDArray[Any]], device: torch.device, fill: float = 0) -> torch.Tensor:
    return torch.from_numpy(padded(arrays, fill)).to(device)


def select(vectors: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """From [batch, position, width] and positions [batch, n], to [batch, n, width]."""
    # As rows of one table, which exports as a copy of whole vectors and not of single numbers
    starts = torch.arange(vectors.shape[0], device=vectors.device)[:, None] * vectors.shape[1]
    return torch.nn.functional.embedding(positions + starts, vectors.flatten(0, 1))
