"""Sentences, and the ways to find them in a text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ambitree.errors import AmbitreeError, quoted
from ambitree.text.segments import sentence_spans
from ambitree.text.words import Token, split_words

Splitter = Callable[[str], list[Token]]

# A paragraph is segmented a window at a time, so that memory does not grow with it.
_WINDOW = 20_000
_LINE_END = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """A sentence, the line that it starts on, and its offset in any running text that held it."""

    text: str
    words: Sequence[Token]
    line: int = 1
    offset: int = 0
    file: str | None = None
    """The file that it was read from, if any."""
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


def sentences_of_lines(
    lines: Iterable[str],
    split: Splitter = split_words,
    file: str | None = None,
    *,
    keeps_blanks: bool = False,
) -> Iterator[Sentence]:
    """One sentence for each line that is not blank. With `keeps_blanks`, such a line is one with no words."""
    for number, line in enumerate(lines, 1):
        if (text := line.strip()) or keeps_blanks:
            yield Sentence(text=text, words=split(text), line=number, file=file)


def sentences_of_text(
    text: str, language: str, split: Splitter = split_words
) -> Iterator[Sentence]:
    """The sentences of a string of running text."""
    return sentences_of_stream(_LINE_END.split(text), language, split)


def sentences_of_stream(
    lines: Iterable[str], language: str, split: Splitter = split_words, file: str | None = None
) -> Iterator[Sentence]:
    """The sentences of running text, given as lines with their line ends.

    A blank line ends a sentence. A single line end is a space, as in hard-wrapped text, unless
    it ends a heading, a list item or a short line.
    """
    pending: list[str] = []
    size, window, line, offset = 0, _WINDOW, 1, 0

    def flush(*, hold_last: bool) -> Iterator[Sentence]:
        nonlocal pending, size, window, line, offset
        text = "".join(pending)
        spans = sentence_spans(text, language)
        stop = len(text)
        if hold_last and spans:  # the last boundary has not seen what follows it
            stop, spans = spans[-2:][0][0], spans[:-2]
        position = 0
        for start, end in spans:
            line += text.count("\n", position, start)
            position, found = start, text[start:end]
            yield Sentence(
                text=found, words=split(found), line=line, offset=offset + start, file=file
            )
        line += text.count("\n", position, stop)
        pending, size, offset = [text[stop:]], len(text) - stop, offset + stop
        window = max(_WINDOW, 2 * size)

    for text in lines:
        pending.append(text)
        size += len(text)
        if not text.strip() or size > window:
            yield from flush(hold_last=bool(text.strip()))
    yield from flush(hold_last=False)
