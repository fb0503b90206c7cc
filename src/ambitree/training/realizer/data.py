"""The trees that a realizer learns from."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from ambitree.errors import AmbitreeError
from ambitree.files import StrPath
from ambitree.training.splits import fingerprint, split_off_dev
from ambitree.ud.conllu import Layout
from ambitree.ud.limits import fits
from ambitree.ud.tree import Tree
from ambitree.ud.treebank import read_treebank

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Treebanks:
    trees: list[Tree]
    """All that may be learnt from, whatever their size."""
    train: list[Tree]
    dev: list[Tree]
    parsed: list[Tree]
    """These three have only trees that can be ordered."""
    concatenates: bool


def read_treebanks(
    train_paths: Sequence[StrPath],
    dev_paths: Sequence[StrPath],
    parsed_paths: Sequence[StrPath] = (),
    layout: Layout | None = None,
    encoding: str = "utf-8",
) -> Treebanks:
    """Without dev files, a sample is dev. No copy of a dev sentence is left anywhere else."""
    treebanks = [read_treebank(path, layout, encoding) for path in train_paths]
    given = [tree for path in dev_paths for tree in read_treebank(path, layout, encoding)]
    trees, dev = split_off_dev([tree for each in treebanks for tree in each], given, _forms)
    held = {fingerprint(_forms(tree)) for tree in dev}
    train, dev = _orderable(trees), _orderable(dev)
    if not train or not dev:
        raise AmbitreeError(
            "training needs trees of two or more words, both to learn from and in its dev data"
        )
    parsed = [
        tree
        for path in parsed_paths
        for tree in _orderable(read_treebank(path, "conllu", encoding))
        if fingerprint(_forms(tree)) not in held
    ]
    pretraining = f", and {len(parsed):,} to pretrain on" if parsed else ""
    logger.info(f"{len(train):,} training and {len(dev):,} dev trees{pretraining}")
    # Where only some files make one token of "don't", its words are written as two.
    concatenates = all(any(tree.multiword_tokens for tree in each) for each in treebanks)
    return Treebanks(trees=trees, train=train, dev=dev, parsed=parsed, concatenates=concatenates)


def _forms(tree: Tree) -> list[str]:
    return [word.form for word in tree.words]


def _orderable(trees: Sequence[Tree]) -> list[Tree]:
    return [tree for tree in trees if len(tree) > 1 and fits(tree)]
