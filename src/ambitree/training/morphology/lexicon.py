"""Inflection tables in UniMorph's three columns: lemma, form and features."""

from collections.abc import Iterable
from typing import NamedTuple

from ambitree.errors import AmbitreeError, quoted
from ambitree.files import StrPath, read_lines
from ambitree.morphology.tags import Tag

_CLASSES = {
    "N": "noun", "PROPN": "propn", "ADJ": "adj", "ADV": "adv", "V": "verb", "AUX": "aux",
    "PRO": "pron", "DET": "det", "ART": "det", "NUM": "num", "ADP": "adp", "PART": "part",
    "V.PTCP": "verb", "V.CVB": "verb", "V.MSDR": "verb",
}  # fmt: skip
# UniMorph's names for UD's values. A cell with others is still matched to a tag by its forms.
_FEATURES = {
    "verbform": {"V.PTCP": "part", "V.CVB": "conv", "V.MSDR": "ger", "NFIN": "inf", "FIN": "fin"},
    "tense": {"PRS": "pres", "PST": "past", "FUT": "fut"},
    "mood": {"IND": "ind", "SBJV": "sub", "IMP": "imp", "COND": "cnd", "OPT": "opt", "POT": "pot"},
    "aspect": {"PFV": "perf", "IPFV": "imp", "PROG": "prog", "HAB": "hab"},
    "voice": {"ACT": "act", "PASS": "pass", "MID": "mid"},
    "person": {"1": "1", "2": "2", "3": "3"},
    "number": {"SG": "sing", "PL": "plur", "DU": "dual"},
    "gender": {"MASC": "masc", "FEM": "fem", "NEUT": "neut"},
    "animacy": {"ANIM": "anim", "INAN": "inan"},
    "definite": {"DEF": "def", "INDF": "ind", "NDEF": "ind"},
    "degree": {"CMPR": "cmp", "SPRL": "sup"},
    "polarity": {"NEG": "neg"},
    "case": {
        "NOM": "nom", "ACC": "acc", "GEN": "gen", "DAT": "dat", "INS": "ins", "ESS": "loc",
        "VOC": "voc", "ABL": "abl", "ERG": "erg", "ABS": "abs", "PRT": "par", "COM": "com",
        "TRANS": "tra", "TERM": "ter", "IN+ESS": "ine", "IN+ALL": "ill", "IN+ABL": "ela",
        "AT+ESS": "ade", "AT+ALL": "all", "AT+ABL": "abl", "ON+ESS": "sup", "ON+ALL": "sub",
        "ON+ABL": "del",
    },
}  # fmt: skip


class Table(NamedTuple):
    """One cell of a lexicon's paradigms."""

    tag: Tag
    forms: dict[str, list[str]]
    """Each lemma's forms, the preferred one first."""


Lexicon = dict[str, Table]
"""By the features as UniMorph writes them, such as `V;PST`."""


def read_lexicon(paths: Iterable[StrPath], encoding: str = "utf-8") -> Lexicon:
    """Of several forms for one cell, the first in the file is preferred."""
    lexicon: Lexicon = {}
    for path in paths:
        n_rows = 0
        for text, place in read_lines(path, encoding):
            if not text.strip() or text.lstrip().startswith("#"):
                continue
            columns = [column.strip() for column in text.strip().split("\t")]
            name = columns[2].upper().replace(" ", "") if len(columns) >= 3 else ""
            if name not in lexicon:
                if not (tag := _tag_of(name.split(";"))):
                    raise AmbitreeError(
                        f"{place}: {quoted(text)} is not a row of a lexicon. Give a lemma, a form and "
                        "UniMorph's features with their part of speech, between tabs: wave, waved, V;PST"
                    )
                lexicon[name] = Table(tag, {})
            if columns[1] not in ("", "-", "--"):  # UniMorph's ways to leave a cell empty
                lexicon[name].forms.setdefault(columns[0], []).append(columns[1])
            n_rows += 1
        if not n_rows:
            raise AmbitreeError(f"{path}: there are no rows in this lexicon")
    return lexicon


def _tag_of(names: list[str]) -> Tag | None:
    upos = next((_CLASSES[name] for name in names if name in _CLASSES), None)
    values = {
        attribute: own[name]
        for attribute, own in _FEATURES.items()
        for name in names
        if name in own
    }
    if upos in ("verb", "aux"):
        values.setdefault("verbform", "fin")
    feats = sorted(f"{attribute}={value}" for attribute, value in values.items())
    return Tag(upos, "", tuple(feats)) if upos else None
