"""`ambitree parse`"""

import io
import logging
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from ambitree.cli.options import Encoding, Files, Model, Output, Threads, files_or_standard_input
from ambitree.errors import AmbitreeError
from ambitree.files import Line, number_lines, open_output, read_lines

if TYPE_CHECKING:
    from ambitree import Parse, Parser

logger = logging.getLogger(__name__)

Input = Literal["text", "lines", "tokens", "supertags"]
Format = Literal["tree", "json", "auto", "deps", "supertags"]


def parse(
    *files: Files,
    text: Annotated[
        list[str] | None, Parameter(name=["--text", "-t"], allow_leading_hyphen=True)
    ] = None,
    input: Input = "text",
    format: Format = "tree",
    nbest: int | None = None,
    model: Model = None,
    output: Output = "-",
    encoding: Encoding = "utf-8",
    threads: Threads = None,
) -> None:
    """Parse text into CCG derivations.

    Parameters
    ----------
    files
        Files to read, instead of standard input. They may be compressed.
    text
        Text to parse, instead of files.
    input
        Running text; or one sentence a line: untokenised, as tokens, or as word|POS|category.
    format
        A drawing, JSON lines, CCGbank's AUTO, C&C's dependencies, or word|POS|category.
    nbest
        Give up to this many parses of each sentence, in the tree, json or auto format.
    """
    from ambitree.ccg.parser import Parser
    from ambitree.ccg.search import MAX_WORDS

    if text is not None and files:
        raise AmbitreeError("give either files or --text, not both")
    if nbest and nbest > 1 and format in ("deps", "supertags"):
        raise AmbitreeError(
            f"the {format} format holds one parse a sentence. Use --nbest with json, auto or tree"
        )
    sources = (
        [read_lines(file, encoding) for file in files_or_standard_input(files)]
        if text is None
        else [number_lines(io.StringIO(each, newline=None), "--text") for each in text]
    )
    parser = Parser.load(model, threads=threads)
    width = shutil.get_terminal_size().columns if output == "-" and sys.stdout.isatty() else None
    write = _writer(format, width, with_alternatives=nbest is not None)
    n_sentences = n_incomplete = n_too_long = 0
    with open_output(output) as stream:
        for lines in sources:
            for result in _parses(parser, lines, input, 1 if nbest is None else nbest):
                n_sentences += 1
                n_incomplete += not result.complete
                n_too_long += len(result.words) > MAX_WORDS
                stream.write(write(result, n_sentences))
    if n_incomplete:
        too_long = f", {n_too_long} for being longer than {MAX_WORDS} words" if n_too_long else ""
        logger.warning(
            f"{n_incomplete} of {n_sentences} sentences got no complete derivation{too_long}."
        )


def _parses(parser: "Parser", lines: Iterable[Line], input: Input, nbest: int) -> Iterator["Parse"]:
    from ambitree.ccg.formats import supertags
    from ambitree.text.sentences import sentence_of_words, sentences_of_lines, sentences_of_stream
    from ambitree.text.words import split_on_spaces, split_words

    if input == "supertags":
        return (
            parser.search(
                replace(sentence_of_words(each.words), line=each.place.line, pos=each.pos),
                each.supertags,
                nbest=nbest,
            )
            for each in supertags.read(lines)
        )
    texts = (line.text + "\n" for line in lines)
    if input == "text":
        return parser.parse_sentences(sentences_of_stream(texts, parser.language), nbest=nbest)
    split = split_words if input == "lines" else split_on_spaces
    return parser.parse_sentences(sentences_of_lines(texts, split), nbest=nbest)


def _writer(
    format: Format, width: int | None, *, with_alternatives: bool
) -> Callable[["Parse", int], str]:
    from ambitree.ccg.formats import auto, deps, jsonl, supertags, tree

    writers: dict[Format, Callable[[Parse, int], str]] = {
        "tree": lambda parse, _: tree.write(parse, width),
        "json": lambda parse, _: jsonl.write(parse, with_alternatives=with_alternatives),
        "auto": auto.write,
        "deps": lambda parse, _: deps.write(parse),
        "supertags": lambda parse, _: supertags.write(parse),
    }
    return writers[format]
