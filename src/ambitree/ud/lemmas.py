"""A word's lemma from its spelling and its tag, since a network over pieces cannot see spelling."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ambitree.text.edits import NO_EDIT, apply_edit, find_edit, fits
from ambitree.text.words import folded
from ambitree.ud.tree import NONE, Word

_MAX_ENDING = 5
_MIN_USERS, _MANY_USERS, _MIN_SHARE = 3, 10, 0.003


@dataclass
class Lemmatizer:
    """Keys begin with a tag and a space. Everything is in lower case but the tags."""

    exceptions: dict[str, str]
    """The edit of each form that the endings would get wrong."""
    endings: dict[str, list[str]]
    """The regular edits of words with an ending, most widely used first, for tags that inflect."""
    vocabulary: list[str]
    """Real words, which tell "vote" from "vot" as the lemma of "voted"."""

    def __post_init__(self) -> None:
        self._known = frozenset(self.vocabulary)

    def edit(self, form: str, tag: str) -> str:
        """The edit from a lower-case form to its lemma."""
        return self.exceptions.get(f"{tag} {form}") or self._regular_edit(form, tag)

    def _regular_edit(self, form: str, tag: str) -> str:
        edits = [
            edit
            for ending in _endings(form)
            for edit in self.endings.get(f"{tag} {ending}", [])[: None if ending else 1]
            if fits(edit, form)
        ] or [NO_EDIT]
        real = (each for each in edits if each != NO_EDIT and apply_edit(each, form) in self._known)
        return next(real, edits[0])

    @classmethod
    def train(cls, words: Iterable[Word], vocabulary: Iterable[str] = ()) -> "Lemmatizer":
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
                for ending in _endings(form):
                    if len(ending) >= needed or not ending:
                        counts[f"{tag} {ending}"][edit] += 1
        ranked = {key: [edit for edit, _ in own.most_common()] for key, own in counts.items()}
        inflecting = {tag for tag in sizes if ranked.get(f"{tag} ", [NO_EDIT])[0] != NO_EDIT}
        endings = {
            key: edits for key, edits in ranked.items() if key.partition(" ")[0] in inflecting
        }
        lemmas = (
            apply_edit(edit, form) for (tag, form), edit in usual.items() if tag in inflecting
        )
        rules = cls({}, endings, sorted({*vocabulary, *filter(str.isalpha, lemmas)}))
        rules.exceptions = {
            f"{tag} {form}": edit
            for (tag, form), edit in usual.items()
            if rules.edit(form, tag) != edit
        }
        return rules


def tag_of(upos: str, xpos: str) -> str:
    return "_".join((upos if xpos == NONE else xpos).split())


def edit_of(word: Word) -> str:
    return _edit(word.form, word.lemma)


@lru_cache(maxsize=100_000)
def _edit(form: str, lemma: str) -> str:
    return find_edit(folded(form), folded(lemma))


def _endings(form: str) -> list[str]:
    """From the longest to the empty one."""
    return [form[start:] for start in range(max(0, len(form) - _MAX_ENDING), len(form) + 1)]
