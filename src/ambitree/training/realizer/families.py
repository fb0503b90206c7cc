"""Trains the default ordering model."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ambitree.models.folder import BUNDLED, FEATURES, ModelFolder, write_json
from ambitree.networks.families import FamilyNetwork
from ambitree.networks.tensors import pad
from ambitree.realize.family_search import FOLLOWS_AFTER_HEAD, FOLLOWS_BEFORE_HEAD, PRECEDES
from ambitree.realize.features import COLUMNS, Vocabulary, feature_names
from ambitree.training.checkpoint import copy_weights
from ambitree.training.export import Writer, export
from ambitree.training.loop import fit, set_dropout
from ambitree.training.realizer.adaptation import adapted_network, is_in_its_language
from ambitree.training.realizer.drift import drifted
from ambitree.training.realizer.recipes import Recipe
from ambitree.ud.description import Description, describe
from ambitree.ud.geometry import MAX_LIFT, Indices, families_of, lifted, measure
from ambitree.ud.hints import gold_hints
from ambitree.ud.projectivity import lifts_to_projective
from ambitree.ud.tree import Tree

# How often a training sentence lacks a whole column, as users' trees do.
_HIDDEN = {"lemma": 0.0, "xpos": 0.25, "syntax": 0.0, "feats": 0.15}
_MIN_COUNT = 5
_GOLD_WEIGHT = 3
_PRETRAINED_SHARE = 0.3
_N_CHAIN_REPEATS = 3
_MAX_PADDED_PAIRS = 16 * 60**2
_IGNORED = -100


class Example(NamedTuple):
    """A tree with its words in their true order, and so its families' members too."""

    features: Indices
    measures: Indices
    relations: Indices
    pairs: Indices
    lifts: Indices  # [word]
    families: Indices  # [family, 3]: its first pair, its size, and its head's place in it


def train_families(
    train: Sequence[Tree],
    dev: Sequence[Tree],
    recipe: Recipe,
    checkpoint: Path,
    parsed: Sequence[Tree] = (),
    start: ModelFolder | None = None,
) -> Writer | None:
    """Train, from any `start` or first on any `parsed` text, and give the main process what writes the orderer's files."""
    rng = random.Random(recipe.schedule.seed)
    trees = [
        drifted(tree, rng) if rng.random() < recipe.drift else tree for tree in (*train, *parsed)
    ]
    described = [_describe(tree) for tree in trees]
    # The treebank's own words count for more than those of parsed text.
    gold_weight = _GOLD_WEIGHT if parsed else 1
    counted = described + described[: len(train)] * (gold_weight - 1)
    vocabulary = learn_vocabulary(
        (word for words in counted for word in words),
        _MIN_COUNT * gold_weight,
        recipe.max_features,
    )
    is_fine_tuning = start is not None and is_in_its_language(start, recipe)
    if origin := start or (
        recipe.base and ModelFolder(BUNDLED / "realizer" / recipe.base, "realizer")
    ):
        network, vocabulary = adapted_network(
            origin, vocabulary, recipe, keeps_features=is_fine_tuning
        )
    else:
        network = FamilyNetwork(len(vocabulary.names), recipe)
    examples = [
        _example(tree, words, vocabulary) for tree, words in zip(trees, described, strict=True)
    ]
    dev_examples = [_example(tree, [*map(describe, tree.words)], vocabulary) for tree in dev]

    def run_stage(stage: Recipe, own: Sequence[Example], file: Path) -> bool:
        set_dropout(network, stage.dropout)
        return fit(
            network,
            own,
            size=lambda example: len(example.lifts),
            loss=partial(_loss, recipe=stage),
            score=partial(_accuracy, network, dev_examples),
            schedule=stage.schedule,
            checkpoint_file=file,
        )

    if parsed:
        light = replace(
            recipe, schedule=recipe.pretraining, dropout=0, feature_dropout=0.08, consistency=0
        )
        chained = [each for each, tree in zip(examples, trees, strict=True) if _has_chain(tree)]
        run_stage(
            light,
            examples + chained * _N_CHAIN_REPEATS,
            checkpoint.with_suffix(".pretraining.checkpoint"),
        )
    pretrained = copy_weights(network) if parsed or is_fine_tuning else {}
    if not run_stage(recipe, examples[: len(train)], checkpoint):
        return None
    # A step back keeps some of what the small treebank would make it forget.
    weights = network.state_dict()
    for name, earlier in pretrained.items():
        weights[name].lerp_(earlier, _PRETRAINED_SHARE)

    def write(folder: Path) -> None:
        write_json(folder / FEATURES, vocabulary.names, indent=0)
        inputs = [dict(zip(Example._fields[:4], each, strict=False)) for each in examples]
        export(network, inputs, folder, int8=True)

    return write


def _has_chain(tree: Tree) -> bool:
    """Words such as "up-to-date" are rare, and a mistake in one is glaring."""
    forms = [word.form for word in tree.words]
    return any(first == second == "-" for first, second in zip(forms, forms[2:], strict=False))


def _describe(tree: Tree) -> list[Description]:
    return [
        describe(word)._replace(hint=hint)
        for word, hint in zip(tree.words, gold_hints(tree), strict=True)
    ]


