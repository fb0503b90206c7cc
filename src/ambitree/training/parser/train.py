"""From corpora to a parser's model folder."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor, nn

from ambitree.ccg.category import Category
from ambitree.ccg.chunks import Lexicon
from ambitree.ccg.corpus import has_splits, read_corpus
from ambitree.ccg.encoding import Inputs, SentenceEncoder
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.induction import induce_grammar
from ambitree.ccg.supertagger import Supertagger, write_inventories
from ambitree.convert.conventions import to_ccgbank
from ambitree.errors import AmbitreeError
from ambitree.files import StrPath
from ambitree.models.folder import ModelFolder, check_destination, write_config, writing_folder
from ambitree.text.words import plain_forms
from ambitree.training.batching import hold_out, pad
from ambitree.training.card import write_card
from ambitree.training.checkpoint import checkpoint_path, remove_checkpoints
from ambitree.training.export import export
from ambitree.training.loop import fit
from ambitree.training.parser.network import SupertaggerNetwork
from ambitree.training.parser.recipes import Recipe

logger = logging.getLogger(__name__)

_UNKNOWN_TAG = -100
_MAX_PIECES = 512
_MAX_INT8_LOSS = 0.2
_NOISE_IN_WORDS = 10


class Example(NamedTuple):
    inputs: Inputs
    tags: NDArray[np.int64]  # [word]


def train_parser(
    train_paths: Sequence[StrPath],
    dev_paths: Sequence[StrPath],
    output: Path,
    recipe: Recipe,
    *,
    encoding: str = "utf-8",
    command: str = "",
) -> None:
    """Train a supertagger, build its lexicon and grammar, and write their model folder."""
    check_destination(output, "parser")
    train, dev = read_splits(train_paths, dev_paths, recipe, encoding)
    counts = Counter(supertag for sentence in train for supertag in sentence.supertags)
    tags = [tag for tag, _ in counts.most_common(recipe.n_tags)]
    lexicon = Lexicon.from_corpus(plain_forms(sentence.words) for sentence in train)
    grammar = induce_grammar(train, tags)
    logger.info(
        f"{len(train):,} training and {len(dev):,} dev sentences; {len(tags)} tags, "
        f"{len(lexicon.ngrams):,} n-grams and {len(grammar.categories):,} categories"
    )

    torch.manual_seed(recipe.schedule.seed)
    pretrained, tokenizer, max_pieces = _load_encoder(recipe.encoder)
    edges = "chunk" if recipe.graph == "none" else recipe.graph
    encoder = SentenceEncoder(tokenizer, lexicon, edges, max_pieces)
    network = SupertaggerNetwork(pretrained, len(tags), recipe)
    dev_examples = sorted(_examples(dev, encoder, tags), key=lambda example: len(example.tags))
    checkpoint = checkpoint_path(
        output, recipe, [(each.words, each.supertags) for each in train + dev]
    )
    if not fit(
        network,
        _examples(train, encoder, tags),
        size=lambda example: len(example.tags),
        loss=_loss,
        score=lambda device: _accuracy(network, dev_examples, device),
        schedule=recipe.schedule,
        checkpoint_file=checkpoint,
    ):
        return

    logger.info("Exporting to ONNX")
    with writing_folder(output) as draft:
        settings = {
            "language": recipe.language,
            "conventions": "ccgbank" if recipe.to_ccgbank else None,
            "edges": edges,
            "max_pieces": max_pieces,
            "max_tags": recipe.max_tags,
            "min_probability": recipe.min_probability,
            "recipe": asdict(recipe),
            "encoder": pretrained.config.to_diff_dict(),
        }
        write_config(draft, "parser", settings)
        write_inventories(draft, tags, encoder)
        grammar.save(draft)
        scores = _export_checked(network, encoder, dev, dev_examples, draft)
        write_card(
            draft,
            kind="parser",
            summary=f"A CCG supertagger on `{recipe.encoder}` with {len(tags)} tags, and its grammar.",
            language=recipe.language,
            sizes={
                "train": [len(each.words) for each in train],
                "dev": [len(each.words) for each in dev],
            },
            sources=[*train_paths, *dev_paths],
            command=command,
            scores=scores,
        )
    remove_checkpoints(checkpoint)
    logger.info(
        f"Wrote {output}: " + "; ".join(f"{name} {value:.2f}" for name, value in scores.items())
    )


def read_splits(
    train_paths: Sequence[StrPath],
    dev_paths: Sequence[StrPath],
    recipe: Recipe,
    encoding: str = "utf-8",
) -> tuple[list[GoldSentence], list[GoldSentence]]:
    """Training and dev sentences. Without dev files, a standard split or else a sample is dev."""
    train: list[GoldSentence] = []
    dev = [sentence for path in dev_paths for sentence in read_corpus(path, "dev", encoding)]
    if dev_paths and not dev:
        raise AmbitreeError(f"{dev_paths[0]}: there are no dev sentences in it")
    for path in train_paths:
        train += (sentences := read_corpus(path, "train", encoding))
        if not sentences:
            raise AmbitreeError(f"{path}: there are no training sentences in it")
        if not dev_paths and has_splits(path, sentences):
            dev += read_corpus(path, "dev", encoding)
    if recipe.to_ccgbank:
        train, dev = to_ccgbank(train), to_ccgbank(dev)
    if not dev and len(train) < 2:
        raise AmbitreeError("training needs at least two sentences, so that one can be held out")
    return (train, dev) if dev else hold_out(train)


def _load_encoder(name: str) -> tuple[transformers.PreTrainedModel, Tokenizer, int]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        encoder = transformers.AutoModel.from_pretrained(
            name, attn_implementation="eager", dtype=torch.float32, trust_remote_code=False
        )
    except (OSError, ValueError) as error:
        raise AmbitreeError(f"the encoder {name} does not load: {error}") from None
    # RoBERTa's positions start at 2.
    n_positions = getattr(encoder.config, "max_position_embeddings", _MAX_PIECES + 2) - 2
    return (
        encoder,
        Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()),
        min(n_positions, _MAX_PIECES),
    )


def _examples(
    sentences: Sequence[GoldSentence], encoder: SentenceEncoder, tags: Sequence[Category]
) -> list[Example]:
    indices = {tag: index for index, tag in enumerate(tags)}
    examples = []
    for sentence in sentences:
        gold = np.array([indices.get(tag, _UNKNOWN_TAG) for tag in sentence.supertags], np.int64)
        for window in encoder(sentence.words):
            own, gold = np.split(gold, [len(window.first_pieces)])
            examples.append(Example(window, own))
    return examples


def _run(
    network: nn.Module, batch: Sequence[Example], device: torch.device
) -> tuple[Tensor, Tensor]:
    """Scores [word, tag] and gold tags [word], over the whole batch with its padding."""
    columns = zip(*(example.inputs for example in batch), strict=True)
    mask = pad([np.ones_like(example.inputs.pieces) for example in batch], device)
    scores = network(*(pad(column, device) for column in columns), mask)
    return scores.flatten(0, 1), pad(
        [example.tags for example in batch], device, _UNKNOWN_TAG
    ).flatten()


def _loss(network: nn.Module, batch: Sequence[Example], device: torch.device) -> Tensor:
    return nn.functional.nll_loss(
        *_run(network, batch, device), ignore_index=_UNKNOWN_TAG, reduction="sum"
    )


@torch.no_grad()
def _accuracy(network: nn.Module, examples: Sequence[Example], device: torch.device) -> float:
    """A gold tag outside the tag set counts as wrong."""
    n_right = 0
    for start in range(0, len(examples), 32):
        scores, gold = _run(network, examples[start : start + 32], device)
        n_right += int((scores.argmax(1) == gold).sum())
    return 100 * n_right / sum(len(example.tags) for example in examples)


def _export_checked(
    network: nn.Module,
    encoder: SentenceEncoder,
    dev: list[GoldSentence],
    examples: list[Example],
    folder: Path,
) -> dict[str, float]:
    """Export to int8, or to float32 for an encoder that int8 damages. Returns dev accuracies."""
    sample = next(encoder(["A", "sample", "with", "unpronounceable", "words"]))._asdict()
    scores = {
        "tag accuracy, torch": (reference := _accuracy(network, examples, torch.device("cpu")))
    }
    n_words = sum(len(sentence.words) for sentence in dev)
    for precision in ("int8", "float32"):
        export(network, sample, folder, int8=precision == "int8")
        tagger = Supertagger(ModelFolder(folder, "parser"))
        n_right = sum(
            tagger.tags[best] == gold
            for sentence in dev
            for best, gold in zip(tagger(sentence.words).argmax(1), sentence.supertags, strict=True)
        )
        scores[f"tag accuracy, {precision} graph"] = accuracy = 100 * n_right / n_words
        if reference - accuracy <= max(_MAX_INT8_LOSS, 100 * _NOISE_IN_WORDS / n_words):
            break
        logger.warning(
            f"The {precision} graph loses {reference - accuracy:.2f} points against torch"
        )
    return scores
