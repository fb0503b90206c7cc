"""Starts a realizer's training from a model folder, so that what the model knows is kept."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import torch

from ambitree.errors import AmbitreeError
from ambitree.models.folder import FEATURES, ModelFolder
from ambitree.models.torch_runtime import load_orderer
from ambitree.morphology.tables import packed, unpacked
from ambitree.networks.config import OrdererConfig
from ambitree.networks.families import FamilyNetwork
from ambitree.realize.config import RealizerConfig
from ambitree.realize.features import Vocabulary
from ambitree.surface.surface import Surface
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.realizer.recipes import FINE_TUNING, RECIPES, Recipe
from ambitree.ud.tree import Tree


@dataclass(frozen=True)
class _Stored:
    recipe: Recipe


def adapting_recipe(folder: ModelFolder, language: str | None) -> Recipe:
    """The recipe of the model's network. Another language needs a whole schedule, and its own a short one."""
    recipe = folder.read_config(_Stored).recipe
    if recipe.orderer != "families":
        raise AmbitreeError(
            f"{folder.name} is one of Dyer's models, which are not fine-tuned. Leave out --from"
        )
    recipe = replace(recipe, language=language or folder.read_config(RealizerConfig).language)
    if is_in_its_language(folder, recipe):
        return replace(recipe, schedule=FINE_TUNING)
    shape = {each.name: getattr(recipe, each.name) for each in fields(OrdererConfig)}
    return replace(RECIPES["default"], language=recipe.language, base=None, **shape)


def is_in_its_language(folder: ModelFolder, recipe: Recipe) -> bool:
    return recipe.language == folder.read_config(RealizerConfig).language


@torch.no_grad()
def adapted_network(
    folder: ModelFolder, new: Vocabulary, recipe: Recipe, *, keeps_features: bool
) -> tuple[FamilyNetwork, Vocabulary]:
    """The model's network, with a row for each new feature, which starts as an unknown one does."""
    old_names = folder.read_json(FEATURES, list)
    vocabulary = Vocabulary([*dict.fromkeys([*old_names, *new.names])]) if keeps_features else new
    old_rows = {name: row for row, name in enumerate(old_names)}
    weights = load_orderer(folder, dithered=True).state_dict()
    features = weights["features.weight"]
    features[0] = 0.0
    weights["features.weight"] = features[[old_rows.get(name, 0) for name in vocabulary.names]]
    network = FamilyNetwork(len(vocabulary.names), recipe)
    network.load_state_dict(weights)
    return network, vocabulary


def extended_surface(surface: Surface, trees: Sequence[Tree]) -> Surface:
    """The model's tables, which also remember the trees' forms under the tags that they have."""
    tables = surface.morphology.tables
    columns = {
        key: packed(unpacked(tables.columns.get(key, {})) | unpacked(column))
        for key, column in learn_morphology(trees).columns.items()
        if key in tables.columns or key in tables.kin
    }
    return Surface(replace(tables, columns=tables.columns | columns), surface.habits)
