"""The lemmas and forms that a treebank teaches, without its typing errors."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ambitree.morphology.morphology import MAX_LENGTH
from ambitree.morphology.tags import CLOSED_CLASSES, Tag
from ambitree.text.words import folded
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, Word

_SLIPS = ("Typo=Yes", "Abbr=Yes", "Style=", "CorrectForm=")
_PERSONAL = ("person", "number", "gender")


class Example(NamedTuple):
    lemma: str
    form: str
    tag: Tag


def is_slip(word: Word) -> bool:
    """Whether the treebank marks the form as a typing error, an abbreviation or slang."""
    marks = f"{word.feats}|{word.misc}"
    return folded(word.form) != folded(word.lemma) and any(slip in marks for slip in _SLIPS)


def slips_of(trees: Sequence[Tree]) -> set[tuple[str, str]]:
    """The lemmas and forms that are marked as slips more often than not, or often enough to tell.

    An older release of a treebank has the same slips, unmarked.
    """
    marked, seen = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for tree in trees:
        for word in tree.words:
            seen[pair := (folded(word.lemma), folded(word.form))] += 1
            marked[pair] += is_slip(word)
    return {pair for pair, count in marked.items() if 3 * count >= seen[pair]}


def examples_of(trees: Sequence[Tree]) -> Counter[Example]:
    slips = slips_of(trees)
    examples = Counter(example for tree in trees for example in _examples(tree, slips))
    shared = pronoun_lemmas(examples)
    for (lemma, form, tag), count in [*examples.items()]:
        if (common := shared.get(tag, lemma.lower())) != lemma.lower():
            examples[Example(common, form, tag)] += count
    return examples + _periphrases(trees)


def clipped_words(tree: Tree) -> set[int]:
    """The indices of verbs with a clitic, which may change them: "comprá" in "comprá-lo"."""
    inside = (
        index for first, last, *_ in tree.multiword_tokens for index in range(first - 1, last - 1)
    )
    return {index for index in inside if tree.words[index].upos == "VERB"}


def _examples(tree: Tree, slips: set[tuple[str, str]]) -> Iterator[Example]:
    unfit = clipped_words(tree) | {
        word.head - 1 for word in tree.words if word.relation == "goeswith"
    }
    for index, word in enumerate(tree.words):
        lemma, form = folded(word.lemma), folded(word.form)
        if NONE in (lemma, form) or max(len(lemma), len(form)) > MAX_LENGTH or index in unfit:
            continue
        # A numeral's lemma may have lost its commas, which is no inflection.
        is_respelt = any(map(str.isdigit, lemma)) and not form.startswith(lemma.replace("+", ""))
        if not ("Typo=Yes" in word.feats or is_slip(word) or (lemma, form) in slips or is_respelt):
            yield Example(word.lemma, word.form, Tag.of(word))


def _periphrases(trees: Sequence[Tree]) -> Counter[Example]:
    """An adjective after the usual adverb of a degree, such as "more", as a form of that degree."""
    found: defaultdict[str, list[tuple[str, Word]]] = defaultdict(list)
    for tree in trees:
        for number, (adverb, word) in enumerate(pairwise(tree.words), 2):
            if adverb.deprel == "advmod" and adverb.head == number and word.upos in ("ADJ", "ADV"):
                degree, own = (Tag.of(each).values.get("degree", "pos") for each in (adverb, word))
                if degree in ("cmp", "sup") and own == "pos" and word.form == word.lemma:
                    found[degree].append((adverb.form.lower(), word))
    examples: Counter[Example] = Counter()
    for degree, pairs in found.items():
        [(usual, _)] = Counter(adverb for adverb, _ in pairs).most_common(1)
        examples.update(
            Example(
                word.lemma,
                f"{usual} {word.form}",
                Tag(word.upos.lower(), "", Tag.of(word).feats).with_values({"degree": degree}),
            )
            for adverb, word in pairs
            if adverb == usual
        )
    return examples


def misspelt_function_words(trees: Sequence[Tree]) -> Counter[Example]:
    """Such as "nt" for "not". They have lemmas, though they are never written."""
    return Counter(
        Example(word.lemma, word.form, tag)
        for tree in trees
        for word in tree.words
        if is_slip(word)
        and (tag := Tag.of(word).with_values(dict.fromkeys(("typo", "abbr", "style"), ""))).upos
        in CLOSED_CLASSES
    )


def pronoun_lemmas(examples: Counter[Example]) -> dict[Tag, str]:
    """For each tag of a personal pronoun, the usual lemma of that person: "i" for that of "my"."""

    def person_of(tag: Tag) -> tuple[str, ...]:
        return tuple(tag.values.get(name, "") for name in _PERSONAL)

    personal = [
        (example, count)
        for example, count in examples.items()
        if example.tag.upos == "pron"
        and "prontype=prs" in example.tag.feats
        and "person" in example.tag.values
    ]
    lemmas: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for (lemma, _, tag), count in personal:
        lemmas[person_of(tag)][lemma.lower()] += count
    return {
        tag: lemmas[person_of(tag)].most_common(1)[0][0]
        for (_, _, tag), _ in personal
        if "poss=yes" in tag.feats or "reflex=yes" in tag.feats
    }
