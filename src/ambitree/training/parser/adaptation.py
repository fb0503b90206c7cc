"""Starts training from a model folder, so that what the model knows is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import torch

from ambitree.ccg.category import OPEN
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.search import MAX_WORDS
from ambitree.models.folder import ModelFolder
from ambitree.models.torch_runtime import load_supertagger
from ambitree.networks.supertagger import SupertaggerNetwork
from ambitree.parse.corrections import corrected
from ambitree.parse.labels import Classes, Labels
from ambitree.parse.parser import Parser
from ambitree.text.sentences import sentence_of_words
from ambitree.training.loop import set_dropout
from ambitree.training.parser.induction import induce_grammar
from ambitree.training.parser.inventories import Inventories
from ambitree.training.parser.labels import learn_classes
from ambitree.training.parser.recipes import FINE_TUNING, Recipe


@dataclass(frozen=True)
class _Stored:
    recipe: Recipe


def adapting_recipe(folder: ModelFolder) -> Recipe:
    """The recipe of the model's network, with the settings that suit a little more data."""
    return replace(
        folder.read_config(_Stored).recipe,
        schedule=FINE_TUNING,
        teacher=None,
        n_text_words=None,
        tune_embeddings=False,
        dropout=0.1,
        restyled_share=0.0,
    )


def completed(parser: Parser, sentences: Sequence[GoldSentence]) -> Iterator[GoldSentence]:
    """The model itself supplies the labels that a sentence lacks, and so does not unlearn them."""
    corrections = (
        corrected(sentence_of_words(each.words), dict(enumerate(each.supertags)), ())
        for each in sentences
    )
    for gold, parse in zip(sentences, parser.parse_sentences(corrections), strict=True):
        if len(gold.words) > MAX_WORDS:
            yield gold
        else:
            derivation, ud = gold.derivation or parse.derivation, gold.ud or parse.ud
            yield replace(gold, supertags=parse.supertags, derivation=derivation, ud=ud)


def extended_inventories(parser: Parser, train: Sequence[GoldSentence]) -> Inventories:
    """The model's own, with the new tags, classes and rules after the old ones."""
    tagger, labels = parser.supertagger, parser.supertagger.labels
    new_tags = (tag for sentence in train for tag in sentence.supertags if tag != OPEN)
    tags = [*dict.fromkeys([*tagger.tags, *new_tags])]
    if labels:
        labels = Labels(_merged(labels.classes, learn_classes(train)), labels.morphology.tables)
    outputs = parser.config.outputs | {"tags": len(tags)} | (labels.sizes if labels else {})
    return Inventories(
        config=replace(parser.config, outputs=outputs),
        tags=tags,
        encoder=tagger.encode,
        grammar=induce_grammar(train, tags, parser.grammar.rules),
        labels=labels,
    )


def _merged(old: Classes, new: Classes) -> Classes:
    return Classes(
        [*dict.fromkeys(old.relations + new.relations)],
        [*dict.fromkeys(old.morphologies + new.morphologies)],
        {tag: sorted({*seen, *new.seen_with.get(tag, ())}) for tag, seen in old.seen_with.items()},
    )


@torch.no_grad()
def extended_network(
    folder: ModelFolder, inventories: Inventories, recipe: Recipe
) -> SupertaggerNetwork:
    """The model's network, with a row for each new class, which starts as an average one."""
    old = load_supertagger(folder)
    network = SupertaggerNetwork(old.encoder, inventories.config.outputs, recipe)
    parameters = network.state_dict()
    for name, weights in old.state_dict().items():
        if len(parameters[name]) > len(weights):
            parameters[name][len(weights) :] = weights.mean(0)
        parameters[name][: len(weights)] = weights
    set_dropout(network, recipe.dropout)
    return network
