"""The state of a run in one safetensors file, so that a killed run resumes."""

import glob
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from ambitree.errors import AmbitreeError


@dataclass
class Progress:
    """How far a run has come, and the weights that scored best on the way."""

    step: int = 0
    best_score: float = float("-inf")
    best_weights: dict[str, Tensor] = field(default_factory=dict)


def digest(*identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:12]


def checkpoint_path(output: Path, *identity: object, suffix: str = "") -> Path:
    """A place beside the output that only a run with the same settings and data will find."""
    output = output.resolve()
    return output.with_name(f"{output.name}.{digest(*identity)}{suffix}.checkpoint")


def remove_checkpoints(output: Path) -> None:
    """Delete the checkpoints of a finished output: of every stage, run and half-written file."""
    output = output.resolve()
    for file in output.parent.glob(f"{glob.escape(output.name)}.{'[0-9a-f]' * 12}*.checkpoint"):
        file.unlink()


def copy_weights(network: nn.Module) -> dict[str, Tensor]:
    return {
        name: value.to("cpu", copy=True).contiguous()
        for name, value in network.state_dict().items()
    }


def save(
    path: Path, network: nn.Module, optimizers: Sequence[torch.optim.Optimizer], progress: Progress
) -> None:
    tensors = {f"weights/{name}": value for name, value in copy_weights(network).items()}
    tensors |= {f"best/{name}": value for name, value in progress.best_weights.items()}
    for number, optimizer in enumerate(optimizers):
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {
                f"{number}.{index}/{name}": each.contiguous() for name, each in state.items()
            }
    draft = path.with_suffix(".draft.checkpoint")
    try:
        save_file(tensors, draft, {"progress": json.dumps([progress.step, progress.best_score])})
    except SafetensorError as error:
        raise AmbitreeError(f"{draft}: {error}. Make room, and run the command again") from None
    draft.replace(path)


def restore(
    path: Path, network: nn.Module, optimizers: Sequence[torch.optim.Optimizer]
) -> Progress:
    """Load a checkpoint into the network and the optimizers, if there is one."""
    if not path.exists():
        return Progress()
    groups: dict[str, dict[str, Tensor]] = {}
    try:
        with safe_open(path, "pt") as file:
            step, best_score = json.loads(file.metadata()["progress"])
            for key in file.keys():  # noqa: SIM118
                group, name = key.split("/", 1)
                groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
    except SafetensorError as error:
        raise AmbitreeError(f"{path}: {error}. Delete this checkpoint to start again") from None
    network.load_state_dict(groups.pop("weights"))
    best_weights = groups.pop("best", {})
    for number, optimizer in enumerate(optimizers):
        keys = (key for key in groups if key.startswith(f"{number}."))
        state = {int(key.partition(".")[2]): groups[key] for key in keys}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return Progress(step, best_score, best_weights)
