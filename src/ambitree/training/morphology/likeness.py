"""How much each feature matters to a form, so that an unseen tag finds the one most like it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations

from ambitree.morphology.tables import likeness_keys
from ambitree.morphology.tags import Tag

_MAX_CHANGES = 3
_MIN_WORDS, _MAX_TESTED = 8, 30
_ENDING_SIZES = (2, 1, 0)
_PRIOR_WORDS = 3


def learn_likeness(
    edits: Mapping[str, Mapping[str, str]], tags: Mapping[str, Tag]
) -> dict[str, float]:
    """For each change of a feature: how often the larger column's habits fit the smaller one's words."""
    keys = sorted((key for key in tags if edits.get(key)), key=lambda key: -len(edits[key]))
    habits = {key: _habits(edits[key]) for key in keys}
    totals, weights = defaultdict[str, float](float), defaultdict[str, float](float)
    general = {}
    for larger, smaller in combinations(keys, 2):
        upos = tags[larger].upos
        if upos != tags[smaller].upos:
            continue
        changes = tags[larger].changes_to(tags[smaller])
        if not 0 < len(changes) <= _MAX_CHANGES or len(edits[larger]) < _MIN_WORDS:
            continue
        tested = [*edits[smaller].items()][:_MAX_TESTED]
        share = sum(edit in _usual(habits[larger], stem) for stem, edit in tested) / len(tested)
        # A miss could be due to any of several changes, so such a pair tells little unless it fits.
        weight = len(tested) * (1.0 if len(changes) == 1 else share / len(changes))
        for change in changes:
            exact, wider = likeness_keys(upos, change)
            general[exact] = wider
            for key in (exact, wider):
                totals[key] += weight * share
                weights[key] += weight
    likeness = {key: totals[key] / (weights[key] + 1) for key in general.values()}
    for key, wider in general.items():
        likeness[key] = (totals[key] + _PRIOR_WORDS * likeness[wider]) / (
            weights[key] + _PRIOR_WORDS
        )
    return {key: max(0.01, round(value, 2)) for key, value in sorted(likeness.items())}


def _habits(edits: Mapping[str, str]) -> dict[str, set[str]]:
    """The usual edits of the words with each short ending."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for stem, edit in edits.items():
        for size in _ENDING_SIZES:
            counts[stem[len(stem) - size :]][edit] += 1
    return {
        ending: {edit for edit, count in own.items() if 3 * count >= max(own.values())}
        for ending, own in counts.items()
    }


def _usual(habits: Mapping[str, set[str]], stem: str) -> set[str]:
    endings = (stem[len(stem) - size :] for size in _ENDING_SIZES)
    return next(habits[ending] for ending in endings if ending in habits)
