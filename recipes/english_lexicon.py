"""Makes English inflection tables and pronunciations from 12dicts, AGID and the CMU dictionary."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ambitree.destinations import open_output
from ambitree.files import read_lines

Paradigms = dict[tuple[str, str], list[list[list[str]]]]
"""By lemma and class: its senses, each with its cells, each with its forms from the best."""

_CELLS = {
    "N": ["N;PL"],
    "V": ["V;PST", "V;V.PTCP;PST", "V;V.PTCP;PRS", "V;PRS;3;SG"],
    "A": ["ADJ;CMPR", "ADJ;SPRL"],
}
_BASE_CELLS = {"N": "N;SG", "V": "V;NFIN", "A": "ADJ"}
_CLEARLY_MORE = 3
# Words of their own in 12dicts, which it therefore leaves out or ranks low
_USUAL_PLURALS = {"person": "people"}
_SUPPLETIVE = {
    "many": ["more", "most"],
    "much": ["more", "most"],
    "badly": ["worse", "worst"],
    "little": ["less", "least"],
}
_UNITS = "cm dl ft kg km kph kwh mg mi ml mm mph ms nm oz percent ppm rpm"
_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def write_lexicon(data: Path, file: Path) -> None:
    """12dicts is edited, and so comes first. AGID adds the rarer nouns and verbs that it is sure of."""
    counts = Counter(
        word
        for text in sorted(data.glob("text/*.txt*"))
        for line in read_lines(text)
        for word in re.findall("more [a-z]+", line.text) + re.findall("[a-z]+", line.text)
    )
    edited = _read_12dicts(data / "lexicons/12dicts/2of12id.txt.gz", counts)
    edited |= {(unit, "N"): [[[unit]]] for unit in _UNITS.split()}
    words = {
        form for senses in edited.values() for sense in senses for cell in sense for form in cell
    }
    automatic = {
        key: senses
        for key, senses in _read_agid(data / "lexicons/agid/infl.txt.gz").items()
        if key not in edited and key[0] not in words
    }
    with open_output(file) as stream:
        for paradigms in (edited, automatic):
            # Of two lemmas with one form, a morphology takes the earlier.
            for lemma, kind in sorted(paradigms, key=lambda key: -counts[key[0]]):
                for form, cell in _rows(lemma, kind, paradigms[lemma, kind], counts):
                    stream.write(f"{lemma}\t{form}\t{cell}\n")


def _rows(
    lemma: str, kind: str, senses: list[list[list[str]]], counts: Counter[str]
) -> Iterator[tuple[str, str]]:
    if kind == "V":
        # A modal has a past, and no participles.
        yield from (
            (sense[0][0], "AUX;PST") for sense in senses if len(sense) == 3 and not sense[1]
        )
        senses = [
            [sense[0], *sense] if len(sense) == 3 else sense for sense in senses if all(sense)
        ]
    elif kind == "A" and (lemma in _SUPPLETIVE or not any(senses)):
        senses = [[[form] for form in _SUPPLETIVE.get(lemma, [f"more {lemma}", f"most {lemma}"])]]
    elif (
        kind == "A"
        and all(senses)
        and senses[0][0]
        and counts[f"more {lemma}"] > 2 * counts[senses[0][0][0]] + 2
    ):
        senses.insert(0, [[f"more {lemma}"], [f"most {lemma}"]])
    elif kind == "N" and not any(senses):
        senses = [[[lemma]]]
    senses = [sense for sense in senses if len(sense) == len(_CELLS[kind]) and all(sense)]
    if senses:
        yield lemma, _BASE_CELLS[kind]
    if kind == "N" and lemma in _USUAL_PLURALS:
        senses.insert(0, [[_USUAL_PLURALS[lemma]]])
    senses.sort(key=lambda sense: -counts[sense[0][0]])  # "rang" before "ringed"
    for index, cell in enumerate(_CELLS[kind]):
        for form in dict.fromkeys(form for sense in senses for form in sense[index]):
            yield form, cell


def _read_12dicts(file: Path, counts: Counter[str]) -> Paradigms:
    """Cells stand two spaces apart. `|` parts senses, `/` equal forms, and brackets hold lesser ones."""
    paradigms: Paradigms = {}
    headwords = {
        line.text.split()[0] for line in read_lines(file) if re.search(" [NV].*: .", line.text)
    }
    for line in read_lines(file):
        match = re.fullmatch(r"\+?([a-z]+) ([NVA]):(.*)", re.sub(r" \{.*?\}", "", line.text))
        if not match:
            continue
        lemma, cells = match[1], []
        for cell in filter(None, match[3].strip().split("  ")):
            usual = _forms(re.sub(r"\(.*?\)", "", cell))
            forms = [*dict.fromkeys(usual + _forms(cell))]
            if forms:
                # A form that is also a word of its own, as "dove" is, cannot be counted.
                countable = [form for form in forms[1:] if form not in headwords]
                best = max(countable, key=counts.__getitem__, default=forms[0])
                if counts[best] >= _CLEARLY_MORE * (counts[forms[0]] + 1):
                    forms.insert(0, forms.pop(forms.index(best)))
            cells.append(forms)
        paradigms.setdefault((lemma, match[2]), []).append(cells)
    return paradigms


def _forms(text: str) -> list[str]:
    """Without those that are marked as archaic or very unusual."""
    words = re.findall(r"[-@~a-z']+", text)
    usual = [word.lstrip("~") for word in words if word[0] not in "-@"]
    return usual or [word.lstrip("-@~") for word in words if word != "-"]


def _read_agid(file: Path) -> Paradigms:
    """`|` parts cells and commas forms. A mark after a form, or a level of 2, is a doubt."""
    paradigms: Paradigms = {}
    for line in read_lines(file):
        if match := re.fullmatch(r"([a-z]{3,}) ([NV]): (.*)", re.sub(r" \{.*?\}", "", line.text)):
            cells = [
                [
                    sure[1]
                    for form in cell.split(", ")
                    if (sure := re.fullmatch(r"([a-z]+)( [01](\.\d)?)?", form))
                ]
                for cell in match[3].split(" | ")
            ]
            if all(cells):
                paradigms[match[1], match[2]] = [cells]
    return paradigms


def write_pronunciations(data: Path, file: Path) -> None:
    """The CMU dictionary, and for each number below 1,000 the first word of its name."""
    lines = [line.text for line in read_lines(data / "lexicons/cmudict/cmudict.dict.gz")]
    phones = dict(line.split(" ", 1) for line in lines)
    names = _ONES.split() + [name for name in _TENS.split() for _ in range(10)]
    names += [names[number // 100] for number in range(100, 1000)]
    with open_output(file) as stream:
        stream.writelines(f"{line}\n" for line in lines)
        stream.writelines(f"{number} {phones[name]}\n" for number, name in enumerate(names))
