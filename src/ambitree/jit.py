"""Compilation of the search kernels."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache the machine code where possible."""
    try:
        return cast(Function, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return cast(Function, numba.njit(function, nogil=True))
