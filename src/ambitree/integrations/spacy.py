"""The spaCy component `ambitree`. spaCy imports this on every load, so the parser is imported late."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

if TYPE_CHECKING:
    from ambitree.ccg.derivation import Derivation
    from ambitree.ccg.parse import Parse
    from ambitree.text.sentences import Sentence


class AmbitreeComponent:
    """Parses spaCy's own tokens, and sets `token._.supertag`, `sent._.ccg` and `sent._.derivation`."""

    def __init__(self, model: str | None, nbest: int, device: str) -> None:
        from ambitree.errors import checked_nbest
        from ambitree.parse.parser import Parser

        self.parser, self.nbest = Parser.load(model, device=device), checked_nbest(nbest)
        self._settings = model, nbest, device

    def __reduce__(self) -> tuple[object, ...]:
        """Another process loads the model for itself."""
        return AmbitreeComponent, self._settings

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from ambitree.ccg.formats import jsonl

        for batch in minibatch(docs, batch_size):
            spans = [span for doc in batch for span in self._sentences(doc) if span.text.strip()]
            parses = self.parser.parse_sentences(map(_sentence, spans), nbest=self.nbest)
            for span, parse in zip(spans, parses, strict=True):
                # Plain strings, so that a Doc can be saved or sent to another process
                span._.ccg_json = jsonl.write(parse, with_alternatives=True)
                for token, supertag in zip(_words(span), parse.supertags, strict=True):
                    token._.supertag = str(supertag)
            yield from batch

    def _sentences(self, doc: Doc) -> Iterable[Span]:
        """The document's own, or else ours, which it then keeps."""
        from ambitree.text.sentences import sentences_of_text

        if not doc.has_annotation("SENT_START"):
            offsets = [
                each.offset for each in sentences_of_text(doc.text, self.parser.config.language)
            ]
            starts = {0, *offsets[1:]}
            # All at once, since setting one token's start looks through the whole document.
            flags: Any = np.array([[1 if token.idx in starts else -1] for token in doc], np.int64)
            doc.from_array(["SENT_START"], flags.astype(np.uint64))
        return doc.sents


def _words(span: Span) -> list[Token]:
    return [token for token in span if not token.is_space]


def _sentence(span: Span) -> "Sentence":
    from ambitree.text import sentences, words

    tokens = [words.Token(each.text, each.idx - span.start_char) for each in _words(span)]
    return sentences.Sentence(text=span.text, words=tokens)


def _parse_of(span: Span) -> "Parse | None":
    from ambitree.ccg.formats import jsonl

    return jsonl.from_object(json.loads(span._.ccg_json)) if span._.ccg_json else None


def _derivation_of(span: Span) -> "Derivation | None":
    parse = _parse_of(span)
    return parse.derivation if parse else None


def _parses_of(doc: Doc) -> list["Parse"]:
    spans = doc.sents if doc.has_annotation("SENT_START") else ()
    return [parse for span in spans if (parse := _parse_of(span))]


@Language.factory("ambitree", default_config={"model": None, "nbest": 1, "device": "cpu"})
def make_component(
    nlp: Language, name: str, model: str | None, nbest: int, device: str
) -> AmbitreeComponent:
    Token.set_extension("supertag", default=None, force=True)
    Span.set_extension("ccg_json", default=None, force=True)
    Span.set_extension("ccg", getter=_parse_of, force=True)
    Span.set_extension(
        "derivation",
        getter=_derivation_of,
        force=True,
    )
    Doc.set_extension("ccg", getter=_parses_of, force=True)
    return AmbitreeComponent(model, nbest, device)
