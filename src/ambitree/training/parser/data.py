"""The sentences that a parser learns from."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ambitree.ccg.corpus import Split, has_splits, read_corpus
from ambitree.ccg.formats import conllu
from ambitree.ccg.gold import GoldSentence
from ambitree.convert.conventions import to_ccgbank
from ambitree.convert.ud.converter import Conversion, Converter
from ambitree.convert.ud.hyphens import joined_tree, split_parse
from ambitree.convert.ud.tokens import tokenize
from ambitree.destinations import open_output
from ambitree.errors import AmbitreeError
from ambitree.files import StrPath
from ambitree.parse.parser import Parser
from ambitree.training.checkpoint import checkpoint_path
from ambitree.training.loop import main_process_first
from ambitree.training.splits import split_off_dev
from ambitree.ud import conllu as plain_conllu
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE

logger = logging.getLogger(__name__)


def read_splits(
    train_paths: Sequence[StrPath],
    dev_paths: Sequence[StrPath],
    output: Path,
    *,
    convert: bool,
    encoding: str = "utf-8",
) -> tuple[list[GoldSentence], list[GoldSentence]]:
    """Training and dev sentences. Without dev files, a standard split or else a sample is dev.

    `convert` brings them to CCGbank's conventions, and gives derivations to UD's trees.
    """

    def read(path: StrPath, split: Split) -> list[GoldSentence]:
        sentences = read_corpus(path, split, encoding)
        trees = [each.ud for each in sentences if each.ud and not each.supertags]
        is_treebank = trees and len(trees) == len(sentences)
        return _converted(trees, output) if convert and is_treebank else sentences

    train: list[GoldSentence] = []
    dev = [sentence for path in dev_paths for sentence in read(path, "dev")]
    if dev_paths and not dev:
        raise AmbitreeError(f"{dev_paths[0]}: there are no dev sentences in it")
    for path in train_paths:
        train += (sentences := read(path, "train"))
        if not sentences:
            raise AmbitreeError(f"{path}: there are no training sentences in it")
        if not dev_paths and has_splits(path, sentences):
            dev += read(path, "dev")
    if convert:
        train, dev = to_ccgbank(train, to_train_on=True), to_ccgbank(dev)
    if not any(sentence.supertags for sentence in train):
        raise AmbitreeError(
            f"{train_paths[0]}: this is CoNLL-U, which has no supertags. Add a CCG corpus, or for "
            "English give --recipe english, which runs `ambitree convert` on it"
        )
    return split_off_dev(train, dev, lambda sentence: sentence.words)


def _converted(trees: Sequence[Tree], output: Path) -> list[GoldSentence]:
    """Converting takes minutes, so the result stays beside the output until the run ends."""
    stored = checkpoint_path(output, [tree.words for tree in trees], suffix=".converted.conllu")
    with main_process_first():
        if not stored.exists():
            logger.info(f"Converting {len(trees):,} trees to derivations")
            with open_output(stored) as stream:
                converter = Converter(Parser.load())
                stream.writelines(in_both_conventions(converter.convert_all(trees)))
    return read_corpus(stored)


def in_both_conventions(conversions: Iterable[Conversion]) -> Iterator[str]:
    """As CoNLL-U. A tree with hyphens comes twice, joined and split. One that did not convert stays bare."""
    for number, conversion in enumerate(conversions, 1):
        tree, parse = conversion.tree, conversion.parse
        if not parse:
            yield plain_conllu.write(tree)
            continue
        tokens = tokenize(tree)
        parses = [replace(parse, ud=joined_tree(tree, tokens))]
        if len(tokens.forms) < len(tree):
            parses.append(split_parse(parse, tree, tokens))
        for each in parses:
            assert each.ud
            words = [word._replace(deps=NONE, misc=NONE) for word in each.ud.words]
            yield conllu.write(replace(each, ud=Tree(words)), number, with_derivation=True)
