"""Learns the forms that depend on their neighbours."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence

from ambitree.surface.variants import Variants, features_of, key_of
from ambitree.training.classifier import Choice, learn
from ambitree.ud.description import Description

Sentence = tuple[Sequence[Description], Sequence[str]]
"""Words in order, and the form that each gets out of context."""

_MIN_COUNT, _MIN_SHARE = 3, 0.01


def learn_variants(sentences: Sequence[Sentence], others: Sequence[Sentence] = ()) -> Variants:
    """Learn from words in order. `others`, in another style, teach only what sounds decide."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for words, forms in sentences:
        for word, form in zip(words, forms, strict=True):
            counts[key_of(word, form)][word.form] += 1
    frequent = {
        key: [
            form
            for form, count in seen.most_common()
            if count >= max(_MIN_COUNT, _MIN_SHARE * seen.total())
        ]
        for key, seen in counts.items()
    }
    table = {key: forms for key, forms in frequent.items() if len(forms) > 1}

    def choices(own: Sequence[Sentence], keys: Container[str]) -> Iterable[Choice]:
        for words, forms in own:
            settled = list(forms)
            for index, word in enumerate(words):
                if (key := key_of(word, forms[index])) in keys:
                    yield Choice(features_of(words, settled, index), table[key], word.form)
                settled[index] = word.form

    by_sound = _decided_by_sound(sentences, table)
    by_style = table.keys() - by_sound
    # Much of style is chance, which faster training would learn by heart.
    weights = learn(choices(sentences, by_style), n_epochs=4, peak_rate=0.08)
    for feature, row in learn(choices([*sentences, *others], by_sound)).items():
        weights.setdefault(feature, {}).update(row)
    return Variants(table, weights)


def _decided_by_sound(sentences: Sequence[Sentence], keys: Container[str]) -> set[str]:
    """The keys for which the next letter mends most errors of always taking the usual variant."""
    counts: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(
        lambda: defaultdict(Counter)
    )
    for words, forms in sentences:
        for word, form, following in zip(words, forms, forms[1:], strict=False):
            if (key := key_of(word, form)) in keys:
                counts[key][following[:1]][word.form] += 1

    def n_errors(seen: Counter[str]) -> int:
        return seen.total() - max(seen.values())

    return {
        key
        for key, by_letter in counts.items()
        if 2 * sum(map(n_errors, by_letter.values()))
        < n_errors(sum(by_letter.values(), Counter[str]()))
    }
