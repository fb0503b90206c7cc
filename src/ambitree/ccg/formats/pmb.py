"""The Parallel Meaning Bank's columns of tags."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ambitree.ccg.category import Category
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import UNKNOWN_POS
from ambitree.errors import AmbitreeError, located
from ambitree.files import Line

_CATEGORY_COLUMN = -3


def read(lines: Iterable[Line]) -> Iterator[GoldSentence]:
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
