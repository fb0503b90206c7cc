"""From treebanks to a realizer's model folder."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import torch

from ambitree.errors import AmbitreeError
from ambitree.evaluation.realizing import evaluate_realizer
from ambitree.files import StrPath
from ambitree.models.folder import (
    GRAPH,
    WEIGHTS,
    ModelFolder,
    check_destination,
    write_config,
    writing_folder,
)
from ambitree.realize.distance_orderers import AVERAGES, WORDS
from ambitree.realize.family_orderer import FEATURES, PROJECTIVE, FamilyOrderer
from ambitree.realize.ngrams import NGRAMS
from ambitree.realize.realizer import Realizer
from ambitree.training.card import write_card
from ambitree.training.checkpoint import checkpoint_path, remove_checkpoints
from ambitree.training.export import Writer
from ambitree.training.realizer.distances import train_averages, train_messages
from ambitree.training.realizer.families import train_families
from ambitree.training.realizer.ngrams import learn_ngrams
from ambitree.training.realizer.recipes import Recipe
from ambitree.training.splits import hold_out
from ambitree.training.surface.surface import learn_surface
from ambitree.ud.conllu import Layout
from ambitree.ud.description import describe
from ambitree.ud.limits import fits
from ambitree.ud.tree import Tree
from ambitree.ud.treebank import has_lemmas, read_treebank

logger = logging.getLogger(__name__)

_LIFT_THRESHOLDS = (0.5, 0.7, 0.9)
_MIN_DEV_TREES = 200
_NGRAM_WEIGHT = 0.15


def train_realizer(
    train_paths: Sequence[StrPath],
    dev_paths: Sequence[StrPath],
    output: Path,
    recipe: Recipe,
    *,
    parsed_paths: Sequence[StrPath] = (),
    layout: Layout | None = None,
    encoding: str = "utf-8",
    command: str = "",
) -> None:
    """Train an ordering model and the tables that write its words, and write their model folder.

    The ordering model is first pretrained on the trees of any parsed text.
    """
    check_destination(output, "realizer")
    if parsed_paths and recipe.orderer != "families":
        raise AmbitreeError("Dyer's models are not pretrained. Leave out --pretrain")
    treebanks = [read_treebank(path, layout, encoding) for path in train_paths]
    trees = [tree for treebank in treebanks for tree in treebank]
    train = [tree for tree in trees if len(tree) > 1 and fits(tree)]
    dev = [
        tree
        for path in dev_paths
        for tree in read_treebank(path, layout, encoding)
        if len(tree) > 1 and fits(tree)
    ]
    if len(train) < 2 or (dev_paths and not dev):
        raise AmbitreeError(
            "training needs at least two trees of two or more words, and one in any dev file"
        )
    if not dev:
        train, dev = hold_out(train)
        held = set(map(id, dev))
        trees = [tree for tree in trees if id(tree) not in held]
    parsed = [
        tree
        for path in parsed_paths
        for tree in read_treebank(path, "conllu", encoding)
        if len(tree) > 1 and fits(tree)
    ]
    logger.info(
        f"{len(train):,} training and {len(dev):,} dev trees"
        + f", and {len(parsed):,} to pretrain on" * bool(parsed)
    )

    # Where only some files make one token of "don't", its words are written as two.
    concatenates = all(any(tree.multiword_tokens for tree in treebank) for treebank in treebanks)
    settings: dict[str, object] = {
        "orderer": recipe.orderer,
        "concatenates": concatenates,
        "recipe": asdict(recipe),
    }
    checkpoint = checkpoint_path(
        output, recipe, [tree.words for tree in train + dev], [tree.heads for tree in parsed]
    )
    torch.manual_seed(recipe.schedule.seed)
    trainers: dict[str, Callable[..., Writer | None]] = {
        "families": partial(train_families, parsed=parsed),
        "messages": train_messages,
        "averages": train_averages,
    }
    if not (write_orderer := trainers[recipe.orderer](train, dev, recipe, checkpoint)):
        return
    logger.info("Learning inflection, contraction and spacing")
    surface = learn_surface(trees, concatenates=concatenates, parsed=parsed)
    with writing_folder(
        output, optional=(GRAPH, WEIGHTS, FEATURES, WORDS, AVERAGES, NGRAMS)
    ) as draft:
        write_orderer(draft)
        surface.save(draft)
        if parsed:
            texts = [*parsed, *train]
            learn_ngrams([*map(describe, tree.words)] for tree in texts).save(draft)
            settings["ngram_weight"] = _NGRAM_WEIGHT
        write_config(draft, "realizer", settings | {"lift_threshold": PROJECTIVE})
        realizer = Realizer(ModelFolder(draft, "realizer"))
        if isinstance(realizer.orderer, FamilyOrderer):
            _tune_lift_threshold(realizer, realizer.orderer, dev)
            settings["lift_threshold"] = realizer.orderer.lift_threshold
        write_config(draft, "realizer", settings)

        ordered = evaluate_realizer(realizer, dev, order_only=True).scores
        scores = {f"{name}, order only": ordered[name] for name in ("rho", "BLEU")}
        if has_lemmas(dev):
            scores["BLEU, from lemmas"] = evaluate_realizer(realizer, dev).scores["BLEU"]
        write_card(
            draft,
            kind="realizer",
            summary="It orders, inflects and spaces the words of Universal Dependencies trees.",
            language=recipe.language,
            sizes={"train": [*map(len, train)], "dev": [*map(len, dev)]},
            sources=[*train_paths, *dev_paths, *parsed_paths],
            command=command,
            scores=scores,
        )
    remove_checkpoints(output)
    logger.info(
        f"Wrote {output}: " + "; ".join(f"{name} {value:.4g}" for name, value in scores.items())
    )


def _tune_lift_threshold(realizer: Realizer, orderer: FamilyOrderer, dev: Sequence[Tree]) -> None:
    """Let arcs cross as freely as they can at no loss of rho or BLEU on the dev set."""
    if len(dev) < _MIN_DEV_TREES:  # two or three sentences would decide
        orderer.lift_threshold = _LIFT_THRESHOLDS[1]
        return
    projective = evaluate_realizer(realizer, dev, order_only=True).scores
    for orderer.lift_threshold in _LIFT_THRESHOLDS:
        scores = evaluate_realizer(realizer, dev, order_only=True).scores
        if all(scores[name] >= projective[name] for name in ("rho", "BLEU")):
            return
    orderer.lift_threshold = PROJECTIVE
