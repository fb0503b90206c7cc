"""A float graph in int8, with fixed scales.

Scales that are found at run time would span a whole batch, and let sentences change one another's
results. Fixed ones make every product exact, whatever else is in the batch.
"""

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from ambitree.models.runtime import Arrays, onnxruntime

_MAX_WEIGHT = 63  # 7 bits, since processors without VNNI overflow on all 8
_COVERED = 0.99  # the share of samples whose highest value, or lowest, is not clipped


def save_in_int8(model: onnx.ModelProto, samples: Sequence[Arrays], file: Path) -> None:
    """Quantize embeddings and products with weights. The samples show the range of each factor."""
    from onnxruntime.quantization import quantize_dynamic

    graph = model.graph
    weights = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    users = defaultdict(list)
    for node in graph.node:
        for name in node.input:
            users[name].append(node)
    products = [
        node for node in graph.node if node.op_type == "MatMul" and node.input[1] in weights
    ]
    ranges = _ranges(model, {node.input[0] for node in products}, samples)

    nodes, absorbed = [], set()
    for node in graph.node:
        if node in products:
            (factor, matrix), [output], bias = node.input, node.output, []
            if factor in ranges:
                low, high = ranges.pop(factor)
                scale = (high - low) / 255 or 1
                weights[f"{factor}/scale"] = np.array(scale, np.float32)
                weights[f"{factor}/zero"] = np.array(round(-low / scale), np.uint8)
                inputs = [factor, f"{factor}/scale", f"{factor}/zero"]
                nodes.append(helper.make_node("QuantizeLinear", inputs, [f"{factor}/int"]))
            scales = np.abs(weights[matrix]).max(0).clip(min=1e-12) / _MAX_WEIGHT
            weights[f"{matrix}/int"] = np.rint(weights[matrix] / scales).astype(np.int8)
            weights[f"{matrix}/scale"] = scales
            match users[output]:
                case [adding] if adding.op_type == "Add" and adding.input[1] in weights:
                    bias, output = ["", adding.input[1]], adding.output[0]
                    absorbed.add(output)
            inputs = [f"{name}/{part}" for part in ("int", "scale") for name in (factor, matrix)]
            inputs += [f"{factor}/zero", *bias]
            nodes.append(
                helper.make_node("MatMulIntegerToFloat", inputs, [output], domain="com.microsoft")
            )
        elif node.output[0] not in absorbed:
            nodes.append(node)
    used = sorted({name for node in nodes for name in node.input} & weights.keys())
    initializers = [numpy_helper.from_array(weights[name], name) for name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, initializers))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    quantize_dynamic(model, file, ["Gather"])


def _ranges(
    model: onnx.ModelProto, names: Iterable[str], samples: Sequence[Arrays]
) -> dict[str, tuple[float, float]]:
    watched, names = copy.deepcopy(model), sorted(names)
    watched.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    session = onnxruntime.InferenceSession(watched.SerializeToString())
    extremes = [
        [(-each.min(), each.max()) for each in session.run(names, sample)] for sample in samples
    ]
    bounds = np.quantile(extremes, _COVERED, axis=0).clip(min=0).tolist()
    return {name: (-low, high) for name, (low, high) in zip(names, bounds, strict=True)}
