"""Where a treebank's forms have capitals that their lemmas lack, or the reverse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ambitree.morphology.stems import is_code
from ambitree.ud.word import NONE, Word

STYLES: dict[str, Callable[[str], str]] = {
    "kept": str,
    "lower": str.lower,
    "title": lambda form: form[:1].upper() + form[1:],
    "upper": str.upper,
}
# Words of these kinds may have a capital of their own, wherever they stand.
_NAMING = frozenset({"NOUN", "PROPN", "ADJ", "X", "_"})


@dataclass
class Capitals:
    opens_sentences: bool
    styles: dict[str, str]
    """The style of a part of speech and, where it differs, that of one of its forms."""

    def style(self, upos: str, form: str) -> str:
        """An inflected form as it is written inside a sentence. Capitals that it has are its own."""
        style = self.styles.get(f"{upos} {form}") or self.styles.get(upos, "kept")
        is_kept = style in ("kept", "lower") or not form.islower() or is_code(form)
        return form if is_kept else STYLES[style](form)

    def opened(self, forms: Sequence[str]) -> list[str]:
        """The forms, with a capital on the first word."""
        forms, first = list(forms), first_word(forms)
        if self.opens_sentences and first is not None:
            forms[first] = opening(forms[first])
        return forms


def quotation_start(plain: Sequence[str]) -> int | None:
    """The word that opens what somebody says, as in: She said, "Go." A later quote may only resume."""
    quote = plain.index('"') if '"' in plain else 0
    return quote + 1 if quote and plain[quote - 1] in (",", ":") else None


def opening(form: str) -> str:
    """The form with a capital, unless it is like "iPhone", a code or an address."""
    is_plain = form.partition(" ")[0].islower() and not is_code(form)
    return form[0].title() + form[1:] if is_plain else form


def without_opening(word: Word) -> str:
    """The form of a sentence's first word, as it would be written further on."""
    form = word.form
    is_own = (
        word.lemma[:1].isupper()
        or word.upos == "PROPN"
        or word.lemma == word.upos == NONE
        or form == "I"
    )
    return form if is_own or form[1:2].isupper() else form[:1].lower() + form[1:]


def first_word(forms: Sequence[str]) -> int | None:
    """The index of the first form that is not punctuation."""
    return next((index for index, form in enumerate(forms) if any(map(str.isalnum, form))), None)


def former_opening(words: Sequence[Word]) -> int | None:
    """The one word, if there is just one, whose given capital can only have opened the sentence."""
    found = [
        index
        for index, word in enumerate(words)
        if word.form[:1].isupper() and word.form == word.form.capitalize() and word.lemma.islower()
    ]
    return found[0] if len(found) == 1 and words[found[0]].upos.upper() not in _NAMING else None
