"""Brings a lexicon's cells and a treebank's tags together."""

from collections import Counter
from collections.abc import Mapping

from ambitree.morphology.stems import key_of
from ambitree.morphology.tags import Tag
from ambitree.training.morphology.lexicon import Lexicon, Table

Seen = dict[str, dict[str, Counter[str]]]
"""In each column, each stem's forms with their counts."""

MIN_AGREEMENT, MIN_SHARED = 0.85, 5

_MIN_TRUSTED_COUNT = 5

# The parts of speech whose tables also serve another
LENDERS = {"aux": "verb", "adv": "adj"}


def in_keys(table: Table, separators: str) -> Table:
    forms: dict[str, list[str]] = {}
    for lemma, own in table.forms.items():
        forms.setdefault(key_of(lemma, separators), []).extend(map(key_of, own))
    return Table(table.tag, forms)


def says_all(tag: Tag, cell: Tag) -> bool:
    return tag.upos == cell.upos and set(cell.feats) <= set(tag.feats)


def matching_cells(tag: Tag, seen: Mapping[str, Counter[str]], cells: Lexicon) -> list[str]:
    """The lexicon's cell for a tag, and then a lender's: by their forms, or else by their features."""
    found = []
    for upos in dict.fromkeys([tag.upos, LENDERS.get(tag.upos, tag.upos)]):
        ranked = []
        for name, cell in cells.items():
            if cell.tag.upos != upos:
                continue
            agreeing = [
                forms.most_common(1)[0][0] in cell.forms[stem]
                for stem, forms in seen.items()
                if stem in cell.forms
            ]
            is_tested, share = len(agreeing) >= MIN_SHARED, sum(agreeing) / max(1, len(agreeing))
            is_named = says_all(tag._replace(upos=upos), cell.tag) and (
                cell.tag.feats or not tag.feats
            )
            if (is_tested and share >= MIN_AGREEMENT) or (
                is_named and (not is_tested or share > 0.5)
            ):
                ranked.append((bool(is_named), len(cell.tag.feats) if is_named else share, name))
        if ranked:
            found.append(max(ranked)[-1])
    return found


def prefer_attested(cells: Lexicon, seen: Seen, matches: Mapping[str, list[str]]) -> None:
    """Of a cell's forms, put first the one that the treebank clearly prefers."""
    for name, cell in cells.items():
        columns = [seen[key] for key, names in matches.items() if name in names]
        for stem, forms in cell.forms.items():
            if len(forms) > 1:
                counts = sum((column[stem] for column in columns if stem in column), Counter[str]())
                best = max(forms, key=counts.__getitem__)
                if counts[best] >= max(_MIN_TRUSTED_COUNT, 2 * counts[forms[0]]):
                    forms.insert(0, forms.pop(forms.index(best)))


def drop_contradicted(cells: Lexicon, seen: Seen, matches: Mapping[str, list[str]]) -> None:
    """A rare example is a slip if the lexicon has other forms for its lemma, or another lemma for its form."""
    listed = {
        name: {form for forms in cell.forms.values() for form in forms}
        for name, cell in cells.items()
    }
    for key, names in matches.items():
        for stem, counts in [*seen[key].items()] if names else ():
            own = next(
                (cells[name].forms[stem] for name in names if stem in cells[name].forms), None
            )
            for form, count in [*counts.items()]:
                is_taken = form != stem and any(form in listed[name] for name in names)
                if count < _MIN_TRUSTED_COUNT and (form not in own if own else is_taken):
                    del counts[form]
            if not counts:
                del seen[key][stem]
