"""A Universal Dependencies tree, with CoNLL-U's columns and numbering."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ambitree.errors import AmbitreeError, quoted
from ambitree.files import Place
from ambitree.ud.spacing import space_after

NONE = "_"
INPUT_COMMENT = "# input = "
"""Begins the comment that names the file and line which a result came from."""
TEXT_COMMENT = re.compile(r"#\s*text\s*=")
SENTENCE_ID = re.compile(r"#\s*sent_id\s*=\s*(.*)")
_FEATURE = re.compile(r"\s*[^\s=]+\s*=\s*[^\s=][^=]*")


class Word(NamedTuple):
    """A syntactic word. `head` counts the tree's words from 1, and is 0 for the root."""

    form: str = NONE
    lemma: str = NONE
    upos: str = NONE
    xpos: str = NONE
    feats: str = NONE
    """Features as CoNLL-U writes them, such as `Number=Sing|Person=3`."""
    head: int = 0
    deprel: str = NONE
    deps: str = NONE
    misc: str = NONE

    @property
    def relation(self) -> str:
        """`deprel` without its subtype: `nsubj` for `nsubj:pass`."""
        return without_subtype(self.deprel)


class MultiwordToken(NamedTuple):
    """The words from `first` to `last`, counted from 1, written as one token."""

    first: int
    last: int
    form: str
    feats: str = NONE
    misc: str = NONE


class EmptyNode(NamedTuple):
    """The node `after.number` of the enhanced graph."""

    after: int
    number: int
    word: Word


class TreeError(AmbitreeError):
    """The words are not a tree. `index` is that of the word at fault, from 0."""

    def __init__(self, message: str, index: int = 0) -> None:
        super().__init__(message)
        self.index = index


@dataclass(frozen=True)
class Tree:
    """Words with one root and no cycle. To a realizer, their order means nothing.

    >>> tree = Tree([
    ...     Word(lemma="bark", upos="VERB", feats="Tense=Past", head=0, deprel="root"),
    ...     Word(lemma="dog", upos="NOUN", feats="Number=Plur", head=1, deprel="nsubj"),
    ... ])
    >>> tree.heads
    [-1, 0]
    """

    words: Sequence[Word]
    comments: Sequence[str] = ()
    """Whole lines, each beginning with `#`."""
    multiword_tokens: Sequence[MultiwordToken] = ()
    empty_nodes: Sequence[EmptyNode] = ()
    place: Place | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.comments, str):
            object.__setattr__(self, "comments", self.comments.splitlines())
        for name in ("words", "comments", "multiword_tokens", "empty_nodes"):
            object.__setattr__(self, name, tuple(getattr(self, name)))  # the caller's may change
        _check_heads([word.head for word in self.words])
        for index, word in enumerate(self.words):
            form, lemma, upos, xpos, feats, _, deprel, *_ = word
            if not (
                form and lemma and upos and xpos and deprel and isinstance(feats, str) and feats
            ):
                raise TreeError(
                    f"word {index + 1} is {word}. Give each column as text, such as "
                    "feats='Number=Sing|Person=3', and leave out what is unknown or write '_'",
                    index,
                )

    def __len__(self) -> int:
        return len(self.words)

    @property
    def name(self) -> str | None:
        """The `sent_id` in its comments."""
        matches = (SENTENCE_ID.fullmatch(comment) for comment in self.comments)
        return next((match[1] for match in matches if match), None)

    @property
    def heads(self) -> list[int]:
        """Each word's head as an index into `words`, or -1."""
        return [word.head - 1 for word in self.words]

    @property
    def text(self) -> str:
        """The forms from left to right, with the multiword tokens and the spacing in MISC."""
        *others, last = self.surface()
        return "".join([token.form + space_after(token.misc) for token in others]) + last.form

    def surface(self) -> list[MultiwordToken]:
        """Every surface token, including those of one word."""
        starting = {token.first: token for token in self.multiword_tokens}
        tokens: list[MultiwordToken] = []
        for number, word in enumerate(self.words, 1):
            if not tokens or tokens[-1].last < number:
                tokens.append(
                    starting.get(number)
                    or MultiwordToken(number, number, word.form, misc=word.misc)
                )
        return tokens

    def reordered(
        self,
        order: Sequence[int],
        words: Iterable[Word] | None = None,
        comments: Sequence[str] | None = None,
        multiword_tokens: Sequence[MultiwordToken] = (),
    ) -> "Tree":
        """The words at these indices, renumbered, each followed by its empty nodes.

        The other arguments replace what the tree has; `words` are in the new order, with their old
        heads. The old multiword tokens belong to the old order, and are dropped.
        """
        numbers = [0] * (len(self.words) + 1)
        for number, index in enumerate(order, 1):
            numbers[index + 1] = number

        def renumbered(word: Word) -> Word:
            form, lemma, upos, xpos, feats, head, deprel, deps, misc = word
            if deps != NONE:
                edges = sorted([(numbers[old], *rest) for old, *rest in _edges(deps)])
                deps = "|".join([f"{number}{rest}" for number, _, rest in edges])
            return Word(form, lemma, upos, xpos, feats, numbers[head], deprel, deps, misc)

        nodes = [
            EmptyNode(numbers[after], number, renumbered(word))
            for after, number, word in self.empty_nodes
        ]
        return Tree(
            [*map(renumbered, words or (self.words[index] for index in order))],
            self.comments if comments is None else comments,
            multiword_tokens,
            tuple(sorted(nodes)),
            self.place,
        )


