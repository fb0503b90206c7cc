"""The spaCy component `ambitree`. spaCy imports this on every load, so the parser is imported late."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import tee
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.parts_of_speech import IDS, SPACE, X
from spacy.tokens import Doc, Span, Token

if TYPE_CHECKING:
    from ambitree.ccg.derivation import Derivation
    from ambitree.ccg.parse import Parse
    from ambitree.text.sentences import Sentence
    from ambitree.ud.tree import Tree


Trees = list[tuple[Span, list[Token], "Tree"]]
Chunker = Callable[[Doc | Span], Iterator[tuple[int, int, int]]]

_HAS_UD = "ambitree: UD"
_INSIDE_A_CHUNK = ("det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "flat", "fixed")


class AmbitreeComponent:
    """Parses spaCy's own tokens, and sets `token._.supertag`, `sent._.ccg` and `sent._.derivation`.

    It also fills in the tags, lemmas and dependencies that no earlier component has set.
    """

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

        ours, parsers = tee(
            (doc, [span for span in self._sentences(doc) if span.text.strip()]) for doc in docs
        )
        parses = self.parser.parse_sentences(
            (_sentence(span) for _, spans in parsers for span in spans), nbest=self.nbest
        )
        for doc, spans in ours:
            trees = []
            for span, parse in zip(spans, parses, strict=False):
                # Plain strings, so that a Doc can be saved or sent to another process
                span._.ccg_json = jsonl.write(parse, with_alternatives=True)
                tokens = _words(span)
                for token, supertag in zip(tokens, parse.supertags, strict=True):
                    token._.supertag = str(supertag)
                trees += [(span, tokens, parse.ud)] if parse.ud else []
            if trees:
                _fill_tags(doc, trees)
            if trees and not doc.has_annotation("DEP"):
                _fill_tree(doc, trees)
            yield doc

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


def _fill_tags(doc: Doc, trees: Trees) -> None:
    strings, morphology = doc.vocab.strings, doc.vocab.morphology
    columns: list[Any] = ["POS", "TAG", "LEMMA", "MORPH"]
    new = [(SPACE, strings.add("_SP"), token.orth, 0) for token in doc]
    for _, tokens, tree in trees:
        for token, word in zip(tokens, tree.words, strict=True):
            feats = morphology.add("" if word.feats == "_" else word.feats)
            new[token.i] = (
                IDS.get(word.upos, X),
                strings.add(word.xpos),
                strings.add(word.lemma),
                feats,
            )
    old = doc.to_array(columns)
    filled: Any = np.where(old == 0, np.array(new, np.uint64), old)
    doc.from_array(columns, filled)


def _fill_tree(doc: Doc, trees: Trees) -> None:
    """With UD's relations. White space hangs from the token before it, or else from its sentence's root."""
    strings = doc.vocab.strings
    offsets, labels = [0] * len(doc), [strings.add("dep")] * len(doc)
    for span, tokens, tree in trees:
        for index in range(span.start, span.end):
            offsets[index] = -1 if index > tokens[0].i else tokens[tree.root].i - index
        for token, word in zip(tokens, tree.words, strict=True):
            offsets[token.i] = tokens[word.head - 1].i - token.i if word.head else 0
            labels[token.i] = strings.add(word.deprel if word.head else "ROOT")
    array: Any = np.stack(
        [np.array(offsets, np.int64).astype(np.uint64), np.array(labels, np.uint64)], 1
    )
    doc.from_array(["HEAD", "DEP"], array)
    doc.user_data[_HAS_UD] = True


def _noun_chunks(theirs: Chunker | None, words: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """spaCy's English chunker expects its own labels, and prepositions that head their nouns."""
    doc = words.doc
    if not doc.user_data.get(_HAS_UD):
        yield from theirs(words) if theirs else ()
        return
    spans: list[tuple[int, int]] = []
    for token in words:
        if token.pos_ in ("NOUN", "PROPN", "PRON") and not token.dep_.startswith(_INSIDE_A_CHUNK):
            lefts = (
                each.left_edge.i for each in token.lefts if each.dep_.startswith(_INSIDE_A_CHUNK)
            )
            rights = (each.i for each in token.rights if each.dep_.startswith("flat"))
            spans.append((min(lefts, default=token.i), max(rights, default=token.i) + 1))
    reach = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reach:
            reach = end
            yield start, end, doc.vocab.strings.add("NP")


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


# On import, so that a saved Doc or an unpickled pipeline finds them in a new process
Token.set_extension("supertag", default=None, force=True)
Span.set_extension("ccg_json", default=None, force=True)
Span.set_extension("ccg", getter=_parse_of, force=True)
Span.set_extension("derivation", getter=_derivation_of, force=True)
Doc.set_extension("ccg", getter=_parses_of, force=True)


@Language.factory("ambitree", default_config={"model": None, "nbest": 1, "device": "cpu"})
def make_component(
    nlp: Language, name: str, model: str | None, nbest: int, device: str
) -> AmbitreeComponent:
    vocab: Any = nlp.vocab  # its stub has a chunker give spans, where it gives indices
    vocab.get_noun_chunks = partial(_noun_chunks, vocab.get_noun_chunks)
    return AmbitreeComponent(model, nbest, device)
