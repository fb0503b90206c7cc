"""Starts training from a model folder, so that what the model knows is kept."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import torch

from ambitree.ccg.category import OPEN, Category
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.search import MAX_WORDS
from ambitree.models.folder import ModelFolder
from ambitree.models.torch_runtime import load_supertagger
from ambitree.networks.supertagger import SupertaggerNetwork
from ambitree.parse.corrections import corrected
from ambitree.parse.labels import Classes, Labels
from ambitree.parse.parser import Parser
from ambitree.parse.supertagger import Supertagger
from ambitree.text.sentences import sentence_of_words
from ambitree.training.loop import set_dropout
from ambitree.training.parser.induction import induce_grammar
from ambitree.training.parser.inventories import Inventories
from ambitree.training.parser.labels import learn_classes
from ambitree.training.parser.recipes import FINE_TUNING, Recipe

_SHARE_OF_A_RIVAL = 0.95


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


def _rivals(tagger: Supertagger, train: Sequence[GoldSentence]) -> dict[Category, int]:
    """For each new tag, the index of the one that the model most often gives in its place."""
    known, guesses = {OPEN, *tagger.tags}, defaultdict[Category, Counter[int]](Counter)
    for sentence in train:
        if not known.issuperset(sentence.supertags):
            best = tagger(sentence.words)["tags"].argmax(1).tolist()
            for tag, guess in zip(sentence.supertags, best, strict=True):
                guesses[tag][guess] += 1
    return {tag: own.most_common(1)[0][0] for tag, own in guesses.items() if tag not in known}


@torch.no_grad()
def extended_network(
    parser: Parser, train: Sequence[GoldSentence], inventories: Inventories, recipe: Recipe
) -> SupertaggerNetwork:
    """The model's network, with a row for each new class.

    A new tag starts just behind its rival, so that a few steps can teach it. Other classes start as average ones.
    """
    old = load_supertagger(parser.folder, dithered=True)
    network = SupertaggerNetwork(old.encoder, inventories.config.outputs, recipe)
    parameters = network.state_dict()
    for name, weights in old.state_dict().items():
        if len(parameters[name]) > len(weights):
            parameters[name][len(weights) :] = weights.mean(0)
        parameters[name][: len(weights)] = weights
    rows = network.output.weight
    for tag, rival in _rivals(parser.supertagger, train).items():
        rows[inventories.tags.index(tag)].lerp_(rows[rival], _SHARE_OF_A_RIVAL)
    set_dropout(network, recipe.dropout)
    return network
