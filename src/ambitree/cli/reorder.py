"""`ambitree reorder`"""

import logging
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from ambitree.cli.options import (
    Encoding,
    Files,
    Flag,
    Force,
    Model,
    Output,
    Text,
    Threads,
    refuse_unused,
)
from ambitree.cli.outputs import check_outputs
from ambitree.cli.sources import Sources, check_readable
from ambitree.destinations import format_of, open_destination, open_output
from ambitree.errors import AmbitreeError
from ambitree.surface import Format
from ambitree.ud import conllu

if TYPE_CHECKING:
    from ambitree.reorder.order_grammar import OrderGrammar

logger = logging.getLogger(__name__)

Input = Literal["text", "lines", "tokens", "conllu"]
Order = Literal["head-initial", "head-final", "shortest", "random"]


def reorder(
    *files: Files,
    text: Text = None,
    like: str | None = None,
    order: Order | None = None,
    seed: int | None = None,
    grammar: str | None = None,
    before: list[str] | None = None,
    after: list[str] | None = None,
    by_word: Flag = False,
    drop_punctuation: Flag = False,
    save_grammar: str | None = None,
    input: Input | None = None,
    format: Format | None = None,
    map: bool = False,
    report: str | None = None,
    lengths: str | None = None,
    model: Model = None,
    force: Force = False,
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
        The seed of the random order, 0 by default.
    grammar
        A grammar file, such as --save-grammar writes.
    before
        Relations to put before their heads, such as `obj,iobj`. All else stays as it would be.
    after
        Relations to put after their heads.
    by_word
        Order word by word. By default a written token, a name and a fixed expression each move
        as one, conjuncts keep their order, and commas and quotes stay around their phrase.
    drop_punctuation
        Leave out the punctuation.
    save_grammar
        Write the grammar to this file, to edit and reuse.
    input
        CoNLL-U is recognised by itself. All else is running text unless this says otherwise.
    format
        A line of text or of words, CoNLL-U with OldId in MISC, or a picture.
        By default the output's name decides, or else it is text.
    map
        End each line with a tab and the words' old positions, counted from 1.
    report
        Write the measures before and after to this JSON file, with each relation's direction,
        the grammar and the seed.
    lengths
        Write each sentence's dependency length to this table: before, after and in a random
        projective order.
    """
    from ambitree.cli.reordering import Reordering
    from ambitree.cli.trees import TreeSource
    from ambitree.reorder.reorderer import KEPT_IN_PLACE, Reorderer
    from ambitree.text.words import listed

    holds_all = (
        format == "conllu" and not drop_punctuation
    )  # only if asked for: the name alone may be a slip
    format = format or format_of(output, get_args(Format), "text")
    if order != "random":
        refuse_unused("without --order random", seed=seed)
    if format == "svg":
        refuse_unused("on svg", map=map)
    if order == "shortest":
        refuse_unused(
            "on the shortest order, which depends on each tree", save_grammar=save_grammar
        )
    moved = listed([*(before or ()), *(after or ())])
    if not (like or order or grammar or moved):
        raise AmbitreeError("name an order with --like, --order, --grammar, --before or --after")
    if not by_word:
        for name in before or ():
            if kept := [
                each for each in listed(name) if each.lower().partition(":")[0] in KEPT_IN_PLACE
            ]:
                raise AmbitreeError(
                    f"{kept[0]} keeps its place in a phrase. To move it, give --by-word"
                )
    sources = Sources(files, text, encoding)
    check_readable([like, grammar], encoding)
    check_outputs(
        {
            "--output": output,
            "--report": report,
            "--lengths": lengths,
            "--save-grammar": save_grammar,
        },
        [*sources.files, like, None if grammar == save_grammar else grammar],
        replaceable=sources.files if holds_all else (),
    )
    chosen = _grammar(like, order, seed, grammar, encoding).moved(
        before=before or (), after=after or ()
    )
    if save_grammar and not files and text is None and sys.stdin.isatty():
        return chosen.save(save_grammar)
    named = {name.lower().partition("/")[0] for name in moved} - {"*"}
    reorderer = Reorderer(
        chosen, shortest=order == "shortest", by_word=by_word, punctuation=not drop_punctuation
    )
    with (
        open_destination(output) as stream,
        open_output(lengths) if lengths else nullcontext() as table,
    ):
        job = Reordering(reorderer, TreeSource(input, model, force), format, map, named, table)
        change = job.run(sources, stream, threads)
    if save_grammar:
        chosen.save(save_grammar)
    if report:
        with open_output(report) as stream:
            settings = {
                "order": order,
                "seed": (seed or 0) if order == "random" else None,
                "like": like and Path(like).name,
                "by_word": by_word,
                "punctuation": not drop_punctuation,
                "grammar": str(chosen),
            }
            print(change.to_json(settings), file=stream)
    logger.info(change)


def _grammar(
    like: str | None, order: Order | None, seed: int | None, file: str | None, encoding: str
) -> "OrderGrammar":
    from ambitree.reorder.order_grammar import OrderGrammar

    if sum(each is not None for each in (like, order, file)) > 1:
        raise AmbitreeError("give only one of --like, --order and --grammar")
    if like:
        return OrderGrammar.like(conllu.read_conllu(like, "conllu", encoding=encoding), like)
    if file:
        return OrderGrammar.load(file, encoding)
    if order == "random":
        return OrderGrammar.random(seed or 0)
    if order in ("head-initial", "head-final"):
        return OrderGrammar.head_final() if order == "head-final" else OrderGrammar.head_initial()
    return OrderGrammar()
