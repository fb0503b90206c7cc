"""The kinds of file that a parser reads, from running text to finished derivations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import get_args

from ambitree.ccg.category import Category
from ambitree.ccg.formats import auto, supertags
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import Parse
from ambitree.errors import AmbitreeError, quoted, suggestion
from ambitree.files import Line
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


@dataclass(frozen=True, kw_only=True)
class TaggedSentence(Sentence):
    """A sentence whose supertags are given, so that only the search is left."""

    supertags: Sequence[Category]


def read_sentences(
    lines: Iterable[Line], input: Input, language: str, *, ud_words: bool = False
) -> Iterator[Sentence]:
    """The sentences, each of the class that says how much of its parse is given."""
    texts = (line.text + "\n" for line in lines)
    split = split_ud_words if ud_words else split_words
    match input:
        case "text":
            return sentences_of_stream(texts, language, split)
        case "lines":
            return sentences_of_lines(texts, split)
        case "tokens":
            return sentences_of_lines(texts, split_on_spaces)
        case "conllu":
            trees = (
                conllu.read_block(each, "conllu", only_words=True) for each in conllu.blocks(lines)
            )
            return map(sentence_of_tree, trees)
        case "supertags":
            return map(_tagged, supertags.read(lines))
        case "auto":
            return _parses(auto.read(lines))
    raise AmbitreeError(
        f"{quoted(input)} is no kind of input. {suggestion(input, get_args(Input))}"
    )


def _tagged(gold: GoldSentence) -> TaggedSentence:
    plain = sentence_of_words(gold.words)
    return TaggedSentence(
        text=plain.text,
        words=plain.words,
        line=gold.place.line,
        pos=gold.pos,
        supertags=gold.supertags,
    )


def _parses(entries: Iterable[GoldSentence]) -> Iterator[Parse]:
    """Entries that repeat a sentence under its ID are its alternatives."""
    for _, same in groupby(entries, lambda gold: (gold.name or gold.place, gold.words)):
        best, *others = map(_derived, same)
        yield replace(best, alternatives=tuple(others))


def _derived(gold: GoldSentence) -> Parse:
    plain = sentence_of_words(gold.words)
    return Parse(
        text=plain.text,
        words=plain.words,
        line=gold.place.line,
        pos=gold.pos,
        derivation=gold.derivation,
        fragments=tuple(gold.fragments),
        score=0.0,
    )
