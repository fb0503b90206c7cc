"""Writes an edited tree, and changes only what the edits require."""

from collections.abc import Sequence
from itertools import accumulate

from ambitree.morphology.stems import is_code
from ambitree.surface import english
from ambitree.surface.capitals import first_word, opening, without_opening
from ambitree.surface.concord import agreeing
from ambitree.surface.joining import Written
from ambitree.surface.realization import Realization
from ambitree.surface.surface import Surface, inflected_forms
from ambitree.text.words import folded
from ambitree.ud import marks
from ambitree.ud.description import describe
from ambitree.ud.tree import Tree, ancestors
from ambitree.ud.word import NONE


def unplaced_words(tree: Tree) -> set[int]:
    return {index for index, word in enumerate(tree.words) if marks.has(word.misc, marks.UNPLACED)}


def merged_order(tree: Tree, proposed: Sequence[int]) -> list[int]:
    """The rows' order, with each unplaced phrase after the placed word that a model put before it."""
    heads, tops = tree.heads, unplaced_words(tree)
    following: dict[int, list[int]] = {-1: []}
    last = -1
    for index in proposed:
        if tops.isdisjoint([index, *ancestors(heads, index)]):
            following[last := index] = [index]
        else:
            following[last].append(index)
    return [index for placed in sorted(following) for index in following[placed]]


def revise(surface: Surface, tree: Tree, order: Sequence[int], language: str | None) -> Realization:
    source = agreeing(tree, surface.inflect)
    if language == "en":
        dropped = english.needless_articles(source)
        order = [index for index in order if index not in dropped]
    tree = source.respaced(order, [*tree.spaces()[:-1], None])
    words, described, spaces = tree.words, [*map(describe, tree.words)], tree.spaces()
    inflected = [index for index, word in enumerate(words) if word.form == NONE != word.lemma]
    tags = surface.habits.agreement(described, tree.heads) if inflected else []
    forms = inflected_forms(surface.morphology, words, tags, tree.heads, inflected)
    for index in inflected:
        forms[index] = surface.habits.capitals.style(described[index].upos, forms[index])
    if language == "en":
        english.mend_clitics(tree, forms, spaces, surface.inflect)
    _follow_sounds(surface, tree, forms, spaces)
    _restore_capitals(tree, forms)
    tokens = _tokens(surface, tree, forms, spaces)
    ends = accumulate(token.n_words for token in tokens)
    parts = [token.form + spaces[end - 1] for token, end in zip(tokens, ends, strict=True)]
    return Realization(
        text="".join(parts[:-1]) + tokens[-1].form,
        order=tuple(order),
        forms=tuple(forms),
        score=0.0,
        source=source,
        written=tuple(tokens),
    )


def _follow_sounds(surface: Surface, tree: Tree, forms: list[str], spaces: Sequence[str]) -> None:
    """Choose between "a" and "an" wherever the next word is new."""
    variants, original = surface.habits.variants, tree.edited_from or ""
    for index, word in enumerate(tree.words[:-1]):
        if f"{word.form} {forms[index + 1]}" in original or not spaces[index]:
            continue
        described = describe(word)
        if variant := variants.by_sound(described, described.lemma, forms[index + 1 :]):
            forms[index] = variant if folded(forms[index]) != variant else forms[index]


def _restore_capitals(tree: Tree, forms: list[str]) -> None:
    original, first = tree.edited_from or "", first_word(forms)
    is_shouted = original.isupper() and " " in original
    for index, word in enumerate(tree.words):
        old, has_opened = (
            marks.former_form(word.misc) or word.form,
            marks.has(word.misc, marks.OPENED),
        )
        if is_shouted:
            forms[index] = forms[index].upper()
        elif has_opened and index != first and word.form != NONE:
            forms[index] = without_opening(word._replace(form=forms[index]))
        elif (
            old.istitle()
            and old != "I"
            and not has_opened
            and forms[index] != old
            and word.upos != "PRON"
        ):
            forms[index] = opening(forms[index])
    opener = next((word for word in original.split() if any(map(str.isalnum, word))), "")
    had_capital = (
        not next(filter(str.isalnum, opener), "").islower()
        or not opener.islower()
        or is_code(opener)
    )
    if first is not None and had_capital:
        forms[first] = opening(forms[first])


def _tokens(
    surface: Surface, tree: Tree, forms: Sequence[str], spaces: Sequence[str]
) -> list[Written]:
    """The tokens that the edits left whole, and those that the language makes of what they touched."""
    words = tree.words
    fused = {
        token.first - 1: (token.form, token.last - token.first + 1)
        for token in tree.multiword_tokens
        if all(forms[at] == words[at].form for at in range(token.first - 1, token.last))
    }
    if surface.habits.joiner.fusions:
        taken = {at for start, (_, size) in fused.items() for at in range(start, start + size)}
        start = 0
        for form, size, _ in surface.habits.joiner(
            [*map(describe, words)], forms, [*map(folded, forms)], tree.heads
        ):
            span = range(start, start + size)
            spelt_out = " ".join(forms[start : start + size])
            if size > 1 and taken.isdisjoint(span) and spelt_out not in (tree.edited_from or ""):
                fused[start] = form, size
            start += size
    tokens, start = [], 0
    while start < len(forms):
        form, size = fused.get(start, (forms[start], 1))
        start += size
        tokens.append(Written(form, size, bool(spaces[start - 1])))
    return tokens
