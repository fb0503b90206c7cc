"""Runs a model folder's graph on ONNX Runtime."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import NDArray

from ambitree.models.folder import GRAPH, ModelFolder

# ONNX Runtime's builds report usage to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

Run = Callable[[Mapping[str, NDArray[Any]]], list[NDArray[Any]]]
"""A network on one sentence: its named inputs, to its outputs."""


_SLOW_FUSIONS = ["SkipLayerNormFusion"]  # its kernel takes several times as long as the two apart


class Runtime:
    """A graph that takes one sentence at a time, on the calling thread and without the GIL.

    Int8 activations are scaled by their range over the whole input. With one sentence to a run,
    a result cannot depend on its neighbours; callers get their speed from workers instead.
    """

    def __init__(self, folder: ModelFolder) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every sentence length
        options.enable_cpu_mem_arena = False  # it would keep what the longest sentence took
        options.log_severity_level = 4
        with folder.reading(GRAPH) as file:
            try:
                self._session = onnxruntime.InferenceSession(
                    file, options, ["CPUExecutionProvider"], disabled_optimizers=_SLOW_FUSIONS
                )
            except Exception as error:  # its errors share no narrower base class
                raise ValueError(f"this is not a whole ONNX graph ({error})") from None
        self.input_names: list[str] = [argument.name for argument in self._session.get_inputs()]
        self.output_names: list[str] = [output.name for output in self._session.get_outputs()]
        self.output_shapes: list[list[int | str]] = [
            output.shape for output in self._session.get_outputs()
        ]

    def __call__(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        """Run on arrays that have no batch axis."""
        outputs: list[NDArray[Any]] = self._session.run(
            None, {name: inputs[name] for name in self.input_names}
        )
        return outputs
