"""From corpora to a parser's model folder."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer
from torch import nn

from ambitree.ccg.derivation import spans
from ambitree.ccg.formats import conllu
from ambitree.ccg.gold import GoldSentence
from ambitree.errors import AmbitreeError
from ambitree.files import StrPath, read_lines
from ambitree.models.folder import (
    ModelFolder,
    check_destination,
    holds_model,
    write_config,
    writing_folder,
)
from ambitree.models.runtime import Arrays
from ambitree.networks.supertagger import SupertaggerNetwork
from ambitree.parse.encoding import SentenceEncoder
from ambitree.parse.grammar_files import save_grammar
from ambitree.parse.supertagger import LABELS, Supertagger, write_inventories
from ambitree.text.words import plain_forms
from ambitree.training.card import write_card
from ambitree.training.checkpoint import checkpoint_path, digest, remove_checkpoints
from ambitree.training.export import export
from ambitree.training.loop import fit, set_dropout
from ambitree.training.parser.data import read_splits
from ambitree.training.parser.examples import Example, accuracy, loss, make_examples, restyled
from ambitree.training.parser.induction import induce_grammar
from ambitree.training.parser.labels import learn_labels
from ambitree.training.parser.lexicon import learn_lexicon
from ambitree.training.parser.recipes import Recipe
from ambitree.training.parser.teacher import label, read_text

logger = logging.getLogger(__name__)

_MAX_PIECES = 512
_MIN_WORD_COUNT = 2
_MAX_INT8_LOSS = 0.2
_NOISE_IN_WORDS = 10
_MAX_CHECKED_SENTENCES = 1000


@dataclass(frozen=True, kw_only=True)
class _Corpus:
    train: list[GoldSentence]
    dev: list[GoldSentence]
    vocabulary: list[str]
    sources: Sequence[StrPath]
    command: str


def train_parser(
    train_paths: Sequence[StrPath],
    dev_paths: Sequence[StrPath],
    output: Path,
    recipe: Recipe,
    *,
    text_paths: Sequence[StrPath] = (),
    teacher: Path | None = None,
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
    lines = read_text(text_paths, recipe.n_text_words, encoding) if text_paths else []
    train, dev = read_splits(
        train_paths, dev_paths, output, convert=recipe.to_ccgbank, encoding=encoding
    )
    corpus = _Corpus(
        train=train,
        dev=dev,
        vocabulary=_vocabulary([*lines, *(" ".join(each.words) for each in train)]),
        sources=[*train_paths, *dev_paths],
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
    _train(corpus, output, recipe, labelled, text_paths)


def _train(
    corpus: _Corpus,
    output: Path,
    recipe: Recipe,
    labelled: Sequence[Path] = (),
    text_paths: Sequence[StrPath] = (),
) -> None:
    train, dev = corpus.train, corpus.dev
    counts = Counter(supertag for sentence in train for supertag in sentence.supertags)
    tags = [tag for tag, _ in counts.most_common(recipe.n_tags)]
    lexicon = learn_lexicon(plain_forms(sentence.words) for sentence in train)
    grammar = induce_grammar([sentence for sentence in train if sentence.supertags], tags)
    trees = [each.ud for each in _restyled(train, recipe) if each.ud]
    labels = learn_labels(trees, corpus.vocabulary) if trees else None
    sizes = {"tags": len(tags)} | (labels.sizes if labels else {})
    if recipe.phrase_weight and any(sentence.derivation for sentence in train):
        sizes["phrases"] = 1
    logger.info(
        f"{len(train):,} training and {len(dev):,} dev sentences; {len(tags)} tags, "
        f"{len(lexicon.ngrams):,} n-grams and {len(grammar.categories):,} categories"
    )

    torch.manual_seed(recipe.schedule.seed)
    pretrained, tokenizer, max_pieces = _load_encoder(recipe)
    edges = "chunk" if recipe.graph == "none" else recipe.graph
    encoder = SentenceEncoder(tokenizer, lexicon, edges, max_pieces)
    network = SupertaggerNetwork(pretrained, sizes, recipe)
    silver = (sentence for file in labelled for sentence in conllu.read(read_lines(file)))
    examples = list(make_examples(_restyled(chain(train, silver), recipe), encoder, tags, labels))
    dev_examples = sorted(make_examples(dev, encoder, tags, labels), key=lambda each: each.n_words)
    data = digest([_labels_of(sentence) for sentence in train + dev])
    if not fit(
        network,
        examples,
        size=lambda example: len(example.inputs.pieces),
        loss=loss,
        score=lambda device: accuracy(network, dev_examples, device, ["tags", "heads"]),
        schedule=recipe.schedule,
        checkpoint_file=checkpoint_path(output, recipe, data, [file.name for file in labelled]),
    ):
        return

    logger.info("Exporting to ONNX")
    with writing_folder(output, optional=[LABELS]) as draft:
        settings = {
            "language": recipe.language,
            "conventions": "ccgbank" if recipe.to_ccgbank else None,
            "edges": edges,
            "max_pieces": max_pieces,
            "max_tags": recipe.max_tags,
            "min_probability": recipe.min_probability,
            "phrase_weight": recipe.phrase_weight,
            "outputs": sizes,
            "data": data,
            "recipe": asdict(recipe),
            "encoder": pretrained.config.to_diff_dict(),
        }
        write_config(draft, "parser", settings)
        write_inventories(draft, tags, encoder, labels)
        save_grammar(grammar, draft)
        tagged = [each for each in dev if each.supertags] or [
            each for each in train if each.supertags
        ]
        checked = tagged[:: len(tagged) // _MAX_CHECKED_SENTENCES + 1]
        samples = [example.inputs._asdict() for example in examples]
        scores = _export_checked(
            network, samples, checked, list(make_examples(checked, encoder, tags, None)), draft
        )
        write_card(
            draft,
            kind="parser",
            summary=f"A CCG supertagger on `{recipe.encoder}` with {len(tags)} tags, and its grammar."
            + " The plain text among its data is model-labelled, by a teacher." * bool(labelled),
            language=recipe.language,
            sizes={
                "train": [example.n_words for example in examples],
                "dev": [len(each.words) for each in dev],
            },
            sources=[*corpus.sources, *text_paths],
            command=corpus.command,
            scores=scores,
        )
    remove_checkpoints(output)
    logger.info(
        f"Wrote {output}: " + "; ".join(f"{name} {value:.2f}" for name, value in scores.items())
    )


def _vocabulary(texts: Iterable[str]) -> list[str]:
    """The words that occur in lower case often enough to be no slips or names."""
    counts = Counter(word for text in texts for word in re.findall(r"[^\W\d_]+", text))
    return [word for word, count in counts.items() if count >= _MIN_WORD_COUNT and word.islower()]


def _labels_of(sentence: GoldSentence) -> tuple[object, ...]:
    """All that training learns from, and so not the file's name."""
    phrases = sentence.derivation and sorted(spans(sentence.derivation))
    return sentence.words, sentence.supertags, phrases, sentence.ud and sentence.ud.words


