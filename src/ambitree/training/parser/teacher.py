"""A teacher labels plain text once, and keeps its labels in its folder for any student."""

import logging
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np

from ambitree.ccg.formats import conllu
from ambitree.ccg.parse import Parse
from ambitree.convert.ud.prepositions import BONUS, selected_prepositions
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


def label(teacher: Path, lines: Sequence[str]) -> list[Path]:
    """CoNLL-U files with the lines that the grammar accepts. Only missing files are made."""
    with shared_work(range(0, len(lines), _SHARD_SIZE)) as own_starts:
        folder, parser, files = ModelFolder(teacher, "parser"), None, []
        settings = folder.read_json(CONFIG, dict)
        for start in range(0, len(lines), _SHARD_SIZE):
            shard = lines[start : start + _SHARD_SIZE]
            files.append(folder.path / "labels" / f"{digest(settings, shard)}.conllu.gz")
            if files[-1].exists() or start not in own_starts:
                continue
            parser = parser or _on_fastest_hardware(folder)
            files[-1].parent.mkdir(exist_ok=True)
            with open_output(files[-1]) as stream:
                for number, parse in enumerate(_parses(parser, shard), start + 1):
                    if parse.complete:
                        stream.write(conllu.write(parse, number, with_derivation=True))
            logger.info(
                f"The teacher has labelled {start + len(shard):,} of {len(lines):,} sentences"
            )
    return files


def _on_fastest_hardware(folder: ModelFolder) -> Parser:
    network = TorchSupertagger(folder, *fastest_hardware())
    return Parser(
        folder, supertagger=Supertagger(folder, folder.read_config(ParserConfig), network)
    )


def _parses(parser: Parser, lines: Sequence[str]) -> Iterator[Parse]:
    """Every third line is split as UD splits it, so that the student meets both conventions."""
    sentences = [
        Sentence(text=line, words=(split_words if index % 3 else split_ud_words)(line))
        for index, line in enumerate(lines)
    ]
    tagger = parser.supertagger
    sentences = [sentence for sentence in sentences if len(sentence.words) <= _MAX_WORDS]
    is_english = parser.config.conventions == "ccgbank"
    bonus = np.array([BONUS if tag.startswith("PP/") else 0 for tag in tagger.tags], np.float32)
    all_scores = tagger.score_all([each.words for each in sentences])
    for sentence, scores in zip(sentences, all_scores, strict=True):
        if is_english and tagger.labels:
            tree = Tree(tagger.labels.decode(sentence.words, scores))
            scores["tags"][selected_prepositions(tree)] += bonus
        yield parser.decode(sentence, scores)
