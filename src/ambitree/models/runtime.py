"""Runs a model folder's graph on ONNX Runtime."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from ambitree.arrays import padded
from ambitree.models.folder import GRAPH, ModelFolder

# ONNX Runtime's builds report usage to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime as onnxruntime

Arrays = Mapping[str, NDArray[Any]]
Run = Callable[[Sequence[Arrays]], list[list[NDArray[Any]]]]
"""A network on some sentences: each one's named inputs, to its outputs. Those may end in padding."""

_SLOW_FUSIONS = ["SkipLayerNormFusion"]  # its kernel takes several times as long as the two apart
_MAX_POSITIONS = 400  # a larger batch falls out of the processor's cache


class Runtime:
    """A graph that runs on the calling thread, without the GIL, in batches of equal lengths."""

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

    def __call__(self, sentences: Sequence[Arrays]) -> list[list[NDArray[Any]]]:
        """Sentences whose first inputs are equally long run together. Other inputs are padded."""
        names = self.input_names
        by_length = defaultdict(list)
        results: dict[int, tuple[NDArray[Any], ...]] = {}
        for index, sentence in enumerate(sentences):
            by_length[len(sentence[names[0]])].append(index)
        for length, indices in by_length.items():
            size = max(1, _MAX_POSITIONS // length)
            for batch in (indices[start : start + size] for start in range(0, len(indices), size)):
                inputs = {name: padded([sentences[at][name] for at in batch]) for name in names}
                outputs = self._session.run(None, inputs)
                results.update(zip(batch, zip(*outputs, strict=True), strict=True))
        return [[*results[index]] for index in range(len(sentences))]
