"""Fills in the features that grammar decides, such as agreement and case, where a tree lacks them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ambitree.classifier import Weights, choose
from ambitree.morphology.tags import NOMINALS, Tag
from ambitree.surface.clues import Sentence
from ambitree.ud.description import Description

# Each is decided before the next, since it settles which of the later ones a word has at all.
_FIRST = ("verbform", "mood", "voice", "tense", "poss", "case", "person", "number", "gender")
_WHOLE_SHARE, _USUAL_SHARE = 0.5, 0.1

Decide = Callable[[int, str, list[str], list[str]], str]
"""From a word's index, an attribute, its possible values and the clues, to one of those values."""


@dataclass
class Agreement:
    tags: list[tuple[Tag, int]]
    """With their counts, most frequent first."""
    lemma_tags: dict[str, list[int]]
    """For a function word, by its part of speech and lemma: the indices of the tags that it has."""
    inherent: dict[str, str]
    """For another word, by the same key: the features that belong to its lemma, as gender does."""
    weights: Weights
    fills_bare_words: bool = True
    """Whether it has learnt about words with no features at all, as format 2 had not."""
    conjunction: str = ""
    """The most frequent one, which makes one subject of two."""

    def __post_init__(self) -> None:
        self.features: defaultdict[str, set[str]] = defaultdict(set)
        for tag, _ in self.tags:
            self.features[tag.upos].update(tag.feats)
        self._whole = {tag for tag, _ in self.tags if tag.xpos}
        self._is_usual = lru_cache(maxsize=10_000)(self._find_is_usual)
        self._options = lru_cache(maxsize=10_000)(self._find_options)

    def __call__(self, words: Sequence[Description], heads: Sequence[int]) -> list[Tag]:
        """A whole tag for each word, with every feature that it was given. The words are in order."""
        return self.complete(
            words, heads, lambda _, __, values, clues: choose(self.weights, clues, values)
        )

    def complete(
        self, words: Sequence[Description], heads: Sequence[int], decide: Decide
    ) -> list[Tag]:
        tags = [Tag(word.upos, word.xpos, word.feats) for word in words]
        if self._whole.issuperset(tags) or all(map(self._is_usual, tags)):
            return tags
        sentence = Sentence(words, heads, tags, self.conjunction)
        sentence.give_tense_to_auxiliaries()
        for index in self._controllers_first(sentence):
            options = self.options(words[index].lemma or words[index].form, tags[index])
            while attribute := _open_attribute(options):
                values = [*dict.fromkeys(tag.values.get(attribute, "") for tag in options)]
                value = decide(index, attribute, values, sentence.clues(index, attribute, options))
                options = (
                    tuple(tag for tag in options if tag.values.get(attribute, "") == value)
                    or options[:1]
                )
            tags[index] = options[0]
        return tags

    def _find_is_usual(self, given: Tag) -> bool:
        """Whether the treebank itself often says no more than this. A tree of only such tags is whole."""
        fuller = [
            (tag, count)
            for tag, count in self.tags
            if tag.upos == given.upos and {*given.feats} <= {*tag.feats}
        ]
        n_exact = sum(count for tag, count in fuller if tag == given)
        return n_exact > _USUAL_SHARE * sum(count for _, count in fuller)

    def _controllers_first(self, sentence: Sentence) -> list[int]:
        """Nouns, and then the words that agree with them, each from the root down."""
        return sorted(
            sentence.top_down, key=lambda index: sentence.words[index].upos not in NOMINALS
        )

    def options(self, lemma: str, given: Tag) -> tuple[Tag, ...]:
        """The whole tags that the word may have, most frequent first."""
        if given in self._whole or not (self.fills_bare_words or given.feats or given.xpos):
            return (given,)
        key = f"{given.upos} {lemma}"
        return self._options(
            given, key if key in self.lemma_tags else "", self.inherent.get(key, "")
        )

    def _find_options(self, given: Tag, function_word: str, inherent: str) -> tuple[Tag, ...]:
        feats = self.features[given.upos].intersection(given.feats)
        fitting = [
            (tag, count)
            for tag, count in self.tags
            if tag.upos == given.upos and feats <= {*tag.feats}
        ]
        own = {self.tags[index][0] for index in self.lemma_tags.get(function_word, ())}
        wanted = set(filter(None, inherent.split("|")))
        if given.xpos:
            fitting = [(tag, count) for tag, count in fitting if tag.xpos == given.xpos] or fitting
        fitting = [(tag, count) for tag, count in fitting if tag in own] or fitting
        fitting = [(tag, count) for tag, count in fitting if wanted <= {*tag.feats}] or fitting
        counts: Counter[tuple[str, ...]] = Counter()
        for tag, count in fitting:
            counts[tag.feats] += count
        enough = _WHOLE_SHARE if len(given.feats) == 1 else _USUAL_SHARE
        if not fitting or (given.feats and counts[given.feats] > enough * counts.total()):
            return (given,)
        # Where a treebank has no features, XPOS is all that decides a form.
        return tuple(tag if tag.feats or not given.xpos else given for tag, _ in fitting)


@lru_cache(maxsize=10_000)
def _open_attribute(options: tuple[Tag, ...]) -> str | None:
    """The first in which the tags differ."""
    differing = {name for other in options[1:] for name, _, _ in options[0].changes_to(other)}
    differing &= {name for tag in options for name in tag.values}
    return min(
        differing, key=lambda name: (*(name != first for first in _FIRST), name), default=None
    )
