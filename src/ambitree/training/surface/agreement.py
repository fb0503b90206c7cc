"""Learns agreement, case and government, from trees with their features hidden as users leave them out."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ambitree.morphology.tags import CLOSED_CLASSES, Tag
from ambitree.surface.agreement import Agreement
from ambitree.training.classifier import Choice, learn
from ambitree.training.morphology.examples import examples_of, pronoun_lemmas
from ambitree.ud.description import Description, describe
from ambitree.ud.tree import Tree

Sentence = tuple[list[Description], list[int]]

# What a writer chooses. Left out, each takes its most frequent value, unless the tree implies another.
_MEANINGFUL = {
    "noun": ("number", "gender", "definite"),
    "propn": ("number", "gender"),
    "pron": ("number", "gender", "person", "reflex"),
    "verb": ("tense", "mood", "aspect", "polarity"),
    "aux": ("tense", "mood", "aspect", "polarity"),
    "adj": ("degree",),
    "adv": ("degree",),
}
_MARGINAL = ("typo", "abbr", "style", "foreign", "extpos")
_MIN_COUNT = 5
_MIN_CONSTANCY, _MIN_INHERENT_SHARE = 0.9, 0.85
_MAX_WORDS = 400_000


def learn_agreement(trees: Sequence[Tree]) -> Agreement:
    shared = pronoun_lemmas(examples_of(trees))
    sentences = [([_plain(describe(word)) for word in tree.words], tree.heads) for tree in trees]
    words = [word for own, _ in sentences for word in own]
    # "My" is also taught as a form of "I".
    words += [word._replace(lemma=shared[tag]) for word in words if (tag := _tag(word)) in shared]
    tags = Counter(map(_tag, words)).most_common()
    agreement = Agreement(tags, _lemma_tags(words, [tag for tag, _ in tags]), _inherent(words), {})
    conjunctions = Counter(word.lemma for word in words if word.relation == "cc")
    agreement.conjunction = max(conjunctions, key=conjunctions.__getitem__, default="")
    user = _User(sentences, shared)
    choices: Counter[tuple[tuple[str, ...], tuple[str, ...], str]] = Counter()
    n_words = 0
    for gold, heads in sentences:
        if (n_words := n_words + len(gold)) <= _MAX_WORDS:
            choices.update(_decisions(agreement, user.written(gold, heads), gold, heads))
    agreement.weights = learn(Choice(*choice, count) for choice, count in choices.items())
    return agreement


def _plain(word: Description) -> Description:
    feats = tuple(feature for feature in word.feats if not feature.startswith(_MARGINAL))
    return word._replace(feats=feats, lemma=word.lemma or word.form)


def _tag(word: Description) -> Tag:
    return Tag(word.upos, word.xpos, word.feats)


def _decisions(
    agreement: Agreement,
    given: Sequence[Description],
    gold: Sequence[Description],
    heads: Sequence[int],
) -> list[tuple[tuple[str, ...], tuple[str, ...], str]]:
    made = []

    def decide(index: int, attribute: str, values: list[str], clues: list[str]) -> str:
        right = _tag(gold[index]).values.get(attribute, "")
        made.append((tuple(clues), tuple(values), right))
        return right

    agreement.complete(given, heads, decide)
    return made


def _lemma_tags(words: Sequence[Description], tags: Sequence[Tag]) -> dict[str, list[int]]:
    """Auxiliaries are left out, since they may have any tag that a verb has."""
    indices = {tag: index for index, tag in enumerate(tags)}
    seen: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for word in words:
        if word.upos in CLOSED_CLASSES:
            seen[f"{word.upos} {word.lemma}"][indices[_tag(word)]] += 1
    return {
        key: sorted(index for index, count in own.items() if 500 * count >= own.total())
        for key, own in seen.items()
        if not key.startswith("aux ") or len(own) == 1
    }


def _inherent(words: Sequence[Description]) -> dict[str, str]:
    """The attributes of nouns and verbs that vary from lemma to lemma, but hardly within one."""
    found = defaultdict(list)
    for upos, attribute in [
        ("noun", "gender"),
        ("noun", "animacy"),
        ("propn", "gender"),
        ("propn", "animacy"),
        ("verb", "aspect"),
    ]:
        seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word in words:
            if word.upos == upos and (value := _tag(word).values.get(attribute)):
                seen[word.lemma][value] += 1
        constant = [
            max(own.values()) >= _MIN_CONSTANCY * own.total()
            for own in seen.values()
            if own.total() >= _MIN_COUNT
        ]
        if constant and sum(constant) >= _MIN_INHERENT_SHARE * len(constant):
            for lemma, own in seen.items():
                found[f"{upos} {lemma}"].append(f"{attribute}={own.most_common(1)[0][0]}")
    return {key: "|".join(feats) for key, feats in found.items()}


class _User:
    """Writes a tree as someone would by hand: with lemmas, relations and the features that carry meaning."""

    def __init__(self, sentences: Sequence[Sentence], shared: Mapping[Tag, str]) -> None:
        self._rng, self._shared = random.Random(0), shared
        self._values: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._numbers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for words, heads in sentences:
            for word, head in zip(words, heads, strict=True):
                for attribute, value in self._meaning(word):
                    self._values[self._kind(word), attribute][value] += 1
                if word.relation in ("det", "amod"):
                    self._numbers[word.lemma][_tag(words[head]).values.get("number", "")] += 1

    def _kind(self, word: Description) -> str:
        return f"pron {word.lemma}" if word.upos == "pron" else word.upos

    def _meaning(self, word: Description) -> Iterator[tuple[str, str]]:
        values = _tag(word).values
        if values.get("verbform", "fin") == "fin":
            yield from ((name, values.get(name, "")) for name in _MEANINGFUL.get(word.upos, ()))

    def written(self, words: Sequence[Description], heads: Sequence[int]) -> list[Description]:
        counted = {
            head
            for word, head in zip(words, heads, strict=True)
            if word.relation == "nummod"
            or (word.relation in ("det", "amod") and self._sets_number(word))
        }
        written = []
        for index, (word, head) in enumerate(zip(words, heads, strict=True)):
            tag, given = _tag(word), {}
            if tag in self._shared and self._rng.random() < 0.5:
                word = word._replace(lemma=self._shared[tag])
            for attribute, value in self._meaning(word):
                is_implied = (
                    (
                        value == self._values[self._kind(word), attribute].most_common(1)[0][0]
                        if self._values[self._kind(word), attribute]
                        else True
                    )
                    or (attribute == "number" and index in counted)
                    or value == "imp"
                    or (
                        word.relation == "conj"
                        and attribute != "number"
                        and _tag(words[head]).values.get(attribute) == value
                    )
                )
                if not is_implied or self._rng.random() < 0.3:
                    given[attribute] = value
            if "verbform" in tag.values and self._rng.random() < 0.2:
                given["verbform"] = tag.values["verbform"]
            if tag.values.get("verbform") == "part" and self._rng.random() < 0.2:
                given["tense"] = tag.values.get("tense", "")
            if "poss" in tag.values and word.relation not in ("nmod", "det"):
                given["poss"] = "yes"
            written.append(
                word._replace(xpos="", feats=Tag(word.upos, "", ()).with_values(given).feats)
            )
        return written

    def _sets_number(self, word: Description) -> bool:
        """Whether it nearly always goes with one number, as "several" does."""
        seen = self._numbers[word.lemma]
        return (
            seen.total() >= 4 * _MIN_COUNT and max(seen.values()) >= _MIN_CONSTANCY * seen.total()
        )
