"""A trained parser on torch, from its safetensors weights: in batches, and on any device."""

from collections.abc import Sequence

import torch
import transformers

from ambitree.models.folder import CONFIG, ModelFolder
from ambitree.models.weights import usable_device, with_weights
from ambitree.networks.supertagger import SupertaggerNetwork, run
from ambitree.parse.encoding import Inputs
from ambitree.parse.supertagger import Scores
from ambitree.training.parser.recipes import Recipe

_BATCH_SIZE = 32


class TorchNetwork:
    """Stands in for a `Supertagger`'s graph."""

    def __init__(
        self, folder: ModelFolder, device: str | torch.device, dtype: torch.dtype = torch.float32
    ) -> None:
        self._device = usable_device(folder, device)
        with folder.reading(CONFIG):
            config = transformers.AutoConfig.for_model(**folder.config["encoder"])
            encoder = transformers.AutoModel.from_config(
                config, attn_implementation="eager", trust_remote_code=False
            )
            recipe = Recipe.from_json(folder.config["recipe"])
            network = SupertaggerNetwork(encoder, folder.config["outputs"], recipe)
        self._network = with_weights(network, folder).to(self._device, dtype)

    def __call__(self, inputs: Sequence[Inputs]) -> list[Scores]:
        """In batches of like lengths, which need little padding."""
        order = sorted(range(len(inputs)), key=lambda index: len(inputs[index].pieces))
        scores: dict[int, Scores] = {}
        for start in range(0, len(order), _BATCH_SIZE):
            batch = order[start : start + _BATCH_SIZE]
            scores.update(zip(batch, self._run([inputs[index] for index in batch]), strict=True))
        return [scores[index] for index in range(len(inputs))]

    @torch.inference_mode()
    def _run(self, batch: Sequence[Inputs]) -> list[Scores]:
        scores = run(self._network, batch, self._device)
        arrays = {name: each.float().cpu().numpy() for name, each in scores.items()}
        return [{name: array[row] for name, array in arrays.items()} for row in range(len(batch))]
