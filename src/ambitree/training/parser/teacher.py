"""A teacher labels plain text once, and keeps its labels in its folder for any student."""

import logging
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np

from ambitree.ccg.formats import conllu
from ambitree.ccg.parse import Parse
from ambitree.convert.ud.prepositions import listed_leanings
from ambitree.destinations import open_output
from ambitree.errors import AmbitreeError
from ambitree.files import StrPath, read_lines
from ambitree.models.folder import CONFIG, ModelFolder
from ambitree.models.torch_runtime import TorchSupertagger
from ambitree.parse.config import ParserConfig
from ambitree.parse.parser import Parser
from ambitree.parse.supertagger import Supertagger
from ambitree.text.sentences import Sentence
from ambitree.text.words import split_ud_words, split_words
from ambitree.training.checkpoint import digest
from ambitree.training.loop import fastest_hardware, shared_work
from ambitree.ud import conllu as plain_conllu
from ambitree.ud.tree import Tree

logger = logging.getLogger(__name__)

_SHARD_SIZE = 4000
_MAX_WORDS = 80


def read_text(paths: Sequence[StrPath], n_words: int | None, encoding: str = "utf-8") -> list[str]:
    """Distinct lines in the order of their checksums, so that any prefix is a fair sample."""
    lines = {line.text.strip() for path in paths for line in read_lines(path, encoding)} - {""}
    ordered = sorted(lines, key=lambda line: (zlib.crc32(line.encode()), line))
    totals = accumulate(len(line.split()) for line in ordered)
    kept = [
        line for line, total in zip(ordered, totals, strict=True) if total <= (n_words or total)
    ]
    if not any(len(line.split()) <= _MAX_WORDS for line in kept):
        raise AmbitreeError(f"{paths[0]}: there is no sentence to label. Give one sentence a line")
    return kept


def sentences_to_label(lines: Sequence[str]) -> list[Sentence]:
    """Every third line is split as UD splits it, so that the student meets both conventions."""
    return [
        Sentence(text=line, words=(split_words if index % 3 else split_ud_words)(line))
        for index, line in enumerate(lines)
    ]


def label(teacher: Path, sentences: Sequence[Sentence]) -> list[Path]:
    """CoNLL-U files with the sentences that the grammar accepts. Only missing files are made."""
    with shared_work(range(0, len(sentences), _SHARD_SIZE)) as own_starts:
        folder, parser, files = ModelFolder(teacher, "parser"), None, []
        settings = folder.read_json(CONFIG, dict)
        for start in range(0, len(sentences), _SHARD_SIZE):
            shard = sentences[start : start + _SHARD_SIZE]
            name = digest(settings, [sentence.text for sentence in shard])
            files.append(folder.path / "labels" / f"{name}.conllu.gz")
            if files[-1].exists() or start not in own_starts:
                continue
            parser = parser or _on_fastest_hardware(folder)
            files[-1].parent.mkdir(exist_ok=True)
            with open_output(files[-1]) as stream:
                for number, parse in enumerate(_parses(parser, shard), start + 1):
                    if parse.complete:
                        stream.write(conllu.write(parse, number, with_derivation=True))
            logger.info(
                f"The teacher has labelled {start + len(shard):,} of {len(sentences):,} sentences"
            )
    return files


def read_labelled_words(files: Sequence[Path]) -> Iterator[list[str]]:
    for file in files:
        for tree in plain_conllu.read(read_lines(file), "conllu"):
            yield [word.form for word in tree.words]


def _on_fastest_hardware(folder: ModelFolder) -> Parser:
    network = TorchSupertagger(folder, *fastest_hardware())
    return Parser(
        folder, supertagger=Supertagger(folder, folder.read_config(ParserConfig), network)
    )


def _parses(parser: Parser, sentences: Sequence[Sentence]) -> Iterator[Parse]:
    tagger = parser.supertagger
    sentences = [sentence for sentence in sentences if len(sentence.words) <= _MAX_WORDS]
    is_english = parser.config.conventions == "ccgbank"
    is_complement = np.array([tag.startswith("PP/") for tag in tagger.tags], np.float32)
    all_scores = tagger.score_all([each.words for each in sentences])
    for sentence, scores in zip(sentences, all_scores, strict=True):
        if is_english and tagger.labels:
            tree = Tree(tagger.labels.decode(sentence.words, scores))
            for preposition, leaning in listed_leanings(tree).items():
                scores["tags"][preposition] += leaning * is_complement
        yield parser.decode(sentence, scores)
