"""Runs a model folder's network on torch, on any device."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
import torch
import transformers
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from ambitree.errors import AmbitreeError
from ambitree.models.folder import CONFIG, FEATURES, GRAPH, WEIGHTS, ModelFolder
from ambitree.models.graph_weights import weights_in_graph
from ambitree.models.runtime import Arrays
from ambitree.networks.config import OrdererConfig, SupertaggerConfig
from ambitree.networks.families import FamilyNetwork
from ambitree.networks.messages import MessagePassingNetwork
from ambitree.networks.supertagger import SupertaggerNetwork, run

_BATCH_SIZE = 32


@dataclass(frozen=True)
class _StoredSupertagger:
    encoder: dict[str, Any]
    """The configuration of a Hugging Face encoder."""
    outputs: dict[str, int]
    recipe: SupertaggerConfig


@dataclass(frozen=True)
class _StoredOrderer:
    orderer: str
    recipe: OrdererConfig


def load_supertagger(folder: ModelFolder, *, dithered: bool = False) -> SupertaggerNetwork:
    stored = folder.read_config(_StoredSupertagger)
    with folder.reading(CONFIG):
        encoder = transformers.AutoModel.from_config(
            transformers.AutoConfig.for_model(**stored.encoder),
            attn_implementation="eager",
            trust_remote_code=False,
        )
        network = SupertaggerNetwork(encoder, stored.outputs, stored.recipe)
    _load_weights(network, folder, dithered)
    return network.eval()


def load_orderer(folder: ModelFolder, *, dithered: bool = False) -> nn.Module:
    stored = folder.read_config(_StoredOrderer)
    network: nn.Module
    if stored.orderer == "families":
        network = FamilyNetwork(folder.read_json(FEATURES, len), stored.recipe)
    else:
        weights = _read_weights(folder)
        with folder.reading(WEIGHTS):
            network = MessagePassingNetwork(weights["embeddings.weight"], stored.recipe)
    _load_weights(network, folder, dithered)
    return network.eval()


class TorchSupertagger:
    """Stands in for a parser's graph."""

    def __init__(
        self, folder: ModelFolder, device: str | torch.device, dtype: torch.dtype = torch.float32
    ) -> None:
        self._device = _usable_device(device)
        self._network = load_supertagger(folder).to(self._device, dtype)

    def __call__(
        self, sentences: Sequence[Sequence[NDArray[Any]]]
    ) -> list[dict[str, NDArray[np.float32]]]:
        """In batches of like lengths, which need little padding."""
        order = sorted(range(len(sentences)), key=lambda index: len(sentences[index][0]))
        scores = {}
        for start in range(0, len(order), _BATCH_SIZE):
            batch = order[start : start + _BATCH_SIZE]
            with torch.inference_mode():
                outputs = run(self._network, [sentences[index] for index in batch], self._device)
            arrays = {name: each.float().cpu().numpy() for name, each in outputs.items()}
            for row, index in enumerate(batch):
                scores[index] = {name: array[row] for name, array in arrays.items()}
        return [scores[index] for index in range(len(sentences))]


class TorchOrderer:
    """Stands in for a realizer's graph."""

    def __init__(self, folder: ModelFolder, device: str) -> None:
        self._device = _usable_device(device)
        self._network = load_orderer(folder).to(self._device)

    def __call__(self, trees: Sequence[Arrays]) -> list[list[NDArray[Any]]]:
        return [self._run(inputs) for inputs in trees]

    @torch.inference_mode()
    def _run(self, inputs: Arrays) -> list[NDArray[Any]]:
        outputs = self._network(
            **{
                name: torch.tensor(array[None], device=self._device)
                for name, array in inputs.items()
            }
        )
        several = outputs if isinstance(outputs, tuple) else [outputs]
        return [each[0].cpu().numpy() for each in several]


def _usable_device(device: str | torch.device) -> torch.device:
    try:
        return torch.empty(0, device=device).device
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise AmbitreeError(
            f"the device {device} cannot be used ({reason}). Leave it out"
        ) from None


def _read_weights(folder: ModelFolder) -> dict[str, Tensor]:
    with folder.reading(WEIGHTS) as file:
        try:
            return load_file(file)
        except SafetensorError as error:
            raise ValueError(error) from None


def _load_weights(network: nn.Module, folder: ModelFolder, dithered: bool) -> None:
    """The folder's float weights, or else those of its graph."""
    if not folder.file(WEIGHTS).is_file():
        with folder.reading(GRAPH) as file:
            weights = weights_in_graph(
                onnx.load(file, load_external_data=False), network, dithered=dithered
            )
        network.load_state_dict(weights, strict=False)
        return
    weights = _read_weights(folder)
    with folder.reading(WEIGHTS):
        try:
            network.load_state_dict(weights)
        except RuntimeError:
            raise ValueError(
                "these are not the weights of the network in its configuration"
            ) from None
