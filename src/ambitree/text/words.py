"""Words as the Penn Treebank and CCGbank split them, each with its exact place in the text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import FrozenInstanceError
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import regex

from ambitree.text.damage import INVISIBLE, LIGATURES, mended


class FrozenText(str):
    """A string with attributes, which can no more change than its characters can."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")


class Token(FrozenText):
    """A word. It is a string that knows its place: `text[start:end] == token`."""

    __slots__ = ("start",)
    start: int

    def __new__(cls, form: str, start: int) -> "Token":
        token = str.__new__(cls, form)
        object.__setattr__(token, "start", start)
        return token

    def __reduce__(self) -> tuple[object, ...]:
        return Token, (self.form, self.start)

    @property
    def form(self) -> str:
        return str(self)

    @property
    def end(self) -> int:
        return self.start + len(self)


BRACKET_ESCAPES = {
    "(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-", "[": "-LSB-", "]": "-RSB-",
}  # fmt: skip
_PLAIN_WORDS = {escape: bracket for bracket, escape in BRACKET_ESCAPES.items()} | {
    "``": '"', "''": '"', "`": "'", "--": "-", "—": "-",
}  # fmt: skip
_PLAIN_CHARACTERS = str.maketrans("‘’‚ʼ´“”„«»–‐‑", "'" * 5 + '"' * 5 + "---") | str.maketrans(
    LIGATURES
)

