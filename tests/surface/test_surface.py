"""Inflection, variants, contraction, capitals and spacing, learnt from an invented language."""

import itertools

import pytest

from ambitree import Tree, Word
from ambitree.training.surface.surface import learn_surface
from ambitree.ud.description import describe
from ambitree.ud.word import MultiwordToken

STEMS = [
    "".join(letters)
    for letters in itertools.product(["b", "k", "m", "ar", "ol"], "aiu", ["n", "t", "y"])
]


def sentence(stem, plural):
    """« De la stems! », in which "de la" is "dla", and "la" is "lan" before a vowel."""
    form = stem if not plural else stem[:-1] + "ies" if stem.endswith("y") else stem + "s"
    article = "lan" if stem[0] in "ao" else "la"
    words = [
        Word("De", "de", "ADP", head=3, deprel="case"),
        Word(article, "la", "DET", head=3, deprel="det"),
        Word(form, stem, "NOUN", feats=f"Number={'Plur' if plural else 'Sing'}", deprel="root"),
        Word("Vox", "vox", "PROPN", head=3, deprel="nmod", misc="SpaceAfter=No"),
        Word("!", "!", "PUNCT", head=3, deprel="punct"),
    ]
    return Tree(words, multiword_tokens=[MultiwordToken(1, 2, "D" + article)])


@pytest.fixture(scope="module")
def surface():
    return learn_surface(
        [sentence(stem, plural) for stem in STEMS for plural in (False, True)], concatenates=True
    )


def write(surface, words):
    return surface.write(words, [*map(describe, words)], [word.head - 1 for word in words])


@pytest.mark.parametrize(
    ("stem", "text"), [("kopan", "Dla kopans Vox!"), ("otiy", "Dlan otiies Vox!")]
)
def test_unseen_lemmas(surface, stem, text):
    assert (
        write(surface, [word._replace(form="_") for word in sentence(stem, True).words])[2] == text
    )


def test_given_forms_are_kept_and_only_the_text_gets_a_capital(surface):
    forms, tokens, text = write(surface, [Word("kOp", "kop", "NOUN", feats="Number=Plur")])
    assert (forms, text) == (["kOp"], "kOp")
    forms, tokens, text = write(surface, [Word("kop", "kop", "NOUN", feats="Number=Plur")])
    assert (forms, tokens[0].form, text) == (["kop"], "kop", "Kop")


def test_morpheme_separators_vanish():
    trees = [
        Tree([Word(f"{stem}ga", f"{stem}+ga", "NOUN", "N+J", deprel="root")]) for stem in STEMS
    ]
    surface = learn_surface(trees, concatenates=True)
    assert write(surface, [Word("_", "zo+ri+ga", "NOUN", "N+J")])[2] == "zoriga"
