"""Reads a network's weights back from its int8 graph, for a folder that has no float ones."""

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper
from torch import Tensor, nn

# The exporter stores a reshaped parameter under the name of that operation.
_RENAMED = {"biases": "view"}


def weights_in_graph(
    model: onnx.ModelProto, network: nn.Module, *, dithered: bool
) -> dict[str, Tensor]:
    """By the names of `network`'s parameters. Those that the graph never uses are left out.

    `dithered` spreads each matrix between its steps. Else the next export would round small changes away.
    """
    arrays = {
        each.name.removeprefix("network."): numpy_helper.to_array(each)
        for each in model.graph.initializer
    }
    found: dict[str, NDArray[np.float32]] = {}
    for name, parameter in network.named_parameters():
        stored = _RENAMED.get(name, name)
        if stored in arrays:
            found[name] = arrays[stored]
        elif f"{stored}_quantized" in arrays:  # an embedding
            integers = arrays[f"{stored}_quantized"].astype(np.float32).reshape(parameter.shape)
            found[name] = (integers - arrays[f"{stored}_zero_point"]) * arrays[f"{stored}_scale"]

    # The exporter has transposed and renamed each matrix. Its bias tells whose it is, and the
    # layers that have none are used in the order of their definitions.
    unbiased = [
        name
        for name, module in network.named_modules()
        if isinstance(module, nn.Linear) and module.bias is None
    ]
    rng = np.random.default_rng(0)
    for node in model.graph.node:
        if node.op_type == "MatMulIntegerToFloat":
            _, integers_name, _, scales_name, *_, last = node.input
            is_biased = last.endswith(".bias")
            layer = (
                last.removeprefix("network.").removesuffix(".bias")
                if is_biased
                else unbiased.pop(0)
            )
            steps = arrays[integers_name].astype(np.float32)
            if dithered:
                steps += rng.random(steps.shape, np.float32) - 0.5
            found[f"{layer}.weight"] = (steps * arrays[scales_name]).T
    if unbiased or any(
        name.endswith(".bias") and f"{name.removesuffix('bias')}weight" not in found
        for name in found
    ):
        raise ValueError(
            "the graph's weights cannot be read back, and the folder has no float ones"
        )
    return {name: torch.tensor(array) for name, array in found.items()}
