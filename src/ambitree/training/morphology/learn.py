"""From treebanks, and any lexicon, to the tables of a morphology."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations

from ambitree.morphology.edits import find_edit
from ambitree.morphology.rules import Rules
from ambitree.morphology.stems import key_of
from ambitree.morphology.tables import Tables, is_plain, packed
from ambitree.morphology.tags import CLOSED_CLASSES, Tag
from ambitree.training.morphology.examples import Example, examples_of, misspelt_function_words
from ambitree.training.morphology.letters import find_prefixes, find_separators, find_vowels
from ambitree.training.morphology.lexicon import Lexicon, Table
from ambitree.training.morphology.likeness import learn_likeness
from ambitree.training.morphology.matching import (
    LENDERS,
    MIN_AGREEMENT,
    MIN_SHARED,
    Seen,
    drop_contradicted,
    in_keys,
    matching_cells,
    prefer_attested,
    says_all,
)
from ambitree.training.morphology.readings import find_capitalised, find_readings
from ambitree.ud.tree import Tree

Columns = dict[str, dict[str, str]]
"""In each column, each stem's form."""

_MIN_TRUSTED_COUNT = 3
_MIN_INVARIABLE_COUNT = 20


def learn_morphology(trees: Sequence[Tree], lexicon: Lexicon | None = None) -> Tables:
    examples = examples_of(trees)
    separators = find_separators({(lemma.lower(), form.lower()) for lemma, form, _ in examples})
    counts: Counter[Tag] = Counter()
    for example, count in examples.items():
        counts[example.tag] += count
    cells = {name: in_keys(table, separators) for name, table in (lexicon or {}).items()}
    for cell in cells.values():
        if not any(says_all(tag, cell.tag) for tag in counts):
            counts[cell.tag] = 1
    tags = {tag.key: tag for tag, _ in reversed(counts.most_common())}
    seen = _by_column(examples, separators)
    matches = {key: matching_cells(tag, seen[key], cells) for key, tag in tags.items()}
    prefer_attested(cells, seen, matches)
    drop_contradicted(cells, seen, matches)

    matched = {key: [cells[name] for name in names] for key, names in matches.items()}
    columns = {key: _usual_forms(seen[key], tag, matched[key]) for key, tag in tags.items()}
    kin, likeness = _syncretisms(columns, tags), learn_likeness(_edits(columns), tags)
    plain = {key for key in tags if _is_plain(columns[key])}
    _fill_invariable(columns, seen, tags, matched)
    _add_cells(columns, kin, cells, matches)
    readings = find_readings(
        columns,
        {key: seen[key] for key in tags if key not in plain or tags[key].upos in CLOSED_CLASSES},
        cells,
        kin,
    )
    for key, column in _by_column(misspelt_function_words(trees), separators).items():
        words = {form for forms in seen[key].values() for form in forms}
        for stem, forms in column.items():
            readings.setdefault(key, {}).update(
                {form: stem for form, count in forms.items() if count > 1 and form not in words}
            )
    verbs = (
        columns[each]
        for key in tags
        if tags[key].upos == "verb"
        for each in (key, *kin.get(key, ()))
    )
    vowels = find_vowels(sorted({stem for column in columns.values() for stem in column}))
    return Tables(
        separators=separators,
        vowels=vowels,
        tags=counts.most_common(),
        columns={key: packed(column) for key, column in _edits(columns).items() if column},
        kin=kin,
        likeness=likeness,
        readings=readings,
        prefixes=find_prefixes(set().union(*verbs), vowels),
        capitalised=find_capitalised(examples),
    )


def _by_column(examples: Counter[Example], separators: str) -> Seen:
    seen: Seen = defaultdict(lambda: defaultdict(Counter))
    for (lemma, form, tag), count in examples.items():
        seen[tag.key][key_of(lemma, separators)][key_of(form)] += count
    return seen


