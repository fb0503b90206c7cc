"""What lemmatizing needs beyond the forms themselves."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from ambitree.training.morphology.examples import Example
from ambitree.training.morphology.lexicon import Lexicon
from ambitree.training.morphology.matching import Seen

_MIN_CAPITALISED_SHARE = 0.9


def find_readings(
    columns: Mapping[str, Mapping[str, str]],
    seen: Seen,
    cells: Lexicon,
    kin: Mapping[str, list[str]],
) -> dict[str, dict[str, str]]:
    """Where memory alone would not find a form's stem: the most frequent, or the lexicon's first."""
    pairs, stems = Counter[tuple[str, str]](), Counter[str]()
    for column in seen.values():
        for stem, forms in column.items():
            stems[stem] += forms.total()
            pairs.update({(stem, form): count for form, count in forms.items() if form != stem})
    readings = {}
    for key, own in columns.items():
        ranks: defaultdict[str, dict[str, tuple[int, ...]]] = defaultdict(dict)
        for stem, variants in cells[key].forms.items() if key in cells else ():
            for form in variants:
                ranks[form][stem] = pairs[stem, form], own[stem] == form, stems[stem]
        for stem, forms in seen.get(key, {}).items():
            for form, count in forms.items():
                ranks[form][stem] = (count,)
        remembered: defaultdict[str, set[str]] = defaultdict(set)
        for other in (key, *kin.get(key, ())):
            for stem, form in columns[other].items():
                if form in ranks:
                    remembered[form].add(stem)
        best = {form: max(found, key=found.__getitem__) for form, found in sorted(ranks.items())}
        if unclear := {form: stem for form, stem in best.items() if remembered[form] != {stem}}:
            readings[key] = unclear
    return readings


def find_capitalised(examples: Counter[Example]) -> list[str]:
    """The lemmas that are no names, and nearly always have capitals."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (lemma, _, tag), count in examples.items():
        if tag.upos not in ("propn", "x") and not {"poss=yes", "reflex=yes"} & {*tag.feats}:
            spellings[lemma.lower()][lemma] += count
    usual = ((*own.most_common(1)[0], own.total()) for own in spellings.values())
    return sorted(
        lemma
        for lemma, count, total in usual
        if lemma != lemma.lower() and count >= max(2, _MIN_CAPITALISED_SHARE * total)
    )
