"""What is stored of a language's morphology, and its columns of words as they are used."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ambitree.morphology.edits import NO_EDIT, apply_edit, ending_of, undo_edit
from ambitree.morphology.rules import Rules
from ambitree.morphology.tags import Tag

MORPHOLOGY = "morphology.json.gz"

_MIN_PLAIN_SHARE, _MIN_PLAIN_SIZE = 0.97, 100


@dataclass(frozen=True, kw_only=True)
class Tables:
    """A column is a treebank's tag, by its key, or a lexicon's cell. All stems are keys."""

    separators: str
    vowels: str
    tags: list[tuple[Tag, int]]
    """With their counts, most frequent first."""
    columns: dict[str, dict[str, str]]
    """For each edit of a column, the stems that take it, one a line."""
    kin: dict[str, list[str]]
    """For a column, the others in which a lemma nearly always has the same form, best first."""
    likeness: dict[str, float] = field(default_factory=dict)
    """How much of a column's behaviour survives a change of one feature, by `likeness_keys`."""
    readings: dict[str, dict[str, str]] = field(default_factory=dict)
    """In a column, the stem of a form that several stems have, or that is a second choice."""
    prefixes: list[str] = field(default_factory=list)
    """Those that leave a word's inflection as it is, as "re" does."""
    capitalised: list[str] = field(default_factory=list)
    """Lemmas that are no names, but have capitals: "I", "DNA"."""


def likeness_keys(upos: str, change: tuple[str, str, str]) -> tuple[str, str]:
    """Those of the two values, and of their attribute."""
    name, *values = change
    return f"{upos} {name} {' '.join(sorted(values))}", f"{upos} {name}"


def is_plain(n_unchanged: int, n_words: int) -> bool:
    return n_words >= _MIN_PLAIN_SIZE and n_unchanged >= _MIN_PLAIN_SHARE * n_words


def packed(edits: Mapping[str, str]) -> dict[str, str]:
    """A column as `Tables` has it, from each stem's edit."""
    stems = defaultdict(list)
    for stem, edit in sorted(edits.items()):
        stems[edit].append(stem)
    return {edit: "\n".join(own) for edit, own in stems.items()}


def unpacked(column: Mapping[str, str]) -> dict[str, str]:
    edits: dict[str, str] = {}
    for edit, stems in column.items():
        edits |= dict.fromkeys(stems.split("\n"), edit)
    return edits


class Cell:
    """Columns that share their forms, as one. Where they differ, the earlier wins."""

    def __init__(self, columns: Sequence[Mapping[str, str]], vowels: str) -> None:
        self._columns, self._vowels = columns, vowels

    @cached_property
    def edits(self) -> dict[str, str]:
        edits: dict[str, str] = {}
        for column in reversed(self._columns):
            edits |= column
        return edits

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.edits, self._vowels)

    @cached_property
    def is_plain(self) -> bool:
        """Whether next to no word changes."""
        return is_plain(sum(edit == NO_EDIT for edit in self.edits.values()), len(self.edits))

    @cached_property
    def backward_rules(self) -> Rules:
        """The same edits, by the endings of the forms."""
        return Rules(
            {apply_edit(edit, stem): edit for stem, edit in self.edits.items()}, self._vowels
        )

    @cached_property
    def _by_ending(self) -> dict[str, list[tuple[str, str]]]:
        """The edits, each with what all the forms that it makes begin with."""
        edits = defaultdict(list)
        for edit in self.rules.attested:
            edits[ending_of(edit)].append((edit, edit.split("\t")[1]))
        return dict(edits)

    def analyses(self, form: str) -> Iterator[tuple[str, str]]:
        """Each stem and edit that would make the form, whether or not that stem exists."""
        by_ending = self._by_ending
        for start in range(len(form), -1, -1):
            for edit, beginning in by_ending.get(form[start:], ()):
                if form.startswith(beginning) and (stem := undo_edit(edit, form)):
                    yield stem, edit
