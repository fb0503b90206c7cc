"""Whether words are of another language than a morphology's."""

import math
import re
from collections.abc import Iterable, Sequence

from ambitree.morphology.morphology import Morphology
from ambitree.morphology.stems import is_code, key_of
from ambitree.morphology.tags import CLOSED_CLASSES
from ambitree.ud.description import Description

_CODE_SIGNS = re.compile(r"[={}<>_\\|]|\w\(|://")
_OWN_FUNCTION_SHARE = 0.3
_FOREIGN_SHARE = 0.33
_LETTERS_PER_WORD = 3  # in a script that has no spaces
_MAX_WORDS, _MIN_WORDS, _LONGEST_PLAIN_WORD = 400, 6, 10


def are_foreign_lemmas(morphology: Morphology, words: Iterable[Description]) -> bool:
    """Made-up nouns and verbs are not, as long as the function words are the language's own."""
    paradigms = morphology.paradigms
    function_words, others = [], []
    for word in words:
        if (key := key_of(word.lemma or word.form, morphology.tables.separators)).isalpha():
            if word.upos in CLOSED_CLASSES:
                function_words.append(key in paradigms.function_words)
            elif word.upos not in ("propn", "x", "sym", "num"):
                others.append(key)
    if not paradigms.function_words or not _is_mostly_false(function_words):
        return False
    return 2 * sum(map(morphology.has_form, others[:_MAX_WORDS])) <= len(others[:_MAX_WORDS])


def is_foreign_text(morphology: Morphology, sentences: Iterable[tuple[str, Sequence[str]]]) -> bool:
    """Given each sentence's text and words. Names, numbers, jargon and lines of code say nothing."""
    words = [
        key_of(word)
        for text, own in sentences
        if _is_prose(text)
        for word in own
        if word[0].isalpha() and word == word.lower() and not is_code(word) and not _is_jargon(word)
    ][:_MAX_WORDS]
    function_words = morphology.paradigms.function_words
    if sum(word in function_words for word in words) >= _OWN_FUNCTION_SHARE * len(words):
        return False
    known = [
        morphology.has_form(word) and (len(word) > 2 or word in function_words)
        for word in words
        for _ in range(1 if word.islower() else math.ceil(len(word) / _LETTERS_PER_WORD))
    ]
    return len(known) >= _MIN_WORDS and _is_mostly_false(known)


def _is_prose(text: str) -> bool:
    looks_written = text[0].isupper() or text[-1] in ".?!" or not text.isascii()
    return looks_written and not _CODE_SIGNS.search(text)


def _is_jargon(word: str) -> bool:
    return word.isascii() and (len(word) > _LONGEST_PLAIN_WORD or "-" in word)


def _is_mostly_false(findings: Sequence[bool]) -> bool:
    """Whether so many are false that chance would hardly explain it: Wilson's lower bound."""
    if not (size := len(findings)):
        return False
    share, z = findings.count(False) / size, 1.645
    spread = z * math.sqrt(share * (1 - share) / size + (z / size) ** 2 / 4)
    return (share + z * z / (2 * size) - spread) / (1 + z * z / size) > _FOREIGN_SHARE
