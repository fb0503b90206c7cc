"""From words in order to written tokens: agreement, inflection, variants, capitals and joins."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import msgspec

from ambitree.models.folder import ModelFolder, write_compressed
from ambitree.morphology.morphology import Morphology
from ambitree.morphology.tables import MORPHOLOGY, Tables
from ambitree.morphology.tags import Tag
from ambitree.surface.agreement import Agreement
from ambitree.surface.capitals import Capitals, first_word, former_opening, opening, quotation_start
from ambitree.surface.joining import Joiner, Written, text_of
from ambitree.surface.migration import from_format_2
from ambitree.surface.variants import Variants
from ambitree.text.words import folded
from ambitree.ud.description import Description, describe
from ambitree.ud.spacing import has_space_after
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, Word

SURFACE = "surface.json.gz"


@dataclass(frozen=True)
class Habits:
    """All that a language does in writing, besides its morphology."""

    agreement: Agreement
    variants: Variants
    capitals: Capitals
    joiner: Joiner
    relations: list[str] = field(default_factory=list)
    """Those of its treebank, without their subtypes."""


class Surface:
    def __init__(self, tables: Tables, habits: Habits) -> None:
        self.morphology, self.habits = Morphology(tables), habits

    @classmethod
    def load(cls, folder: ModelFolder) -> "Surface":
        if folder.format_version < 3:
            tables, habits = folder.read_json(SURFACE, from_format_2)
            with folder.reading(SURFACE):
                return cls(tables, msgspec.convert(habits, Habits))
        return cls(folder.read(MORPHOLOGY, Tables), folder.read(SURFACE, Habits))

    def save(self, folder: Path) -> None:
        write_compressed(folder / MORPHOLOGY, self.morphology.tables)
        write_compressed(folder / SURFACE, self.habits)

    def inflect(self, word: Word) -> str:
        """The form of a word that stands alone."""
        [tag] = self.habits.agreement([describe(word)], [-1])
        return self.morphology.inflect(word.lemma, tag)

    def write(
        self, words: Sequence[Word], described: Sequence[Description], heads: Sequence[int]
    ) -> tuple[list[str], list[Written], str]:
        """The forms, the tokens and the text of words that are in order."""
        variants, capitals, joiner = self.habits.variants, self.habits.capitals, self.habits.joiner
        inflected = [index for index, word in enumerate(words) if word.form == NONE != word.lemma]
        tags = self.habits.agreement(described, heads) if inflected else []
        forms = inflected_forms(self.morphology, words, tags, heads, inflected)
        is_bare = any(
            len(tags[index].feats) > len(described[index].feats) for index in inflected
        ) and not any(word.xpos for word in described)
        plain = [*map(folded, forms)]
        for index in inflected:
            word, form = described[index], plain[index]
            if form in variants.varying:
                variant = variants.by_sound(word, form, islice(forms, index + 1, None))
                variant = variant or variants.choose(described, plain, index, is_bare=is_bare)
                if variant != form:
                    forms[index] = plain[index] = variant
            forms[index] = capitals.style(word.upos, forms[index])

        if capitals.opens_sentences and (quoted := quotation_start(plain)) in inflected:
            forms[quoted] = opening(forms[quoted])
        first = first_word(forms)
        opened = capitals.opened(forms)
        if first in inflected:
            forms = opened
        tokens = shown = joiner(described, forms, plain, heads)
        if len(inflected) < len(words) and (former := former_opening(words)) not in (None, first):
            opened = [
                form.lower() if index == former else form for index, form in enumerate(opened)
            ]
        if opened != forms:  # only the text moves the opening capital of given forms
            shown = joiner(described, opened, plain, heads)
        return forms, tokens, text_of(shown)


def inflected_forms(
    morphology: Morphology,
    words: Sequence[Word],
    tags: Sequence[Tag],
    heads: Sequence[int],
    indices: Sequence[int],
) -> list[str]:
    """The words' forms, with those at the indices made from their lemmas."""
    forms = [word.form for word in words]
    for index in indices:
        lemma = words[index].lemma
        forms[index] = morphology.inflect(lemma, tags[index])
        if (
            "degree" in tags[index].values and forms[index] != lemma
        ):  # the tree may have its own "more"
            own = (word for word, head in zip(words, heads, strict=True) if head == index)
            spellings = {each.lower() for word in own for each in (word.form, word.lemma)}
            if spellings & morphology.helpers(tags[index]):
                forms[index] = lemma
    return forms


def written(tree: Tree, *, concatenates: bool) -> list[Written]:
    """A tree's own tokens."""
    tokens = []
    for token in tree.surface():
        forms = [word.form for word in tree.words[token.first - 1 : token.last]]
        space_after = has_space_after(token.misc)
        if concatenates or "".join(forms) != token.form:
            tokens.append(Written(token.form, len(forms), space_after))
        else:
            tokens += [
                *(Written(form, 1, False) for form in forms[:-1]),
                Written(forms[-1], 1, space_after),
            ]
    return tokens
