"""One JSON object a line and a sentence."""

import json
from collections.abc import Mapping
from typing import Any

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold
from ambitree.ccg.parse import Parse
from ambitree.ccg.rule import Rule
from ambitree.text.damage import on_one_line
from ambitree.text.sentences import Sentence
from ambitree.text.words import Token
from ambitree.ud.sentences import TreebankSentence, contractions, text_comment, tree_of_sentence
from ambitree.ud.tree import Tree
from ambitree.ud.word import MultiwordToken, Word

# JSON allows these raw, but some readers of lines would break at them.
_LINE_BREAKS = {character: f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}


def as_object(parse: Parse, *, with_alternatives: bool = False) -> dict[str, Any]:
    """The parse as plain dictionaries and lists. `with_alternatives` lists them even if there are none."""
    data: dict[str, Any] = {
        "text": parse.text,
        **({"file": parse.file} if parse.file else {}),
        "line": parse.line,
        "offset": parse.offset,
        "complete": parse.complete,
        "score": parse.score,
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
    if parse.ud and _is_from_treebank(parse, parse.ud):
        data["comments"] = [*parse.ud.comments]
        data["multiword_tokens"] = [
            {"form": form, "first": first - 1, "last": last - 1, "feats": feats}
            for first, last, form, feats, _ in parse.ud.multiword_tokens
        ]
    if not parse.complete:
        data["fragments"] = [_tree(fragment) for fragment in parse.fragments]
    if with_alternatives or parse.alternatives:
        data["alternatives"] = [as_object(alternative) for alternative in parse.alternatives]
    return data


def _is_from_treebank(parse: Parse, tree: Tree) -> bool:
    """Whether the tree has other comments or multiword tokens than its text and words imply."""
    implied = [token[:4] for token in contractions(parse, tree.words)]
    own = [token[:4] for token in tree.multiword_tokens]
    return own != implied or tree.comments != (text_comment(parse.text),)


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
        Word(on_one_line(each["form"]), each["lemma"], each["upos"], each["xpos"], each["feats"],
             0 if each["head"] is None else each["head"] + 1, each["deprel"])
        for each in words
        if "lemma" in each
    ]  # fmt: skip
    text, forms = data["text"], [Token(word["form"], word["start"]) for word in words]
    sentence = Sentence(text=text, words=forms)
    if "comments" in data:
        tokens = [
            MultiwordToken(each["first"] + 1, each["last"] + 1, each["form"], each["feats"])
            for each in data["multiword_tokens"]
        ]
        sentence = TreebankSentence(
            text=text, words=forms, comments=data["comments"], multiword_tokens=tokens
        )
    return Parse(
        text=sentence.text,
        words=sentence.words,
        file=data.get("file"),
        line=data["line"],
        offset=data.get("offset", 0),
        pos=[word["pos"] for word in words if "pos" in word] or None,
        derivation=data["derivation"] and _derivation(data["derivation"]),
        fragments=tuple(map(_derivation, data.get("fragments", ()))),
        score=data["score"],
        ud=tree_of_sentence(sentence, ud) if ud else None,
        alternatives=tuple(map(from_object, data.get("alternatives", ()))),
    )


def _derivation(data: Mapping[str, Any]) -> Derivation:
    category = Category.parse(data["category"])
    if "word" in data:
        return Leaf(category, data["word"])
    return Node(category, Rule(data["rule"]), (*map(_derivation, data["children"]),))


def write(parse: Parse, *, with_alternatives: bool = False) -> str:
    data = as_object(parse, with_alternatives=with_alternatives)
    text = json.dumps(data, ensure_ascii=False, check_circular=False)
    for character, escape in _LINE_BREAKS.items():
        text = text.replace(character, escape)
    return text + "\n"
