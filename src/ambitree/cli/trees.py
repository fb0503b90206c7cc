"""The trees of a command that takes either CoNLL-U or English text."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from ambitree.cli.options import refuse_unused
from ambitree.cli.sources import Sources
from ambitree.errors import AmbitreeError
from ambitree.files import TYPED_TEXT, Line, Place, peek
from ambitree.samples import judged
from ambitree.text.sentences import Sentence
from ambitree.ud import conllu
from ambitree.ud.tree import Tree

if TYPE_CHECKING:
    from ambitree.parse.parser import Parser

logger = logging.getLogger(__name__)

Item = conllu.Block | Sentence


class TreeSource:
    """The command cuts the input into `items`, and its workers turn those into `trees`."""

    def __init__(
        self,
        input: Literal["text", "lines", "tokens", "conllu"] | None,
        model: str | None,
        force: bool,
    ) -> None:
        self._input, self._model, self._force = input, model, force

    @cached_property
    def _parser(self) -> "Parser":
        from ambitree.parse.parser import Parser

        return Parser.load(self._model, threads=1)

    def items(self, sources: Sources, *, keeps_blanks: bool) -> Iterator[Item]:
        recognised: Iterable[tuple[bool, Iterator[Line]]] = map(self._recognised, sources)
        if self._model:
            recognised = [*recognised]
            if all(is_conllu for is_conllu, _ in recognised):
                refuse_unused("on CoNLL-U, which needs no parser", model=self._model)
        for is_conllu, lines in recognised:
            if is_conllu:
                yield from conllu.blocks(lines)
            else:
                from ambitree.parse.inputs import read_sentences

                parser, force = self._parser, self._force
                sentences = read_sentences(
                    lines,
                    self._input or "text",
                    parser.config.language,
                    force=force,
                    keeps_blanks=keeps_blanks,
                )
                if not force:
                    sentences = judged(sentences, parser.check_sample, sources.is_idle)
                yield from map(_with_warning, sentences)

    def _recognised(self, source: Iterator[Line]) -> tuple[bool, Iterator[Line]]:
        if self._input:
            return self._input == "conllu", source
        first, lines = peek(source, comment="#")
        # A damaged treebank must get the reader's error, and never be parsed as English.
        return bool(
            first and (".conll" in first.place.file.lower() or re.match(conllu.ROW, first.text))
        ), lines

    def trees(self, items: Sequence[Item]) -> Iterator[Tree | None]:
        """None for a blank line."""
        sentences = [item for item in items if isinstance(item, Sentence) and item.words]
        parses = self._parser.parse_sentences(sentences) if sentences else iter(())
        for item in items:
            if isinstance(item, conllu.Block):
                yield conllu.read_block(item, "conllu" if self._input else None)
            elif not item.words:
                yield None
            elif tree := (parse := next(parses)).ud:
                yield replace(tree, place=parse.place)
            else:
                raise AmbitreeError(
                    "this model predicts no UD trees. Use the bundled one, or train with a CoNLL-U treebank"
                )


def _with_warning(sentence: Sentence) -> Sentence:
    from ambitree.ccg.search import MAX_WORDS

    if len(sentence.words) > MAX_WORDS:
        logger.warning(
            f"{Place(sentence.file or TYPED_TEXT, sentence.line)}: a sentence of {len(sentence.words):,} words is too "
            f"long to parse whole, so its order is only rough. Split it into ones of at most {MAX_WORDS}."
        )
    return sentence
