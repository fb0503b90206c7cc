"""Learns the forms that depend on their neighbours."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from ambitree.morphology.stems import is_code
from ambitree.morphology.tags import CLOSED_CLASSES
from ambitree.surface.sounds import Sounds
from ambitree.surface.variants import Variants, ending_before, features_of, key_of, plainness_clue
from ambitree.training.classifier import Choice, learn
from ambitree.ud.description import Description

Sentence = tuple[Sequence[Description], Sequence[str]]
"""Words in order, and the form that each gets out of context."""

_MIN_COUNT, _MIN_SHARE = 3, 0.01
_MIN_REGULARITY = 0.85
_IRREGULAR = frozenset({"typo=yes", "abbr=yes"})
# In log-odds: a needless "we're" is more of a surprise than a missing one.
_PLAIN_BONUS, _BARE_PLAIN_BONUS = 0.7, 3.0


def learn_variants(
    sentences: Sequence[Sentence],
    others: Sequence[Sentence],
    slips: Container[tuple[str, str]],
    sounds: Sounds | None,
) -> Variants:
    """Learn from words in order. `others` add examples, but no variants."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for words, forms in sentences:
        for word, form in zip(words, forms, strict=True):
            is_slip = not _IRREGULAR.isdisjoint(word.feats) or (word.lemma, word.form) in slips
            if not is_slip and not is_code(form) and word.upos != "propn":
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

    by_onset = _by_onset(sentences, table, sounds) if sounds else {}
    table = {key: forms for key, forms in table.items() if key not in by_onset}

    def choices(own: Sequence[Sentence], keys: Container[str]) -> Iterable[Choice]:
        for words, forms in own:
            settled = list(forms)
            for index, word in enumerate(words):
                if (key := key_of(word, forms[index])) in keys:
                    yield Choice(features_of(words, settled, index), table[key], word.form)
                settled[index] = word.form

    by_sound = _decided_by_sound(sentences, table)
    # A content word's other spellings are the writer's whim, and no business of grammar.
    by_style = {key for key in table.keys() - by_sound if key.partition(" ")[0] in CLOSED_CLASSES}
    table = {key: forms for key, forms in table.items() if key in by_sound or key in by_style}
    # Much of style is chance, which faster training would learn by heart.
    weights = learn(choices([*sentences, *others], by_style), n_epochs=4, peak_rate=0.1)
    for feature, row in learn(choices([*sentences, *others], by_sound)).items():
        weights.setdefault(feature, {}).update(row)
    for form in sorted(key.partition(" ")[2] for key in by_style):
        weights[plainness_clue(form, is_bare=False)] = {form: _PLAIN_BONUS}
        weights[plainness_clue(form, is_bare=True)] = {form: _BARE_PLAIN_BONUS}
    return Variants(table, weights, by_onset, sounds)


def _by_onset(
    sentences: Sequence[Sentence], table: Mapping[str, list[str]], sounds: Sounds
) -> dict[str, tuple[str, str]]:
    """The words that nearly always have one form before a consonant, and another before a vowel."""
    counts: defaultdict[tuple[str, bool | None], Counter[str]] = defaultdict(Counter)
    for words, forms in sentences:
        for word, form, following in zip(words, forms, words[1:], strict=False):
            if (key := key_of(word, form)) in table:
                counts[key, sounds.begins_with_vowel(following.form)][word.form] += 1
    found: dict[str, tuple[str, str]] = {}
    for key in table:
        sides = counts[key, False], counts[key, True]
        if all(side and max(side.values()) >= _MIN_REGULARITY * side.total() for side in sides):
            pair = sides[0].most_common(1)[0][0], sides[1].most_common(1)[0][0]
            if pair[0] != pair[1]:
                found |= {f"{key.partition(' ')[0]} {form}": pair for form in pair}
    return found


def _decided_by_sound(sentences: Sequence[Sentence], table: Mapping[str, list[str]]) -> set[str]:
    """The keys for which a neighbouring letter mends most errors of always taking the usual variant."""
    counts: defaultdict[tuple[str, str], defaultdict[str, Counter[str]]] = defaultdict(
        lambda: defaultdict(Counter)
    )
    for words, forms in sentences:
        for index, (word, after) in enumerate(zip(words, [*forms[1:], ""], strict=True)):
            if word.form in table.get(key := key_of(word, forms[index]), ()):
                counts[key, "after"][after[:1]][word.form] += 1
                counts[key, "before"][ending_before(words, forms, index)][word.form] += 1

    def n_errors(seen: Counter[str]) -> int:
        return seen.total() - max(seen.values())

    return {
        key
        for (key, _), by_letter in counts.items()
        if 2 * sum(map(n_errors, by_letter.values())) + _MIN_COUNT
        < n_errors(sum(by_letter.values(), Counter[str]()))
    }
