"""From a trained network to the graph and the weights in its model folder."""

import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnx
import torch
from safetensors.torch import save
from torch import nn

from ambitree.models.folder import GRAPH, WEIGHTS
from ambitree.models.runtime import Arrays
from ambitree.training.checkpoint import copy_weights
from ambitree.training.quantize import save_in_int8

Writer = Callable[[Path], None]
"""Writes a trained model's files into a folder."""


_N_SAMPLES = 400


def export(network: nn.Module, examples: Sequence[Arrays], folder: Path, *, int8: bool) -> None:
    """Write the weights, and a graph for any number of sentences of any one length.

    Each example holds the leading arguments of `forward`, with no batch axis.
    """
    (folder / WEIGHTS).write_bytes(save(copy_weights(network)))  # save_file ignores the umask
    examples = examples[:: len(examples) // _N_SAMPLES + 1]
    # An axis of length 1 would stay fixed.
    sample = max(examples, key=lambda example: min(map(len, example.values())))
    inputs = tuple(torch.from_numpy(np.stack([array, array])) for array in sample.values())
    shapes = tuple(dict.fromkeys(range(tensor.dim()), torch.export.Dim.AUTO) for tensor in inputs)
    with _quiet():
        outputs = network(*inputs)
        program = torch.onnx.export(
            network.eval(),
            inputs,
            input_names=list(sample),
            output_names=list(outputs) if isinstance(outputs, dict) else None,
            dynamic_shapes=shapes,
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
            batches = [{name: array[None] for name, array in each.items()} for each in examples]
            save_in_int8(model, batches, folder / GRAPH)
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
