"""From corpora to a parser's model folder."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

import torch

from ambitree.ccg.derivation import spans
from ambitree.ccg.formats import conllu
from ambitree.ccg.gold import GoldSentence
from ambitree.errors import AmbitreeError
from ambitree.files import StrPath, read_lines
from ambitree.models.folder import (
    CONFIG,
    ModelFolder,
    check_destination,
    holds_model,
    write_config,
    writing_folder,
)
from ambitree.morphology.tables import MORPHOLOGY, Tables
from ambitree.networks.supertagger import SupertaggerNetwork
from ambitree.parse.labels import LABELS
from ambitree.parse.parser import Parser
from ambitree.training.card import write_card
from ambitree.training.checkpoint import checkpoint_path, digest, remove_checkpoints
from ambitree.training.loop import fit
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.morphology.lexicon import read_lexicon
from ambitree.training.parser.adaptation import completed, extended_inventories, extended_network
from ambitree.training.parser.data import read_splits
from ambitree.training.parser.encoder import load_encoder
from ambitree.training.parser.examples import Example, accuracy, loss, restyled
from ambitree.training.parser.export import export_checked
from ambitree.training.parser.inventories import Inventories, learn_inventories
from ambitree.training.parser.recipes import Recipe
from ambitree.training.parser.teacher import (
    label,
    read_labelled_words,
    read_text,
    sentences_to_label,
)
from ambitree.training.splits import fingerprint

logger = logging.getLogger(__name__)

_MAX_DEV_SENTENCES = 2000


@dataclass(frozen=True, kw_only=True)
class Corpus:
    train: list[GoldSentence]
    dev: list[GoldSentence]
    morphology: Tables | None
    """For the lemmas, if there are UD trees."""
    sources: Sequence[StrPath]
    command: str = ""

    @cached_property
    def digest(self) -> str:
        return digest([_labels_of(sentence) for sentence in self.train + self.dev])


@dataclass(frozen=True)
class _Run:
    network: SupertaggerNetwork
    inventories: Inventories
    recipe: Recipe
    summary: str
    identity: object
    """What, besides the recipe and the corpus, tells its checkpoint from another run's."""


def train_parser(
    train_paths: Sequence[StrPath],
    dev_paths: Sequence[StrPath],
    output: Path,
    recipe: Recipe,
    *,
    text_paths: Sequence[StrPath] = (),
    teacher: Path | None = None,
    start: ModelFolder | None = None,
    lexicon_paths: Sequence[StrPath] = (),
    encoding: str = "utf-8",
    command: str = "",
) -> None:
    """Train a supertagger, build its lexicon and grammar, and write their model folder.

    With plain text, a teacher labels it for the model to learn from too. Unless `teacher` holds
    a model already, one is trained first, into that folder or one beside the output.
    Training begins with the model in `start`, if there is one, and else with a pretrained encoder.
    """
    check_destination(output, "parser")
    if bool(text_paths) != bool(recipe.teacher) or (teacher and not text_paths):
        raise AmbitreeError("a teacher needs text to label. Give --recipe distilled with --text")
    if recipe.n_text_words is not None and not text_paths:
        raise AmbitreeError("--text-words limits the text that a teacher labels. Give --text too")
    lexicon = read_lexicon(lexicon_paths, encoding)
    lines = read_text(text_paths, recipe.n_text_words, encoding) if text_paths else []
    train, dev = read_splits(
        train_paths, dev_paths, output, convert=recipe.to_ccgbank, encoding=encoding
    )
    trees = [sentence.ud for sentence in train if sentence.ud]
    if lexicon and not trees:
        raise AmbitreeError("a lexicon serves the lemmas, which a UD treebank teaches. Add one")
    if lexicon and start:
        raise AmbitreeError("a model keeps its lemmas when it is fine-tuned. Leave out --lexicon")
    held = {fingerprint(sentence.words) for sentence in dev}
    lines = [line for line in lines if fingerprint([line]) not in held]
    corpus = Corpus(
        train=train,
        dev=dev,
        morphology=learn_morphology(trees, lexicon) if trees and not start else None,
        sources=[*train_paths, *dev_paths, *lexicon_paths],
        command=command,
    )
    if start:
        _fine_tune(start, corpus, output, recipe)
        return
    labelled: list[Path] = []
    if recipe.teacher:
        if not trees:
            raise AmbitreeError("a teacher writes CoNLL-U. Add a UD treebank to the training data")
        teacher = teacher or output.resolve().with_name(f"{output.resolve().name}-teacher")
        check_destination(teacher, "parser")
        if not holds_model(teacher, "parser"):
            train_on(corpus, teacher, recipe.teacher)
        labelled = label(teacher, sentences_to_label(lines))
    train_on(replace(corpus, sources=[*corpus.sources, *text_paths]), output, recipe, labelled)


