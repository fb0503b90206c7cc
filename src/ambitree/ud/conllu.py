"""A strict, streaming reader and a writer of CoNLL-U, and of the shared task's variant."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from ambitree.destinations import Destination, open_destination
from ambitree.errors import AmbitreeError, quoted
from ambitree.files import Line, Place, StrPath, read_lines
from ambitree.ud.tree import Tree, TreeError
from ambitree.ud.word import (
    NONE,
    EmptyNode,
    MultiwordToken,
    Word,
    check_features,
    items,
    join_items,
    word_of,
)

Layout = Literal["conllu", "sr19"]
"""`sr19` is the Surface Realisation shared task's: no comments, and LEMMA before FORM."""

ROW = r"\s*\d[\d.-]*(( *\t[^\t]*){5}|(\s+\S+){5}\s+(\d+|_)(\s+\S+){3}\s*$)"
"""Matches a row, even a damaged one, and hardly any prose."""

_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_ROW = "\t".join(["%s"] * len(_COLUMNS)) + "\n"
_HEADER = re.compile(r"#\s*global\.columns\s*=(.*)", re.IGNORECASE)
_HEAD = re.compile(r"0|[1-9][0-9]{0,8}")
_USUAL_HEADS = frozenset(map(str, range(100)))
_RANGE = re.compile(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})")


class Block(NamedTuple):
    """One sentence's lines, stripped but not yet checked."""

    start: Place
    texts: list[str]

    def place(self, index: int) -> Place:
        return Place(self.start.file, self.start.line + index)


def read_conllu(
    path: StrPath, layout: Layout | None = None, *, encoding: str = "utf-8"
) -> Iterator[Tree]:
    """Stream the trees of a file.

    Args:
        path: The file, which may be compressed. `-` is standard input.
        layout: `conllu`, or `sr19` for the shared task's. By default it is read as CoNLL-U, and
            refused if it looks like the other.
        encoding: The file's encoding.

    Examples:
        >>> write_conllu([Tree.of("rain", "VERB")], "rain.conllu")
        >>> [tree.words[0].lemma for tree in read_conllu("rain.conllu")]
        ['rain']
    """
    return read(read_lines(path, encoding), layout)


def read(lines: Iterable[Line], layout: Layout | None = None) -> Iterator[Tree]:
    return (read_block(block, layout) for block in blocks(lines))


def readable(some: Iterable[Block], layout: Layout | None = None) -> list[Tree]:
    """The trees before the first block that is none. Its error is left for whoever reads on."""
    trees = []
    with suppress(AmbitreeError):
        for block in some:
            trees.append(read_block(block, layout))
    return trees


def blocks(lines: Iterable[Line]) -> Iterator[Block]:
    """Find the sentences, which is much quicker than reading them."""
    texts: list[str] = []
    has_rows, names = False, None
    for text, place in lines:
        if not texts:
            start = place
        if text := text.strip():
            if text[0] == "#" and (header := _HEADER.match(text)):
                names, text = (
                    _column_names(header[1], place),
                    "",
                )  # it does not describe what we write
            elif text[0] != "#" and names:
                text = _in_usual_columns(text, names, place)
            texts.append(text)
            has_rows = has_rows or text[:1] not in "#"
        elif has_rows:
            yield Block(start, texts)
            texts, has_rows = [], False
        elif texts:  # comments wait for their sentence
            texts.append(text)
    if has_rows:
        yield Block(start, texts)


def _column_names(header: str, place: Place) -> list[str]:
    names = header.upper().split()
    if "ID" not in names or len(set(names)) < len(names):
        raise AmbitreeError(f"{place}: global.columns must name ID, and no column twice")
    return names


def _in_usual_columns(row: str, names: list[str], place: Place) -> str:
    """A row of CoNLL-U Plus as CoNLL-U. Its other columns go to MISC."""
    values = [value.strip() for value in row.split("\t")]
    if len(values) != len(names):
        raise AmbitreeError(
            f"{place}: the row has {len(values)} tab-separated columns, but global.columns names "
            f"{len(names)}. Separate columns with one tab, and write _ for an empty one"
        )
    columns = dict(zip(names, values, strict=True))
    others = [
        f"{name}={value}"
        for name, value in columns.items()
        if name not in _COLUMNS and value != NONE
    ]
    columns["MISC"] = join_items([*items(columns.get("MISC", NONE)), *others])
    return "\t".join(columns.get(name, NONE) for name in _COLUMNS)


