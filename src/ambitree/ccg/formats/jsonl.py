"""One JSON object a line and a sentence."""

import json
from collections.abc import Mapping
from typing import Any

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold
from ambitree.ccg.parse import Parse
from ambitree.text.words import Token
from ambitree.ud.tree import Tree, Word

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
    for word, pos in zip(data["words"], parse.pos or (), strict=False):
        word["pos"] = pos
    for word, ud in zip(data["words"], parse.ud.words if parse.ud else (), strict=False):
        word["lemma"], word["upos"], word["xpos"], word["feats"] = ud[1:5]
        word["head"], word["deprel"] = ud.head - 1 if ud.head else None, ud.deprel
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


def from_object(data: Mapping[str, Any]) -> Parse:
    """The parse that `as_object` gave this for."""
    words = data["words"]
    ud = [
        Word(each["form"], each["lemma"], each["upos"], each["xpos"], each["feats"],
             0 if each["head"] is None else each["head"] + 1, each["deprel"])
        for each in words
        if "lemma" in each
    ]  # fmt: skip
    return Parse(
        text=data["text"],
        words=[Token(word["form"], word["start"]) for word in words],
        line=data["line"],
        pos=[word["pos"] for word in words if "pos" in word] or None,
        derivation=data["derivation"] and _derivation(data["derivation"]),
        fragments=[_derivation(each) for each in data.get("fragments", ())],
        score=data["score"],
        ud=Tree(ud) if ud else None,
        alternatives=[from_object(each) for each in data.get("alternatives", ())],
    )


def _derivation(data: Mapping[str, Any]) -> Derivation:
    category = Category.parse(data["category"])
    if "word" in data:
        return Leaf(category, data["word"])
    return Node(category, data["rule"], (*map(_derivation, data["children"]),))


def write(parse: Parse, *, with_alternatives: bool = False) -> str:
    data = as_object(parse, with_alternatives=with_alternatives)
    text = json.dumps(data, ensure_ascii=False, check_circular=False)
    for character, escape in _LINE_BREAKS.items():
        text = text.replace(character, escape)
    return text + "\n"
