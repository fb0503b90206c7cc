"""`ambitree reorder`"""

import json
import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING, Literal

import ambitree
from ambitree.cli.options import Encoding, Files, Model, Output, Text, Threads
from ambitree.cli.sources import read_sentences, read_sources
from ambitree.cli.workers import in_workers
from ambitree.errors import AmbitreeError
from ambitree.evaluation.report import format_score
from ambitree.files import Line, open_output, peek
from ambitree.surface import Format
from ambitree.ud import conllu

if TYPE_CHECKING:
    from ambitree import OrderGrammar, Parser, Tree
    from ambitree.evaluation.word_order import WordOrder
    from ambitree.text.sentences import Sentence

logger = logging.getLogger(__name__)

Input = Literal["text", "lines", "tokens", "conllu"]
Order = Literal["head-initial", "head-final", "shortest", "random"]

_BATCH_SIZE = 128
_ROW = re.compile(r"\s*\d[\d.-]*(( *\t[^\t]*){5}|(\s+\S+){5}\s+(\d+|_)(\s+\S+){3}\s*$)")


def reorder(
    *files: Files,
    text: Text = None,
    like: str | None = None,
    order: Order | None = None,
    seed: int = 0,
    grammar: str | None = None,
    before: list[str] | None = None,
    after: list[str] | None = None,
    save_grammar: str | None = None,
    input: Input | None = None,
    format: Format = "text",
    map: bool = False,
    report: str | None = None,
    model: Model = None,
    output: Output = "-",
    encoding: Encoding = "utf-8",
    threads: Threads = None,
) -> None:
    """Put English text, or trees of any language, into another word order.

    Parameters
    ----------
    files
        Files to read, instead of standard input. They may be compressed.
    like
        A treebank whose order to learn.
    order
        A built-in order. `shortest` has the shortest dependencies.
    seed
        The seed of the random order.
    grammar
        A grammar file, such as --save-grammar writes.
    before
        Relations to put before their heads, such as `obj,iobj`. All else stays as it would be.
    after
        Relations to put after their heads.
    save_grammar
        Write the grammar to this file, to edit and reuse.
    input
        CoNLL-U is recognised by itself. All else is running text unless this says otherwise.
    format
        A line of text or of words, CoNLL-U with OldId in MISC, or a picture.
    map
        End each line with a tab and the words' old positions, counted from 1.
    report
        Write the measures before and after to this JSON file, with each relation's direction.
    """
    from ambitree.cli.realizations import Entry, document, entry
    from ambitree.evaluation.word_order import WordOrder
    from ambitree.reorder.reorderer import Reorderer

    moves = [re.findall(r"[^\s,]+", " ".join(names or ())) for names in (before, after)]
    if not (like or order or grammar or any(moves)):
        raise AmbitreeError("name an order with --like, --order, --grammar, --before or --after")
    chosen = _grammar(like, order, seed, grammar, encoding).moved(before=moves[0], after=moves[1])
    if save_grammar:
        if order == "shortest":
            raise AmbitreeError(
                "the shortest order depends on each tree, and has no grammar to save"
            )
        chosen.save(save_grammar)
        if not files and text is None and sys.stdin.isatty():
            return

    reorderer, old, new = Reorderer(chosen, shortest=order == "shortest"), WordOrder(), WordOrder()
    load_parser = cache(lambda: ambitree.Parser.load(model, threads=1))

    def tree_of(item: "conllu.Block | Sentence") -> "Tree":
        if isinstance(item, conllu.Block):
            return conllu.read_block(item, "conllu" if input else None)
        from ambitree.ccg.formats.conllu import as_tree

        return as_tree(next(load_parser().parse_sentences([item])), with_supertags=False)

    def work(
        batch: list[tuple[int, "conllu.Block | Sentence"]],
    ) -> Iterator[Entry | list[WordOrder]]:
        """An entry for each tree, and then the batch's measures before and after."""
        totals = [WordOrder(), WordOrder()]
        for number, item in batch:
            if (result := reorderer(tree_of(item))).complete:
                totals[0].add(result.source)
                totals[1].add(result.source, result.order)
            yield entry(result, number, format, mapped=map or format == "conllu")
        yield totals

    def entries() -> Iterator[Entry]:
        items = _read(read_sources(files, text, encoding), input, load_parser)
        for result in in_workers(work, items, batch_size=_BATCH_SIZE, threads=threads):
            if isinstance(result, Entry):
                yield result
            else:
                old.merge(result[0])
                new.merge(result[1])

    with ExitStack() as stack:
        stream = stack.enter_context(open_output(output))
        measures = stack.enter_context(open_output(report)) if report else None
        stream.writelines(document(entries(), format))
        stream.flush()
        if measures:
            print(
                json.dumps({"before": old.as_object(), "after": new.as_object()}, indent=1),
                file=measures,
            )
    _summarise(old, new, moves[0] + moves[1])


def _grammar(
    like: str | None, order: Order | None, seed: int, file: str | None, encoding: str
) -> "OrderGrammar":
    from ambitree.reorder.order_grammar import OrderGrammar

    if sum(each is not None for each in (like, order, file)) > 1:
        raise AmbitreeError("give only one of --like, --order and --grammar")
    if like:
        return OrderGrammar.like(conllu.read_conllu(like, "conllu", encoding=encoding), like)
    if file:
        return OrderGrammar.load(file, encoding)
    if order == "random":
        return OrderGrammar.random(seed)
    if order in ("head-initial", "head-final"):
        return OrderGrammar.head_final() if order == "head-final" else OrderGrammar.head_initial()
    return OrderGrammar()


def _read(
    sources: Iterable[Iterator[Line]], input: Input | None, load_parser: Callable[[], "Parser"]
) -> Iterator["conllu.Block | Sentence"]:
    for source in sources:
        first, lines = peek(source, comment="#")
        # A damaged treebank must get the reader's error, and never be parsed as English.
        is_row = first and (".conll" in first.place.file.lower() or _ROW.match(first.text))
        if input == "conllu" or (input is None and is_row):
            yield from conllu.blocks(lines)
        else:
            yield from read_sentences(lines, input or "text", load_parser().language)


def _summarise(old: "WordOrder", new: "WordOrder", moved: list[str]) -> None:
    seen = {
        name for relation in old.head_final() for name in (relation, relation.partition(":")[0])
    }
    for name in moved:
        if seen and name.lower().partition("/")[0] not in {*seen, "punct", "*"}:
            logger.warning(f"No word has the relation {name}.")
    logger.info(f"{'':24}{'before':>8}{'after':>8}")
    for (name, first), second in zip(old.summary().items(), new.summary().values(), strict=True):
        logger.info(f"{name:24}{format_score(name, first):>8}{format_score(name, second):>8}")
