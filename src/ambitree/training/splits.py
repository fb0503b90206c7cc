"""Training and dev data that share no sentence."""

import logging
import random
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from ambitree.errors import AmbitreeError

Item = TypeVar("Item")

logger = logging.getLogger(__name__)

_DEV_SHARE = 0.05
_MAX_DEV_SIZE = 2000


def fingerprint(words: Iterable[str]) -> str:
    """What all copies of a sentence share, however their words are split and punctuated."""
    return "".join(filter(str.isalnum, "".join(words))).lower()


def split_off_dev(
    train: Sequence[Item], dev: Sequence[Item], words_of: Callable[[Item], Iterable[str]]
) -> tuple[list[Item], list[Item]]:
    """Training items with no copy of a dev sentence, and the dev items.

    With none given, a sample is held out. It does not vary with the seed, so that runs can be compared.
    """
    prints = [fingerprint(words_of(item)) for item in train]
    held = {fingerprint(words_of(item)) for item in dev} or _sample([*dict.fromkeys(prints)])
    kept = [item for item, own in zip(train, prints, strict=True) if own not in held]
    if not kept:
        raise AmbitreeError(
            "every training sentence is also a dev sentence. Give other data with --dev, or leave it out"
        )
    if dev and len(kept) < len(train):
        logger.info(
            f"Leaving out {len(train) - len(kept):,} training sentences that are also in dev"
        )
    return kept, [*dev] or [item for item, own in zip(train, prints, strict=True) if own in held]


def _sample(distinct: list[str]) -> set[str]:
    if len(distinct) < 2:
        raise AmbitreeError("training needs at least two sentences, so that one can be held out")
    n_held = min(max(1, round(_DEV_SHARE * len(distinct))), _MAX_DEV_SIZE)
    return set(random.Random(0).sample(distinct, n_held))
