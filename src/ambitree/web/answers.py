"""What the API answers: results as plain data, with pictures for the page."""

from collections.abc import Iterator
from typing import Any

from ambitree.ccg.drawings import pictures
from ambitree.ccg.formats import jsonl
from ambitree.ccg.parse import Parse
from ambitree.drawing import svg_document
from ambitree.parse.parser import Parser
from ambitree.realize.realizer import Realizer
from ambitree.surface.realization import Realization
from ambitree.text.sentences import Sentence
from ambitree.text.words import plain_forms
from ambitree.ud.tree import Tree
from ambitree.web import arcs

MAX_PICTURED = 20
"""So many sentences of a request get pictures, if they have no more than `MAX_PICTURED_WORDS`."""
MAX_PICTURED_WORDS = 250


def parse(
    parser: Parser, nbest: int, with_pictures: bool, batch: list[tuple[int, Sentence]]
) -> Iterator[dict[str, Any]]:
    """The answers for some sentences of a request, which are numbered from 0."""
    parses = parser.parse_sentences([sentence for _, sentence in batch], nbest=nbest)
    for number, best in enumerate(parses, batch[0][0]):
        data = jsonl.as_object(best, with_alternatives=True)
        if with_pictures and number < MAX_PICTURED and len(best.words) <= MAX_PICTURED_WORDS:
            for own, each in zip(
                [data, *data["alternatives"]], [best, *best.alternatives], strict=True
            ):
                own["pictures"] = {
                    "derivation": svg_document([pictures.derivation(each)]),
                    "dependencies": svg_document([arcs.dependencies(each)]),
                }
            if best.ud:
                data["pictures"]["ud"] = svg_document([arcs.ud_tree(best)])
            data |= _graph(parser, best)
        yield data


def _graph(parser: Parser, parse: Parse) -> dict[str, Any]:
    """The A-GCN's chunks as [start, end], and its weights [layer, word, neighbour]."""
    chunks = parser.supertagger.encode.lexicon.chunks(plain_forms(parse.words))
    weights = parser.supertagger(parse.words).get("attention")
    return {
        "chunks": [[chunk.start, chunk.stop] for chunk in chunks],
        "attention": []
        if weights is None
        else weights.transpose(2, 0, 1).astype(float).round(3).tolist(),
    }


def realize(
    realizer: Realizer, nbest: int, with_pictures: bool, batch: list[tuple[int, Tree]]
) -> Iterator[dict[str, Any]]:
    results = realizer.realize_all([tree for _, tree in batch], nbest=nbest)
    for number, best in enumerate(results, batch[0][0]):
        pictured = with_pictures and number < MAX_PICTURED and len(best.order) <= MAX_PICTURED_WORDS
        first, *others = (_realization(each, pictured) for each in (best, *best.alternatives))
        yield first | {"alternatives": others}


def _realization(result: Realization, pictured: bool) -> dict[str, Any]:
    data = {
        "text": result.text,
        "tokens": result.tokens,
        "order": result.order,
        "score": round(result.score, 6),
        "complete": result.complete,
    }
    return data | {"pictures": {"poset": svg_document([result.picture()])}} if pictured else data
