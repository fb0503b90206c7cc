"""Sentences, and the ways to find them in a text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import sentencex

from ambitree.errors import AmbitreeError, quoted
from ambitree.text.words import Token, split_words

Splitter = Callable[[str], list[Token]]

# A paragraph is segmented a window at a time, so that memory does not grow with it.
_WINDOW = 20_000
_WITHOUT_ENCLOSERS = dict.fromkeys(map(ord, "\"'`‘’‚“”„«»‹›()[]{}"))
_WITHOUT_ENCLOSERS |= dict.fromkeys(range(0xD800, 0xE000))  # the segmenter refuses lone surrogates
_LINE_END = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """A sentence, the line that it starts on, and its offset in any running text that held it."""

    text: str
    words: Sequence[Token]
    line: int = 1
    offset: int = 0
    pos: Sequence[str] | None = None
    """Parts of speech, where the input gave them."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(self.words))
        if self.pos is not None:
            object.__setattr__(self, "pos", tuple(self.pos))


def sentence_of_words(words: Sequence[str]) -> Sentence:
    """The sentence whose text is the words with one space between them."""
    if isinstance(words, str):
        raise TypeError(f"{quoted(words)} is one string, where a list of words is needed")
    if not len(words) or not all(word.strip() for word in words):
        raise AmbitreeError("a sentence needs at least one word, and no word may be blank")
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    return Sentence(text=" ".join(words), words=list(map(Token, words, starts)))


def sentences_of_lines(lines: Iterable[str], split: Splitter = split_words) -> Iterator[Sentence]:
    """One sentence for each line that is not blank."""
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            yield Sentence(text=text, words=split(text), line=number)


def sentences_of_text(
    text: str, language: str, split: Splitter = split_words
) -> Iterator[Sentence]:
    """The sentences of a string of running text."""
    return sentences_of_stream(_LINE_END.split(text), language, split)


def sentences_of_stream(
    lines: Iterable[str], language: str, split: Splitter = split_words
) -> Iterator[Sentence]:
    """The sentences of running text, given as lines with their line ends.

    A blank line ends a sentence. A single line end is a space, as in hard-wrapped text.
    """
    pending: list[str] = []
    size, window, line, offset = 0, _WINDOW, 1, 0

    def flush(*, hold_last: bool) -> Iterator[Sentence]:
        nonlocal pending, size, window, line, offset
        text = "".join(pending)
        spans = _sentence_spans(text, language)
        stop = spans.pop()[0] if hold_last and spans else len(text)
        position = 0
        for start, end in spans:
            line += text.count("\n", position, start)
            position, found = start, text[start:end]
            yield Sentence(text=found, words=split(found), line=line, offset=offset + start)
        line += text.count("\n", position, stop)
        pending, size, offset = [text[stop:]], len(text) - stop, offset + stop
        window = max(_WINDOW, 2 * size)

    for text in lines:
        pending.append(text)
        size += len(text)
        if not text.strip() or size > window:
            yield from flush(hold_last=bool(text.strip()))
    yield from flush(hold_last=False)


def _sentence_spans(paragraph: str, language: str) -> list[tuple[int, int]]:
    # The segmenter sees single spaces, so that wrapping cannot move a boundary, and no quotes or
    # brackets, since it would join all that lies between "'90s" and "boys'" as one quotation.
    runs = list(re.finditer(r"\S+", paragraph))
    bare = [run[0].translate(_WITHOUT_ENCLOSERS) or "*" for run in runs]
    ends = {
        found["start_index"] + len(found["text"].rstrip())
        for found in sentencex.get_sentence_boundaries(language, " ".join(bare))
    }
    spans, first, position = [], 0, 0
    for index, run in enumerate(runs[:-1]):
        position += len(bare[index])
        goes_on = run[0][-1] != bare[index][-1] and bare[index + 1][0].islower()  # "Stop!" he said
        if position in ends and not goes_on:
            spans.append((runs[first].start(), run.end()))
            first = index + 1
        position += 1
    return [*spans, (runs[first].start(), runs[-1].end())] if runs else []
