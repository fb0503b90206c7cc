"""The work behind each route, as a job whose items are sentences, trees or one problem."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from ambitree.ccg.formats import conllu as parse_conllu
from ambitree.ccg.formats import jsonl
from ambitree.ccg.parse import Parse
from ambitree.errors import AmbitreeError, checked_nbest
from ambitree.files import TYPED_TEXT, lines_of
from ambitree.logic.entries import Entries
from ambitree.output import ParseFormat, write
from ambitree.parse import Input
from ambitree.parse.corrections import corrected
from ambitree.parse.inputs import read_sentences
from ambitree.parse.parser import Parser
from ambitree.realize.realizer import Realizer
from ambitree.rewrite.rewriter import Rewriter, standard_edits
from ambitree.text.sentences import Sentence, sentence_of_words, sentences_of_text
from ambitree.text.words import split_words
from ambitree.ud import conllu
from ambitree.ud.tree import Tree
from ambitree.web import answers, requests
from ambitree.web.requests import MAX_NBEST, Correction
from ambitree.web.scheduler import Job

Model = TypeVar("Model")

MAX_EXPORTED = 2_000
MAX_PROBLEM_CHARACTERS = 20_000


class Jobs:
    """The first parser and the first realizer are the defaults. Each method takes a request and its size."""

    def __init__(
        self, parsers: Mapping[str, Callable[[], Parser]], realizers: Mapping[str, Realizer]
    ) -> None:
        """A parser is loaded when it is first needed."""
        self.parsers, self.realizers = parsers, realizers
        self._parser = lru_cache(maxsize=16)(self._load_parser)

    def _load_parser(self, name: str | None, roots: tuple[str, ...] = ()) -> Parser:
        return self._parser(name).with_roots(roots) if roots else _chosen(self.parsers, name)()

    def parse(self, body: requests.Parsing, n_bytes: int) -> Job[Sentence]:
        nbest = checked_nbest(body.nbest, MAX_NBEST)

        def answer(batch: list[tuple[int, Sentence]]) -> Iterator[answers.Data]:
            parser = self._parser(body.model, tuple(body.root))
            parses = parser.parse_sentences([each for _, each in batch], nbest=nbest)
            return (answers.parse(parser, body, *each) for each in enumerate(parses, batch[0][0]))

        return _job(self._sentences(body.model, body.text, body.input), _n_words, answer, n_bytes)

    def correct(self, body: requests.Correcting, n_bytes: int) -> Job[Sentence]:
        nbest = checked_nbest(body.nbest, MAX_NBEST)

        def answer(batch: list[tuple[int, Sentence]]) -> Iterator[answers.Data]:
            parser = self._parser(body.model)
            parses = parser.parse_sentences(
                [each for _, each in batch], nbest=MAX_NBEST if body.different else nbest
            )
            for number, parse in enumerate(parses, batch[0][0]):
                yield answers.parse(
                    parser,
                    body,
                    number,
                    answers.different_readings(parse, nbest) if body.different else parse,
                )

        return _job(map(_corrected, body.sentences), _n_words, answer, n_bytes)

    def export(self, body: requests.Exporting, n_bytes: int) -> Job[Sentence]:
        """Its texts are parses as JSON, for `exported` to make one document of."""
        if len(body.sentences) > MAX_EXPORTED:
            raise AmbitreeError(
                f"a file may have {MAX_EXPORTED:,} sentences. Use `ambitree parse` for more"
            )

        def answer(batch: list[tuple[int, Sentence]]) -> Iterator[answers.Data]:
            for number, sentence in batch:
                reading = body.sentences[number].reading
                [best] = self._parser(body.model).parse_sentences(
                    [sentence], nbest=MAX_NBEST if reading else 1
                )
                readings = [best, *answers.different_readings(best, MAX_NBEST).alternatives]
                if reading >= len(readings):
                    raise AmbitreeError(f"sentence {number + 1} has only {len(readings)} readings")
                yield jsonl.as_object(replace(readings[reading], alternatives=()))

        return _job(map(_corrected, body.sentences), _n_words, answer, n_bytes)

    def interpret(self, body: requests.Interpreting, n_bytes: int) -> Job[Sentence]:
        def answer(batch: list[tuple[int, Sentence]]) -> Iterator[answers.Data]:
            parses = self._parser(body.model).parse_sentences([each for _, each in batch])
            return (answers.formulas(*each) for each in enumerate(parses, batch[0][0]))

        return _job(self._sentences(body.model, body.text, body.input), _n_words, answer, n_bytes)

    def entail(self, body: requests.Entailing, n_bytes: int) -> Job[requests.Entailing]:
        if sum(map(len, [*body.premises, body.hypothesis])) > MAX_PROBLEM_CHARACTERS:
            raise AmbitreeError(
                f"a problem may have {MAX_PROBLEM_CHARACTERS:,} characters. Give fewer premises"
            )

        def answer(_: object) -> Iterator[answers.Data]:
            from ambitree.logic.prover import Prover

            result = Prover(self._parser(body.model), Entries.load(), same_scene=body.same_scene)(
                body.premises, body.hypothesis
            )
            yield result.as_object() | {"explanation": str(result)}

        return _job([body], lambda _: 1, answer, n_bytes)

    def rewrite(self, body: requests.Rewriting, n_bytes: int) -> Job[Sentence]:
        edits = standard_edits(
            tense=body.tense,
            negate=body.negate,
            question=body.question,
            voice=body.voice,
            subject=body.subject,
            replace=body.replace,
        )

        def answer(batch: list[tuple[int, Sentence]]) -> Iterator[answers.Data]:
            rewriter = Rewriter(self._parser(body.model), self.realizers["en"])
            for parse in rewriter.parser.parse_sentences([each for _, each in batch]):
                yield rewriter.rewrite_parse(parse, edits).as_object() | {"offset": parse.offset}

        return _job(self._sentences(body.model, body.text, "text"), _n_words, answer, n_bytes)

    def realize(self, body: requests.Realizing, n_bytes: int) -> Job[Tree]:
        realizer, nbest = _chosen(self.realizers, body.model), checked_nbest(body.nbest, MAX_NBEST)
        keep_order = realizer.checked_relations(body.keep_order)

        def answer(batch: list[tuple[int, Tree]]) -> Iterator[answers.Data]:
            results = realizer.realize_all(
                [tree for _, tree in batch], nbest=nbest, keep_order=keep_order, force=body.force
            )
            return (answers.realization(body, *each) for each in enumerate(results, batch[0][0]))

        return _job(conllu.read(lines_of(body.conllu, "conllu"), body.input), len, answer, n_bytes)

    def _sentences(self, model: str | None, text: str, input: Input) -> Iterator[Sentence]:
        """Lazily, so that it runs on a worker's thread."""
        language = self._parser(model).config.language
        if input == "text":
            yield from sentences_of_text(text, language)
        else:
            yield from read_sentences(lines_of(text, TYPED_TEXT), input, language, force=True)


