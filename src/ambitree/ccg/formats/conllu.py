"""CoNLL-U, with each word's supertag in MISC. To train on, a comment can hold the derivation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ambitree.ccg.category import Category
from ambitree.ccg.formats import auto
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import Parse
from ambitree.errors import AmbitreeError, located
from ambitree.files import Line
from ambitree.text.words import Token
from ambitree.ud import conllu
from ambitree.ud.tree import NO_SPACE_AFTER, MultiwordToken, Tree, items, join_items

_SUPERTAG, _DERIVATION = "Supertag=", "# derivation = "
_CLITIC = re.compile(r"n['’]t|['’](s|re|ve|ll|d|m)|not|na|ta", re.IGNORECASE)


def read(lines: Iterable[Line]) -> Iterator[GoldSentence]:
    """A tree that lacks supertags gives a sentence with none."""
    for tree in conllu.read(lines, "conllu"):
        assert tree.place
        tags = [
            item.removeprefix(_SUPERTAG)
            for word in tree.words
            for item in items(word.misc)
            if item.startswith(_SUPERTAG)
        ]
        derivations = auto.read(
            Line(comment.removeprefix(_DERIVATION), tree.place)
            for comment in tree.comments
            if comment.startswith(_DERIVATION)
        )
        derived = next(derivations, None)
        with located(tree.place):
            if len(tags) not in (0, len(tree)) or (derived and len(derived.words) != len(tags)):
                raise AmbitreeError(
                    f"{len(tags)} of {len(tree)} words have a supertag. Give each word one, or "
                    "give no supertag and no derivation"
                )
            supertags = [Category.parse(tag) for tag in tags]
        yield GoldSentence(
            words=[word.form for word in tree.words],
            supertags=supertags,
            pos=[word.xpos for word in tree.words],
            place=tree.place,
            derivation=derived.derivation if derived else None,
            name=tree.name or "",
            ud=tree,
        )


def write(parse: Parse, number: int, *, with_derivation: bool = False) -> str:
    derivation = [_DERIVATION + auto.write_tree(parse)] if with_derivation else []
    tree = as_tree(parse)
    comments = (f"# sent_id = {number}", *tree.comments, *derivation)
    return conllu.write(replace(tree, comments=comments))


def as_tree(parse: Parse, *, with_supertags: bool = True) -> Tree:
    """The parse's UD tree, with its text, spacing, multiword tokens and supertags."""
    if parse.ud is None:
        raise AmbitreeError(
            "this model predicts no UD trees. Use the bundled one, or train with a CoNLL-U treebank"
        )
    glued = [left.end == right.start for left, right in pairwise(parse.words)] + [False]
    tokens = [
        MultiwordToken(
            span.start + 1,
            span.stop,
            "".join(parse.words[span.start : span.stop]),
            misc=join_items([NO_SPACE_AFTER] * glued[span[-1]]),
        )
        for span in _contractions(parse.words, [word.xpos for word in parse.ud.words], glued)
    ]
    inside = {number for token in tokens for number in range(token.first, token.last + 1)}
    words = [
        word._replace(
            form=" ".join(word.form.split()),
            lemma=" ".join(word.lemma.split()) or word.form.strip(),
            misc=join_items(
                [NO_SPACE_AFTER] * (is_glued and number not in inside)
                + [_SUPERTAG + tag] * with_supertags
            ),
        )
        for number, (word, tag, is_glued) in enumerate(
            zip(parse.ud.words, parse.supertags, glued, strict=True), 1
        )
    ]
    return Tree(words, (f"# text = {' '.join(parse.text.split())}",), tuple(tokens))


def _contractions(words: Sequence[Token], pos: Sequence[str], glued: Sequence[bool]) -> list[range]:
    spans: list[range] = []
    for index in range(1, len(words)):
        is_clitic = pos[index] == "POS" or _CLITIC.fullmatch(words[index])
        if is_clitic and glued[index - 1] and words[index - 1][-1].isalnum():
            start = spans.pop().start if spans and spans[-1].stop == index else index - 1
            spans.append(range(start, index + 1))
    return spans
