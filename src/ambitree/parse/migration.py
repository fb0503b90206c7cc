"""Reads the lemmatizer of a parser of format 2 as a morphology.

It had edits from form to lemma, by XPOS: for exceptions, and for endings. It also had a list of words.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from ambitree.morphology.edits import NO_EDIT, apply_edit, find_edit
from ambitree.morphology.stems import key_of
from ambitree.morphology.tables import Tables, packed
from ambitree.morphology.tags import Tag
from ambitree.ud.word import NONE, Word

_ANY_START = "\2"  # makes an ending a word that no text has
_LONGEST_ENDING = 5


def from_format_2(data: Mapping[str, Any]) -> Tables:
    old = data["lemmatizer"]
    lemmas: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for key, edits in old["endings"].items():
        name, _, ending = key.partition(" ")
        lemmas[name][_ANY_START + ending] = apply_edit(edits[0], _ANY_START + ending)
    for name, own in lemmas.items():
        own |= _real_words(name, old["endings"], frozenset(old["vocabulary"]))
    readings: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for key, edit in old["exceptions"].items():
        name, _, form = key.partition(" ")
        readings[name][key_of(form)] = key_of(apply_edit(edit, form) or form)

    names = {
        Tag.of(Word(upos=upos, xpos=xpos, feats=feats)): "_".join(
            (upos if xpos == NONE else xpos).split()
        )
        for upos, xpos, feats, _ in data["morphologies"]
    }
    columns = {
        name: packed(
            {
                key_of(lemma): find_edit(key_of(lemma), key_of(form))
                for form, lemma in own.items()
                if lemma
            }
        )
        for name, own in lemmas.items()
    }
    return Tables(
        separators="",
        vowels="",
        tags=[(tag, 1) for tag in names],
        columns=columns,
        kin={tag.key: [name] for tag, name in reversed(names.items())},
        readings=dict(readings),
    )


def _real_words(
    name: str, endings: Mapping[str, list[str]], words: frozenset[str]
) -> dict[str, str]:
    """The words of the list whose ending, under a tag, leads to another word of the list."""
    found = {}
    for form in words:
        keys = (f"{name} {form[-size:]}" for size in range(_LONGEST_ENDING, 0, -1))
        edits = (edit for key in keys for edit in endings.get(key, ()) if edit != NO_EDIT)
        if lemma := next(
            (each for edit in edits if (each := apply_edit(edit, form)) in words), None
        ):
            found[form] = lemma
    return dict(sorted(found.items()))
