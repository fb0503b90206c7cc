"""Arrays of several sentences as one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def padded(arrays: Sequence[NDArray[Any]], fill: float = 0) -> NDArray[Any]:
    """Stack arrays along a new first axis, padding each of their own axes."""
    if len(shapes := {array.shape for array in arrays}) == 1:
        return np.array(arrays)
    stacked = np.full((len(arrays), *map(max, *shapes)), fill, arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return stacked
