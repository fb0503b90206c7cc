"""Forms that depend on their neighbours, such as English "a" and "an" or French "le" and "l'"."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ambitree.realize.classifier import Choice, Weights, choose, learn
from ambitree.realize.problem import Description

_MIN_COUNT, _MIN_SHARE = 3, 0.01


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
    def train(cls, sentences: Sequence[tuple[Sequence[Description], Sequence[str]]]) -> "Variants":
        """Learn from words in order, each with the form that it gets out of context."""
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

        def choices() -> Iterable[Choice]:
            for words, forms in sentences:
                settled = list(forms)
                for index, word in enumerate(words):
                    if candidates := table.get(_key(word, forms[index])):
                        yield Choice(_features(words, settled, index), candidates, word.form)
                    settled[index] = word.form

        return cls(table, learn(choices()))


def _key(word: Description, form: str) -> str:
    return f"{word.upos} {form}"


def _features(words: Sequence[Description], forms: Sequence[str], index: int) -> list[str]:
    word, form = words[index], forms[index]
    before, earlier = (forms[index - step] if index >= step else "" for step in (1, 2))
    after = forms[index + 1] if index + 1 < len(forms) else ""
    sounds = unicodedata.normalize("NFD", after[:3])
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
    )
    return [f"{form} {clue}" for clue in clues]
