"""`ambitree parse`"""

import logging
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from ambitree import logic
from ambitree.ccg import formats
from ambitree.cli.options import (
    Device,
    Encoding,
    EntryFiles,
    Files,
    Force,
    Model,
    Output,
    Text,
    Threads,
    refuse_unused,
)
from ambitree.cli.outputs import check_outputs, watched
from ambitree.cli.sources import Sources
from ambitree.cli.workers import in_workers
from ambitree.destinations import format_of, open_destination
from ambitree.errors import AmbitreeError, checked_nbest
from ambitree.parse import Input
from ambitree.samples import judged

if TYPE_CHECKING:
    from ambitree.ccg.parse import Parse
    from ambitree.drawing import Part
    from ambitree.text.sentences import Sentence

logger = logging.getLogger(__name__)

Format = Literal[formats.Format, logic.Format]


# The formats that may replace an input, since they hold all that it does
_HOLDING_WORDS = ("json", "conllu", "supertags", "auto", "jigg", "prolog")
_HOLDING_ALL_OF = {
    "supertags": ("json", "supertags", "auto"),
    "auto": (),
    "conllu": (),
}


class _Entry(NamedTuple):
    parts: list["Part"]
    complete: bool
    n_words: int


def parse(
    *files: Files,
    text: Text = None,
    input: Input = "text",
    format: Format | None = None,
    nbest: int | None = None,
    root: list[str] | None = None,
    entries: EntryFiles = None,
    model: Model = None,
    force: Force = False,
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
        Running text; one sentence a line, untokenised or as tokens; a treebank's words;
        word|POS|category; or derivations in the AUTO format, to write in another.
    format
        A drawing in text, SVG, HTML or LaTeX; JSON lines; CCGbank's AUTO; C&C's dependencies;
        word|POS|category; UD trees, for which text is split into UD's words; Jigg XML; Prolog;
        or logical forms for NLTK or in TPTP.
        By default the output's name decides, or else it is the drawing in text.
    nbest
        Give up to this many parses of each sentence.
    root
        The only categories that a derivation may end in, such as `NP`. `S` is any clause.
    """
    from ambitree.ccg.formats import documents
    from ambitree.parse.inputs import read_sentences
    from ambitree.parse.parser import BATCH_SIZE, Parser

    format = format or format_of(output, get_args(Format), "tree")
    n_best = checked_nbest(1 if nbest is None else nbest)
    if n_best > 1 and format in ("deps", "supertags", "conllu", "fol", "tptp"):
        raise AmbitreeError(
            f"the {format} format holds one parse a sentence. Use --nbest with json, auto or tree"
        )
    needs_ud = format in ("conllu", "jigg", "prolog", "fol", "tptp")
    if format not in get_args(logic.Format):
        refuse_unused(f"on {format}", entries=entries)
    if input == "auto":
        refuse_unused("on derivations that are given", nbest=nbest, root=root)
        if not needs_ud:
            refuse_unused(f"from auto to {format}", model=model)
    sources = Sources(files, text, encoding)
    holds_all = format in _HOLDING_ALL_OF.get(input, _HOLDING_WORDS)
    check_outputs(
        {"--output": output},
        [*sources.files, *(entries or ())],
        replaceable=sources.files if holds_all else (),
    )
    parser = Parser.load(model, threads=1, device=device)
    if root is not None:
        parser = parser.with_roots(root)
    width = shutil.get_terminal_size().columns if output == "-" and sys.stdout.isatty() else None

    write = _writer(format, entries or [], width, ranked=nbest is not None)

    def work(batch: list[tuple[int, "Sentence"]]) -> Iterator[_Entry]:
        parses = parser.parse_sentences(
            [each for _, each in batch if each.words], nbest=n_best, with_ud=needs_ud
        )
        for number, sentence in batch:
            if not sentence.words:
                yield _Entry(["\n"], True, 0)
                continue
            result = next(parses)
            yield _Entry(write(result, number), result.complete, len(result.words))

    options = {
        "ud_words": format == "conllu",
        "force": force,
        "keeps_blanks": format in ("supertags", "fol", "prolog"),
    }
    sentences: Iterator[Sentence] = chain.from_iterable(
        read_sentences(lines, input, parser.config.language, **options) for lines in sources
    )
    if not force:
        sentences = judged(sentences, parser.check_sample, sources.is_idle)
    results = in_workers(
        work,
        sentences,
        batch_size=BATCH_SIZE,
        threads=threads,
        device=device,
        is_idle=sources.is_idle,
    )
    with open_destination(output) as stream:
        documents.write(stream, _counted(watched(results, stream, sources, "sentences")), format)


def _writer(
    format: Format, entry_files: list[str], width: int | None, *, ranked: bool
) -> Callable[["Parse", int], list["Part"]]:
    from ambitree.ccg.formats import documents

    if format != "fol" and format != "tptp":
        return partial(documents.entry, format=format, width=width, ranked=ranked)
    from ambitree.logic.entries import Entries
    from ambitree.logic.formats import write

    entries, notation = Entries.load(*entry_files), format
    return lambda parse, number: [write(parse, number, notation, entries)]


def _counted(entries: Iterable[_Entry]) -> Iterator[list["Part"]]:
    """Pass the parts on, and end with a message if any parse was incomplete."""
    from ambitree.ccg.search import MAX_WORDS

    n_sentences = n_incomplete = n_too_long = 0
    for parts, complete, n_words in entries:
        n_sentences += n_words > 0
        n_incomplete += not complete
        n_too_long += n_words > MAX_WORDS
        yield parts
    if n_incomplete:
        too_long = f", {n_too_long} for being longer than {MAX_WORDS} words" if n_too_long else ""
        logger.warning(
            f"{n_incomplete} of {n_sentences} sentences got no complete derivation{too_long}."
        )
