"""Compares shapes of the parser's network by short runs on model-labelled text.

    python benchmarks/networks.py DATA LABELS --names chunks neighbours deeper --seeds 1 2

LABELS is CoNLL-U with derivations, such as a teacher's labels. Every twentieth sentence is held out.
"""

import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import cyclopts
import torch

from ambitree.ccg.corpus import read_corpus
from ambitree.ccg.gold import GoldSentence
from ambitree.files import read_lines
from ambitree.networks.supertagger import SupertaggerNetwork
from ambitree.parse.chunks import Lexicon
from ambitree.text.words import split_words
from ambitree.training.loop import fit
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.morphology.lexicon import read_lexicon
from ambitree.training.parser.encoder import load_encoder
from ambitree.training.parser.examples import accuracy, loss
from ambitree.training.parser.inventories import Inventories, learn_inventories
from ambitree.training.parser.recipes import RECIPES, Recipe

Many = cyclopts.Parameter(consume_multiple=True)

_BASE = replace(RECIPES["distilled"], encoder_shape={"num_hidden_layers": 3})
_PLAIN = replace(_BASE, graph="none")
NETWORKS = {
    "chunks": _BASE,
    "neighbours": _BASE,
    "deeper": replace(_PLAIN, encoder_shape={"num_hidden_layers": 4}),
    "whole": replace(_PLAIN, encoder_shape={}),
    "thin": replace(_PLAIN, encoder_shape={"intermediate_size": 768}),
    "shallow": replace(_PLAIN, encoder_shape={"num_hidden_layers": 2, "intermediate_size": 768}),
    "narrow": replace(
        _PLAIN,
        encoder_shape={
            "num_hidden_layers": 4,
            "hidden_size": 256,
            "num_attention_heads": 8,
            "intermediate_size": 512,
        },
    ),
}


def main(
    data: Path,
    labels: Path,
    *,
    names: Annotated[list[str], Many],
    seeds: Annotated[list[int], Many],
    epochs: int = 1,
) -> None:
    sentences = read_corpus(labels)
    train = [each for number, each in enumerate(sentences) if number % 20]
    held_out = {"held out": sentences[::20]} | {
        name: read_corpus(data / f"ccg/measure-only/{name}.stagged")
        for name in ("genia", "questions")
    }
    morphology = learn_morphology([each.ud for each in train[:100] if each.ud], read_lexicon([]))
    files = sorted(data.glob("text/*.txt*"))
    text = (split_words(line.text) for file in files for line in read_lines(file))
    _, tokenizer, max_pieces = load_encoder(_BASE)
    inventories = learn_inventories(train, text, morphology, _BASE, tokenizer, max_pieces)
    ngrams = inventories.encoder.lexicon
    print(f"{sum(len(each.words) for each in train):,} words, {len(ngrams.ngrams):,} n-grams")
    for name in names:
        # With no n-grams each word is a chunk, so edges join only neighbours.
        inventories.encoder.lexicon = Lexicon([]) if name == "neighbours" else ngrams
        for seed in seeds:
            schedule = replace(
                _BASE.schedule, n_epochs=epochs, batch_size=32, learning_rate=6e-4, seed=seed
            )
            scores = trial(replace(NETWORKS[name], schedule=schedule), inventories, train, held_out)
            print(
                name,
                seed,
                *(f"{key} {value:.2f}" for key, value in scores.items()),
                sep=" | ",
                flush=True,
            )


def trial(
    recipe: Recipe,
    inventories: Inventories,
    train: list[GoldSentence],
    held_out: dict[str, list[GoldSentence]],
) -> dict[str, float]:
    torch.manual_seed(recipe.schedule.seed)
    network = SupertaggerNetwork(load_encoder(recipe)[0], inventories.config.outputs, recipe)
    start = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        fit(
            network,
            list(inventories.examples(train)),
            size=lambda example: len(example.inputs.pieces),
            loss=loss,
            score=None,
            schedule=recipe.schedule,
            checkpoint_file=Path(folder, "checkpoint"),
        )
    scores, cpu = {"seconds": time.process_time() - start}, torch.device("cpu")
    for name, sentences in held_out.items():
        examples = sorted(inventories.examples(sentences), key=lambda each: each.n_words)
        scores[name] = accuracy(network, examples, cpu, ["tags"])
        if sentences[0].ud:
            scores["heads"] = accuracy(network, examples, cpu, ["heads"])
    return scores


if __name__ == "__main__":
    cyclopts.run(main)
