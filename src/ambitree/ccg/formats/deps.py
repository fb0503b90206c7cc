"""Files of dependencies: C&C's, and CCGbank's PARG."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ambitree.ccg.category import Category
from ambitree.ccg.dependencies import Dependency
from ambitree.ccg.parse import Parse
from ambitree.errors import AmbitreeError, located, quoted
from ambitree.files import Line, Place
from ambitree.text.damage import on_one_line

_CANDC = re.compile(r"(\S+)_([1-9]\d{0,5})\s+(\S+)\s+(\d{1,2})\s+(\S+)_([1-9]\d{0,5})(?:\s.*)?")
_PARG = re.compile(r"(\d{1,6})\s+(\d{1,6})\s+(\S+)\s+(\d{1,2})\s+(\S+)\s+(\S+)(?:\s+<\w+>)?")
_PARG_START = re.compile(r'<s(?:\s+id="([^"]*)")?>.*')


class DependencyBlock(NamedTuple):
    """One sentence's dependencies, and the words that they name, by index."""

    dependencies: list[Dependency]
    words: dict[int, str]
    place: Place
    name: str = ""


def read_candc(lines: Iterable[Line]) -> Iterator[DependencyBlock]:
    """A blank line ends each sentence, so a second one is a sentence with no dependencies."""
    block = None
    after_comment = False
    for text, place in lines:
        text = text.strip()
        match = _CANDC.fullmatch(text)
        if not match and text.startswith(("#", "<c>")):
            after_comment = text.startswith("#")
            continue
        if match:
            block = block or DependencyBlock([], {}, place)
            functor, argument = int(match[2]) - 1, int(match[6]) - 1
            with located(place):
                category = Category.parse(match[3])
            block.dependencies.append(Dependency(functor, category, int(match[4]), argument))
            block.words.update({functor: match[1], argument: match[5]})
        elif text:
            raise AmbitreeError(
                rf"{place}: {quoted(text)} is not a dependency such as bark_2 S[dcl]\NP 1 Dogs_1"
            )
        elif block or not after_comment:
            yield block or DependencyBlock([], {}, place)
            block = None
        after_comment = False
    if block:
        yield block


def read_parg(lines: Iterable[Line]) -> Iterator[DependencyBlock]:
    r"""Sentences stand between `<s id="...">` and `<\s>`."""
    block = None
    for text, place in lines:
        text = text.strip()
        if not block and (start := _PARG_START.fullmatch(text)):
            block = DependencyBlock([], {}, place, start[1] or "")
        elif block and text in (r"<\s>", "</s>"):
            yield block
            block = None
        elif block and (match := _PARG.fullmatch(text)):
            argument, functor = int(match[1]), int(match[2])
            with located(place):
                category = Category.parse(match[3])
            block.dependencies.append(Dependency(functor, category, int(match[4]), argument))
            block.words.update({argument: match[5], functor: match[6]})
        elif text:
            raise AmbitreeError(
                f"{place}: {quoted(text)} is not PARG. Between <s id=...> and <\\s>, each row has "
                "the argument's index, the functor's, the category, the slot and the two words"
            )
    if block:
        raise AmbitreeError(f"{block.place}: this sentence is never closed with <\\s>")


def write(parse: Parse) -> str:
    """C&C's format, in which words count from 1."""
    words = [on_one_line(word, "_") for word in parse.words]
    rows = [
        f"{words[functor]}_{functor + 1} {category} {slot} {words[argument]}_{argument + 1}\n"
        for functor, category, slot, argument in parse.dependencies
    ]
    return "".join(rows) + "\n"
