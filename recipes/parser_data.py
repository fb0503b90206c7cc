"""The corpora of the bundled parsers, each written once into the recipe's work folder."""

import gzip
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from constructions import Vocabulary, filled_templates
from craft import has_compound, read_craft
from english_lexicon import write_lexicon
from layout import CRAFT, EWT, GUM, PROPBANK, splits
from propbank import PropBank

from ambitree import Parser, read_conllu
from ambitree.ccg.formats import conllu
from ambitree.convert.ud.converter import Converter
from ambitree.destinations import open_output
from ambitree.models.folder import write_compressed
from ambitree.morphology.tables import Tables
from ambitree.parse.corrections import CorrectedSentence
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.morphology.lexicon import read_lexicon
from ambitree.training.parser.data import in_both_conventions
from ambitree.training.realizer.data import read_treebanks
from ambitree.ud.tree import Tree

_MAX_COMPOUND_SENTENCE = 25


def training_trees(data: Path) -> list[Tree]:
    return [tree for file in splits(data, [EWT, GUM])[0] for tree in read_conllu(file)]


def write_morphology(file: Path, data: Path) -> None:
    write_lexicon(data, lexicon := file.with_name("inflections.tsv"))
    trees = read_treebanks(*splits(data, [EWT, GUM])).trees
    write_compressed(
        draft := file.with_suffix(".draft"), learn_morphology(trees, read_lexicon([lexicon]))
    )
    draft.replace(file)


def read_morphology(file: Path) -> Tables:
    return msgspec.json.decode(gzip.decompress(file.read_bytes()), type=Tables)


def write_converted(file: Path, data: Path, treebanks: Sequence[str], first_parser: Path) -> None:
    converter = Converter(Parser.load(first_parser))
    roles = [data / PROPBANK.format(split) for split in ("train", "dev")]
    propbank = PropBank(roles, list(read_conllu(data / EWT.format("train"))))
    trees = (tree for treebank in treebanks for tree in read_conllu(data / treebank))
    _write(file, in_both_conventions(converter.convert_all(trees, propbank.leanings)))


def write_constructions(file: Path, data: Path, n_each: int, seed: int) -> None:
    parses = filled_templates(Vocabulary(training_trees(data)), n_each, seed)
    _write(
        file,
        (conllu.write(each, number, with_derivation=True) for number, each in enumerate(parses, 1)),
    )


def write_compounds(file: Path, data: Path, n_sentences: int) -> None:
    """CRAFT's shorter sentences with compounds. Only the supertags inside those are given."""
    sentences = [
        each
        for each in read_craft(data / CRAFT)
        if has_compound(each) and len(each.words) <= _MAX_COMPOUND_SENTENCE
    ]
    _write(
        file,
        (
            " ".join(
                f"{word}|XX|{tag}" for word, tag in zip(each.words, each.supertags, strict=True)
            )
            + "\n"
            for each in sample(sentences, n_sentences)
        ),
    )


def sample(sentences: Sequence[CorrectedSentence], size: int) -> list[CorrectedSentence]:
    return random.Random(0).sample(sentences, min(size, len(sentences)))


def _write(file: Path, texts: Iterable[str]) -> None:
    with open_output(file) as stream:
        stream.writelines(texts)
