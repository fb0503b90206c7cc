"""Learns a treebank's lemmatizer."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ambitree.morphology.edits import NO_EDIT, apply_edit
from ambitree.morphology.lemmas import Lemmatizer, edit_of, endings_of, tag_of
from ambitree.text.words import folded
from ambitree.ud.tree import NONE, Word

_MIN_USERS, _MANY_USERS, _MIN_SHARE = 3, 10, 0.003


def learn_lemmatizer(words: Iterable[Word], vocabulary: Iterable[str] = ()) -> Lemmatizer:
    seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word in words:
        if word.lemma != NONE:
            seen[tag_of(word.upos, word.xpos), folded(word.form)][edit_of(word)] += 1
    usual = {key: counts.most_common(1)[0][0] for key, counts in sorted(seen.items())}
    users = Counter((tag, edit) for (tag, _), edit in usual.items())
    sizes = Counter(tag for tag, _ in usual)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (tag, form), edit in usual.items():
        if users[tag, edit] >= max(_MIN_USERS, _MIN_SHARE * sizes[tag]):
            # Only a common rule such as "-ies" to "-y" needs no letter before what it removes.
            *_, removed, added = edit.split("\t")
            needed = len(removed) + (not added or users[tag, edit] < _MANY_USERS)
            for ending in endings_of(form):
                if len(ending) >= needed or not ending:
                    counts[f"{tag} {ending}"][edit] += 1
    ranked = {key: [edit for edit, _ in own.most_common()] for key, own in counts.items()}
    inflecting = {tag for tag in sizes if ranked.get(f"{tag} ", [NO_EDIT])[0] != NO_EDIT}
    endings = {key: edits for key, edits in ranked.items() if key.partition(" ")[0] in inflecting}
    lemmas = (apply_edit(edit, form) for (tag, form), edit in usual.items() if tag in inflecting)
    rules = Lemmatizer({}, endings, sorted({*vocabulary, *filter(str.isalpha, lemmas)}))
    rules.exceptions = {
        f"{tag} {form}": edit
        for (tag, form), edit in usual.items()
        if rules.edit(form, tag) != edit
    }
    return rules
