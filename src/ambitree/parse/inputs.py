"""The kinds of file that a parser reads, from running text to finished derivations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import get_args

from ambitree.ccg.category import Category
from ambitree.ccg.formats import auto, supertags
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import Parse
from ambitree.errors import FORCE, AmbitreeError, quoted, suggestion
from ambitree.files import Line, file_of
from ambitree.parse import Input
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
        text = line.text.strip()[:_LONGEST_SIGN]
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


def _tagged(gold: GoldSentence) -> TaggedSentence:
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