def _add_cells(
    columns: Columns, kin: dict[str, list[str]], cells: Lexicon, matches: Mapping[str, list[str]]
) -> None:
    """Each cell becomes the first kin of its tags, whose own columns keep only what they add.

    A cell in which nothing changes is not worth storing. The largest of its tags stands in for it.
    """
    for name, cell in cells.items():
        if any(forms[0] != stem for stem, forms in cell.forms.items()):
            columns[name] = {stem: forms[0] for stem, forms in cell.forms.items()}
    for key, names in matches.items():
        if not names:
            continue
        fellows = [other for other in matches if other != key and matches[other][-1:] == names[-1:]]
        stored = [name for name in names if name in columns]
        kin[key] = stored + [other for other in kin.get(key, ()) if other in fellows]
        if stored:
            cell_forms = columns[stored[0]]
            columns[key] = {
                stem: form for stem, form in columns[key].items() if cell_forms.get(stem) != form
            }
        elif (
            fellows
            and (largest := max(fellows, key=lambda other: len(columns[other]))) not in kin[key]
        ):
            kin[key].append(largest)


def _is_plain(column: Mapping[str, str]) -> bool:
    return is_plain(sum(stem == form for stem, form in column.items()), len(column))


def _edits(columns: Columns) -> dict[str, dict[str, str]]:
    return {
        key: {stem: find_edit(stem, form) for stem, form in column.items()}
        for key, column in columns.items()
    }


def _usual_forms(
    seen: Mapping[str, Counter[str]], tag: Tag, cells: Sequence[Table]
) -> dict[str, str]:
    """Each stem's most frequent form, unless that looks like a slip that the treebank left unmarked."""
    usual = {stem: forms.most_common(1)[0][0] for stem, forms in seen.items()}
    rules = Rules({stem: find_edit(stem, form) for stem, form in usual.items()}, "")
    never_changes, kept = _is_plain(usual), {}
    for stem, form in usual.items():
        listed = next((cell.forms[stem] for cell in cells if stem in cell.forms), None)
        is_clipped = never_changes and (
            tag.upos == "propn" or len(form) < len(stem)
        )  # "Sept", "tel"
        is_trusted = seen[stem][form] >= _MIN_TRUSTED_COUNT and not is_clipped
        if listed and form in listed:
            kept[stem] = listed[0]
        elif is_trusted or form == stem:
            kept[stem] = form
        elif never_changes:
            kept[stem] = stem
        elif not cells or rules.edits[stem] in rules.productive:
            kept[stem] = form
    return kept


def _syncretisms(columns: Columns, tags: Mapping[str, Tag]) -> dict[str, list[str]]:
    paradigms: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for key, column in columns.items():
        for stem, form in column.items():
            paradigms[LENDERS.get(tags[key].upos, tags[key].upos), stem][key] = form
    shared, alike = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for paradigm in paradigms.values():
        for pair in permutations(paradigm, 2):
            shared[pair] += 1
            alike[pair] += paradigm[pair[0]] == paradigm[pair[1]]
    kin = defaultdict(list)
    twins = {
        (a, b)
        for a, b in permutations(tags, 2)
        if tags[a].feats == tags[b].feats != ()
        and LENDERS.get(tags[a].upos) == tags[b].upos == "verb"
    }
    for pair in sorted(
        twins | shared.keys(),
        key=lambda pair: (pair not in twins, -alike[pair] / (shared[pair] + 1), pair),
    ):
        if pair in twins or alike[pair] >= max(MIN_SHARED, MIN_AGREEMENT * shared[pair]):
            kin[pair[0]].append(pair[1])
    return dict(kin)


def _fill_invariable(
    columns: Columns, seen: Seen, tags: Mapping[str, Tag], cells: Mapping[str, Sequence[Table]]
) -> None:
    """A frequent function word that has never changed takes no ending: "must", and not "musts"."""
    for upos in CLOSED_CLASSES:
        keys = [key for key, tag in tags.items() if tag.upos == upos]
        counts: Counter[str] = Counter()
        for key in keys:
            counts.update({stem: forms.total() for stem, forms in seen[key].items()})
        changing = {stem for key in keys for stem, form in columns[key].items() if form != stem}
        for stem, count in counts.items():
            if count >= _MIN_INVARIABLE_COUNT and stem not in changing:
                for key in keys:
                    if not any(stem in cell.forms for cell in cells[key] if cell.tag.upos == upos):
                        columns[key][stem] = stem
