"""From a lemma and its features to a form: from memory if possible, or else by a learnt edit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ambitree.classifier import Weights, choose
from ambitree.morphology.edits import NO_EDIT, apply_edit, fits
from ambitree.morphology.stems import stem_of
from ambitree.ud.description import Description

_MIN_TAG_COUNT = 15  # five words, each counted under three keys
_MAX_CANDIDATES = 40


class Tag(NamedTuple):
    """All that decides a form besides its lemma, in lower case."""

    upos: str
    xpos: str
    feats: tuple[str, ...]

    @property
    def key(self) -> str:
        """XPOS matters only where there are no features."""
        return f"{self.upos} {'|'.join(self.feats) or self.xpos}"


Role = tuple[str, str]
"""What the tree says about a word's form: its relation, unless it has an auxiliary, which says
more; and the kind of subject that it would agree with, if any."""


@dataclass
class Inflector:
    separators: str
    vowels: str
    tags: list[tuple[str, str, list[str], dict[str, int]]]
    """UPOS, XPOS, features, and their count in each role; most frequent first."""
    paradigms: dict[str, dict[str, str]]
    """Each stem's edit under each tag that it was seen with."""
    syncretisms: dict[str, list[str]]
    """For a tag, the others under which a lemma nearly always has the same form."""
    edits: dict[str, list[str]]
    """The edits seen with each tag and each part of speech, most widely used first."""
    weights: Weights

    def __post_init__(self) -> None:
        self._counts = {
            Tag(upos, xpos, tuple(feats)): Counter(roles) for upos, xpos, feats, roles in self.tags
        }
        self._features = {feature for tag in self._counts for feature in tag.feats}
        self._complete = lru_cache(maxsize=10_000)(self._complete_tag)
        self._form = lru_cache(maxsize=30_000)(self._find_form)

    def inflect(self, lemma: str, word: Description, role: Role) -> str:
        """The form. The word's role settles what its features leave open."""
        return self._form(lemma, *self._complete(word.upos, word.xpos, word.feats, role))

    def _find_form(self, lemma: str, given: Tag, tag: Tag) -> str:
        stem = stem_of(lemma, self.separators)
        plain = stem.lower()
        if len(plain) != len(stem):
            return lemma
        paradigm = self.paradigms.get(plain, {})
        known = [
            key
            for key in (given.key, tag.key, *self.syncretisms.get(tag.key, ()))
            if key in paradigm
        ]
        if known:
            edit = paradigm[known[0]]
        elif tag.feats or tag.xpos or tag.key in self.edits:
            edit = choose(self.weights, self._clues(plain, tag), self._candidates(plain, tag))
        else:  # nothing is said about a word of a kind that inflects
            edit = NO_EDIT
        return apply_edit(edit, stem) or lemma

    def _complete_tag(
        self, upos: str, xpos: str, given: tuple[str, ...], role: Role
    ) -> tuple[Tag, Tag]:
        """The tags to try: its own, and the likeliest that says all that it does."""
        _, subject = role
        tag, feats = Tag(upos, xpos, given), self._features.intersection(given)
        alike = [each for each in self._counts if each.upos == upos]
        exact = [
            each
            for each in alike
            if each.key == tag.key and self._counts[each].total() >= _MIN_TAG_COUNT
        ]
        # A tag may be whole in one release, and lack its agreement in another.
        may_agree = bool(subject and feats) and all(each.xpos != xpos for each in exact)
        fuller = [
            each
            for each in alike
            if feats <= set(each.feats) and (feats or each.xpos == xpos != "")
        ]
        best = max(
            fuller if may_agree or not exact else exact,
            key=lambda each: (
                each.xpos == xpos,
                *(self._counts[each][key] for key in role_keys(*role)),
            ),
            default=tag,
        )
        return best if may_agree else tag, best

    def _clues(self, stem: str, tag: Tag) -> list[str]:
        shape = "".join("V" if letter in self.vowels else "C" for letter in stem)
        parts = [tag.key, *(f"{tag.upos} {feature}" for feature in tag.feats)]
        if tag.xpos:  # the last morpheme's tag matters most
            parts += [f"{tag.upos} {tag.xpos}", f"{tag.upos} {tag.xpos.rpartition('+')[2]}"]
        endings = ["", *(f"-{stem[-size:]}" for size in (1, 2, 3)), shape[-2:] + stem[-1:]]
        return [
            *(f"{part} {ending}" for part in dict.fromkeys(parts) for ending in endings),
            *(f"{tag.key} {clue}" for clue in (f"-{stem[-4:]}", f"-{stem[-5:]}", f"{stem[:2]}-")),
            f"{tag.upos} {shape[-3:]} {'VC' in shape[:-2]}",
        ]

    def _candidates(self, stem: str, tag: Tag) -> list[str]:
        edits = self.edits.get(tag.key, [])
        if len(edits) < _MAX_CANDIDATES // 8:
            edits = edits + self.edits.get(tag.upos, [])[:_MAX_CANDIDATES]
        fitting = [edit for edit in edits if fits(edit, stem)]
        return list(dict.fromkeys([NO_EDIT, *fitting[:_MAX_CANDIDATES]]))


def roles_of(words: Sequence[Description], heads: Sequence[int]) -> list[Role]:
    relations = [word.deprel for word in words]
    places, subjects, auxiliaries = relations.copy(), [""] * len(words), []
    coordinated = {head for name, head in zip(relations, heads, strict=True) if name == "conj"}
    for index, (relation, head) in enumerate(zip(relations, heads, strict=True)):
        if head < 0 or not relation.startswith(("aux", "cop", "nsubj")):
            continue
        if relation.startswith("nsubj"):
            word = words[index]
            agreement = [each for each in word.feats if each.startswith(("number=", "person="))]
            subjects[head] = (
                "coordinated" if index in coordinated else " ".join([word.upos, *agreement])
            )
        else:
            places[head] = "under an auxiliary"
            auxiliaries.append(index)
    for index in auxiliaries:
        subjects[index] = subjects[heads[index]]
    return [*zip(places, subjects, strict=True)]


def role_keys(place: str, subject: str) -> tuple[str, str, str]:
    """From the most telling to the least."""
    return f"{place}/{subject}", f"/{subject}", place
