"""A model folder's float weights, back in their torch network."""

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from ambitree.errors import AmbitreeError
from ambitree.models.folder import WEIGHTS, ModelFolder


def usable_device(folder: ModelFolder, device: str | torch.device) -> torch.device:
    if not folder.file(WEIGHTS).is_file():
        raise AmbitreeError(
            f"the model {folder.name} has no {WEIGHTS}, and so runs only on the CPU. "
            "Leave out the device, or name a model that `ambitree train` wrote"
        )
    try:
        return torch.empty(0, device=device).device
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise AmbitreeError(
            f"the device {device} cannot be used ({reason}). Leave it out"
        ) from None


def read_weights(folder: ModelFolder) -> dict[str, Tensor]:
    with folder.reading(WEIGHTS) as file:
        try:
            return load_file(file)
        except SafetensorError as error:
            raise ValueError(error) from None


def with_weights(network: nn.Module, folder: ModelFolder) -> nn.Module:
    weights = read_weights(folder)
    with folder.reading(WEIGHTS):
        try:
            network.load_state_dict(weights)
        except RuntimeError:
            raise ValueError(
                "these are not the weights of the network in its configuration"
            ) from None
    return network.eval()
