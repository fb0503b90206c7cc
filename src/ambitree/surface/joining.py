"""What happens between two words: a space, no space, or their fusing into one token."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from ambitree.classifier import Weights, choose
from ambitree.surface.gaps import Gaps, Side, features_of
from ambitree.ud.description import Description

SPACE, NO_SPACE = " ", ""

ANY = "*"


class Written(NamedTuple):
    """A surface token of one or more words."""

    form: str
    n_words: int
    space_after: bool


_written: Callable[[tuple[str, int, bool]], Written] = partial(tuple.__new__, Written)


def text_of(tokens: Sequence[Written]) -> str:
    return "".join([f"{token.form} " if token.space_after else token.form for token in tokens])[:-1]


@dataclass
class Joiner:
    words: list[str]
    """Those that are frequent enough to have habits of their own."""
    fusions: dict[str, list[str]]
    """The fusions seen for two words with a tab between them. `*` is any word."""
    weights: Weights
    glued: list[str] | None = None
    """Where words are spaced: the only ones whose letters may touch, keyed as `fusions` are."""

    def __post_init__(self) -> None:
        self.known = frozenset(self.words)
        self._glued = frozenset(self.glued or ())
        self._fusing = {word for key in self.fusions for word in key.split("\t")}
        self._clinging = self._fusing.union(*(key.split("\t") for key in self._glued))
        self._leanings = {
            feature: row.get(NO_SPACE, 0.0) - row.get(SPACE, 0.0)
            for feature, row in self.weights.items()
        }
        self._space = lru_cache(maxsize=30_000)(self._choose_space)

    def __call__(
        self,
        words: Sequence[Description],
        forms: Sequence[str],
        plain: Sequence[str],
        heads: Sequence[int],
    ) -> list[Written]:
        """Write words that are in order. `plain` has their forms as descriptions spell them."""
        tokens, form, n_words, join = [], forms[0], 1, SPACE
        gaps, clinging = Gaps(words, plain, heads, self.known), self._clinging
        is_spaced = self.glued is not None
        for index, (left, right) in enumerate(pairwise(plain), 1):
            if is_spaced and left not in clinging and right not in clinging and touch(left, right):
                join = SPACE  # most gaps, which need no weighing
            else:
                join = self._join(gaps.before(index), join == SPACE, form, left, right)
            if join in (SPACE, NO_SPACE):
                tokens.append(_written((form, n_words, join == SPACE)))
                form, n_words = forms[index], 1
            else:
                form, n_words = _fuse(form, join, forms[index]), n_words + 1
        return [*tokens, Written(form, n_words, True)]

    def _join(
        self, sides: tuple[Side, Side], spaced: bool, token: str, left: str, right: str
    ) -> str:
        may_fuse = left in self._fusing or right in self._fusing
        if may_fuse and (fusions := self.fusions_of(token, left, right)):
            join = choose(self.weights, features_of(*sides, spaced), (SPACE, NO_SPACE, *fusions))
        else:
            join = self._space(*sides, spaced)
        return SPACE if join == NO_SPACE and self._would_merge(left, right) else join

    def _choose_space(self, left: Side, right: Side, spaced: bool) -> str:
        """The same choice where nothing fuses, in one sum."""
        leanings = map(self._leanings.get, features_of(left, right, spaced))
        return NO_SPACE if sum(filter(None, leanings)) > 0 else SPACE

    def _would_merge(self, left: str, right: str) -> bool:
        """Whether two words with no space would read as another word: "every day", "everyday"."""
        return (
            self.glued is not None
            and touch(left, right)
            and self._glued.isdisjoint(keys_of(left, right))
        )

    def fusions_of(self, token: str, left: str, right: str) -> tuple[str, ...]:
        return tuple(
            fusion
            for key in keys_of(left, right)
            for fusion in self.fusions.get(key, ())
            if token.lower().endswith(fusion.partition("\t")[0])
            and right.startswith(fusion.rpartition("\t")[2])
        )


def keys_of(left: str, right: str) -> tuple[str, str, str]:
    return f"{left}\t{right}", f"{ANY}\t{right}", f"{left}\t{ANY}"


def touch(left: str, right: str) -> bool:
    """Whether a letter would meet a letter, or a digit a digit."""
    edges = left[-1:] + right[:1]
    return edges.isalpha() or edges.isdigit()


def _fuse(left: str, fusion: str, right: str) -> str:
    lost_left, between, lost_right = fusion.split("\t")
    fused = left[: len(left) - len(lost_left)] + between + right[len(lost_right) :]
    if left.isupper() and right.isupper():
        return fused.upper()
    return fused[:1].upper() + fused[1:] if left[:1].isupper() else fused
