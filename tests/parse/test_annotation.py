"""UD trees, tags and lemmas from the parser."""

import itertools
from dataclasses import replace

import conllu as oracle
import numpy as np
import pytest
from helpers import lines_of, search_only
from hypothesis import given
from hypothesis import strategies as st

from ambitree import Tree, Word
from ambitree.ccg.formats import conllu as parses
from ambitree.ccg.gold import GoldSentence
from ambitree.convert.ud.converter import Converter
from ambitree.convert.ud.hyphens import joined_tree, split_parse
from ambitree.convert.ud.prepositions import listed_leanings
from ambitree.convert.ud.tokens import tokenize
from ambitree.evaluation.parsing import evaluate_parser
from ambitree.evaluation.references import read_references
from ambitree.parse.labels import Labels
from ambitree.text.words import split_ud_words
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.parser.labels import ClassEncoder, learn_classes
from ambitree.ud.eisner import best_heads
from ambitree.ud.projectivity import gaps
from ambitree.ud.tree import TreeError

GLUED = "SpaceAfter=No"
OWLS = Tree(
    [
        Word("Well", "well", "ADV", "RB", head=3, deprel="advmod", misc=GLUED),
        Word("-", "-", "PUNCT", "HYPH", head=1, deprel="punct", misc=GLUED),
        Word("fed", "feed", "VERB", "VBN", head=4, deprel="amod"),
        Word("owls", "owl", "NOUN", "NNS", head=5, deprel="nsubj"),
        Word("relied", "rely", "VERB", "VBD", "VerbForm=Fin", 0, "root"),
        Word("on", "on", "ADP", "IN", head=7, deprel="case"),
        Word("Oslo", "Oslo", "PROPN", "NNP", head=5, deprel="obl"),
    ]
)


@given(st.integers(0, 10**6), st.integers(1, 5))
def test_eisner_equals_brute_force(seed, n_words):
    scores = np.random.default_rng(seed).normal(size=(n_words, n_words)).astype(np.float32)

    def total(heads):
        return sum(scores[word, word if head < 0 else head] for word, head in enumerate(heads))

    def is_projective_tree(heads):
        try:
            Tree([Word(head=head + 1) for head in heads])
        except TreeError:
            return False
        return not gaps(heads).crossing.any()

    every = sorted(itertools.product(range(-1, n_words), repeat=n_words), key=total, reverse=True)
    assert tuple(best_heads(scores)) == next(filter(is_projective_tree, every))


def test_labels_decode_what_they_encode():
    labels = Labels(
        learn_classes([GoldSentence(words=[], supertags=[], pos=[], place=None, ud=OWLS)] * 3),
        learn_morphology([OWLS] * 3),
    )
    sizes = labels.sizes | {"heads": len(OWLS)}
    scores = {
        name: np.eye(sizes[name], dtype=np.float32)[classes.clip(0)]
        for name, classes in ClassEncoder(labels.classes)(OWLS).items()
    }
    decoded = labels.decode([word.form for word in OWLS.words], scores)
    assert decoded == [word._replace(misc="_") for word in OWLS.words]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A 15-year-old's e-mail", "A 15 - year - old 's e-mail"),
        ("gonna run 5km in 1990–95", "gon na run 5 km in 1990 – 95"),
        ("Call 555-1234 or a-b@c.org on 3/4/21", "Call 555-1234 or a-b@c.org on 3/4/21"),
        ("pre- and post-war -- -5", "pre- and post-war -- -5"),
    ],
)
def test_words_split_as_in_ud(text, words):
    found = split_ud_words(text)
    assert found == words.split()
    assert all(text[word.start : word.end] == word for word in found)


def test_a_converted_tree_comes_under_both_hyphen_conventions(parser):
    parse, tokens = Converter(parser)(OWLS).parse, tokenize(OWLS)
    assert list(listed_leanings(OWLS)) == [5]
    assert [*parse.supertags] == ["N/N", "N", r"(S[dcl]\NP)/PP", "PP/NP", "N"]
    joined = joined_tree(OWLS, tokens)
    assert (joined.words[0][:4], joined.heads) == (
        ("Well-fed", "well-fed", "ADJ", "JJ"),
        [1, 2, -1, 4, 2],
    )
    split = split_parse(parse, OWLS, tokens)
    assert [*split.supertags[:4]] == ["(N/N)/(N/N)", ":", "N/N", "N"]

    for each in (replace(parse, ud=joined), split):
        [read] = parses.read(lines_of(parses.write(each, 1, with_derivation=True)))
        assert (read.words, read.supertags) == (each.words, each.supertags)
        assert (read.derivation, read.ud.heads) == (each.derivation, each.ud.heads)


def test_lemmas_keep_their_letters_and_their_own_capitals(parser):
    [parse] = parser("I named the DNA samples, and the CDs.")
    assert " ".join(parse.lemmas) == "I name the DNA sample , and the CD ."


def test_a_parse_without_a_tree_is_no_conllu(parser):
    with pytest.raises(ValueError, match="no UD trees"):
        parses.write(search_only(parser, "Dogs|N"), 1)


def test_raw_text_becomes_conllu_with_uds_words(run):
    text = "The well-known owls didn't catch\nMary's mice."
    [sentence] = oracle.parse(run("parse", "-t", text, "--format", "conllu").out)
    assert sentence.metadata["text"] == " ".join(text.split())
    assert [row["form"] for row in sentence if not isinstance(row["id"], int)] == [
        "didn't",
        "Mary's",
    ]
    words = sentence.filter(id=lambda number: isinstance(number, int))
    assert (
        " ".join(word["lemma"] for word in words)
        == "the well - know owl do not catch Mary 's mouse ."
    )
    [owls] = words.filter(form="owls")
    assert (owls["upos"], owls["xpos"], owls["feats"]) == ("NOUN", "NNS", {"Number": "Plur"})
    assert (owls["head"], owls["deprel"], owls["misc"]) == (8, "nsubj", {"Supertag": "N"})


def test_given_supertags_still_get_lemmas(run):
    done = run(
        "parse", "-t", r"Mice|XX|N slept|XX|S[dcl]\NP", "--input", "supertags", "--format", "prolog"
    )
    assert "t(n, 'Mice', 'mouse', 'NNS', 'O', 'O')" in done.out


def test_a_sentence_past_the_limit_has_one_tree(parser):
    parse = parser.parse_words(["Dogs", "bark", "."] * 200)
    assert (parse.complete, len(parse.ud), parse.ud.heads.count(-1)) == (False, 600, 1)


def test_phrase_scores_improve_dependencies(parser, shared):
    gold = read_references([shared / "data/ccg/gmb-1.0.0/gmb-1.0.0.auto.gz"], convert=True)
    with_phrases = evaluate_parser(parser, gold).scores["LF"]
    without = parser.with_config(replace(parser.config, phrase_weight=0))
    assert with_phrases > evaluate_parser(without, gold).scores["LF"] + 0.3


def test_only_a_listed_word_is_an_auxiliary(parser):
    labels, words = parser.supertagger.labels, ["Owls", "have", "hooted"]
    scores = parser.supertagger(words)
    assert labels.decode(words, scores)[1].upos == "AUX"
    assert labels.decode(["Owls", "seem", "hooted"], scores)[1].upos != "AUX"


def test_acronyms_and_dashes_are_their_own_lemmas(parser):
    [parse] = parser("His IQ rose – a lot—in 1990.", ud_words=True)
    assert {"IQ", "–", "—"} <= {*parse.lemmas}
    assert "dog" in parser("THE DOG BARKS")[0].lemmas
