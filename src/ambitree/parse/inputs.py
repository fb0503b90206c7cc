"""The kinds of file that a parser reads, from running text to finished derivations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, tee
from typing import Literal, NamedTuple, get_args

from ambitree.ccg.category import OPEN, Category
from ambitree.ccg.formats import auto, supertags
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import Parse
from ambitree.errors import FORCE, AmbitreeError, quoted, suggestion
from ambitree.files import Line, file_of
from ambitree.parse import Input
from ambitree.parse.corrections import CorrectedSentence
from ambitree.text.sentences import (
    Sentence,
    sentence_of_words,
    sentences_of_lines,
    sentences_of_stream,
)
from ambitree.text.words import split_on_spaces, split_ud_words, split_words
from ambitree.ud import conllu
from ambitree.ud.sentences import sentence_of_tree

_LONGEST_SIGN = 500
_SPACE = re.compile(r"\s+")
_OTHER_FORMATS = {
    rf"#\s*(sent_id|global\.columns)\s*=|#\s*newdoc\b|{conllu.ROW}": (
        "CoNLL-U",
        "Read it with --input conllu",
    ),
    r"ID=\S+ +PARSER=|\(<[TL] \S+ ": ("the AUTO format", "Read it with `parse --input auto`"),
    r"(\S+\|[^\s|]+\|[A-Z,.;:(c]\S*(\s+|$)){2}": (
        "word|POS|category",
        "Read it with `parse --input supertags`",
    ),
    r'\[?\s*\{\s*"[^"]*"\s*:|[\[{]$': (
        "JSON",
        "Take out its text, as `jq -r .text` does, and read that with --input lines",
    ),
    r":- (encoding|op)\(|ccg\(\d+,": ("Prolog", "Give its sentences as text"),
}


@dataclass(frozen=True, kw_only=True)
class TaggedSentence(Sentence):
    """A sentence whose supertags are given, so that only the search is left."""

    supertags: Sequence[Category]


def read_sentences(
    lines: Iterable[Line],
    input: Input,
    language: str,
    *,
    ud_words: bool = False,
    force: bool = False,
    keeps_blanks: bool = False,
) -> Iterator[Sentence]:
    """The sentences, each of the class that says how much of its parse is given.

    Without `force`, a file of trees or derivations is not taken for prose. With `keeps_blanks`,
    input of a line a sentence gives one with no words for each line that has none.
    """
    if input in ("text", "lines", "tokens"):
        return _of_prose(
            iter(lines) if force else _checked(lines), input, language, ud_words, keeps_blanks
        )
    match input:
        case "conllu":
            trees = (
                conllu.read_block(each, "conllu", only_words=True) for each in conllu.blocks(lines)
            )
            return map(sentence_of_tree, trees)
        case "supertags" if keeps_blanks:
            blank = Sentence(text="", words=())
            return (next(map(_tagged, supertags.read([line])), blank) for line in lines)
        case "supertags":
            return map(_tagged, supertags.read(lines))
        case "auto":
            return _parses(auto.read(lines))
    raise AmbitreeError(
        f"{quoted(input)} is no kind of input. {suggestion(input, get_args(Input))}"
    )


class Piece(NamedTuple):
    """A sentence, or none, with the text around it. A file is its pieces joined."""

    before: str
    sentence: Sentence | None
    after: str = ""


def read_pieces(
    exact_lines: Iterable[Line],
    input: Literal["text", "lines"],
    language: str,
    *,
    force: bool = False,
) -> Iterator[Piece]:
    """For a command that gives its input back with some sentences changed."""
    lines = iter(exact_lines) if force else _checked(exact_lines)
    if (first := next(lines, None)) is None:
        return
    file, text = file_of(first.place), first.text.removeprefix("\ufeff")
    if text != first.text:
        yield Piece("\ufeff", None)
    texts: Iterator[str] = chain([text], (line.text for line in lines))
    if input == "lines":
        texts, copies = tee(texts)
        for line, sentence in zip(
            texts, sentences_of_lines(copies, file=file, keeps_blanks=True), strict=True
        ):
            start = len(line) - len(line.lstrip())
            yield Piece(
                line[:start],
                sentence if sentence.words else None,
                line[start + len(sentence.text) :] if sentence.words else line[start:],
            )
        return
    read: list[str] = []
    unused, position, offset = "", 0, 0  # `offset` is that of `unused` in the file
    for sentence in sentences_of_stream(_recorded(texts, read), language, file=file):
        if read:
            unused, offset, position = unused[position:] + "".join(read), offset + position, 0
            read.clear()
        start = sentence.offset - offset
        end = start + len(sentence.text)
        space = _SPACE.match(unused, end)
        yield Piece(unused[position:start], sentence, space[0] if space else "")
        position = space.end() if space else end
    if rest := unused[position:] + "".join(read):
        yield Piece(rest, None)


def _recorded(texts: Iterable[str], record: list[str]) -> Iterator[str]:
    for text in texts:
        record.append(text)
        yield text


def _of_prose(
    lines: Iterator[Line], input: Input, language: str, ud_words: bool, keeps_blanks: bool
) -> Iterator[Sentence]:
    if (first := next(lines, None)) is None:
        return
    texts, file = (line.text + "\n" for line in chain([first], lines)), file_of(first.place)
    split = split_on_spaces if input == "tokens" else split_ud_words if ud_words else split_words
    if input == "text":
        yield from sentences_of_stream(texts, language, split, file)
    else:
        yield from sentences_of_lines(texts, split, file, keeps_blanks=keeps_blanks)


def _checked(lines: Iterable[Line]) -> Iterator[Line]:
    """The first line that is neither blank nor a comment tells the format."""
    remaining = iter(lines)
    for line in remaining:
        text = line.text.removeprefix("\ufeff").strip()[:_LONGEST_SIGN]
        for sign, (name, remedy) in _OTHER_FORMATS.items():
            if re.match(sign, text):
                raise AmbitreeError(
                    f"{line.place}: this is {name}, and not prose. {remedy}. {FORCE}"
                )
        yield line
        if text and text[0] not in "#%":
            break
    yield from remaining


def _sentence_of(gold: GoldSentence) -> Sentence:
    plain = sentence_of_words(gold.words)
    return replace(plain, file=file_of(gold.place), line=gold.place.line, pos=gold.pos)


def _tagged(gold: GoldSentence) -> Sentence:
    if OPEN in gold.supertags:
        return CorrectedSentence(**vars(_sentence_of(gold)), supertags=tuple(gold.supertags))
    return TaggedSentence(**vars(_sentence_of(gold)), supertags=gold.supertags)


def _parses(entries: Iterable[GoldSentence]) -> Iterator[Parse]:
    """Entries that repeat a sentence under its ID are its alternatives."""
    for _, same in groupby(entries, lambda gold: (gold.name or gold.place, gold.words)):
        best, *others = map(_derived, same)
        yield replace(best, alternatives=tuple(others))


def _derived(gold: GoldSentence) -> Parse:
    return Parse(
        **vars(_sentence_of(gold)),
        derivation=gold.derivation,
        fragments=tuple(gold.fragments),
        score=0.0,
    )
