"""Corpora to train and evaluate on: the format of a file, and the split of a sentence."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal

from ambitree.ccg.formats import auto, conllu, deps, pmb, prolog, supertags
from ambitree.ccg.gold import GoldSentence
from ambitree.errors import AmbitreeError, quoted
from ambitree.files import Line, StrPath, peek, read_lines

Split = Literal["train", "dev", "test", "all"]

_CCGBANK_SECTIONS = {
    "train": range(2, 22),
    "dev": range(1),
    "test": range(23, 24),
    "all": range(100),
}
_GMB_HOLD_OUT = re.compile(r"p0\d_")
_READERS: dict[str, Callable[[Iterable[Line]], Iterator[GoldSentence]]] = {
    r"[\d.-]+ *(\t[^\t]+){9}$": conllu.read,
    r"(?i)ID=|\(<[TL]\s": auto.read,
    r"ccg\(|:-\s": prolog.read,
    r"\S+\|\S+\|\S": supertags.read,
    r"[^\t]+\t": pmb.read,
}


def read_corpus(path: StrPath, split: Split = "all", encoding: str = "utf-8") -> list[GoldSentence]:
    """Read a file in any supported format, or a CCGbank folder.

    The split applies to corpora that have standard ones: CCGbank, and the GMB, whose parts
    p00 to p09 are held out. Other files are read whole.
    """
    files = ccgbank_files(Path(path), "AUTO", split) if Path(path).is_dir() else [path]
    sentences: list[GoldSentence] = []
    for file in files:
        first, lines = peek(read_lines(file, encoding))
        if first is None:
            continue
        reader = next(
            (read for sign, read in _READERS.items() if re.match(sign, first.text.strip())), None
        )
        if reader is None:
            raise AmbitreeError(
                f"{first.place}: {quoted(first.text)} is in no known format of CCG corpus. "
                "Give AUTO, CoNLL-U, word|POS|category, the PMB's columns or Prolog, or a CCGbank folder"
            )
        sentences += reader(lines)
    if split == "test" and any(sentence.scheme == "gmb" for sentence in sentences):
        raise AmbitreeError(
            f"{path}: the GMB has no test split. Its held-out parts, p00 to p09, are --split dev"
        )
    return [
        sentence
        for sentence in sentences
        if split == "all"
        or sentence.scheme != "gmb"
        or bool(_GMB_HOLD_OUT.match(sentence.name)) == (split != "train")
    ]


def has_splits(path: StrPath, sentences: list[GoldSentence]) -> bool:
    """Whether the sentences, read from the path, are from a corpus with standard splits."""
    return Path(path).is_dir() or any(sentence.scheme == "gmb" for sentence in sentences)


def holds_dependencies(path: StrPath, encoding: str = "utf-8") -> bool:
    """Whether a file is PARG or has C&C's dependencies, rather than sentences."""
    first = peek(read_lines(path, encoding))[0] if Path(path).is_file() else None
    return bool(first and re.match(r"\s*(<s[\s>]|[^\s|]+_\d+\s+\S+\s+\d+\s)", first.text))


def read_dependencies(path: StrPath, encoding: str = "utf-8") -> list[deps.DependencyBlock]:
    """Read a PARG file or a C&C dependency file."""
    first, lines = peek(read_lines(path, encoding))
    is_parg = first and re.match(r"\s*<s[\s>]", first.text)
    return list(deps.read_parg(lines) if is_parg else deps.read_candc(lines))


def ccgbank_files(folder: Path, kind: Literal["AUTO", "PARG"], split: Split) -> list[Path]:
    """The files of a split, given CCGbank's top folder, its `data` folder or its `AUTO` folder."""
    data = next((root for root in (folder / "data", folder) if (root / "AUTO").is_dir()), None)
    if data is None and folder.resolve().name != "AUTO":
        raise AmbitreeError(
            f"{folder}: a folder must be laid out as CCGbank is, with files such as "
            "data/AUTO/02/wsj_0200.auto. Name other corpora file by file"
        )
    return [
        file
        for section in _CCGBANK_SECTIONS[split]
        for file in sorted(
            ((data or folder.resolve().parent) / kind).glob(f"{section:02}/[!.]*.{kind.lower()}*")
        )
    ]
