"""Forms that depend on their neighbours, such as English "a" and "an" or French "le" and "l'"."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from ambitree.classifier import Weights, choose
from ambitree.ud.description import Description

_WINDOW = 15
_PERSONAL = frozenset({"person=1", "person=2"})


@dataclass
class Variants:
    forms: dict[str, list[str]]
    """The forms that stand in for a part of speech and form, most frequent first."""
    weights: Weights

    def choose(self, words: Sequence[Description], forms: Sequence[str], index: int) -> str:
        """The form at an index, given the lower-case forms of the whole sentence in order."""
        candidates = self.forms.get(key_of(words[index], forms[index]))
        return (
            choose(self.weights, features_of(words, forms, index), candidates)
            if candidates
            else forms[index]
        )


def key_of(word: Description, form: str) -> str:
    return f"{word.upos} {form}"


def features_of(words: Sequence[Description], forms: Sequence[str], index: int) -> list[str]:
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