def _restyled(sentences: Iterable[GoldSentence], recipe: Recipe) -> Iterable[GoldSentence]:
    return restyled(sentences, recipe.restyled_share, recipe.schedule.seed)


def _load_encoder(recipe: Recipe) -> tuple[transformers.PreTrainedModel, Tokenizer, int]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name = recipe.encoder
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        encoder = transformers.AutoModel.from_pretrained(
            name, attn_implementation="eager", dtype=torch.float32, trust_remote_code=False
        )
    except (OSError, ValueError) as error:
        raise AmbitreeError(f"the encoder {name} does not load: {error}") from None
    if not recipe.encoder_dropout:
        set_dropout(encoder, 0.0)
    # RoBERTa's positions start at 2.
    n_positions = getattr(encoder.config, "max_position_embeddings", _MAX_PIECES + 2) - 2
    return (
        encoder,
        Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()),
        min(n_positions, _MAX_PIECES),
    )


def _export_checked(
    network: nn.Module,
    samples: Sequence[Arrays],
    dev: list[GoldSentence],
    examples: list[Example],
    folder: Path,
) -> dict[str, float]:
    """Export to int8, or to float32 for an encoder that int8 damages. Returns dev accuracies."""
    examples.sort(key=lambda example: example.n_words)
    reference = accuracy(network, examples, torch.device("cpu"), ["tags"])
    scores = {"tag accuracy, torch": reference}
    n_words = max(1, sum(len(sentence.words) for sentence in dev))
    for precision in ("int8", "float32"):
        export(network, samples, folder, int8=precision == "int8")
        tagger = Supertagger(ModelFolder(folder, "parser"))
        n_right = sum(
            tagger.tags[best] == gold
            for each in dev
            for best, gold in zip(tagger(each.words)["tags"].argmax(1), each.supertags, strict=True)
        )
        scores[f"tag accuracy, {precision} graph"] = exported = 100 * n_right / n_words
        if reference - exported <= max(_MAX_INT8_LOSS, 100 * _NOISE_IN_WORDS / n_words):
            break
        logger.warning(
            f"The {precision} graph loses {reference - exported:.2f} points against torch"
        )
    return scores
