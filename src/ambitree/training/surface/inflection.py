"""Learns a treebank's inflection."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations

from ambitree.morphology.edits import find_edit
from ambitree.morphology.inflection import Inflector, Role, Tag, role_keys
from ambitree.morphology.stems import stem_of
from ambitree.training.classifier import Choice, learn
from ambitree.training.surface.stems import find_separators, find_vowels
from ambitree.ud.description import Description

_MIN_SYNCRETISM, _MIN_SYNCRETIC_LEMMAS = 0.85, 5

_MAX_LENGTH = 100


def learn_inflector(words: Iterable[tuple[Description, Role]]) -> Inflector:
    """Learn from words with their roles."""
    counts = Counter(
        (word.lemma, word.form, Tag(word.upos, word.xpos, word.feats), role)
        for word, role in words
        if "typo=yes" not in word.feats
        and 0 < len(word.lemma) <= _MAX_LENGTH
        and 0 < len(word.form) <= _MAX_LENGTH
    )
    separators = find_separators({(lemma, form) for lemma, form, *_ in counts})
    tags: defaultdict[Tag, Counter[str]] = defaultdict(Counter)
    examples = {}
    seen: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(
        lambda: defaultdict(Counter)
    )
    for (lemma, form, tag, role), count in counts.items():
        stem = stem_of(lemma, separators)
        seen[stem][tag.key][find_edit(stem, stem_of(form))] += count
        tags[tag].update(dict.fromkeys(role_keys(*role), count))
        examples[stem, tag.key] = tag
    paradigms = {
        stem: {key: edits.most_common(1)[0][0] for key, edits in by_tag.items()}
        for stem, by_tag in seen.items()
    }
    users: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (stem, key), tag in examples.items():
        for group in (key, tag.upos):
            users[group][paradigms[stem][key]] += 1

    inflector = Inflector(
        separators,
        find_vowels(paradigms),
        [
            (tag.upos, tag.xpos, list(tag.feats), dict(tags[tag]))
            for tag in sorted(tags, key=lambda tag: -tags[tag].total())
        ],
        paradigms,
        _syncretisms(paradigms.values()),
        {group: [edit for edit, _ in edits.most_common()] for group, edits in users.items()},
        {},
    )
    inflector.weights = learn(
        Choice(inflector._clues(stem, tag), inflector._candidates(stem, tag), paradigms[stem][key])
        for (stem, key), tag in examples.items()
    )
    return inflector


def _syncretisms(paradigms: Iterable[Mapping[str, str]]) -> dict[str, list[str]]:
    seen, alike = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for paradigm in paradigms:
        for first, second in permutations(paradigm, 2):
            seen[first, second] += 1
            alike[first, second] += paradigm[first] == paradigm[second]
    found = defaultdict(list)
    for pair in sorted(seen, key=lambda pair: -alike[pair] / (seen[pair] + 1)):
        if alike[pair] >= max(_MIN_SYNCRETIC_LEMMAS, _MIN_SYNCRETISM * seen[pair]):
            found[pair[0]].append(pair[1])
    return dict(found)