def read_block(block: Block, layout: Layout | None = None, *, only_words: bool = False) -> Tree:
    """With `only_words`, HEAD and DEPS may hold anything, and each word hangs from the first."""
    comments: list[str] = []
    words: list[Word] = []
    tokens: list[MultiwordToken] = []
    nodes: list[EmptyNode] = []
    word_lines, enhanced, token_line = [], [], 0
    for line, text in enumerate(block.texts):
        try:
            if not text:
                continue
            if text[0] == "#":
                if words or tokens or nodes:
                    raise AmbitreeError(
                        "a comment stands inside a sentence. Put a blank line before it"
                    )
                comments.append(text)
                continue
            number, form, lemma, upos, xpos, feats, head, deprel, deps, misc = _columns(text)
            if layout == "sr19":
                form, lemma = lemma, form
            if only_words:
                head, deps = "1" if words else "0", NONE
            elif feats != NONE:
                check_features(feats)
            if deps != NONE:
                enhanced.append((deps, line))
            if number == str(len(words) + 1):
                if head not in _USUAL_HEADS and not _HEAD.fullmatch(head):
                    raise AmbitreeError(
                        f"HEAD is {quoted(head)}. Give the head's ID, or 0 for the root"
                    )
                words.append(
                    word_of((form, lemma, upos, xpos, feats, int(head), deprel, deps, misc))
                )
                word_lines.append(line)
            elif span := _RANGE.fullmatch(number):
                first, last = int(span[1]), int(span[2])
                if (
                    first != len(words) + 1
                    or last <= first
                    or (tokens and tokens[-1].last >= first)
                ):
                    raise AmbitreeError(
                        f"the range {number} is out of place. A range stands just before its first "
                        "word, spans at least two, and overlaps no other"
                    )
                tokens.append(MultiwordToken(first, last, form, feats, misc))
                token_line = line
            else:
                rank = nodes[-1].number + 1 if nodes and nodes[-1].after == len(words) else 1
                if number != f"{len(words)}.{rank}":
                    raise AmbitreeError(
                        f"the ID is {quoted(number)}, where {len(words) + 1} comes next. Number each "
                        "sentence's rows from 1, and end it with a blank line"
                    )
                nodes.append(
                    EmptyNode(
                        len(words), rank, Word(form, lemma, upos, xpos, feats, 0, NONE, deps, misc)
                    )
                )
        except AmbitreeError as error:
            raise AmbitreeError(f"{block.place(line)}: {error}") from None

    if tokens and tokens[-1].last > len(words):
        raise AmbitreeError(
            f"{block.place(token_line)}: the range ends past the sentence's last word. Shorten it"
        )
    _check_enhanced(block, enhanced, len(words), nodes)
    try:
        tree = Tree(words, tuple(comments), tuple(tokens), tuple(nodes), block.start)
    except TreeError as error:
        raise AmbitreeError(f"{block.place((word_lines or [0])[error.index])}: {error}") from None
    _check_layout(tree, layout)
    return tree


def _columns(text: str) -> list[str]:
    columns = text.split("\t")
    if len(columns) != len(_COLUMNS):
        raise AmbitreeError(
            f"the row has {len(columns)} tab-separated columns, not 10. "
            "Separate columns with one tab, and write _ for an empty one"
        )
    if " " in text or "\xa0" in text:
        columns = [column.strip() or column.strip(" ") for column in columns]
    if "" in columns:
        raise AmbitreeError(f"{_COLUMNS[columns.index('')]} is empty. Write _ for an empty column")
    return columns


def _check_enhanced(
    block: Block, enhanced: list[tuple[str, int]], n_words: int, nodes: list[EmptyNode]
) -> None:
    if not enhanced:
        return
    known = {*map(str, range(n_words + 1)), *(f"{node.after}.{node.number}" for node in nodes)}
    for deps, line in enhanced:
        for edge in deps.split("|"):
            head, _, relation = edge.partition(":")
            if head not in known or not relation:
                raise AmbitreeError(
                    f"{block.place(line)}: DEPS has {quoted(edge)}, which is not head:relation with a head "
                    "in this sentence. Correct it, or write _"
                )


def _check_layout(tree: Tree, layout: Layout | None) -> None:
    """Read in the wrong layout, a file would give lemmas for forms without any other sign."""
    words = tree.words
    if layout == "sr19":
        lacks_lemmas = all(word.lemma == NONE != word.form for word in words)
        if (
            lacks_lemmas
            or tree.multiword_tokens
            or any(each.startswith("# text") for each in tree.comments)
        ):
            raise AmbitreeError(
                f"{tree.place}: this looks like ordinary CoNLL-U. Leave out --input sr19"
            )
    elif layout is None and not tree.comments:
        bare = all(word.lemma == word.deps == word.misc == NONE for word in words)
        if "|original_id=" in "|".join(["", *[word.feats for word in words]]) or (
            bare and 3 * sum(word.feats != NONE for word in words) >= len(words)
        ):
            raise AmbitreeError(
                f"{tree.place}: this looks like the shared task's format, with lemmas in the second "
                "column. Give --input sr19 if it is, or --input conllu if it is not"
            )


def write_conllu(trees: Iterable[Tree], destination: Destination) -> None:
    """Write trees as they are.

    Args:
        trees: The trees, such as each parse's `ud`.
        destination: A text stream or a path. A file is compressed if its name says so.

    Examples:
        >>> write_conllu([Tree.of("rain", "VERB")], "rain.conllu")
        >>> open("rain.conllu").read().split()
        ['1', '_', 'rain', 'VERB', '_', '_', '0', 'root', '_', '_']
    """
    with open_destination(destination) as stream:
        for tree in trees:
            if not isinstance(tree, Tree):
                raise TypeError("write_conllu takes trees, such as parse.ud. Use write for results")
            stream.write(write(tree))


def write(tree: Tree) -> str:
    """A tree as CoNLL-U, with the blank line that ends it."""
    rows = ["", *(_ROW % (number, *word) for number, word in enumerate(tree.words, 1))]
    for first, last, form, feats, misc in tree.multiword_tokens:
        rows[first] = _ROW % (f"{first}-{last}", form, *"___", feats, *"___", misc) + rows[first]
    for after, number, word in tree.empty_nodes:
        rows[after] += _ROW % (f"{after}.{number}", *word[:5], NONE, *word[6:])
    return "".join([*(f"{comment}\n" for comment in tree.comments), *rows, "\n"])
