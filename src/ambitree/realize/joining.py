"""What happens between two words: a space, no space, or their fusing into one token."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ambitree.realize.classifier import Choice, Weights, choose, learn
from ambitree.realize.gaps import features_of, gaps_of
from ambitree.realize.problem import Description

SPACE, NO_SPACE = " ", ""
# A fusion is what the left word loses, what comes between, and what the right word loses.
CONCATENATION = "\t\t"

_MIN_WORD_COUNT = 5
_MIN_PARTNERS = 3
_ANY = "*"


class Written(NamedTuple):
    """A surface token of one or more words."""

    form: str
    n_words: int
    space_after: bool


def text_of(tokens: Sequence[Written]) -> str:
    return "".join([token.form + " " * token.space_after for token in tokens])[:-1]


@dataclass
class Joiner:
    words: list[str]
    """Those that are frequent enough to have habits of their own."""
    fusions: dict[str, list[str]]
    """The fusions seen for two words with a tab between them. `*` is any word."""
    weights: Weights

    def __post_init__(self) -> None:
        self._known = frozenset(self.words)
        self._fusing = {word for key in self.fusions for word in key.split("\t")}
        self._leanings = {
            feature: row.get(NO_SPACE, 0.0) - row.get(SPACE, 0.0)
            for feature, row in self.weights.items()
        }

    def __call__(
        self,
        words: Sequence[Description],
        forms: Sequence[str],
        plain: Sequence[str],
        heads: Sequence[int],
    ) -> list[Written]:
        """Write words that are in order. `plain` has their forms as descriptions spell them."""
        tokens, form, n_words, join = [], forms[0], 1, SPACE
        leaning, fusing = self._leanings.get, self._fusing
        for index, (left, right) in enumerate(gaps_of(words, plain, heads, self._known), 1):
            features = features_of(left, right, join == SPACE)
            may_fuse = fusing and (plain[index - 1] in fusing or plain[index] in fusing)
            if may_fuse and (fusions := self._fusions(form, plain[index - 1], plain[index])):
                join = choose(self.weights, features, (SPACE, NO_SPACE, *fusions))
            else:  # the same choice, in one sum
                join = NO_SPACE if sum(filter(None, map(leaning, features))) > 0 else SPACE
            if join in (SPACE, NO_SPACE):
                tokens.append(Written(form, n_words, join == SPACE))
                form, n_words = forms[index], 1
            else:
                form, n_words = _fuse(form, join, forms[index]), n_words + 1
        return [*tokens, Written(form, n_words, True)]

    def _fusions(self, token: str, left: str, right: str) -> tuple[str, ...]:
        keys = (f"{left}\t{right}", f"{_ANY}\t{right}", f"{left}\t{_ANY}")
        return tuple(
            fusion
            for key in keys
            for fusion in self.fusions.get(key, ())
            if token.lower().endswith(fusion.partition("\t")[0])
            and right.startswith(fusion.rpartition("\t")[2])
        )

    @classmethod
    def train(
        cls, sentences: Sequence[tuple[Sequence[Description], Sequence[int], Sequence[Written]]]
    ) -> "Joiner":
        """Learn from words in order with their heads, and from the tokens that they were written as."""
        counts = Counter(word.form for words, _, _ in sentences for word in words)
        joiner = cls(
            sorted(form for form, count in counts.items() if count >= _MIN_WORD_COUNT), {}, {}
        )
        gaps = []
        for words, heads, tokens in sentences:
            plain, spaced = [word.form for word in words], True
            for index, (sides, (token, join)) in enumerate(
                zip(
                    gaps_of(words, plain, heads, joiner._known), _joins(plain, tokens), strict=False
                )
            ):
                gaps.append(((*sides, spaced), token, plain[index], plain[index + 1], join))
                spaced = join == SPACE

        partners: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for _, _, left, right, join in gaps:
            if "\t" in join:
                partners[f"{left}\t{right}", join].add("")
                partners[f"{_ANY}\t{right}", join].add(left)
                partners[f"{left}\t{_ANY}", join].add(right)
        for (key, join), seen in partners.items():
            # A fusion extends to new partners only if it leaves them recognisable: "fazê-lo", not "no".
            lost_left, _, lost_right = join.split("\t")
            lost = lost_left if key.startswith(f"{_ANY}\t") else lost_right
            if seen == {""} or sum(len(word) > len(lost) + 1 for word in seen) >= _MIN_PARTNERS:
                joiner.fusions.setdefault(key, []).append(join)

        outcomes = Counter(
            (sides, joiner._fusions(token, left, right), join)
            for sides, token, left, right, join in gaps
        )
        weights = learn(
            Choice(features_of(*sides), (SPACE, NO_SPACE, *fusions), join, count)
            for (sides, fusions, join), count in outcomes.items()
        )
        return cls(joiner.words, joiner.fusions, weights)


def _joins(plain: Sequence[str], tokens: Sequence[Written]) -> Iterator[tuple[str, str]]:
    """After each word, the token so far and the join. A token's last gap does all its changing."""
    start = 0
    for form, n_words, space_after in tokens:
        words = plain[start : start + n_words]
        for count in range(1, n_words):
            left, right = "".join(words[:count]), words[count]
            kept = len(os.path.commonprefix([left, form]))
            shared = len(os.path.commonprefix([right[::-1], form[kept:][::-1]]))
            parts = left[kept:], form[kept : len(form) - shared], right[: len(right) - shared]
            yield left, "\t".join(parts) if count == n_words - 1 else CONCATENATION
        yield form, SPACE if space_after else NO_SPACE
        start += n_words


def _fuse(left: str, fusion: str, right: str) -> str:
    lost_left, between, lost_right = fusion.split("\t")
    fused = left[: len(left) - len(lost_left)] + between + right[len(lost_right) :]
    if left.isupper() and right.isupper():
        return fused.upper()
    return fused[:1].upper() + fused[1:] if left[:1].isupper() else fused
