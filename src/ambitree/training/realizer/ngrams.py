"""Learns the trigram models that rerank orders."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from ambitree.realize.ngrams import CODES, EDGE, Ngrams, codes_of, slot_of
from ambitree.ud.description import Description

_DISCOUNT = 0.8

_MIN_BIGRAMS, _MIN_TRIGRAMS = 2, 3

_N_CLASS_WORDS = 1_200_000


def learn_ngrams(sentences: Iterable[Sequence[Description]]) -> Ngrams:
    """Classes are few, and so learn only from the last sentences, which should be the best."""
    edges, codes = [(EDGE, EDGE)] * 2, cache(lambda word: CODES.unpack(codes_of(word)))
    text = edges + [code for words in sentences for code in (*map(codes, words), *edges)]
    gains = _gains([lemma for lemma, _ in text]) | _gains(
        [kind for _, kind in text[-_N_CLASS_WORDS:]]
    )
    slots = sorted(slot for slot, gain in gains.items() if gain)
    return Ngrams(np.array(slots, np.int64), np.array([gains[slot] for slot in slots], np.int8))


def _gains(text: list[int]) -> dict[int, int]:
    """Interpolated absolute discounting, over Kneser and Ney's unigrams."""
    unigrams = Counter(text)
    bigrams = Counter(itertools.pairwise(text))
    trigrams = Counter(zip(text, text[1:], text[2:], strict=False))
    n_before, n_after = (Counter(pair[side] for pair in bigrams) for side in (1, 0))
    n_after_pair = Counter(triple[:2] for triple in trigrams)

    def unseen(first: int, second: int) -> float:
        return _DISCOUNT * n_after[first] / unigrams[first] * n_before[second] / len(bigrams)

    def bigram(first: int, second: int) -> float:
        return (bigrams[first, second] - _DISCOUNT) / unigrams[first] + unseen(first, second)

    def back_off(pair: tuple[int, int]) -> float:
        is_end = pair[0] != EDGE == pair[1]  # after which nothing is scored
        return 1.0 if is_end else _DISCOUNT * max(1, n_after_pair[pair]) / bigrams[pair]

    gains = {}
    for (first, second, third), count in trigrams.items():
        if count >= _MIN_TRIGRAMS and (second != EDGE or first == EDGE):
            own = (count - _DISCOUNT) / bigrams[first, second]
            gain = math.log1p(own / (back_off((first, second)) * bigram(second, third)))
            gains[slot_of(first, second, third)] = round(gain)
    for pair, count in bigrams.items():
        if count >= _MIN_BIGRAMS and pair != (EDGE, EDGE):
            gain = math.log(bigram(*pair) / unseen(*pair) * back_off(pair))
            gains[slot_of(-1, *pair)] = round(gain)
    return gains
