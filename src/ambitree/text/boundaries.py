"""Where English sentences end: a log-linear choice at each gap that could be an end."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ambitree.text.damage import INVISIBLE
from ambitree.text.english import English

_ABBREVIATIONS = {
    # Those that stand before a name or a number, and so never end a sentence
    "leading": "mr mrs ms dr prof st mt messrs gen gov sen rep rev col capt lt sgt hon fig figs eq eqs "
    "eqn sect sec ch chap vol vols pp p v vs cf viz approx ca ref refs tab supp suppl art para e.g i.e "
    "op adm maj brig cmdr cpl pvt pres drs mme mlle chr c.f",
    "other": "etc inc co corp ltd jr sr al no nos ave blvd dept ed eds est jan feb mar apr jun jul aug "
    "sep sept oct nov dec a.m p.m ft oz lb lbs min hr sp spp",
}
_KINDS = {word: kind for kind, words in _ABBREVIATIONS.items() for word in words.split()}
_SPEECH_VERBS = frozenset({
    "said", "says", "asked", "asks", "shouted", "shouts", "cried", "replied", "answered", "called",
    "yelled", "whispered", "exclaimed", "demanded", "screamed", "muttered", "wondered", "added",
    "inquired", "snapped", "sighed", "laughed", "thought", "repeated",
})  # fmt: skip
# What may follow a stop: footnote marks, and whatever closes a quotation, a bracket or emphasis
_TRAILER = re.compile(r"(?:\[\w{1,4}\]|[¹²³⁰⁴-⁹*_\"'”’»)\]]){1,20}$")
_STOP = re.compile(r"[.?!…:;]{1,9}$")
_OPENERS = "\"'“‘«([*_"
_VISIBLE = str.maketrans("", "", INVISIBLE)
_LONGEST_RUN = 60
_SYMBOLS = re.compile(
    r"(?P<date>\d\d?/\d\d?/\d{2,4})|(?P<time>\d\d?:\d\d(:\d\d)?|[AP]M)|(?P<emoticon>[:;=]-?[()DP]+)"
    r"|(?P<rule>[-_*=~]{4,})|(?P<dash>[-–—]+)|(?P<item>\d\d?\))|(?P<file>\S+\.(doc|pdf|xls|jpg|gif|htm)\w?)"
)
_FULL_STOPS = frozenset({".", "?", "!"})
_PLAIN = frozenset({"lower", "common", "opener", "I", "name", "capitals"})
_CASUAL = frozenset({"date", "time", "emoticon", "rule", "file"})
_CASUAL_OPENINGS = frozenset({*_CASUAL, "lower", "comma", "address", "dash", "marks"})
# Without a stop, only a gap beside one of these shapes can end a sentence.
_MAY_CLOSE = frozenset({"address", "time", "emoticon", "rule", "file"})
_MAY_OPEN = frozenset(
    {"opener", "I", "common", "address", "name", "capitals", "date", "rule", "dash", "item"}
)


class Run(NamedTuple):
    """What matters about the characters between two spaces."""

    word: str
    """In lower case, without the marks around it."""
    opening: str
    stop: str
    closing: str
    shape: str
    """Of its letters: a common word, a name, an initial, an abbreviation, a number and so on."""


_EDGE = Run("", "", "", "", "edge")

Decide = Callable[[int, list[str]], bool]
"""From the index of a run and the clues to the gap before it, to whether a sentence begins there."""


class Boundaries:
    def __init__(self, english: English) -> None:
        self._english = english
        self._run = lru_cache(maxsize=50_000)(self._describe)

    def starts(self, texts: Sequence[str], forced: Sequence[bool | None]) -> list[int]:
        """The indices of the runs that begin a sentence, after the first. `forced` overrules the choice."""
        weight = self._english.weights.get
        return [
            *self.walk(texts, forced, lambda _, clues: sum(filter(None, map(weight, clues))) > 0)
        ]

    def walk(
        self, texts: Sequence[str], forced: Sequence[bool | None], decide: Decide
    ) -> Iterator[int]:
        runs, first = [*map(self._run, texts)], 0
        stopped = _reaching_a_stop(runs)
        for index in range(1, len(runs)):
            if (is_start := forced[index]) is None:
                left, right = runs[index - 1], runs[index]
                may_open = right.shape in _MAY_OPEN and left.shape != "comma"
                if not (left.stop or may_open or left.shape in _MAY_CLOSE):
                    continue
                is_edited = (
                    stopped[index - 1 if left.stop in _FULL_STOPS else index]
                    and runs[first].shape not in _CASUAL_OPENINGS
                )
                is_start = _certain(runs, index, is_edited)
                if is_start is None:
                    is_start = decide(index, _clues(runs, first, index, is_edited))
            if is_start:
                yield (first := index)

    def _describe(self, text: str) -> Run:
        text = text.translate(_VISIBLE)
        if len(text) > _LONGEST_RUN:
            text = text[: _LONGEST_RUN // 2] + text[-_LONGEST_RUN // 2 :]
        if match := _SYMBOLS.fullmatch(text):
            return Run(
                text.lower() if match.lastgroup == "dash" else "", "", "", "", str(match.lastgroup)
            )
        inner = text.lstrip(_OPENERS)
        opening = _mark(text[: len(text) - len(inner)])
        trailer = match[0] if (match := _TRAILER.search(inner)) else ""
        inner = inner.removesuffix(trailer)
        stop = match[0] if (match := _STOP.search(inner)) else ""
        word = inner.removesuffix(stop)
        stop = "..." if "…" in stop or ".." in stop else "".join(dict.fromkeys(stop))
        closing = _mark(re.sub(r"\[\w+\]?|[¹²³⁰⁴-⁹*_]", "", trailer))
        plain = word.lower().replace("’", "'")
        shape = self._shape(word, plain, stop)
        return Run("0" if shape == "number" else plain, opening, stop, closing, shape)

    def _shape(self, word: str, plain: str, stop: str) -> str:
        if match := _SYMBOLS.fullmatch(word):
            return str(match.lastgroup)
        if not any(map(str.isalnum, word)):
            return "marks"
        if word[-1] == "," and not word[0].isupper():
            return "comma"
        if "@" in word or "://" in word or plain.startswith("www."):
            return "address"
        if word[0].isdigit():
            return "number"
        if stop == "." and word != "I" and re.fullmatch(r"[A-Z]|(\w{1,2}\.)+\w", word):
            return _KINDS.get(plain, "initials") if len(word) > 1 else "initial"
        if stop == "." and plain in _KINDS:
            return _KINDS[plain]
        if not word[0].isupper():
            return "lower"
        if word == "I" or word.startswith(("I'", "I’")):
            return "I"
        if word.isupper() and len(word) > 1:
            return "capitals"
        if word.rstrip(",") in self._english.openers:
            return "opener"
        return "common" if plain.rstrip(",") in self._english.words else "name"


def _mark(marks: str) -> str:
    if not marks or marks[-1] in "*_":
        return ""
    return "bracket" if marks[-1] in "([)]" else "quote"


def _reaching_a_stop(runs: Sequence[Run]) -> list[bool]:
    """For each run, whether a full stop follows it before any sign of an email or a chat."""
    reaching, reaches = [], False
    for run in reversed(runs):
        reaches = run.stop in _FULL_STOPS or (reaches and run.shape not in _CASUAL)
        reaching.append(reaches)
    return reaching[::-1]


def _certain(runs: Sequence[Run], index: int, is_edited: bool) -> bool | None:
    """What no corpus has enough examples of."""
    left, right = runs[index - 1], runs[index]
    if is_edited and not (left.stop or left.closing) and left.shape in _PLAIN:
        return False
    if (
        left.shape == "leading"
        and left.stop == "."
        and not left.closing
        and right.shape != "opener"
    ):
        return False
    if left.closing == "quote" and left.stop in ("?", "!", "?!", "!?", "...") and not right.opening:
        for run in runs[index : index + 4]:  # "Is it shut?" Tom asked.
            if run.word.rstrip(",") in _SPEECH_VERBS and (
                run.stop or run.word[-1] == "," or right.shape != "opener"
            ):
                return False
            if run.stop and run.shape != "leading":
                break
    return None


def _clues(runs: Sequence[Run], first: int, index: int, is_edited: bool) -> list[str]:
    """`first` is the run that began the sentence."""
    left, right = runs[index - 1], runs[index]
    before = runs[index - 2] if index - 2 >= first else _EDGE
    after = runs[index + 1] if index + 1 < len(runs) else _EDGE
    stop, length = left.stop + left.closing, (index - first).bit_length()
    opening = right.opening + right.shape
    return [
        stop,
        f"{stop} >{opening}",
        f"{stop} {is_edited}",
        f"{stop} {is_edited} >{opening}",
        f"{stop} {is_edited} <{left.shape}",
        f"{stop} {is_edited} {length}",
        f"{stop} <{left.shape}",
        f"{stop} <{left.shape} >{opening}",
        f"{stop} ={left.word}",
        f"{stop} ={left.word} >{right.shape}",
        f"{stop} >{right.shape}={right.word}",
        f"{stop} >{right.shape}{right.stop} {after.shape}",
        f"{stop} >{right.shape} ={after.word}",
        f"{stop} {before.shape}{before.stop} <{left.shape} >{right.shape}",
        f"{stop} ={before.word} <{left.shape}",
        f"{stop} {length} >{right.shape}",
        f"{stop} {length} <{left.shape}",
        f"{stop} from {runs[first].opening}{runs[first].word} {min(length, 3)}",
        f"{stop} from {runs[first].shape} >{right.shape}",
        f"{stop} from {runs[first].shape} {length} <{left.shape} >{right.shape}",
        f"{stop} <{left.shape} >{right.shape} {after.shape}",
        f"{stop} <{left.shape} >={right.word}",
    ]
