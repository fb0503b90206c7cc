"""From corpora to a parser's model folder."""

import logging
from collections.abc import Sequence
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
    check_destination,
    holds_model,
    write_config,
    writing_folder,
)
from ambitree.morphology.tables import MORPHOLOGY
from ambitree.networks.supertagger import SupertaggerNetwork
from ambitree.parse.labels import LABELS
from ambitree.training.card import write_card
from ambitree.training.checkpoint import checkpoint_path, digest, remove_checkpoints
from ambitree.training.loop import fit
from ambitree.training.morphology.lexicon import Lexicon, read_lexicon
from ambitree.training.parser.data import read_splits
from ambitree.training.parser.encoder import load_encoder
from ambitree.training.parser.examples import Example, accuracy, loss, restyled
from ambitree.training.parser.export import export_checked
from ambitree.training.parser.inventories import Inventories, learn_inventories
from ambitree.training.parser.recipes import Recipe
from ambitree.training.parser.teacher import label, read_text
from ambitree.training.splits import fingerprint

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class _Corpus:
    train: list[GoldSentence]
    dev: list[GoldSentence]
    lexicon: Lexicon
    sources: Sequence[StrPath]
    command: str

    @cached_property
    def digest(self) -> str:
        return digest([_labels_of(sentence) for sentence in self.train + self.dev])


def train_parser(
    train_paths: Sequence[StrPath],
    dev_paths: Sequence[StrPath],
    output: Path,
    recipe: Recipe,
    *,
    text_paths: Sequence[StrPath] = (),
    teacher: Path | None = None,
    lexicon_paths: Sequence[StrPath] = (),
    encoding: str = "utf-8",
    command: str = "",
) -> None:
    """Train a supertagger, build its lexicon and grammar, and write their model folder.

    With plain text, a teacher labels it for the model to learn from too. Unless `teacher` holds
    a model already, one is trained first, into that folder or one beside the output.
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
    if lexicon and not any(sentence.ud for sentence in train):
        raise AmbitreeError("a lexicon serves the lemmas, which a UD treebank teaches. Add one")
    held = {fingerprint(sentence.words) for sentence in dev}
    lines = [line for line in lines if fingerprint([line]) not in held]
    corpus = _Corpus(
        train=train,
        dev=dev,
        lexicon=lexicon,
        sources=[*train_paths, *dev_paths, *lexicon_paths],
        command=command,
    )
    labelled: list[Path] = []
    if recipe.teacher:
        if not any(sentence.ud for sentence in train):
            raise AmbitreeError("a teacher writes CoNLL-U. Add a UD treebank to the training data")
        teacher = teacher or output.resolve().with_name(f"{output.resolve().name}-teacher")
        check_destination(teacher, "parser")
        if not holds_model(teacher, "parser"):
            _train(corpus, teacher, recipe.teacher)
        labelled = label(teacher, lines)
    _train(replace(corpus, sources=[*corpus.sources, *text_paths]), output, recipe, labelled)


def _train(corpus: _Corpus, output: Path, recipe: Recipe, labelled: Sequence[Path] = ()) -> None:
    torch.manual_seed(recipe.schedule.seed)
    pretrained, tokenizer, max_pieces = load_encoder(recipe)
    inventories = learn_inventories(corpus.train, corpus.lexicon, recipe, tokenizer, max_pieces)
    logger.info(
        f"{len(corpus.train):,} training and {len(corpus.dev):,} dev sentences; "
        f"{len(inventories.tags)} tags, {len(inventories.encoder.lexicon.ngrams):,} n-grams and "
        f"{len(inventories.grammar.categories):,} categories"
    )
    network = SupertaggerNetwork(pretrained, inventories.config.outputs, recipe)
    silver = (sentence for file in labelled for sentence in conllu.read(read_lines(file)))
    styled = restyled(chain(corpus.train, silver), recipe.restyled_share, recipe.schedule.seed)
    examples = list(inventories.examples(styled))
    dev_examples = sorted(inventories.examples(corpus.dev), key=lambda each: each.n_words)
    is_main = fit(
        network,
        examples,
        size=lambda example: len(example.inputs.pieces),
        loss=loss,
        score=lambda device: accuracy(network, dev_examples, device, ["tags", "heads"]),
        schedule=recipe.schedule,
        checkpoint_file=checkpoint_path(
            output, recipe, corpus.digest, [file.name for file in labelled]
        ),
    )
    if is_main:
        _write(output, network, inventories, examples, corpus, recipe)
        remove_checkpoints(output)


def _write(
    output: Path,
    network: SupertaggerNetwork,
    inventories: Inventories,
    examples: Sequence[Example],
    corpus: _Corpus,
    recipe: Recipe,
) -> None:
    logger.info("Exporting to ONNX")
    summary = f"A CCG supertagger on `{recipe.encoder}` with {len(inventories.tags)} tags, and its grammar."
    if recipe.teacher:
        summary += " The plain text among its data is model-labelled, by a teacher."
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
        scores = export_checked(network, examples, tagged, inventories, draft)
        write_card(
            draft,
            kind="parser",
            summary=summary,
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
