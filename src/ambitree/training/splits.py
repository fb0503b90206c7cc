"""A dev set where none is given."""

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

_DEV_SHARE = 0.05

_MAX_DEV_SIZE = 2000


def hold_out(items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """Split off a dev set. It does not vary with the seed, so that runs can be compared."""
    n_held = min(max(1, round(_DEV_SHARE * len(items))), _MAX_DEV_SIZE)
    held = set(random.Random(0).sample(range(len(items)), n_held))
    train = [item for index, item in enumerate(items) if index not in held]
    return train, [items[index] for index in sorted(held)]
