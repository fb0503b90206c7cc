"""CCGbank's tokens from UD's words: hyphenated words are whole, and punctuation is off the tree."""

from typing import NamedTuple

from ambitree.convert.ud.phrase import Phrase, Unconvertible
from ambitree.text.words import plain_forms
from ambitree.ud.spacing import has_space_after
from ambitree.ud.tree import Tree, ancestors
from ambitree.ud.word import NONE, items


class Tokens(NamedTuple):
    forms: list[str]
    pos: list[str]
    alignment: list[range]
    """For each token, the indices of its UD words."""
    heads: list[int]
    """For each token, the index of the UD word that heads it."""


def tokenize(tree: Tree) -> Tokens:
    words, ud_heads = tree.words, tree.heads
    if any(word.form == NONE != word.lemma or word.form.isspace() for word in words):
        raise Unconvertible("a word has no form")
    glued = [not has_space_after(word.misc) for word in words]
    joined = {index for index, word in enumerate(words) if word.deprel == "goeswith" and index}
    for index in range(1, len(words) - 1):
        between_words = words[index - 1].form[-1].isalnum() or words[index - 1].form.endswith(".")
        if (
            words[index].form == "-"
            and glued[index - 1]
            and glued[index]
            and between_words
            and words[index + 1].form[0].isalnum()
        ):
            joined |= {index, index + 1}
    starts = [index for index in range(len(words)) if index not in joined]
    alignment = [
        range(start, end) for start, end in zip(starts, [*starts[1:], len(words)], strict=True)
    ]
    heads = [
        min(span, key=lambda index: (words[index].upos == "PUNCT", len(ancestors(ud_heads, index))))
        for span in alignment
    ]
    return Tokens(
        ["".join("".join(words[index].form.split()) for index in span) for span in alignment],
        [
            words[head].upos if words[head].xpos == NONE else "_".join(words[head].xpos.split())
            for head in heads
        ],
        alignment,
        heads,
    )


def phrases_of(tree: Tree, tokens: Tokens) -> tuple[Phrase, list[Phrase]]:
    """The root, and one phrase for each token. The search attaches punctuation by itself."""
    phrases = []
    for position, (form, head) in enumerate(
        zip(plain_forms(tokens.forms), tokens.heads, strict=True)
    ):
        word = tree.words[head]
        lemma = (
            form
            if word.lemma == NONE or len(tokens.alignment[position]) > 1
            else plain_forms([word.lemma])[0]
        )
        feats = frozenset(feature.lower() for feature in items(word.feats))
        phrases.append(
            Phrase(
                position,
                form.lower(),
                lemma.lower(),
                word.upos.upper(),
                word.xpos,
                feats,
                word.deprel.lower(),
            )
        )
    owners = [phrase for phrase, span in zip(phrases, tokens.alignment, strict=True) for _ in span]

    root = None
    for phrase, head in zip(phrases, tokens.heads, strict=True):
        edges = (edge.partition(":") for edge in items(tree.words[head].deps))
        phrase.enhanced = [
            (owners[int(number) - 1], relation)
            for number, _, relation in edges
            if number.isdigit() and number != "0"
        ]
        if phrase.position and phrases[int(phrase.position) - 1].base == "punct":
            phrase.introducer = phrases[int(phrase.position) - 1]
        parent = tree.words[head].head - 1
        while parent >= 0 and (owners[parent] is phrase or owners[parent].base == "punct"):
            parent = tree.words[parent].head - 1
        if parent < 0:
            root = phrase
        elif phrase.base != "punct":
            owners[parent].add(phrase)
    if root is None or root.upos == "PUNCT":
        raise Unconvertible("punctuation is the root")
    return root, phrases
