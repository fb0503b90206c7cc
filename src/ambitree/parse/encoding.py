"""From words to the supertagger's inputs, in the same way for training and for parsing."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ambitree.parse.chunks import Edges, Lexicon, adjacency
from ambitree.text.words import plain_forms

_MAX_WORD_CHARACTERS = 64
_MAX_WORD_PIECES = 12

_Pieces = tuple[tuple[int, ...], tuple[int, ...]]
"""Their indices, and their casings."""


class Inputs(NamedTuple):
    """A sentence, or as much of one as the encoder takes at once."""

    pieces: NDArray[np.int64]  # [piece]
    casings: NDArray[np.int64]  # [piece]: 1 in a word with a capital, and 2 if it has only those
    first_pieces: NDArray[np.int64]  # [word]: positions in `pieces`
    last_pieces: NDArray[np.int64]  # [word]
    adjacency: NDArray[np.bool_]  # [word, word]

    def widened(self) -> "Inputs":
        """With as many places for words as there are pieces.

        All sentences of that length then have one shape, so no batch can change even the rounding.
        """
        size, n_words = len(self.pieces), len(self.first_pieces)
        bounds, matrix = np.zeros((2, size), np.int64), np.zeros((size, size), np.bool_)
        bounds[:, :n_words] = self.first_pieces, self.last_pieces
        matrix[:n_words, :n_words] = self.adjacency
        return Inputs(self.pieces, self.casings, bounds[0], bounds[1], matrix)


class SentenceEncoder:
    """Splits words into an encoder's pieces, and builds their chunk graph."""

    def __init__(
        self, tokenizer: Tokenizer, lexicon: Lexicon, edges: Edges, max_pieces: int
    ) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a word "[SEP]" is only text
        self.tokenizer, self.lexicon, self.edges = tokenizer, lexicon, edges
        sample = tokenizer.encode("a")
        own = [index for index, special in enumerate(sample.special_tokens_mask) if not special]
        self._prefix = _with_casing(sample.ids[: own[0]], 0)
        self._suffix = _with_casing(sample.ids[own[-1] + 1 :], 0)
        self._room = max_pieces - sum(sample.special_tokens_mask)
        self._split = lru_cache(maxsize=50_000)(self._split_word)

    def __call__(self, words: Sequence[str]) -> Iterator[Inputs]:
        """Encode a sentence. Only one that outgrows the encoder comes in several windows."""
        forms = [form[:_MAX_WORD_CHARACTERS] for form in plain_forms(words)]
        if len(forms) > 1 and not forms[0].strip("#") and not forms[1].isdigit():
            forms[0] = "-"  # it marks a heading, and would be read as "number"
        split = [*map(self._split, forms)]
        ends, start = [0, *accumulate([len(pieces) for pieces, _ in split])], 0
        while start < len(forms):
            end = max(start + 1, bisect(ends, ends[start] + self._room) - 1)
            pieces, casings = zip(self._prefix, *split[start:end], self._suffix, strict=True)
            bounds = np.array(ends[start : end + 1], np.int64) + (len(pieces[0]) - ends[start])
            yield Inputs(
                np.fromiter(chain(*pieces), np.int64),
                np.fromiter(chain(*casings), np.int64),
                bounds[:-1],
                bounds[1:] - 1,
                adjacency(self.lexicon.chunks(forms[start:end]), self.edges),
            )
            start = end

    def _split_word(self, word: str) -> _Pieces:
        text = word.encode(errors="replace").decode()  # the tokenizer refuses lone surrogates
        # Byte-level vocabularies mark the start of a word with the space before it.
        pieces: list[int] = self.tokenizer.encode(f" {text}", add_special_tokens=False).ids
        if not pieces and word != "*":  # an invisible word still needs a position
            return self._split("*")
        if len(pieces) > _MAX_WORD_PIECES:
            pieces = pieces[: _MAX_WORD_PIECES - 1] + pieces[-1:]
        return _with_casing(pieces, (word != word.lower()) + word.isupper())


def _with_casing(pieces: Sequence[int], casing: int) -> _Pieces:
    return tuple(pieces), (casing,) * len(pieces)
