"""Reads the tables of a realizer of format 2, which had an inflector where now is a morphology."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from ambitree.classifier import Weights
from ambitree.morphology.edits import apply_edit
from ambitree.morphology.tables import Tables, packed
from ambitree.morphology.tags import Tag
from ambitree.surface.clues import governor_clue, place_clue, subject_clue
from ambitree.ud.word import without_subtype

_UNDER_AUXILIARY = "under an auxiliary"
_COUNTS_PER_WORD = 3


def from_format_2(data: Mapping[str, Any]) -> tuple[Tables, dict[str, Any]]:
    """Its morphology, and its other tables as format 3 stores them."""
    old = data["inflector"]
    roles = {Tag(upos, xpos, tuple(feats)): counts for upos, xpos, feats, counts in old["tags"]}
    tags = [(tag, sum(counts.values()) // _COUNTS_PER_WORD) for tag, counts in roles.items()]
    columns: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for stem, paradigm in old["paradigms"].items():
        for key, edit in paradigm.items():
            if apply_edit(edit, stem) and (
                not stem[-1].isdigit() or apply_edit(edit, stem).startswith(stem)
            ):
                columns[key][stem] = edit
    tables = Tables(
        separators=old["separators"],
        vowels=old["vowels"],
        tags=tags,
        columns={key: packed(column) for key, column in columns.items()},
        kin=old["syncretisms"],
    )
    agreement = {
        "tags": tags,
        "lemma_tags": {},
        "inherent": {},
        "weights": _weights(roles),
        "fills_bare_words": False,
    }
    places = {
        role for counts in roles.values() for role in counts if "/" not in role and " " not in role
    }
    relations = sorted({*map(without_subtype, places)})
    return tables, {"agreement": agreement, "relations": relations} | {
        name: data[name] for name in ("variants", "capitals", "joiner")
    }


def _weights(roles: Mapping[Tag, Mapping[str, int]]) -> Weights:
    """From each tag's counts by relation and by subject, the log-probability of each value."""
    attributes: defaultdict[str, set[str]] = defaultdict(set)
    for tag in roles:
        attributes[tag.upos].update(tag.values)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tag, own in roles.items():
        for role, count in own.items():
            for attribute in attributes[tag.upos]:
                for clue in _clues(role, attribute):
                    counts[f"{tag.upos} {attribute} {clue}"][tag.values.get(attribute, "")] += count
    return {
        clue: {
            # An auxiliary outweighs the relation, whose counts are of verbs without one.
            value: math.log1p(100 * count / own.total())
            * (3 if clue.endswith(governor_clue(True)) else 1)
            for value, count in own.items()
        }
        for clue, own in counts.items()
    }


def _clues(role: str, attribute: str) -> list[str]:
    """A role is a place, or a subject after a slash, or both, which adds nothing."""
    place, has_slash, subject = role.partition("/")
    if not has_slash:
        return (
            [governor_clue(True)]
            if place == _UNDER_AUXILIARY
            else [place_clue(place), governor_clue(False)]
        )
    if place or not subject or attribute not in ("number", "person"):
        return []
    upos, *feats = subject.split()
    return [subject_clue(upos, Tag(upos, "", tuple(feats)).values.get(attribute, ""))]