def _example(tree: Tree, words: Sequence[Description], vocabulary: Vocabulary) -> Example:
    heads, lifts = (
        np.array(tree.heads, np.int64),
        lifts_to_projective(tree.heads),
    )
    families = families_of(lifted(heads, lifts))
    sizes = np.diff(families.starts)
    places = (
        np.flatnonzero(families.members == np.repeat(families.heads, sizes)) - families.starts[:-1]
    )
    table = np.stack([families.pair_starts[:-1], sizes, places], 1)
    return Example(
        vocabulary.encode(words), *measure(heads), families.pairs, lifts.clip(max=MAX_LIFT), table
    )


def _run(
    network: nn.Module,
    batch: Sequence[Example],
    device: torch.device,
    recipe: Recipe | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """Log-probabilities [step, member] of coming next, the true member [step], and lifts' loss."""
    features, measures, relations, pairs = (
        pad([example[at] for example in batch], device) for at in range(4)
    )
    lifts = pad([example.lifts for example in batch], device, _IGNORED)
    if recipe:
        features = _hide(features, recipe)
    scores, lift_scores = network(features, measures, relations, pairs, lifts != _IGNORED)
    lift_loss = nn.functional.nll_loss(
        lift_scores.flatten(0, 1), lifts.flatten(), ignore_index=_IGNORED, reduction="sum"
    )
    table = np.concatenate(
        [
            example.families + np.array([row * pairs.shape[1], 0, 0])
            for row, example in enumerate(batch)
        ]
    )
    return *step_log_probabilities(
        scores.flatten(0, 1), torch.from_numpy(table).to(device)
    ), lift_loss


def step_log_probabilities(scores: Tensor, families: Tensor) -> tuple[Tensor, Tensor]:
    """The model of `family_search`, along each family's true order, for all steps at once."""
    starts, sizes, head_places = (column[:, None, None] for column in families.unbind(1))
    places = torch.arange(int(sizes.max()), device=scores.device)
    step, member = places[:, None], places[None]
    real = (step < sizes) & (member < sizes)
    blocks = scores[
        torch.where(real, starts + step * sizes + member, 0)
    ]  # [family, first, second, 3]

    precedes = blocks[..., PRECEDES].masked_fill(~real | (step == member), 0)
    over_the_rest = precedes.flip(2).cumsum(2).flip(2).transpose(1, 2)
    last = torch.where(step > 0, step - 1, member)
    after_head = torch.where(step > 0, step > head_places, member == head_places)
    follows = blocks[:, last, member.expand_as(last)]
    logits = over_the_rest + torch.where(
        after_head, follows[..., FOLLOWS_AFTER_HEAD], follows[..., FOLLOWS_BEFORE_HEAD]
    )
    open_steps = (step < sizes - 1)[:, :, 0]
    logits = logits.masked_fill(~real | (member < step), -1e4)[open_steps]
    return logits.log_softmax(1), places.expand_as(open_steps)[open_steps]


def _hide(features: Tensor, recipe: Recipe) -> Tensor:
    """Hide whole columns of some sentences, and single features of some words."""
    shares = _HIDDEN | {"form": recipe.hidden_forms, "hint": recipe.hidden_hints}
    groups, feature_dropout = list(shares), recipe.feature_dropout
    group_of = torch.tensor([groups.index(column) for column in COLUMNS])
    whole = torch.rand(len(features), 1, len(groups)) < torch.tensor([*shares.values()])
    rates = torch.tensor(
        [
            0.0
            if column == "hint"
            else feature_dropout / 4
            if column == "syntax"
            else feature_dropout
            for column in COLUMNS
        ]
    )
    hidden = whole[:, :, group_of] | (torch.rand(features.shape) < rates)
    return features.masked_fill(hidden.to(features.device), 0)


def _loss(
    network: nn.Module, batch: Sequence[Example], device: torch.device, recipe: Recipe
) -> Tensor:
    total, n_passes = torch.zeros((), device=device), 2 if recipe.consistency else 1
    for group in _groups(batch):
        scores, truth, lift_loss = _run(network, group * n_passes, device, recipe)
        total = total + nn.functional.nll_loss(scores, truth, reduction="sum") + lift_loss
        if recipe.consistency:
            total = total + recipe.consistency * disagreement(scores)
    return total / n_passes


def _groups(examples: Sequence[Example]) -> Iterator[list[Example]]:
    """Attention costs the square of the padded length, so long trees run in small groups."""
    group: list[Example] = []
    for example in sorted(examples, key=lambda each: len(each.lifts)):
        if group and (len(group) + 1) * len(example.lifts) ** 2 > _MAX_PADDED_PAIRS:
            yield group
            group = []
        group.append(example)
    yield group


def _accuracy(network: nn.Module, examples: Sequence[Example], device: torch.device) -> float:
    """How often the next member is picked rightly, without hints."""
    right = []
    for group in _groups(examples):
        log_probabilities, truth, _ = _run(network, group, device)
        right.append(log_probabilities.argmax(1) == truth)
    return 100 * float(torch.cat(right).float().mean())


def disagreement(log_probabilities: torch.Tensor) -> torch.Tensor:
    """The KL divergence, both ways, between the two halves of a batch that was run twice.

    Training against it (R-Drop, Liang et al. 2021) is a strong guard against overfitting.
    """
    first, second = log_probabilities.chunk(2)
    return ((first.exp() - second.exp()) * (first - second)).sum()


def learn_vocabulary(words: Iterable[Description], min_count: int, max_size: int) -> Vocabulary:
    counts: Counter[str] = Counter()
    for word, count in Counter(words).items():
        for name in filter(None, feature_names(word)):
            counts[name] += count
    return Vocabulary(
        ["", *(name for name, count in counts.most_common(max_size) if count >= min_count)]
    )
