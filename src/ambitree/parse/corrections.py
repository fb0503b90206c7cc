"""A sentence of which a user has fixed some supertags or phrases. The model does the rest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from itertools import combinations

from ambitree.ccg.category import OPEN, Category
from ambitree.errors import AmbitreeError
from ambitree.text.sentences import Sentence


@dataclass(frozen=True, kw_only=True)
class CorrectedSentence(Sentence):
    supertags: tuple[Category, ...]
    """One for each word, with `OPEN` where the model decides."""
    phrases: tuple[tuple[int, int], ...] = ()
    """Each is a start and an end, as in a slice of the words."""


def corrected(
    sentence: Sentence, supertags: Mapping[int, str], phrases: Iterable[tuple[int, int]]
) -> CorrectedSentence:
    n_words = len(sentence.words)
    if not isinstance(supertags, Mapping):
        raise TypeError("supertags maps indices to categories, as in {4: 'PP/NP'}")
    for index in supertags:
        if not isinstance(index, int) or not 0 <= index < n_words:
            raise AmbitreeError(
                f"a supertag is given for word {index!r}, but the words count from 0 to {n_words - 1}"
            )
    spans = [_checked_span(phrase, n_words) for phrase in phrases]
    for (start, end), (later_start, later_end) in combinations(sorted(spans), 2):
        if start < later_start < end < later_end:
            raise AmbitreeError(
                f"the phrases {start, end} and {later_start, later_end} cross. "
                "Put one inside the other, or keep them apart"
            )
    given = [supertags.get(index, OPEN) for index in range(n_words)]
    return CorrectedSentence(
        **{field.name: getattr(sentence, field.name) for field in fields(Sentence)},
        supertags=tuple(OPEN if tag == OPEN else Category.parse(tag) for tag in given),
        phrases=tuple(spans),
    )


def _checked_span(phrase: tuple[int, int], n_words: int) -> tuple[int, int]:
    match phrase:
        case (int(start), int(end)) if 0 <= start < end <= n_words:
            return start, end
    raise AmbitreeError(
        f"the phrase {phrase!r} is no slice of the {n_words} words. Give phrases as in "
        "[(2, 7)], which stands for words[2:7]"
    )
