"""What the API answers: results as plain data, with pictures for the page."""

from dataclasses import replace
from typing import Any

import numpy as np

from ambitree.ccg.drawings import pictures
from ambitree.ccg.formats import jsonl
from ambitree.ccg.parse import Parse
from ambitree.drawing import svg_document
from ambitree.logic.composition import interpret
from ambitree.logic.notations import as_nltk, as_tptp
from ambitree.parse.parser import Parser
from ambitree.surface.realization import Realization
from ambitree.text.words import plain_forms
from ambitree.web import arcs
from ambitree.web.requests import Pictured

MAX_PICTURED = 20
"""So many sentences of a request get pictures, if they have no more than `MAX_PICTURED_WORDS`."""
MAX_PICTURED_WORDS = 250

_N_CANDIDATES = 6
_READINGS_MARGIN = 16.0

Data = dict[str, Any]


def _is_pictured(body: Pictured, number: int, n_words: int) -> bool:
    return body.pictures and number < MAX_PICTURED and n_words <= MAX_PICTURED_WORDS


def parse(parser: Parser, body: Pictured, number: int, best: Parse) -> Data:
    data = jsonl.as_object(best, with_alternatives=True)
    if not _is_pictured(body, number, len(best.words)):
        return data
    for own, each in zip([data, *data["alternatives"]], [best, *best.alternatives], strict=True):
        own["pictures"] = {
            "derivation": svg_document(pictures.panels(each, body.width)),
            "dependencies": svg_document([arcs.dependencies(each, body.width)]),
        }
        if each.ud:
            own["pictures"]["ud"] = svg_document([arcs.ud_tree(each, body.width)])
        own["formula"] = str(formula) if (formula := interpret(each)) else None
    return data | _inside(parser, best)


def _inside(parser: Parser, parse: Parse) -> Data:
    """The A-GCN's chunks as [start, end], its weights [layer, word, neighbour], and each word's likely tags."""
    tagger = parser.supertagger
    scores, chunks = tagger(parse.words), tagger.encode.lexicon.chunks(plain_forms(parse.words))
    weights = scores.get("attention")
    return {
        "chunks": [[chunk.start, chunk.stop] for chunk in chunks],
        "attention": []
        if weights is None
        else weights.transpose(2, 0, 1).astype(float).round(3).tolist(),
        "candidates": [
            [
                [tagger.tags[tag], round(float(np.exp(row[tag])), 4)]
                for tag in np.argsort(-row)[:_N_CANDIDATES]
            ]
            for row in scores["tags"]
        ],
    }


def different_readings(best: Parse, n_readings: int) -> Parse:
    """With only those alternatives whose arcs, and whose UD tree, no better parse has."""
    seen: set[object] = set()
    kept = []
    for each in (best, *best.alternatives):
        links = frozenset(frozenset((arc.functor, arc.argument)) for arc in each.dependencies)
        tree = tuple((word.head, word.deprel) for word in each.ud.words) if each.ud else links
        if seen.isdisjoint([links, tree]) and each.score > best.score - _READINGS_MARGIN:
            seen.update([links, tree])
            kept.append(each)
    return replace(best, alternatives=tuple(kept[1:n_readings]))


def formulas(number: int, parse: Parse) -> Data:
    formula = interpret(parse)
    return {
        "text": parse.text,
        "formula": formula and str(formula),
        "fol": formula and as_nltk(formula),
        "tptp": formula and as_tptp(formula, f"s{number + 1}"),
    }


def realization(body: Pictured, number: int, best: Realization) -> Data:
    is_pictured = _is_pictured(body, number, len(best.order))

    def one(result: Realization) -> Data:
        data = {
            "text": result.text,
            "tokens": result.tokens,
            "order": result.order,
            "score": round(result.score, 6),
            "complete": result.complete,
        }
        return (
            data | {"pictures": {"poset": svg_document([result.picture(body.width)])}}
            if is_pictured
            else data
        )

    return one(best) | {"alternatives": [*map(one, best.alternatives)]}
