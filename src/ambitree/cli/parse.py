"""`ambitree parse`"""

import logging
import shutil
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from ambitree.ccg.formats import Format
from ambitree.cli.options import Device, Encoding, Files, Model, Output, Text, Threads
from ambitree.cli.sources import read_sentences, read_sources
from ambitree.cli.workers import in_workers
from ambitree.errors import AmbitreeError, checked_nbest
from ambitree.files import Line, open_output

if TYPE_CHECKING:
    from ambitree import Parse
    from ambitree.ccg.gold import GoldSentence
    from ambitree.drawing import Part
    from ambitree.text.sentences import Sentence

logger = logging.getLogger(__name__)

Input = Literal["text", "lines", "tokens", "supertags"]


class _Entry(NamedTuple):
    parts: list["Part"]
    complete: bool
    n_words: int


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
    from ambitree.ccg.formats import supertags
    from ambitree.ccg.formats.documents import document, entry
    from ambitree.parse.parser import BATCH_SIZE, Parser

    n_best = checked_nbest(1 if nbest is None else nbest)
    if n_best > 1 and format in ("deps", "supertags", "conllu"):
        raise AmbitreeError(
            f"the {format} format holds one parse a sentence. Use --nbest with json, auto or tree"
        )
    sources = read_sources(files, text, encoding)
    parser = Parser.load(model, threads=1, device=device)
    width = shutil.get_terminal_size().columns if output == "-" and sys.stdout.isatty() else None

    def parses_of(batch: list["Sentence | GoldSentence"]) -> Iterator["Parse"]:
        if input != "supertags":
            return parser.parse_sentences(cast("list[Sentence]", batch), nbest=n_best)
        with_ud = format in ("conllu", "jigg", "prolog")
        return (
            parser.search(each.as_sentence(), each.supertags, nbest=n_best, with_ud=with_ud)
            for each in cast("list[GoldSentence]", batch)
        )

    def work(batch: list[tuple[int, "Sentence | GoldSentence"]]) -> Iterator[_Entry]:
        for number, result in enumerate(parses_of([each for _, each in batch]), batch[0][0]):
            parts = entry(result, number, format, width=width, ranked=nbest is not None)
            yield _Entry(parts, result.complete, len(result.words))

    def read(lines: Iterator[Line]) -> Iterator["Sentence | GoldSentence"]:
        if input == "supertags":
            return supertags.read(lines)
        return read_sentences(lines, input, parser.language, ud_words=format == "conllu")

    sentences = chain.from_iterable(map(read, sources))
    entries = in_workers(work, sentences, batch_size=BATCH_SIZE, threads=threads, device=device)
    with open_output(output) as stream:
        stream.writelines(document(_counted(entries), format))


def _counted(entries: Iterable[_Entry]) -> Iterator[list["Part"]]:
    """Pass the parts on, and end with a message if any parse was incomplete."""
    from ambitree.ccg.search import MAX_WORDS

    n_sentences = n_incomplete = n_too_long = 0
    for parts, complete, n_words in entries:
        n_sentences += 1
        n_incomplete += not complete
        n_too_long += n_words > MAX_WORDS
        yield parts
    if n_incomplete:
        too_long = f", {n_too_long} for being longer than {MAX_WORDS} words" if n_too_long else ""
        logger.warning(
            f"{n_incomplete} of {n_sentences} sentences got no complete derivation{too_long}."
        )
