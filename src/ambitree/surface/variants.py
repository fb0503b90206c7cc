"""Forms that depend on their neighbours, such as English "a" and "an" or French "le" and "l'"."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from ambitree.classifier import Weights, choose
from ambitree.surface.sounds import Sounds
from ambitree.ud.description import Description

_WINDOW = 15
_PERSONAL = frozenset({"person=1", "person=2"})


@dataclass
class Variants:
    forms: dict[str, list[str]]
    """The forms that stand in for a part of speech and form, most frequent first."""
    weights: Weights
    by_onset: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Where the next sound alone decides: the form before a consonant, and before a vowel."""
    sounds: Sounds | None = None

    def __post_init__(self) -> None:
        self.varying = {key.partition(" ")[2] for key in (*self.forms, *self.by_onset)}

    def by_sound(self, word: Description, form: str, following: Iterable[str]) -> str | None:
        """The variant before words as they are written, if their first sound decides it."""
        if not self.sounds or not (pair := self.by_onset.get(key_of(word, form))):
            return None
        onsets = map(self.sounds.begins_with_vowel, following)
        return pair[1] if next((each for each in onsets if each is not None), False) else pair[0]

    def choose(
        self, words: Sequence[Description], forms: Sequence[str], index: int, *, is_bare: bool
    ) -> str:
        """The form at an index, given the lower-case forms of the whole sentence in order.

        A bare tree says nothing of its style, and so gets only the variants that are all but forced.
        """
        candidates = self.forms.get(key_of(words[index], forms[index]))
        if not candidates:
            return forms[index]
        form, clues = forms[index], features_of(words, forms, index)
        return choose(self.weights, [*clues, plainness_clue(form, is_bare=is_bare)], candidates)


def plainness_clue(form: str, *, is_bare: bool) -> str:
    return f"{form} in a bare tree" if is_bare else f"{form} in a whole tree"


def ending_before(words: Sequence[Description], forms: Sequence[str], index: int) -> str:
    """The last letter before a word, and whether it ends a plural, as in "the girls' hats"."""
    return f"{forms[index - 1][-1:]} {'number=plur' in words[index - 1].feats}" if index else ""


def key_of(word: Description, form: str) -> str:
    return f"{word.upos} {form}"


def features_of(words: Sequence[Description], forms: Sequence[str], index: int) -> list[str]:
    word, form, start = words[index], forms[index], max(0, index - _WINDOW)
    before, earlier = (forms[index - step] if index >= step else "" for step in (1, 2))
    after = forms[index + 1] if index + 1 < len(forms) else ""
    sounds = unicodedata.normalize("NFD", after[:3])
    nearby = chain.from_iterable([each.feats for each in words[start : index + _WINDOW]])
    is_personal = not _PERSONAL.isdisjoint(nearby)
    is_quoted = '"' in forms[start : index + _WINDOW]
    clues = (
        word.deprel,
        "|".join(word.feats),
        f"<{before}",
        f"<<{earlier}",
        f"<-{before[-1:]}",
        f"<-{ending_before(words, forms, index)}-",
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
        f"quoted {is_quoted} {is_personal}",
    )
    *_, elided = "", *[each for each in forms[start:index] if "'" in each]
    topic = dict.fromkeys([f"near {each.lemma}" for each in words[start : index + _WINDOW]])
    return [*[f"{form} {clue}" for clue in clues], f"after {elided}", *topic]
