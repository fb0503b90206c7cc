"""From words in order to written tokens: inflection, variants, capitals and joins."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ambitree.models.folder import ModelFolder
from ambitree.morphology.inflection import Inflector, roles_of
from ambitree.surface.capitals import Capitals, first_word, former_opening
from ambitree.surface.joining import Joiner, Written, text_of
from ambitree.surface.variants import Variants
from ambitree.text.words import folded
from ambitree.ud.description import Description
from ambitree.ud.spacing import has_space_after
from ambitree.ud.tree import NONE, Tree, Word

SURFACE = "surface.json.gz"


@dataclass
class Surface:
    inflector: Inflector
    variants: Variants
    capitals: Capitals
    joiner: Joiner

    @classmethod
    def load(cls, folder: ModelFolder) -> "Surface":
        with folder.reading(SURFACE) as file:
            data: dict[str, Any] = json.loads(gzip.decompress(file.read_bytes()))
            return cls(
                Inflector(**data["inflector"]),
                Variants(**data["variants"]),
                Capitals(**data["capitals"]),
                Joiner(**data["joiner"]),
            )

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"))
        (folder / SURFACE).write_bytes(gzip.compress(text.encode(), mtime=0))

    def write(
        self, words: Sequence[Word], described: Sequence[Description], heads: Sequence[int]
    ) -> tuple[list[str], list[Written], str]:
        """The forms, the tokens and the text of words that are in order."""
        inflected = [index for index, word in enumerate(words) if word.form == NONE != word.lemma]
        forms = inflected_forms(self.inflector, words, described, heads, inflected)
        plain = [*map(folded, forms)]
        for index in inflected:
            if (variant := self.variants.choose(described, plain, index)) != plain[index]:
                forms[index] = plain[index] = variant
            forms[index] = self.capitals.style(described[index].upos, forms[index])

        first = first_word(forms)
        opened = self.capitals.opened(forms)
        if first in inflected:
            forms = opened
        tokens = shown = self.joiner(described, forms, plain, heads)
        if len(inflected) < len(words) and (former := former_opening(words)) not in (None, first):
            opened = [
                form.lower() if index == former else form for index, form in enumerate(opened)
            ]
        if opened != forms:  # only the text moves the opening capital of given forms
            shown = self.joiner(described, opened, plain, heads)
        return forms, tokens, text_of(shown)


def inflected_forms(
    inflector: Inflector,
    words: Sequence[Word],
    described: Sequence[Description],
    heads: Sequence[int],
    indices: Sequence[int],
) -> list[str]:
    """The words' forms, with those at the indices made from their lemmas."""
    forms, roles = [word.form for word in words], roles_of(described, heads)
    for index in indices:
        forms[index] = inflector.inflect(words[index].lemma, described[index], roles[index])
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
