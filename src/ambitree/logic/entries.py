"""The written meanings of closed classes of words."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ambitree.errors import AmbitreeError, located, quoted, suggestion
from ambitree.files import StrPath, read_lines
from ambitree.logic.formula import Formula, Variable
from ambitree.logic.templates import read_formula

ENGLISH = Path(__file__).with_name("english.toml")

# The holes of each section's formulas, with their numbers of arguments
_HOLES = {
    "determiners": {"R": 1, "S": 1, "Q": 1},
    "bounds": {"R": 1, "S": 1, "Q": 1, "N": 1, "M": 1},
    "adjectives": {"R": 1, "K": 1, "C": 1},
    "operators": {"A": 0, "P": 1},
    "attitudes": {"A": 0, "P": 1},
    "connectives": {"A": 0, "B": 0},
}
_OF_WORDS = ("pronouns", "prepositions")
_CLASSES = ("auxiliaries", "above_negation", "silent", "comparing", "having", "collectives")


@dataclass(frozen=True, kw_only=True, eq=False)
class Entries:
    """The meanings of closed classes of words, by lemma. `ambitree/logic/english.toml` explains each section.

    Examples:
        >>> print(Entries.load().determiners["every"])
        ∀x.(R(x) → S(x))
    """

    determiners: Mapping[str, Formula] = field(default_factory=dict)
    bounds: Mapping[str, Formula] = field(default_factory=dict)
    adjectives: Mapping[str, Formula] = field(default_factory=dict)
    operators: Mapping[str, Formula] = field(default_factory=dict)
    attitudes: Mapping[str, Formula] = field(default_factory=dict)
    connectives: Mapping[str, Formula] = field(default_factory=dict)
    pronouns: Mapping[str, str] = field(default_factory=dict)
    prepositions: Mapping[str, str] = field(default_factory=dict)
    auxiliaries: frozenset[str] = frozenset()
    above_negation: frozenset[str] = frozenset()
    silent: frozenset[str] = frozenset()
    comparing: frozenset[str] = frozenset()
    having: frozenset[str] = frozenset()
    collectives: frozenset[str] = frozenset()

    @classmethod
    def load(cls, *paths: StrPath, english: bool = True) -> "Entries":
        """Read entries.

        Args:
            *paths: Files in the form of `english.toml`. Later entries win.
            english: Whether to begin with the bundled entries.
        """
        entries = _english() if english else cls()
        for path in paths:
            entries = entries._with_file(path)
        for word, meaning in entries.pronouns.items():
            if meaning.partition(" ")[0] not in entries.determiners:
                raise AmbitreeError(
                    f"the pronoun {quoted(word)} means {quoted(meaning)}, which begins with no determiner. Add that one"
                )
        return entries

    @cached_property
    def runs(self) -> frozenset[tuple[str, ...]]:
        """The keys of several words."""
        keys = (
            *self.determiners,
            *self.pronouns,
            *self.operators,
            *self.connectives,
            *self.prepositions,
        )
        return frozenset(tuple(key.split()) for key in keys if " " in key)

    def _with_file(self, path: StrPath) -> "Entries":
        text, entries = "\n".join(line.text for line in read_lines(path)), self
        try:
            sections = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise AmbitreeError(
                f"{path}: {error}. Write it as the bundled {ENGLISH.name} is"
            ) from None
        for name, section in sections.items():
            with located(f"{path}, [{name}]"):
                entries = entries._with_section(name.lower(), section)
        return entries

    def _with_section(self, name: str, section: object) -> "Entries":
        if name not in (known := (*_HOLES, *_OF_WORDS, "classes")):
            raise AmbitreeError(f"there is no such section. {suggestion(name, known)}")
        if not isinstance(section, dict) or not all(
            isinstance(each, str) for each in section.values()
        ):
            raise AmbitreeError(
                'give each entry as text in quotes, as in "every" = "all x.(R(x) -> S(x))"'
            )
        if name == "classes":
            if strange := sorted(section.keys() - _CLASSES):
                raise AmbitreeError(
                    f"there is no class {quoted(strange[0])}. {suggestion(strange[0], _CLASSES)}"
                )
            return replace(
                self,
                **{key: getattr(self, key) | {*_keys(words)} for key, words in section.items()},
            )
        table = dict(getattr(self, name))
        for keys, text in section.items():
            table |= dict.fromkeys(
                _keys(keys), _template(text, name) if name in _HOLES else text.strip()
            )
        changes: dict[str, Any] = {name: table}
        return replace(self, **changes)


@cache
def _english() -> Entries:
    return Entries()._with_file(ENGLISH)


def _keys(text: str) -> Iterator[str]:
    return filter(None, (" ".join(each.lower().split()) for each in text.split(",")))


def _template(text: str, section: str) -> Formula:
    template, holes = read_formula(text), _HOLES[section]
    for each in template.atoms:
        if (each.predicate.isupper() or not each.terms) and holes.get(each.predicate) != len(
            each.terms
        ):
            shown = ", ".join(name + "(x)" * arity for name, arity in holes.items())
            raise AmbitreeError(
                f"{quoted(text)} has {each.predicate}, but the holes here are {shown}"
            )
    if free := template.free_variables - ({Variable("x")} if section == "adjectives" else set()):
        raise AmbitreeError(
            f"nothing binds {min(each.name for each in free)} in {quoted(text)}. Add a quantifier"
        )
    return template
