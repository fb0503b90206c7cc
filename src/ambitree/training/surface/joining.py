"""Learns spacing and contraction."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ambitree.surface.gaps import Gaps, features_of
from ambitree.surface.joining import ANY, NO_SPACE, SPACE, Joiner, Written, keys_of, touch
from ambitree.training.classifier import Choice, learn
from ambitree.ud.description import Description

# A fusion is what the left word loses, what comes between, and what the right word loses.
CONCATENATION = "\t\t"

_MIN_WORD_COUNT = 5

_MIN_PARTNERS = 3
_MIN_PAIR_SHARE, _MIN_CLITIC_SHARE, _MAX_UNSPACED_SHARE = 0.3, 0.7, 0.1


def learn_joiner(
    sentences: Sequence[tuple[Sequence[Description], Sequence[int], Sequence[Written]]],
) -> Joiner:
    """Learn from words in order with their heads, and from the tokens that they were written as."""
    counts = Counter(word.form for words, _, _ in sentences for word in words)
    joiner = Joiner(
        sorted(form for form, count in counts.items() if count >= _MIN_WORD_COUNT), {}, {}
    )
    gaps = []
    for words, heads, tokens in sentences:
        plain, spaced = [word.form for word in words], True
        own, joins = Gaps(words, plain, heads, joiner.known), _joins(plain, tokens)
        for index, (token, join) in zip(range(1, len(words)), joins, strict=False):
            gaps.append(((*own.before(index), spaced), token, plain[index - 1], plain[index], join))
            spaced = join == SPACE

    partners: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for _, _, left, right, join in gaps:
        if "\t" in join:
            partners[f"{left}\t{right}", join].add("")
            partners[f"{ANY}\t{right}", join].add(left)
            partners[f"{left}\t{ANY}", join].add(right)
    # A fusion extends to new partners only if it leaves them recognisable: "fazê-lo", not "no".
    recognisable: defaultdict[tuple[bool, str], set[str]] = defaultdict(set)
    for (key, join), seen in partners.items():
        lost_left, _, lost_right = join.split("\t")
        lost = lost_left if key.startswith(ANY) else lost_right
        recognisable[key.startswith(ANY), join] |= {
            word for word in seen if len(word) > len(lost) + 1
        }
    for (key, join), seen in partners.items():
        is_shared = len(recognisable[key.startswith(ANY), join] & seen) >= _MIN_PARTNERS
        is_habit = (
            "-" in join
            and len(seen) > 1
            and len(recognisable[key.startswith(ANY), join]) >= _MIN_PARTNERS
        )
        if seen == {""} or is_shared or (is_habit and key.startswith(ANY)):
            joiner.fusions.setdefault(key, []).append(join)

    outcomes = Counter(
        (sides, joiner.fusions_of(token, left, right), join)
        for sides, token, left, right, join in gaps
    )
    weights = learn(
        Choice(features_of(*sides), (SPACE, NO_SPACE, *fusions), join, count)
        for (sides, fusions, join), count in outcomes.items()
    )
    return Joiner(joiner.words, joiner.fusions, weights, _glued([gap[2:] for gap in gaps]))


def _glued(gaps: Sequence[tuple[str, ...]]) -> list[str] | None:
    """The pairs and the clitics that usually have no space. None for a script without spaces."""
    seen, unspaced = Counter[str](), Counter[str]()
    for left, right, join in gaps:
        if touch(left, right):
            for key in ("", *keys_of(left, right)):
                seen[key] += 1
                unspaced[key] += join == NO_SPACE
    if unspaced[""] > _MAX_UNSPACED_SHARE * seen[""]:
        return None
    return sorted(
        key
        for key, count in unspaced.items()
        if count
        >= max(_MIN_PARTNERS, (_MIN_CLITIC_SHARE if ANY in key else _MIN_PAIR_SHARE) * seen[key])
    )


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
