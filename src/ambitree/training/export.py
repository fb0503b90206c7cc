"""From a trained network to the graph and the weights in its model folder."""

import logging
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import torch
from numpy.typing import NDArray
from safetensors.torch import save
from torch import Tensor, nn

import ambitree.models.runtime  # noqa: F401 - switches ONNX Runtime's telemetry off first
from ambitree.models.folder import GRAPH, WEIGHTS
from ambitree.training.checkpoint import copy_weights

Writer = Callable[[Path], None]
"""Writes a trained model's files into a folder."""


class _Unbatched(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        outputs = self.network(*(tensor[None] for tensor in inputs))
        if isinstance(outputs, dict):
            outputs = tuple(outputs.values())
        return tuple(
            output[0] for output in (outputs if isinstance(outputs, tuple) else (outputs,))
        )


def export(
    network: nn.Module, sample: Mapping[str, NDArray[Any]], folder: Path, *, int8: bool
) -> None:
    """Write the weights, and a graph for one sentence of any length.

    `sample` holds the leading arguments of `forward`, with no batch axis.
    """
    from onnxruntime.quantization import quantize_dynamic

    (folder / WEIGHTS).write_bytes(save(copy_weights(network)))  # save_file ignores the umask
    inputs = tuple(torch.from_numpy(array.copy()) for array in sample.values())
    shapes = tuple(dict.fromkeys(range(tensor.dim()), torch.export.Dim.AUTO) for tensor in inputs)
    with _quiet():
        outputs = network(*(tensor[None] for tensor in inputs))
        program = torch.onnx.export(
            _Unbatched(network).eval(),
            inputs,
            input_names=list(sample),
            output_names=list(outputs) if isinstance(outputs, dict) else None,
            dynamic_shapes=(shapes,),
            verbose=False,
        )
        assert program is not None
        model = program.model_proto
        # The exporter's notes hold stack traces, with the paths of the machine that trained.
        del model.graph.value_info[:], model.graph.metadata_props[:]
        for part in (
            *model.graph.node,
            *model.graph.input,
            *model.graph.output,
            *model.graph.initializer,
        ):
            del part.metadata_props[:]
        if int8:
            # Weights keep to 7 bits, since processors without VNNI overflow on all 8.
            quantize_dynamic(
                model, folder / GRAPH, ["MatMul", "Gather"], per_channel=True, reduce_range=True
            )
        else:
            onnx.save(model, folder / GRAPH)


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter's warnings are about its own internals, and no user can act on them."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
