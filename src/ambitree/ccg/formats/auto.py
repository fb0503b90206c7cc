"""CCGbank's AUTO format: a header, then a derivation on one line."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from ambitree.ccg.category import PUNCTUATION, Category, Functor
from ambitree.ccg.coindexation import WORD, frame
from ambitree.ccg.combinators import BACKWARD_COMPOSITION, is_raised
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold, infer_node, leaves
from ambitree.ccg.formats.common import FRAGMENTS, without_quotes
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import UNKNOWN_POS, Parse
from ambitree.ccg.rule import Rule
from ambitree.errors import AmbitreeError, located, quoted
from ambitree.files import Line, Place
from ambitree.text.damage import on_one_line
from ambitree.text.words import BRACKET_ESCAPES, plain_forms

_PIECE = re.compile(
    r"""\s*(?: \(<L\s+(?P<supertag>\S+)\s+(?P<pos>\S+)\s+\S+\s+(?P<word>\S+)\s+\S+?>\s*\)
             | \(<T\s+(?P<category>\S+)\s+\d+\s+(?P<n_children>\d{1,6})\s*>
             | \) )""",
    re.VERBOSE,
)
_ESCAPES = str.maketrans(BRACKET_ESCAPES)


def read(lines: Iterable[Line]) -> Iterator[GoldSentence]:
    """Read derivations. A sentence under a `FRAG` node has supertags and no derivation."""
    header = ""
    for text, place in lines:
        text = text.strip()
        if text.upper().startswith("ID="):
            header = text
        elif text and not text.startswith("#"):
            with located(place):
                derivation, words, pos = _read_tree(text)
            yield GoldSentence(
                words=words,
                supertags=[leaf.category for leaf in leaves(derivation)],
                pos=pos,
                place=place,
                derivation=None if derivation.category == FRAGMENTS else derivation,
                fragments=_fragments(derivation) if derivation.category == FRAGMENTS else (),
                name=header.split()[0][len("ID=") :].rstrip(",") if header else "",
                scheme="gmb" if "PARSER=GMB" in header.split(" FILE=")[0] else None,
            )
            header = ""


def _fragments(joined: Derivation) -> list[Derivation]:
    found, stack = [], [joined]
    while stack:
        if isinstance(node := stack.pop(), Node) and node.category == FRAGMENTS:
            stack += reversed(node.children)
        else:
            found.append(node)
    return found


def _read_tree(text: str) -> tuple[Derivation, list[str], list[str]]:
    words: list[str] = []
    pos: list[str] = []
    open_nodes: list[tuple[Category, int, list[Derivation]]] = []
    position = 0
    while match := _PIECE.match(text, position):
        position = match.end()
        if match["category"]:
            open_nodes.append((Category.parse(match["category"]), int(match["n_children"]), []))
            continue
        if match["word"]:
            supertag = match["supertag"]
            if supertag == "," and plain_forms([match["word"]])[0] in ('"', "'"):
                supertag = (
                    "RQU" if open_nodes and open_nodes[-1][2] else "LQU"
                )  # undoes `without_quotes`
            finished: Derivation = Leaf(Category.parse(supertag), len(words))
            words.append(_unescape(match["word"]))
            pos.append(match["pos"])
        elif open_nodes:
            category, n_children, children = open_nodes.pop()
            if not children or len(children) != n_children:
                raise AmbitreeError(
                    f"the {category} node that closes at column {position} declares "
                    f"{n_children} children, but has {len(children)}"
                )
            finished = infer_node(category, children)
        else:
            raise AmbitreeError(f"the bracket at column {position} closes nothing")
        if open_nodes:
            open_nodes[-1][2].append(finished)
        elif position < len(text):
            raise AmbitreeError(
                f"{quoted(text[position:].strip())} follows the end of the derivation"
            )
        else:
            return finished, words, pos
    if position == len(text):
        raise AmbitreeError(
            f"the line ends inside {len(open_nodes)} open nodes. Write each derivation on one line"
        )
    raise AmbitreeError(
        f"{quoted(text[position:].strip())} at column {position + 1} is not AUTO. "
        "A node is (<T CAT HEAD NCHILDREN> ... ) and a leaf is (<L CAT POS POS WORD CAT>)"
    )


def _unescape(word: str) -> str:
    if "B-" in word:
        for bracket, escape in BRACKET_ESCAPES.items():
            word = word.replace(escape, bracket)
    return word


def write(parse: Parse, number: int) -> str:
    """One entry for the parse and one for each alternative, all with the sentence's number."""
    ranked = [parse, *parse.alternatives]
    header = f"ID={number} PARSER=ambitree NUMPARSE={len(ranked)}{header_fields(parse.place)}"
    return "".join(f"{header}\n{write_tree(each)}\n" for each in ranked)


def header_fields(place: Place | None) -> str:
    """The file, escaped as in a URL, and the line."""
    return f" FILE={quote(place.file, errors='replace')} LINE={place.line}" if place else ""


def write_tree(parse: Parse) -> str:
    """The derivation's line. Fragments are joined two at a time, under `FRAG` nodes."""

    def at_leaf(leaf: Leaf) -> str:
        category, pos = (
            without_quotes(leaf.category),
            parse.pos[leaf.index] if parse.pos else UNKNOWN_POS,
        )
        word = on_one_line(parse.words[leaf.index].translate(_ESCAPES), "_")
        return f"(<L {category} {pos} {pos} {word} {category}>)"

    def at_node(node: Node, children: list[str]) -> str:
        return f"(<T {without_quotes(node.category)} {_head(node)} {len(children)}> {' '.join(children)} )"

    *others, last = [fold(tree, at_leaf, at_node) for tree in parse.trees]
    if parse.complete:
        return last
    if not others:
        return f"(<T {FRAGMENTS} 0 1> {last} )"
    return "".join(f"(<T {FRAGMENTS} 0 2> {tree} " for tree in others) + last + " )" * len(others)


def _head(node: Node) -> int:
    """1 where the right child heads the phrase. Modifiers and determiners never do."""
    if len(node.children) == 1 or node.rule in (
        Rule.RIGHT_PUNCTUATION,
        Rule.RIGHT_TYPE_CHANGE,
        Rule.APPOSITION,
        Rule.OTHER,
    ):
        return 0
    left, right = (child.category for child in node.children)
    if node.rule in (Rule.LEFT_PUNCTUATION, Rule.LEFT_TYPE_CHANGE, Rule.CONJUNCTION):
        return int(left in PUNCTUATION or left == "conj")
    side = int(node.rule == Rule.BACKWARD_APPLICATION or node.rule in BACKWARD_COMPOSITION)
    functor = (left, right)[side]
    heads = frame(functor).heads
    passes_head = len(heads) == 3 and heads[1][0] != WORD
    raised = (
        isinstance(functor, Functor)
        and isinstance(functor.argument, Functor)
        and is_raised(functor, functor.argument.argument)
    )
    return 1 - side if passes_head or raised else side