def train_on(corpus: Corpus, output: Path, recipe: Recipe, labelled: Sequence[Path] = ()) -> None:
    """Train one network, on a corpus and on files that a teacher has labelled."""
    torch.manual_seed(recipe.schedule.seed)
    pretrained, tokenizer, max_pieces = load_encoder(recipe)
    text = read_labelled_words(labelled)
    inventories = learn_inventories(
        corpus.train, text, corpus.morphology, recipe, tokenizer, max_pieces
    )
    network = SupertaggerNetwork(pretrained, inventories.config.outputs, recipe)
    silver = (sentence for file in labelled for sentence in conllu.read(read_lines(file)))
    summary = f"A CCG supertagger on `{recipe.encoder}` with {len(inventories.tags)} tags, and its grammar."
    if recipe.teacher:
        summary += " The plain text among its data is model-labelled, by a teacher."
    run = _Run(network, inventories, recipe, summary, [file.name for file in labelled])
    _fit_and_write(run, chain(corpus.train, silver), corpus, output)


def _fine_tune(start: ModelFolder, corpus: Corpus, output: Path, recipe: Recipe) -> None:
    torch.manual_seed(recipe.schedule.seed)
    parser = Parser(start)
    train = list(completed(parser, corpus.train))
    inventories = extended_inventories(parser, train)
    network = extended_network(parser, train, inventories, recipe)
    summary = f"The parser `{Path(start.name).name}`, fine-tuned. That model's card names its own data and licence."
    run = _Run(network, inventories, recipe, summary, start.read_json(CONFIG, dict))
    _fit_and_write(run, train, corpus, output)


def _fit_and_write(
    run: _Run, sentences: Iterable[GoldSentence], corpus: Corpus, output: Path
) -> None:
    network, inventories, recipe = run.network, run.inventories, run.recipe
    logger.info(
        f"{len(corpus.train):,} training and {len(corpus.dev):,} dev sentences; "
        f"{len(inventories.tags)} tags, {len(inventories.encoder.lexicon.ngrams):,} n-grams and "
        f"{len(inventories.grammar.categories):,} categories"
    )
    styled = restyled(sentences, recipe.restyled_share, recipe.schedule.seed)
    examples = list(inventories.examples(styled))
    dev = corpus.dev[:: len(corpus.dev) // _MAX_DEV_SENTENCES + 1]
    dev_examples = sorted(inventories.examples(dev), key=lambda each: each.n_words)
    is_main = fit(
        network,
        examples,
        size=lambda example: len(example.inputs.pieces),
        loss=loss,
        score=lambda device: accuracy(network, dev_examples, device, ["tags", "heads"]),
        schedule=recipe.schedule,
        checkpoint_file=checkpoint_path(output, recipe, corpus.digest, run.identity),
    )
    if is_main:
        _write(run, examples, corpus, output)
        remove_checkpoints(output)


def _write(run: _Run, examples: Sequence[Example], corpus: Corpus, output: Path) -> None:
    logger.info("Exporting to ONNX")
    network, inventories, recipe = run.network, run.inventories, run.recipe
    provenance = {
        "data": corpus.digest,
        "recipe": asdict(recipe),
        "encoder": network.encoder.config.to_diff_dict(),
    }
    tagged = [each for each in corpus.dev if each.supertags] or [
        each for each in corpus.train if each.supertags
    ]
    with writing_folder(output, optional=[LABELS, MORPHOLOGY]) as draft:
        write_config(draft, "parser", asdict(inventories.config) | provenance)
        inventories.save(draft)
        scores = export_checked(network, examples, tagged, inventories, draft, int8=recipe.int8)
        write_card(
            draft,
            kind="parser",
            summary=run.summary,
            language=recipe.language,
            sizes={
                "train": [example.n_words for example in examples],
                "dev": [len(each.words) for each in corpus.dev],
            },
            sources=corpus.sources,
            command=corpus.command,
            scores=scores,
        )
    logger.info(
        f"Wrote {output}: " + "; ".join(f"{name} {value:.2f}" for name, value in scores.items())
    )


def _labels_of(sentence: GoldSentence) -> tuple[object, ...]:
    """All that training learns from, and so not the file's name."""
    phrases = sentence.derivation and sorted(spans(sentence.derivation))
    return sentence.words, sentence.supertags, phrases, sentence.ud and sentence.ud.words
