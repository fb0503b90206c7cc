"""One sentence a line, as `word|POS|category`. A category of `_` is open."""

from collections.abc import Iterable, Iterator

from ambitree.ccg.category import OPEN, Category
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import UNKNOWN_POS, Parse
from ambitree.errors import AmbitreeError, located, quoted
from ambitree.files import Line
from ambitree.text.damage import on_one_line


def read(lines: Iterable[Line]) -> Iterator[GoldSentence]:
    """Skip blank lines, and comments such as those that head C&C's files."""
    for text, place in lines:
        items = text.split()
        if not items or items[0] == "#":
            continue
        words, pos, supertags = [], [], []
        with located(place):
            for item in items:
                fields = item.rsplit("|", 2)
                if len(fields) < 3 or not all(fields):
                    raise AmbitreeError(
                        f"{quoted(item)} is not word|POS|category, such as Dogs|NNS|N"
                    )
                words.append(fields[0])
                pos.append(fields[1])
                supertags.append(OPEN if fields[2] == OPEN else Category.parse(fields[2]))
        yield GoldSentence(words=words, supertags=supertags, pos=pos, place=place)


def write(parse: Parse) -> str:
    pos = parse.pos or [UNKNOWN_POS] * len(parse.words)
    words = [on_one_line(word, "_") for word in parse.words]
    return " ".join(map("|".join, zip(words, pos, parse.supertags, strict=True))) + "\n"
