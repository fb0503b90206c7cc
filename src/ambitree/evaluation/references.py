"""Gold sentences paired with their gold dependencies, from whichever files have them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ambitree.ccg.corpus import (
    Split,
    ccgbank_files,
    has_splits,
    holds_dependencies,
    read_corpus,
    read_dependencies,
)
from ambitree.ccg.dependencies import Dependency, dependencies
from ambitree.ccg.formats.deps import DependencyBlock
from ambitree.ccg.gold import GoldSentence
from ambitree.convert.conventions import to_ccgbank
from ambitree.errors import AmbitreeError, quoted
from ambitree.files import StrPath
from ambitree.text.words import plain_forms


class Reference(NamedTuple):
    sentence: GoldSentence
    dependencies: list[Dependency] | None
    source: str
    """Where the dependencies are from."""
    converted: bool = False


def read_references(
    paths: Sequence[StrPath],
    split: Split | None = None,
    *,
    convert: bool = False,
    encoding: str = "utf-8",
) -> list[Reference]:
    """Read corpora. The nth file of dependencies belongs to the nth file of sentences.

    Without such files, dependencies come from a CCGbank folder's PARG files or from the gold
    derivations. `convert` brings the GMB and the English PMB to CCGbank's conventions. Of a corpus
    with standard splits, the default is its dev split.
    """
    dependency_paths = [path for path in paths if holds_dependencies(path, encoding)]
    corpus_paths = [path for path in paths if path not in dependency_paths]
    if dependency_paths and len(dependency_paths) != len(corpus_paths):
        raise AmbitreeError(
            f"{dependency_paths[0]}: a file of dependencies does not hold whole sentences. Give "
            "an AUTO or word|POS|category file with each one, such as: wsj00.auto wsj00.parg"
        )
    references = []
    for index, path in enumerate(corpus_paths):
        sentences = read_corpus(path, split or "dev", encoding)
        if split not in (None, "all") and sentences and not has_splits(path, sentences):
            raise AmbitreeError(
                f"{path} has no {split} split: only CCGbank and the GMB have splits. Leave out --split"
            )
        if not sentences:
            raise AmbitreeError(
                f"{path}: there are no sentences to evaluate in it (split: {split or 'dev'})"
            )
        files = dependency_paths[index : index + 1]
        if not files and Path(path).is_dir():
            files = [*ccgbank_files(Path(path), "PARG", split or "dev")]
        if files:
            blocks = [block for file in files for block in read_dependencies(file, encoding)]
            references += _align(sentences, blocks, files[0])
            continue
        converted = convert and any(sentence.scheme for sentence in sentences)
        references += [
            Reference(
                each,
                dependencies(each.derivation, each.words) if each.derivation else None,
                "gold derivations",
                converted,
            )
            for each in (to_ccgbank(sentences) if converted else sentences)
        ]
    return references


def _align(
    sentences: list[GoldSentence], blocks: list[DependencyBlock], file: StrPath
) -> list[Reference]:
    named = {block.name: block for block in blocks if block.name}
    if all(sentence.name in named for sentence in sentences):
        blocks = [named[sentence.name] for sentence in sentences]
    elif len(blocks) > len(sentences):  # stray blank lines; the words below confirm the pairing
        only_trailing = not any(block.dependencies for block in blocks[len(sentences) :])
        blocks = (
            blocks[: len(sentences)]
            if only_trailing
            else [block for block in blocks if block.dependencies]
        )
    if len(blocks) != len(sentences):
        raise AmbitreeError(
            f"{file} has dependencies for {len(blocks)} sentences, but {sentences[0].place.file} "
            f"has {len(sentences)}. End each sentence's dependencies with one blank line"
        )
    for sentence, block in zip(sentences, blocks, strict=True):
        for index, word in block.words.items():
            if _letters(sentence.words[index : index + 1]) != _letters([word]):
                raise AmbitreeError(
                    f"{block.place}: {quoted(word)} is not word {index + 1} of the sentence at "
                    f"{sentence.place}. The two files must have the same sentences, in order"
                )
    return [
        Reference(sentence, block.dependencies, "dependency files")
        for sentence, block in zip(sentences, blocks, strict=True)
    ]


def _letters(words: Sequence[str]) -> list[str]:
    """Formats escape symbols in different ways, so only letters and digits are compared."""
    return ["".join(filter(str.isalnum, form.lower())) for form in plain_forms(words)]