@lru_cache(maxsize=10_000)
def _edges(deps: str) -> list[tuple[int, int, str]]:
    """For each edge in DEPS, the two numbers of its head, and all that follows the first."""
    edges = []
    for edge in deps.split("|"):
        whole, _, part = edge.partition(":")[0].partition(".")
        edges.append((int(whole), int(part or 0), edge[len(whole) :]))
    return edges


def ancestors(heads: Sequence[int], word: int) -> list[int]:
    """A word's head, that word's head, and so on to the root, given `Tree.heads`."""
    found = []
    while (word := heads[word]) >= 0:
        found.append(word)
    return found


def items(column: str) -> list[str]:
    """The parts of FEATS, DEPS or MISC."""
    return [] if column == NONE else column.split("|")


@lru_cache(maxsize=10_000)
def check_features(feats: str) -> None:
    for item in items(feats):
        if not _FEATURE.fullmatch(item):
            raise AmbitreeError(
                f"FEATS has {quoted(item)}, which is not Name=Value. Write features like "
                "Number=Plur|Person=3, or _ for none"
            )


def without_subtype(deprel: str) -> str:
    return deprel.partition(":")[0]


def join_items(parts: Sequence[str]) -> str:
    return "|".join(parts) or NONE


def _check_heads(heads: list[int]) -> None:
    if not heads:
        raise TreeError("a tree needs at least one word")
    root = None
    for index, head in enumerate(heads):
        if not 0 <= head <= len(heads):
            raise TreeError(
                f"the head of word {index + 1} is {head}, but the sentence has no such word. "
                f"Give a number from 1 to {len(heads)}, or 0 for the root",
                index,
            )
        if head == 0:
            if root is not None:
                raise TreeError(
                    f"word {index + 1} is a second root, after word {root + 1}. "
                    "Attach one to the other, or part two sentences with a blank line",
                    index,
                )
            root = index
    first_visitor = [-1] + [0] * len(heads)
    for start in range(1, len(heads) + 1):
        number = start
        while not first_visitor[number]:
            first_visitor[number], number = start, heads[number - 1]
        if first_visitor[number] == start:
            raise TreeError(
                f"word {number} is its own ancestor, so the heads form a cycle. "
                "Give heads that lead from every word to one root, whose head is 0",
                number - 1,
            )
