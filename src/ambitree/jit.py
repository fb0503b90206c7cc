"""Kernels: loops over arrays, which Numba compiles once there is enough work to repay it.

Loading Numba takes longer than Python needs for a few sentences, and compiling takes seconds. So
a process interprets its kernels at first. A kernel must give the very same result either way: it
computes in 64 bits, adds no two booleans, and changes no argument unless only kernels call it.
"""

import logging
import sys
import time
from collections.abc import Callable
from functools import cache, update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., object])

logger = logging.getLogger(__name__)


class _OutOfTime(Exception):
    pass


class _Allowance:
    """The time that the process may still spend interpreting."""

    seconds_left, deadline = 0.3, 0.0


class _Kernel:
    def __init__(self, function: Callable[..., object]) -> None:
        self.code, self.module, self.name = (
            function.__code__,
            function.__module__,
            function.__name__,
        )
        update_wrapper(self, function)

    def __call__(self, *arguments: object) -> object:
        if _Allowance.seconds_left > 0:
            from numpy import errstate  # late, so that a command's help is quick

            start = time.thread_time()
            _Allowance.deadline = time.monotonic() + _Allowance.seconds_left
            try:
                with errstate(all="ignore"):  # hashes overflow on purpose
                    return _interpreted(self.module)[self.name](*arguments)
            except _OutOfTime:
                compile_from_now_on()
            finally:
                _Allowance.seconds_left -= time.thread_time() - start
        return _compiled(self.module)[self.name](*arguments)


def kernel(function: Function) -> Function:
    """Compiled, it releases the GIL, and its machine code is cached where possible."""
    return cast(Function, _Kernel(function))


def compile_from_now_on() -> None:
    """For a caller that knows of much work to come."""
    _Allowance.seconds_left = 0.0


@cache
def _interpreted(module: str) -> dict[str, Any]:
    """Every long kernel has an inner loop over a range, so that is where the clock is read."""
    names = _rebound(module, _interpreted, lambda function: function)
    names["range"] = _range_in_time
    return names


def _range_in_time(*bounds: int) -> range:
    if time.monotonic() > _Allowance.deadline:
        raise _OutOfTime
    return range(*bounds)


@cache
def _compiled(module: str) -> dict[str, Any]:
    return _rebound(module, _compiled, _compile)


def _rebound(
    module: str, names_of: Callable[[str], dict[str, Any]], wrap: Callable[[FunctionType], object]
) -> dict[str, Any]:
    """A copy of a module's names, in which the kernels are wrapped and call one another so."""
    names = dict(vars(sys.modules[module]))
    for name, value in names.items():
        if isinstance(value, _Kernel):
            is_own = value.module == module
            names[name] = (
                wrap(FunctionType(value.code, names))
                if is_own
                else names_of(value.module)[value.name]
            )
    return names


def _compile(function: FunctionType) -> object:
    import numba

    _announce_compiling()
    try:
        return numba.njit(function, nogil=True, cache=True)
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return numba.njit(function, nogil=True)


@cache
def _announce_compiling() -> None:
    from numba.core import event

    class Notice(event.Listener):
        """Explains the wait when the first of our kernels is not in the cache."""

        given = False

        def on_start(self, compilation: event.Event) -> None:
            module = str(compilation.data["dispatcher"].py_func.__module__)
            if module.startswith("ambitree.") and not self.given:
                self.given = True
                logger.info(
                    "Compiling the search for this machine. This takes some seconds, and is cached."
                )

        def on_end(self, compilation: event.Event) -> None:
            pass

    event.register("numba:compile", Notice())
