"""The Parallel Meaning Bank's two formats: columns of tags, and derivations in Prolog."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Derivation, Leaf, infer_node, leaves
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import UNKNOWN_POS
from ambitree.errors import AmbitreeError, located, quoted
from ambitree.files import Line, Place

_CATEGORY_COLUMN = -3
_QUOTED = r"'(?:[^'\\]|\\.)*+'"
_CATEGORY = r"(?:[\w:/\\().;]++|,(?=\s*,))"
_PIECE = re.compile(
    rf"""[\s,]*+(?:
        t\(\s*(?P<supertag>{_CATEGORY})\s*,\s*(?P<word>{_QUOTED})(?:{_QUOTED}|[^'()])*+\)
      | (?P<rule>\w+)\(\s*(?P<category>{_CATEGORY})\s*,(?:\s*(?!\w+\(){_CATEGORY}\s*,)?
      | \) )""",
    re.VERBOSE,
)
_SENTENCE_START = re.compile(r"\s*ccg\(\s*(\w+)\s*,")


def read_columns(lines: Iterable[Line]) -> Iterator[GoldSentence]:
    """One word a line, first in its row, with the category third from the right."""
    rows = (line for line in lines if "\t" in line.text or not line.text.lstrip().startswith("#"))
    rows = (line for line in rows if not line.text.startswith("# "))
    for blank, block in groupby(rows, lambda line: not line.text.strip()):
        if blank:
            continue
        sentence = list(block)
        words, supertags = [], []
        for text, place in sentence:
            columns = [column.strip() for column in text.strip().split("\t")]
            with located(place):
                if len(columns) <= -_CATEGORY_COLUMN:
                    raise AmbitreeError(
                        f"the row has {len(columns)} columns, but the PMB's have a word first and "
                        "a category third from the right. Separate columns with tabs"
                    )
                supertags.append(Category.parse(columns[_CATEGORY_COLUMN]))
            words.append(columns[0])
        pos = [UNKNOWN_POS] * len(words)
        yield GoldSentence(
            words=words, supertags=supertags, pos=pos, place=sentence[0].place, scheme="pmb"
        )


def read_prolog(lines: Iterable[Line]) -> Iterator[GoldSentence]:
    """Terms `ccg(N, Tree).`, each beginning a line."""
    term: list[Line] = []
    for line in lines:
        if _SENTENCE_START.match(line.text) and term:
            yield _read_term(term)
            term = []
        if line.text.strip() and not line.text.lstrip().startswith((":-", "%")):
            term.append(line)
    if term:
        yield _read_term(term)


def _read_term(lines: list[Line]) -> GoldSentence:
    text = "\n".join(line.text for line in lines)

    def place_of(position: int) -> Place:
        return lines[text.count("\n", 0, len(text) - len(text[position:].lstrip(" \t\n,")))].place

    start = _SENTENCE_START.match(text)
    position = start.end() if start else 0
    words: list[str] = []
    open_nodes: list[tuple[Category, list[Derivation]]] = []
    try:
        while start and (match := _PIECE.match(text, position)):
            if match["rule"]:
                open_nodes.append((Category.parse(match["category"]), []))
                position = match.end()
                continue
            if match["word"]:
                finished: Derivation = Leaf(Category.parse(match["supertag"]), len(words))
                words.append(re.sub(r"\\(.)", r"\1", match["word"][1:-1]))
            elif open_nodes and open_nodes[-1][1]:
                finished = infer_node(*open_nodes.pop())
            else:
                break
            position = match.end()
            if open_nodes:
                open_nodes[-1][1].append(finished)
            elif "".join(text[position:].split()) != ").":
                break
            else:
                return GoldSentence(
                    words=words,
                    supertags=[leaf.category for leaf in leaves(finished)],
                    pos=[UNKNOWN_POS] * len(words),
                    place=lines[0].place,
                    derivation=finished,
                    name=start[1],
                    scheme="pmb",
                )
        raise AmbitreeError(
            f"the derivation breaks off at {quoted(text[position:].strip().partition(chr(10))[0])}. "
            "A sentence is ccg(N, Tree). and a leaf is t(Cat, 'Word', [...])"
        )
    except AmbitreeError as error:
        raise AmbitreeError(f"{place_of(position)}: {error}") from None
