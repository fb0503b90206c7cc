"""Jigg's XML, as ccg2lambda reads it."""

import re

from ambitree.ccg.category import PUNCTUATION
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold
from ambitree.ccg.formats.common import conventional, lemmas_and_tags, without_quotes
from ambitree.ccg.parse import Parse
from ambitree.ccg.rule import Rule
from ambitree.drawing import escape

START = '<?xml version="1.0" encoding="UTF-8"?>\n<root>\n<document id="d0">\n<sentences>\n'
END = "</sentences>\n</document>\n</root>\n"


def write(parse: Parse, number: int) -> str:
    """One `sentence`, with a `ccg` for each complete parse."""
    name = f"s{number - 1}"
    tokens = [
        _element("token", id=f"{name}_{index}", surf=word, base=lemma.lower(), pos=pos)
        for index, (word, (lemma, pos)) in enumerate(
            zip(parse.words, lemmas_and_tags(parse), strict=True)
        )
    ]
    ranked = [parse, *parse.alternatives] if parse.complete else []
    derivations = [_ccg(each, name, rank) for rank, each in enumerate(ranked)]
    place = f' file="{escape(parse.file)}" line="{parse.line}"' if parse.file else ""
    return f'<sentence id="{name}"{place}>\n<tokens>\n{"".join(tokens)}</tokens>\n{"".join(derivations)}</sentence>\n'


def _ccg(parse: Parse, sentence: str, rank: int) -> str:
    spans: list[dict[str, str]] = []

    def add(node: Leaf | Node, **attributes: str) -> dict[str, str]:
        category = without_quotes(node.category)
        if isinstance(node, Node) and node.rule == Rule.TYPE_RAISING:
            category = re.sub(r"S(?![\w\[])", "S[X]", category)
        category = re.sub(r"\[([^]]+)]", r"[\1=true]", category)
        spans.append(
            {"id": f"{sentence}_sp{rank}_{len(spans)}", "category": category, **attributes}
        )
        return spans[-1]

    def at_leaf(leaf: Leaf) -> dict[str, str]:
        return add(
            leaf,
            begin=str(leaf.index),
            end=str(leaf.index + 1),
            terminal=f"{sentence}_{leaf.index}",
        )

    def at_node(node: Node, children: list[dict[str, str]]) -> dict[str, str]:
        child = " ".join(each["id"] for each in children)
        return add(
            node, begin=children[0]["begin"], end=children[-1]["end"], rule=node.rule, child=child
        )

    root = fold(
        _with_commas_to_the_right(conventional(parse.trees[0], parse.words)), at_leaf, at_node
    )
    root["root"] = "true"
    body = "".join(_element("span", **span) for span in reversed(spans))
    return f'<ccg id="{sentence}_ccg{rank}" root="{root["id"]}" score="{parse.score:.6f}">\n{body}</ccg>\n'


def _with_commas_to_the_right(derivation: Derivation) -> Derivation:
    """As in C&C's output, a comma joins the phrase after it, and does so before that is raised."""

    def at_node(node: Node, children: list[Derivation]) -> Derivation:
        left, right = children[0], children[-1]
        if node.rule == Rule.LEFT_PUNCTUATION and right.category == node.category:
            return _after(left, right)
        if len(children) == 1 or right.category in PUNCTUATION:
            return Node(node.category, node.rule, (*children,))
        while (
            isinstance(left, Node)
            and left.rule == Rule.RIGHT_PUNCTUATION
            and without_quotes(left.children[1].category) == ","
        ):
            left, comma = left.children
            right = _after(comma, right)
        return Node(node.category, node.rule, (left, right))

    return fold(derivation, lambda leaf: leaf, at_node)


def _after(mark: Derivation, phrase: Derivation) -> Node:
    if isinstance(phrase, Node) and phrase.rule == Rule.TYPE_RAISING:
        return Node(phrase.category, phrase.rule, (_after(mark, phrase.children[0]),))
    return Node(phrase.category, Rule.LEFT_PUNCTUATION, (mark, phrase))


def _element(name: str, /, **attributes: str) -> str:
    pairs = (f'{key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name} {' '.join(pairs)}/>\n"
