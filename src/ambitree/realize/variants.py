"""Forms that depend on their neighbours, such as English "a" and "an" or French "le" and "l'"."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from ambitree.realize.classifier import Choice, Weights, choose, learn
from ambitree.realize.problem import Description

Sentence = tuple[Sequence[Description], Sequence[str]]
"""Words in order, and the form that each gets out of context."""

_MIN_COUNT, _MIN_SHARE = 3, 0.01
_WINDOW = 15
_PERSONAL = frozenset({"person=1", "person=2"})


@dataclass
class Variants:
    forms: dict[str, list[str]]
    """The forms that stand in for a part of speech and form, most frequent first."""
    weights: Weights

    def choose(self, words: Sequence[Description], forms: Sequence[str], index: int) -> str:
        """The form at an index, given the lower-case forms of the whole sentence in order."""
        candidates = self.forms.get(_key(words[index], forms[index]))
        return (
            choose(self.weights, _features(words, forms, index), candidates)
            if candidates
            else forms[index]
        )

    @classmethod
    def train(cls, sentences: Sequence[Sentence], others: Sequence[Sentence] = ()) -> "Variants":
        """Learn from words in order. `others`, in another style, teach only what sounds decide."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for words, forms in sentences:
            for word, form in zip(words, forms, strict=True):
                counts[_key(word, form)][word.form] += 1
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
                    if (key := _key(word, forms[index])) in keys:
                        yield Choice(_features(words, settled, index), table[key], word.form)
                    settled[index] = word.form

        by_sound = _decided_by_sound(sentences, table)
        by_style = table.keys() - by_sound
        # Much of style is chance, which faster training would learn by heart.
        weights = learn(choices(sentences, by_style), n_epochs=4, peak_rate=0.08)
        for feature, row in learn(choices([*sentences, *others], by_sound)).items():
            weights.setdefault(feature, {}).update(row)
        return cls(table, weights)


def _decided_by_sound(sentences: Sequence[Sentence], keys: Container[str]) -> set[str]:
    """The keys for which the next letter mends most errors of always taking the usual variant."""
    counts: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(
        lambda: defaultdict(Counter)
    )
    for words, forms in sentences:
        for word, form, following in zip(words, forms, forms[1:], strict=False):
            if (key := _key(word, form)) in keys:
                counts[key][following[:1]][word.form] += 1

    def n_errors(seen: Counter[str]) -> int:
        return seen.total() - max(seen.values())

    return {
        key
        for key, by_letter in counts.items()
        if 2 * sum(map(n_errors, by_letter.values()))
        < n_errors(sum(by_letter.values(), Counter[str]()))
    }


def _key(word: Description, form: str) -> str:
    return f"{word.upos} {form}"


def _features(words: Sequence[Description], forms: Sequence[str], index: int) -> list[str]:
    word, form, start = words[index], forms[index], max(0, index - _WINDOW)
    before, earlier = (forms[index - step] if index >= step else "" for step in (1, 2))
    after = forms[index + 1] if index + 1 < len(forms) else ""
    sounds = unicodedata.normalize("NFD", after[:3])
    nearby = chain.from_iterable([each.feats for each in words[start : index + _WINDOW]])
    is_personal = not _PERSONAL.isdisjoint(nearby)
    clues = (
        word.deprel,
        "|".join(word.feats),
        f"<{before}",
        f"<<{earlier}",
        f"<-{before[-1:]}",
        f"<:{words[index - 1].upos if index else ''}",
        f">{after}",
        f">:{words[index + 1].upos if after else ''}",
        f">{sounds[:1]}-",
        f">{sounds[:2]}--",
        f">{sounds[:3]}---",
        f"<{before} >{after}",
        f"<{before} {word.deprel}",
        f"<={words[index - 1].deprel if index else ''}",
        # The register: how the sentence ends, its length, and whether it speaks of me or you
        f"end {words[-1].lemma if words[-1].upos == 'punct' else ''}",
        f"length {len(words).bit_length()}",
        f"at {index.bit_length()}",
        f"personal {is_personal}",
    )
    *_, elided = "", *[each for each in forms[start:index] if "'" in each]
    return [*[f"{form} {clue}" for clue in clues], f"after {elided}"]
