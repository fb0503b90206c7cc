"""Jigg's XML, as ccg2lambda reads it."""

import re

from ambitree.ccg.derivation import Leaf, Node, fold
from ambitree.ccg.formats.common import conventional, lemmas_and_tags, without_quotes
from ambitree.ccg.parse import Parse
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
        category = re.sub(r"\[([^]]+)]", r"[\1=true]", without_quotes(node.category))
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

    root = fold(conventional(parse.trees[0]), at_leaf, at_node)
    root["root"] = "true"
    body = "".join(_element("span", **span) for span in reversed(spans))
    return f'<ccg id="{sentence}_ccg{rank}" root="{root["id"]}" score="{parse.score:.6f}">\n{body}</ccg>\n'


def _element(name: str, /, **attributes: str) -> str:
    pairs = (f'{key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name} {' '.join(pairs)}/>\n"
