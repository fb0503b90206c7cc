"""Learns where a treebank's forms have capitals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ambitree.surface.capitals import STYLES, Capitals, first_word

_MIN_COUNT, _MIN_SHARE = 3, 0.8


def learn_capitals(sentences: Iterable[Sequence[tuple[str, str, str]]]) -> Capitals:
    """Learn from each word's part of speech, inflected form and true form."""
    openings: Counter[bool] = Counter()
    fits: defaultdict[str, Counter[str]] = defaultdict(Counter)
    totals: Counter[str] = Counter()
    for sentence in sentences:
        first = first_word([true for _, _, true in sentence])
        for index, (upos, form, true) in enumerate(sentence):
            if index == first:
                openings[true[0].isupper()] += 1
            elif form.lower() == true.lower():
                for key in (upos, f"{upos} {form}"):
                    totals[key] += 1
                    fits[key].update({name: style(form) == true for name, style in STYLES.items()})
    best = {key: counts.most_common(1)[0][0] for key, counts in fits.items()}
    styles = {
        key: style
        for key, style in best.items()
        if " " not in key
        or (
            fits[key][style] >= max(_MIN_COUNT, _MIN_SHARE * totals[key])
            and fits[key][style] > fits[key][best[key.partition(" ")[0]]]
        )
    }
    return Capitals(openings[True] > openings[False], styles)
