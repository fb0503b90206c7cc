"""`ambitree rewrite`"""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Literal, NamedTuple

from ambitree.cli.options import Encoding, Files, Flag, Force, Model, Output, Text, Threads
from ambitree.cli.outputs import check_outputs, watched
from ambitree.cli.sources import Sources
from ambitree.cli.workers import in_workers
from ambitree.destinations import format_of, open_destination
from ambitree.errors import AmbitreeError, quoted
from ambitree.rewrite import Number, Tense, Voice
from ambitree.samples import judged

if TYPE_CHECKING:
    from ambitree.parse.inputs import Piece
    from ambitree.rewrite.rewriter import Rewrite
    from ambitree.text.sentences import Sentence

logger = logging.getLogger(__name__)

Format = Literal["text", "json"]

_N_REASONS_SHOWN = 5


class _Entry(NamedTuple):
    text: str
    is_sentence: bool = False
    unchanged_for: str = ""


def rewrite(
    *files: Files,
    text: Text = None,
    tense: Tense | None = None,
    negate: Flag = False,
    question: Flag = False,
    voice: Voice | None = None,
    subject: Number | None = None,
    replace: list[str] | None = None,
    input: Literal["text", "lines"] = "text",
    format: Format | None = None,
    model: Model = None,
    force: Force = False,
    output: Output = "-",
    encoding: Encoding = "utf-8",
    threads: Threads = None,
) -> None:
    """Rewrite English sentences through their trees. The edits combine, and all else stays as it is.

    Parameters
    ----------
    files
        Files to read, instead of standard input. They may be compressed.
    tense
        Put each sentence into this tense.
    negate
        Make each sentence negative.
    question
        Make each sentence a yes-no question.
    voice
        Put each sentence into this voice.
    subject
        Give each subject this number.
    replace
        Replace a lemma, as in `dog=cat`. It may be given several times.
    input
        Running text, or one sentence a line.
    format
        The text, or a JSON object for each sentence, with the reasons for any edit not made.
    """
    from ambitree.parse.inputs import read_pieces
    from ambitree.parse.parser import BATCH_SIZE
    from ambitree.rewrite.rewriter import Rewriter, standard_edits

    default: Format = "text"
    format = format or format_of(output, (default, "json"), default)
    edits = standard_edits(
        tense=tense,
        negate=negate,
        question=question,
        voice=voice,
        subject=subject,
        replace=_pairs(replace or []),
    )
    sources = Sources(files, text, encoding)
    check_outputs(
        {"--output": output}, sources.files, replaceable=sources.files if format == "json" else ()
    )
    rewriter = Rewriter.load(model, threads=1)
    parser = rewriter.parser

    def work(batch: list[tuple[int, "Piece"]]) -> Iterator[_Entry]:
        parses = parser.parse_sentences([piece.sentence for _, piece in batch if piece.sentence])
        for _, (before, sentence, after) in batch:
            if not sentence:
                yield _Entry(before + after if format == "text" else "")
                continue
            result = rewriter.rewrite_parse(next(parses), edits)
            written = (
                before + result.text + after if format == "text" else _as_json(result, sentence)
            )
            yield _Entry(written, True, "" if result.changed else "".join(result.reasons[:1]))

    def check(sample: Sequence["Piece"]) -> None:
        parser.check_sample([piece.sentence for piece in sample if piece.sentence])

    pieces: Iterator[Piece] = chain.from_iterable(
        read_pieces(lines, input, parser.config.language, force=force) for lines in sources.exact()
    )
    if not force:
        pieces = judged(pieces, check, sources.is_idle)
    entries = in_workers(
        work, pieces, batch_size=BATCH_SIZE, threads=threads, is_idle=sources.is_idle
    )
    with open_destination(output) as stream:
        stream.writelines(_counted(watched(entries, stream, sources, "sentences")))


def _pairs(options: list[str]) -> dict[str, str]:
    pairs = {}
    for option in options:
        old, _, new = map(str.strip, option.partition("="))
        if not old or not new or "=" in new:
            raise AmbitreeError(
                f"--replace has {quoted(option)}. Give two lemmas, as in --replace dog=cat"
            )
        pairs[old] = new
    return pairs


def _as_json(result: "Rewrite", sentence: "Sentence") -> str:
    place = {"file": sentence.file} if sentence.file else {}
    return (
        json.dumps({**result.as_object(), **place, "line": sentence.line}, ensure_ascii=False)
        + "\n"
    )


def _counted(entries: Iterable[_Entry]) -> Iterator[str]:
    """Pass the texts on, and end with the reasons why sentences stayed as they were."""
    n_sentences, reasons = 0, Counter[str]()
    for text, is_sentence, reason in entries:
        n_sentences += is_sentence
        reasons.update([reason] if reason else [])
        yield text
    if reasons:
        logger.warning(f"{reasons.total():,} of {n_sentences:,} sentences stayed as they were:")
    for reason, count in reasons.most_common(_N_REASONS_SHOWN):
        logger.warning(f"{count:7,} {reason}")