_SYMBOL = r"\s!\"#$%&'()*+,\-./:;<=>?@\[\\\]^`{|}~¡-©«®-±¶·»¿×÷\u2010-\u205e\u20a0-\u20cf、。！？，"
_EMOJI = r"\u2190-\u2bff\U0001f000-\U0001faff"
# Defined by exclusion, since \w leaves out combining accents and vowel signs.
_LETTER = rf"[^{_SYMBOL}{_EMOJI}]"
_CLITIC = rf"(?:n['’]t|['’](?:s|re|ve|ll|d|m))(?!{_LETTER})"
_STEM = rf"(?:(?!{_CLITIC}){_LETTER})++"
_WORD = re.compile(
    rf"""
      (?:https?://|www\.)[^\s<>"“”()]*[^\s<>"“”().,;:!?'’\]]     # an address
    | {_CLITIC} | can(?=not\b) | ['’]\d0s\b | [A-Z]{{1,2}}\$(?=\ ?\d)
    | (?:(?<![^\s(])[-−+]?\.?(?=\d))?                           # a number's sign
      {_STEM}
      (?: (?:[-‐‑/&@]|\.(?![¹²³⁰⁴-⁹])|\.-|(?!{_CLITIC})['’]|(?<=\d)[,:–](?=\d)) {_STEM} )*+
      (?:\.(?!\.)|\+\+?(?!{_LETTER})|-(?=,?\ (?:and|or|to)\b))?
    | \.{{2,}} | -{{2,}} | \*{{2,}} | \#{{2,}} | `` | '' | [?!]+ | [{_EMOJI}][{_EMOJI}\u200d\ufe0f]* | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.){2,}|etc\.", re.IGNORECASE)
_SHORT_FORMS = re.compile(r"([^\W\daeiouy]+|al|approx|ca|eds?|esp|est|fig|incl|lit|oz|viz|vol)\.")
# Any character that a grapheme cluster of several could have
_JOINING = re.compile("[^\0-\u02ff\u2010-\u205e]")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_FOOTNOTE_MARKS = re.compile(r"(?:\[\w{1,4}\]|[¹²³⁰⁴-⁹])+")
_LONGEST_ABBREVIATION = len("approx.")
_LONGEST_NORMALIZED = 1000  # the time grows with the square of a run of accents
# Addresses, fractions, dates and telephone numbers
_WHOLE_IN_UD = re.compile(r"^(https?://|www\.|[\d/]+$|\d+-\d+-[\d-]+$|\d{3}-\d{4}$|\w/\w$)|@")
_UD_CUT = re.compile(
    r"""
      \b(?:anti|arch|co|counter|cross|e|ex|inter|intra|macro|micro|mid|mini|multi|neo|non|over
        |post|pre|pro|pseudo|re|semi|socio|sub|ultra|un|vice)[-‐‑]
    | (?P<mark> (?<=[^-])[-‐‑–/] | (?<=^gon|^wan)(?=na$) | (?<=^got)(?=ta$)
        | (?<=\d)(?=(?:[ckm]m|[km]g|[ap]m|ft|lbs?|mph|[kmg]b)$) )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def split_words(sentence: str) -> list[Token]:
    """Split one sentence. Clitics and punctuation come apart; hyphenated words stay whole.

    >>> split_words("Dr. Ng won’t pay $4.50 (yet).")
    ['Dr.', 'Ng', 'wo', 'n’t', 'pay', '$', '4.50', '(', 'yet', ')', '.']
    """
    return _split_as_meant(sentence, _split_words)


def _split_as_meant(sentence: str, split: Callable[[str], list[Token]]) -> list[Token]:
    """Split the text as it was meant, and give its words as they were written."""
    meant, sources = mended(sentence)
    tokens = split(meant)
    if sources is not None:
        tokens = [_as_written(token, sentence, sources) for token in tokens]
        if not tokens and (invisible := sentence.strip()):
            return [Token(invisible, sentence.index(invisible))]
    return _with_whole_clusters(tokens, sentence) if _JOINING.search(sentence) else tokens


def _as_written(token: Token, sentence: str, sources: list[int]) -> Token:
    start, end = sources[token.start], sources[token.end - 1] + 1
    while end < len(sentence) and sentence[end] in INVISIBLE:
        end += 1
    return Token(sentence[start:end], start)


def _with_whole_clusters(tokens: list[Token], sentence: str) -> list[Token]:
    """Join the words that part what is seen as one character, such as a flag or a keycap."""
    # `regex` counts back through a whole row of flags for each, so a letter and its accent stand in.
    flagless = re.sub("[\U0001f1e6-\U0001f1ff]{2}", "e\u0301", sentence)
    edges = {match.start() for match in regex.finditer(r"\X", flagless)}
    spans: list[list[int]] = []
    for token in tokens:
        if spans and spans[-1][1] == token.start and token.start not in edges:
            spans[-1][1] = token.end
        else:
            spans.append([token.start, token.end])
    return [Token(sentence[start:end], start) for start, end in spans]


def _split_words(sentence: str) -> list[Token]:
    tokens = []
    for match in _WORD.finditer(sentence):
        form, start = match[0], match.start()
        if (
            form[-1] == "."
            and form.strip(".")
            and not _is_abbreviation(form, sentence, match.end())
        ):
            tokens += [Token(form[:-1], start), Token(".", match.end() - 1)]
        else:
            tokens.append(Token(form, start))
    return tokens


def _is_abbreviation(form: str, sentence: str, end: int) -> bool:
    if _INITIALS.fullmatch(form):
        return True
    marks = _FOOTNOTE_MARKS.match(sentence, end)
    following = _ALPHANUMERIC.search(sentence, marks.end() if marks else end)
    if not following or len(form) > _LONGEST_ABBREVIATION or form[-2].isdigit():
        return False
    goes_on = sentence[end] in ",;:" or following[0].isdigit()
    return form[0].isupper() or goes_on or bool(_SHORT_FORMS.fullmatch(form))


def split_ud_words(sentence: str) -> list[Token]:
    """Split one sentence as UD English-EWT does: also at most hyphens and slashes.

    >>> split_ud_words("a well-known non-issue, and/or not")
    ['a', 'well', '-', 'known', 'non-issue', ',', 'and', '/', 'or', 'not']
    """
    return _split_as_meant(sentence, _split_ud_words)


def _split_ud_words(sentence: str) -> list[Token]:
    tokens = []
    for word in _split_words(sentence):
        cuts = {0, len(word)}
        for match in () if _WHOLE_IN_UD.search(word) else _UD_CUT.finditer(word):
            if match["mark"] is not None:
                cuts |= set(match.span("mark"))
        tokens += [Token(word[a:b], word.start + a) for a, b in pairwise(sorted(cuts))]
    return tokens


def split_on_spaces(sentence: str) -> list[Token]:
    """Take words that are already apart."""
    return [Token(match[0], match.start()) for match in re.finditer(r"\S+", sentence)]


def listed(names: str | Iterable[str]) -> list[str]:
    """The names in a list, or in a string that parts them with commas or spaces."""
    text = names if isinstance(names, str) else " ".join(names)
    return text.replace(",", " ").split()


def normalized(form: Literal["NFC", "NFD"], word: str) -> str:
    """The word in a normal form of Unicode, unless it is so long that this could take minutes."""
    return unicodedata.normalize(form, word) if len(word) <= _LONGEST_NORMALIZED else word


def plain_forms(words: Sequence[str]) -> list[str]:
    """One spelling for each quote, dash, bracket and accent: the words as a model reads them."""
    return [
        _PLAIN_WORDS.get(word) or (word if word.isalnum() and word.isascii() else _plain(word))
        for word in words
    ]


@lru_cache(maxsize=10_000)
def _plain(word: str) -> str:
    meant = mended(word)[0]
    if re.fullmatch(r"`(s|re|ve|ll|d|m)", meant, re.IGNORECASE):
        return f"'{meant[1:]}"
    return _PLAIN_WORDS.get(meant) or normalized("NFC", meant).translate(_PLAIN_CHARACTERS)


@lru_cache(maxsize=30_000)
def folded(word: str) -> str:
    """The plain form in lower case."""
    return plain_forms([word])[0].lower()
