"""From treebanks to a realizer's model folder."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import torch

from ambitree.errors import AmbitreeError
from ambitree.evaluation.realizing import evaluate_realizer
from ambitree.files import StrPath
from ambitree.models.folder import (
    FEATURES,
    GRAPH,
    WEIGHTS,
    ModelFolder,
    check_destination,
    write_config,
    writing_folder,
)
from ambitree.morphology.foreign import are_foreign_lemmas
from ambitree.realize.config import PROJECTIVE, RealizerConfig
from ambitree.realize.distance_orderers import AVERAGES, WORDS
from ambitree.realize.ngrams import NGRAMS, Ngrams
from ambitree.realize.realizer import Realizer
from ambitree.training.card import write_card
from ambitree.training.checkpoint import checkpoint_path, remove_checkpoints
from ambitree.training.export import Writer
from ambitree.training.morphology.lexicon import read_lexicon
from ambitree.training.realizer.adaptation import extended_surface, is_in_its_language
from ambitree.training.realizer.data import read_treebanks
from ambitree.training.realizer.distances import train_averages, train_messages
from ambitree.training.realizer.families import train_families
from ambitree.training.realizer.ngrams import learn_ngrams
from ambitree.training.realizer.recipes import Recipe
from ambitree.training.surface.sounds import learn_sounds, read_pronunciations
from ambitree.training.surface.surface import learn_surface
from ambitree.ud.conllu import Layout
from ambitree.ud.description import describe
from ambitree.ud.tree import Tree
from ambitree.ud.treebank import has_lemmas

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
    start: ModelFolder | None = None,
    lexicon_paths: Sequence[StrPath] = (),
    pronunciations: StrPath | None = None,
    layout: Layout | None = None,
    encoding: str = "utf-8",
    command: str = "",
) -> None:
    """Train an ordering model and the tables that write its words, and write their model folder.

    The ordering model is first pretrained on the trees of any parsed text. Or it is that of `start`,
    whose tables are kept too, unless the language is another.
    """
    check_destination(output, "realizer")
    if parsed_paths and recipe.orderer != "families":
        raise AmbitreeError("Dyer's models are not pretrained. Leave out --pretrain")
    kept = Realizer(start) if start and is_in_its_language(start, recipe) else None
    if kept and (lexicon_paths or pronunciations):
        raise AmbitreeError(
            "--from keeps the model's tables. Leave out --lexicon and --pronunciations"
        )
    lexicon = read_lexicon(lexicon_paths, encoding)
    sounds = learn_sounds(read_pronunciations(pronunciations, encoding)) if pronunciations else None
    data = read_treebanks(train_paths, dev_paths, parsed_paths, layout, encoding)
    train, dev, parsed = data.train, data.dev, data.parsed
    if kept and are_foreign_lemmas(
        kept.surface.morphology, (describe(word) for tree in train for word in tree.words)
    ):
        raise AmbitreeError(
            f"the model {kept.folder.name} knows few of these words, so they seem to be in another "
            "language. Give its code with --language"
        )
    checkpoint = checkpoint_path(
        output,
        recipe,
        start and (start.name, start.written_at),
        [tree.words for tree in train + dev],
        [tree.heads for tree in parsed],
    )
    torch.manual_seed(recipe.schedule.seed)
    trainers: dict[str, Callable[..., Writer | None]] = {
        "families": partial(train_families, parsed=parsed, start=start),
        "messages": train_messages,
        "averages": train_averages,
    }
    if not (write_orderer := trainers[recipe.orderer](train, dev, recipe, checkpoint)):
        return
    logger.info("Learning inflection, contraction and spacing")
    if kept:
        surface, config = (
            extended_surface(kept.surface, data.trees),
            replace(kept.config, lift_threshold=PROJECTIVE),
        )
    else:
        surface = learn_surface(
            data.trees,
            concatenates=data.concatenates,
            parsed=parsed,
            lexicon=lexicon,
            sounds=sounds,
        )
        config = RealizerConfig(
            orderer=recipe.orderer,
            concatenates=data.concatenates,
            language=recipe.language,
            ngram_weight=_NGRAM_WEIGHT if parsed else 0.0,
        )
    with writing_folder(
        output, optional=(GRAPH, WEIGHTS, FEATURES, WORDS, AVERAGES, NGRAMS)
    ) as draft:
        write_orderer(draft)
        surface.save(draft)
        if parsed:
            texts = [*parsed, *train]
            learn_ngrams([*map(describe, tree.words)] for tree in texts).save(draft)
        elif kept and config.ngram_weight:
            Ngrams.load(kept.folder).save(draft)
        write_config(draft, "realizer", asdict(config))
        realizer = _with_best_lift_threshold(Realizer(ModelFolder(draft, "realizer")), dev)
        write_config(draft, "realizer", asdict(realizer.config) | {"recipe": asdict(recipe)})
        scores = dev_scores(realizer, dev)
        write_card(
            draft,
            kind="realizer",
            summary="It orders, inflects and spaces the words of Universal Dependencies trees.",
            language=recipe.language,
            sizes={"train": [*map(len, train)], "dev": [*map(len, dev)]},
            sources=[*train_paths, *dev_paths, *parsed_paths, *lexicon_paths],
            command=command,
            scores=scores,
        )
    remove_checkpoints(output)
    logger.info(
        f"Wrote {output}: " + "; ".join(f"{name} {value:.4g}" for name, value in scores.items())
    )


def dev_scores(realizer: Realizer, dev: Sequence[Tree]) -> dict[str, float]:
    """Those of the model card."""
    ordered = evaluate_realizer(realizer, dev, order_only=True).scores
    scores = {f"{name}, order only": ordered[name] for name in ("rho", "BLEU")}
    if has_lemmas(dev):
        scores["BLEU, from lemmas"] = evaluate_realizer(realizer, dev).scores["BLEU"]
    return scores


def _with_best_lift_threshold(projective: Realizer, dev: Sequence[Tree]) -> Realizer:
    """Let arcs cross as freely as they can at no loss of rho or BLEU on the dev set."""

    def lifting(threshold: float) -> Realizer:
        return projective.with_config(replace(projective.config, lift_threshold=threshold))

    if projective.config.orderer != "families":
        return projective
    if len(dev) < _MIN_DEV_TREES:  # two or three sentences would decide
        return lifting(_LIFT_THRESHOLDS[1])
    floor = evaluate_realizer(projective, dev, order_only=True).scores
    for realizer in map(lifting, _LIFT_THRESHOLDS):
        scores = evaluate_realizer(realizer, dev, order_only=True).scores
        if all(scores[name] >= floor[name] for name in ("rho", "BLEU")):
            return realizer
    return projective
