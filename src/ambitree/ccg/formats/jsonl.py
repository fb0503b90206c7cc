"""One JSON object a line and a sentence."""

import json
from typing import Any

from ambitree.ccg.derivation import Derivation, fold
from ambitree.ccg.parse import Parse

# JSON allows these raw, but some readers of lines would break at them.
_LINE_BREAKS = {character: f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}


def as_object(parse: Parse, *, with_alternatives: bool = False) -> dict[str, Any]:
    """The parse as plain dictionaries and lists."""
    data: dict[str, Any] = {
        "text": parse.text,
        "line": parse.line,
        "complete": parse.complete,
        "score": round(parse.score, 6),
        "words": [
            {"form": word, "start": word.start, "end": word.end, "category": category}
            for word, category in zip(parse.words, parse.supertags, strict=True)
        ],
        "derivation": parse.derivation and _tree(parse.derivation),
        "dependencies": [
            {"functor": functor, "category": category, "slot": slot, "argument": argument}
            for functor, category, slot, argument in parse.dependencies
        ],
    }
    if not parse.complete:
        data["fragments"] = [_tree(fragment) for fragment in parse.fragments]
    if with_alternatives:
        data["alternatives"] = [as_object(alternative) for alternative in parse.alternatives]
    return data


def _tree(derivation: Derivation) -> dict[str, Any]:
    return fold(
        derivation,
        lambda leaf: {"category": leaf.category, "word": leaf.index},
        lambda node, children: {"category": node.category, "rule": node.rule, "children": children},
    )


def write(parse: Parse, *, with_alternatives: bool = False) -> str:
    data = as_object(parse, with_alternatives=with_alternatives)
    text = json.dumps(data, ensure_ascii=False, check_circular=False)
    for character, escape in _LINE_BREAKS.items():
        text = text.replace(character, escape)
    return text + "\n"
