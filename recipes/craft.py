"""Reads CRAFT's Penn-style trees as sentences with some phrases and supertags given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from nltk import Tree

from ambitree.ccg.category import OPEN, Category
from ambitree.files import read_lines
from ambitree.parse.corrections import CorrectedSentence, corrected
from ambitree.text.sentences import sentence_of_words

MODIFIER, NESTED_MODIFIER = Category.parse("N/N"), Category.parse("(N/N)/(N/N)")

_PHRASES = ("NP", "NML", "PP", "ADJP", "SBAR")
_IN_COMPOUNDS = re.compile(r"NN.*|JJ|VB[NG]|FW")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


@dataclass
class _Node:
    label: str
    start: int
    end: int
    children: list["_Node"]


def read_craft(file: Path) -> Iterator[CorrectedSentence]:
    """Whole sentences, with their hyphenated words joined. Those with loose symbols are left out."""
    for line in read_lines(file):
        tree = Tree.fromstring(line.text, remove_empty_top_bracketing=True)
        leaves = [(word, tag) for word, tag in tree.pos() if tag != "-NONE-"]
        tags = " ".join(tag for _, tag in leaves)
        if tree.label() != "S" or re.search(r"SYM|AFX|HYPH (HYPH|CC|,|-)|^HYPH|HYPH$", tags):
            continue
        opens = [
            index == 0 or "HYPH" not in (tag, leaves[index - 1][1])
            for index, (_, tag) in enumerate(leaves)
        ]
        words: list[str] = []
        for (leaf, _), is_first in zip(leaves, opens, strict=True):
            words += [""] if is_first else []
            words[-1] += _ESCAPES.get(leaf, leaf)
        # The place in the words of each place in the leaves, if it is not inside a word
        counts = [*accumulate(opens, initial=0)]
        places = {index: counts[index] for index, is_first in enumerate([*opens, True]) if is_first}

        supertags, phrases = dict[int, Category](), set[tuple[int, int]]()
        for node in _walk(_spanned(tree, 0)):
            if node.label in _PHRASES and node.start in places and node.end in places:
                phrases.add((places[node.start], places[node.end]))
            if node.label == "NP":
                supertags |= _compound(node, places)
        phrases = {(start, end) for start, end in phrases if end - start > 1}
        yield corrected(sentence_of_words(words), supertags, sorted(phrases))


def has_compound(sentence: CorrectedSentence) -> bool:
    """Whether it has two modifiers in a row, which may or may not nest."""
    given = [tag != OPEN for tag in sentence.supertags]
    return any(given[index] and given[index + 1] for index in range(len(given) - 1))


def _spanned(tree: Tree, start: int) -> _Node:
    label = tree.label() if tree.label().startswith("-") else re.split("[-=]", tree.label())[0]
    if isinstance(tree[0], str):
        return _Node(label, start, start + (label != "-NONE-"), [])
    node = _Node(label, start, start, [])
    for subtree in tree:
        child = _spanned(subtree, node.end)
        node.children += [child] if child.end > child.start else []
        node.end = child.end
    return node


def _walk(node: _Node) -> Iterator[_Node]:
    yield node
    for child in node.children:
        yield from _walk(child)


def _compound(phrase: _Node, places: dict[int, int]) -> dict[int, Category]:
    """The supertags of the modifiers in a noun phrase that has only nouns, adjectives and flat `NML`s."""
    children = [child for child in phrase.children if child.label not in ("DT", "PRP$", "CD")]
    if len(children) < 2 or not children[-1].label.startswith("NN"):
        return {}
    supertags: dict[int, Category] = {}
    for child in children[:-1]:
        if child.start not in places or child.end not in places:
            return {}
        start, end = places[child.start], places[child.end]
        parts = [part for part in child.children if part.label != "HYPH"] or [child]
        is_flat = all(_IN_COMPOUNDS.fullmatch(part.label) for part in parts)
        is_word = end - start == 1 and child.label in ("NML", "ADJP")
        if not (is_word or (is_flat and child.label != "NP")):
            return {}
        supertags |= dict.fromkeys(range(start, end - 1), NESTED_MODIFIER) | {end - 1: MODIFIER}
    return supertags
