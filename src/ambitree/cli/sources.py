"""From a command's files and texts to lines and sentences."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ambitree.errors import AmbitreeError
from ambitree.files import Line, lines_of, read_lines

if TYPE_CHECKING:
    from ambitree.text.sentences import Sentence

logger = logging.getLogger(__name__)


def read_sources(
    files: Sequence[str], texts: list[str] | None, encoding: str
) -> list[Iterator[Line]]:
    """The lines of each text, or else of each file, or else of standard input."""
    if texts is not None:
        if files:
            raise AmbitreeError("give either files or --text, not both")
        return [lines_of(text, "--text") for text in texts]
    if not files and sys.stdin.isatty():
        logger.info("Reading standard input. End it with Ctrl-D.")
    return [read_lines(file, encoding) for file in files or ["-"]]


def read_sentences(
    lines: Iterable[Line], input: str, language: str, *, ud_words: bool = False
) -> Iterator["Sentence"]:
    from ambitree.text.sentences import sentences_of_lines, sentences_of_stream
    from ambitree.text.words import split_on_spaces, split_ud_words, split_words

    texts = (line.text + "\n" for line in lines)
    split = split_ud_words if ud_words else split_words
    if input == "text":
        return sentences_of_stream(texts, language, split)
    return sentences_of_lines(texts, split if input == "lines" else split_on_spaces)
