"""From a word as it is written to the stem that edits apply to, and back."""

import re
from os.path import commonprefix

from ambitree.text.words import normalized, plain_forms

_CODE = re.compile(r"[\d@_\\=+#]|://|\w\.\w\w")


def stem_of(word: str, separators: str = "") -> str:
    """The word without inner separators, and with accents and syllables in their parts."""
    for separator in separators:
        word = word[:1] + word[1:-1].replace(separator, "") + word[1:][-1:]
    return normalized("NFD", word)


def key_of(word: str, separators: str = "") -> str:
    """The stem as tables have it: in lower case, with one spelling of each mark."""
    if word.isascii() and word.isalnum():
        return word.lower()
    return stem_of(plain_forms([word])[0], separators).lower()


def is_code(word: str) -> bool:
    """Whether it is a numeral, an address or an identifier, and so has no letters to change."""
    return _CODE.search(word) is not None


def has_own_capitals(word: str) -> bool:
    """Whether a capital stands where no position could put it, as in "DNA" and "iPhone"."""
    return not word[1:].islower() and any(part[1:] != part[1:].lower() for part in word.split("-"))


def respelled(new: str, key: str, written: str) -> str:
    """What an edit made of a key, with the written word's own characters wherever they survive."""
    if len(key) != len(written) or key == written:
        return normalized("NFC", new)
    if (start := new.rfind(key)) >= 0 and (not start or new[start - 1] == " "):
        return normalized("NFC", new[:start] + written + new[start + len(key) :])
    n_kept = len(commonprefix([key, new]))
    if n_kept or not written.istitle() or len(written) == 1:
        return normalized("NFC", written[:n_kept] + new[n_kept:])
    return normalized("NFC", new.capitalize())
