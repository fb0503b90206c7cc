"""Compilation of the search kernels."""

import logging
from collections.abc import Callable
from typing import TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., object])

logger = logging.getLogger(__name__)


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache the machine code where possible."""
    try:
        return cast(Function, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return cast(Function, numba.njit(function, nogil=True))


class _Notice(event.Listener):
    """Explains the wait when the first of our kernels is not in the cache."""

    given = False

    def on_start(self, compilation: event.Event) -> None:
        is_ours = str(compilation.data["dispatcher"].py_func.__module__).startswith("ambitree.")
        if is_ours and not self.given:
            self.given = True
            logger.info(
                "Compiling the search for this machine. This takes some seconds, and is cached."
            )

    def on_end(self, compilation: event.Event) -> None:
        pass


event.register("numba:compile", _Notice())
