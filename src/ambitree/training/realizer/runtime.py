"""A trained realizer's network on torch, from its safetensors weights."""

from collections.abc import Sequence
from typing import Any

import torch
from numpy.typing import NDArray

from ambitree.models.folder import CONFIG, ModelFolder
from ambitree.models.runtime import Arrays
from ambitree.models.weights import read_weights, usable_device, with_weights
from ambitree.networks.families import FamilyNetwork
from ambitree.networks.messages import MessagePassingNetwork
from ambitree.realize.distance_orderers import MessagePassingOrderer
from ambitree.realize.family_orderer import FEATURES, FamilyOrderer
from ambitree.realize.realizer import Orderer
from ambitree.training.realizer.recipes import Recipe


def orderer_on(folder: ModelFolder, device: str) -> Orderer:
    place = usable_device(folder, device)
    with folder.reading(CONFIG):
        shape = {
            name: folder.config["recipe"].get(name)
            for name in ("width", "feature_width", "n_layers")
        }
        recipe, has_families = Recipe(**shape), folder.config["orderer"] == "families"
        network = (
            FamilyNetwork(folder.read_json(FEATURES, len), recipe)
            if has_families
            else MessagePassingNetwork(read_weights(folder)["embeddings.weight"], recipe)
        )
    loaded = with_weights(network, folder).to(place)

    @torch.inference_mode()
    def run_one(inputs: Arrays) -> list[NDArray[Any]]:
        outputs = loaded(
            **{name: torch.tensor(array[None], device=place) for name, array in inputs.items()}
        )
        return [each[0].cpu().numpy() for each in (outputs if has_families else [outputs])]

    def run(trees: Sequence[Arrays]) -> list[list[NDArray[Any]]]:
        return [*map(run_one, trees)]

    return FamilyOrderer(folder, run) if has_families else MessagePassingOrderer(folder, run)