def exported(texts: Sequence[str], format: ParseFormat) -> str:
    """CoNLL-U has each derivation too, so that training learns its phrases."""
    parses: list[Parse] = [jsonl.from_object(json.loads(text)) for text in texts]
    if format == "conllu":
        return "".join(
            parse_conllu.write(each, number, with_derivation=each.complete)
            for number, each in enumerate(parses, 1)
        )
    write(parses, stream := io.StringIO(), format)
    return stream.getvalue()


def _job(
    items: Iterable[Model],
    n_words: Callable[[Model], int],
    answer: Callable[[list[tuple[int, Model]]], Iterable[Any]],
    n_bytes: int,
) -> Job[Model]:
    return Job(items, n_words, lambda batch: map(json.dumps, answer(batch)), n_bytes)


def _n_words(sentence: Sentence) -> int:
    return len(sentence.words)


def _chosen(models: Mapping[str, Model], name: str | None) -> Model:
    if name is not None and name not in models:
        raise AmbitreeError(f"the model must be one of: {', '.join(models)}")
    return models[next(iter(models)) if name is None else name]


def _corrected(given: Correction) -> Sentence:
    text = given.text.strip()
    if bool(text) == bool(given.words):
        raise AmbitreeError("give each sentence either its text or its words")
    sentence = (
        Sentence(text=text, words=split_words(text)) if text else sentence_of_words(given.words)
    )
    return (
        corrected(sentence, given.supertags, given.phrases)
        if given.supertags or given.phrases
        else sentence
    )
