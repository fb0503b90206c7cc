"""`ambitree parse`"""

import logging
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from ambitree.ccg.formats import Format
from ambitree.cli.options import Device, Encoding, Files, Model, Output, Text, Threads, read_sources
from ambitree.errors import AmbitreeError
from ambitree.files import Line, open_output

if TYPE_CHECKING:
    from ambitree import Parse, Parser

logger = logging.getLogger(__name__)

Input = Literal["text", "lines", "tokens", "supertags"]


def parse(
    *files: Files,
    text: Text = None,
    input: Input = "text",
    format: Format = "tree",
    nbest: int | None = None,
    model: Model = None,
    device: Device = "cpu",
    output: Output = "-",
    encoding: Encoding = "utf-8",
    threads: Threads = None,
) -> None:
    """Parse text into CCG derivations.

    Parameters
    ----------
    files
        Files to read, instead of standard input. They may be compressed.
    input
        Running text; or one sentence a line: untokenised, as tokens, or as word|POS|category.
    format
        A drawing in text, SVG, HTML or LaTeX; JSON lines; CCGbank's AUTO; C&C's dependencies;
        word|POS|category; UD trees, for which text is split into UD's words; Jigg XML; or Prolog.
    nbest
        Give up to this many parses of each sentence.
    """
    from ambitree.ccg.formats.documents import write
    from ambitree.ccg.parser import Parser

    if nbest and nbest > 1 and format in ("deps", "supertags", "conllu"):
        raise AmbitreeError(
            f"the {format} format holds one parse a sentence. Use --nbest with json, auto or tree"
        )
    sources = read_sources(files, text, encoding)
    parser = Parser.load(model, threads=threads, device=device)
    width = shutil.get_terminal_size().columns if output == "-" and sys.stdout.isatty() else None
    parses = (
        each
        for lines in sources
        for each in parse_lines(parser, lines, input, format, 1 if nbest is None else nbest)
    )
    with open_output(output) as stream:
        stream.writelines(write(_counted(parses), format, width=width, ranked=nbest is not None))


def _counted(parses: Iterable["Parse"]) -> Iterator["Parse"]:
    """Pass the parses on, and end with a message if any was incomplete."""
    from ambitree.ccg.search import MAX_WORDS

    n_sentences = n_incomplete = n_too_long = 0
    for result in parses:
        n_sentences += 1
        n_incomplete += not result.complete
        n_too_long += len(result.words) > MAX_WORDS
        yield result
    if n_incomplete:
        too_long = f", {n_too_long} for being longer than {MAX_WORDS} words" if n_too_long else ""
        logger.warning(
            f"{n_incomplete} of {n_sentences} sentences got no complete derivation{too_long}."
        )


def parse_lines(
    parser: "Parser", lines: Iterable[Line], input: Input, format: Format = "json", nbest: int = 1
) -> Iterator["Parse"]:
    from ambitree.ccg.formats import supertags
    from ambitree.text.sentences import sentence_of_words, sentences_of_lines, sentences_of_stream
    from ambitree.text.words import split_on_spaces, split_ud_words, split_words

    if input == "supertags":
        return (
            parser.search(
                replace(sentence_of_words(each.words), line=each.place.line, pos=each.pos),
                each.supertags,
                nbest=nbest,
                with_ud=format in ("conllu", "jigg", "prolog"),
            )
            for each in supertags.read(lines)
        )
    texts = (line.text + "\n" for line in lines)
    split = split_ud_words if format == "conllu" else split_words
    if input == "text":
        return parser.parse_sentences(
            sentences_of_stream(texts, parser.language, split), nbest=nbest
        )
    split = split if input == "lines" else split_on_spaces
    return parser.parse_sentences(sentences_of_lines(texts, split), nbest=nbest)
