"""Trees as people write them: lemmas, relations and the features that carry meaning."""

import pytest
from helpers import lines_of, tree_of

from ambitree import Realizer, read_conllu
from ambitree.ud import conllu

SHORT = {
    " V ": " VERB ", " N ": " NOUN ", " D ": " DET ", " A ": " ADJ ", " X ": " AUX ", " R ": " PRON ",
    "T=": "Tense=", "N=": "Number=", "D=": "Degree=",
}  # fmt: skip
CASES = {
    "The dog and the cat bark": "bark V 0 root T=Pres; dog N 1 nsubj; the D 2 det; cat N 2 conj; and CCONJ 4 cc; the D 4 det",
    "Tom or Ann barks": "bark V 0 root T=Pres; Tom PROPN 1 nsubj; Ann PROPN 2 conj; or CCONJ 3 cc",
    "You were happy": "happy A 0 root; be X 1 cop T=Past; you R 1 nsubj",
    "They are eating two apples": "eat V 0 root; be X 1 aux T=Pres; they R 1 nsubj; apple N 1 obj; two NUM 4 nummod",
    "The letter will have been written": "write V 0 root; will X 1 aux; have X 1 aux; be X 1 aux:pass; letter N 1 nsubj:pass; the D 5 det",
    "She did not go": "go V 0 root T=Past; do X 1 aux; not PART 1 advmod; she R 1 nsubj",
    "I lost my keys": "lose V 0 root T=Past; I R 1 nsubj; key N 1 obj N=Plur; I R 3 nmod:poss",
    "She came and saw us": "come V 0 root T=Past; she R 1 nsubj; see V 1 conj; and CCONJ 3 cc; we R 3 obj",
    "Dogs that bark sleep": "sleep V 0 root T=Pres; dog N 1 nsubj N=Plur; bark V 2 acl:relcl T=Pres; that R 3 nsubj",
    "Those books cost 1 dollar": "cost V 0 root T=Pres; book N 1 nsubj N=Plur; that D 2 det; dollar N 1 obj; 1 NUM 4 nummod",
    "He must go": "go V 0 root; must X 1 aux; he R 1 nsubj",
    "He swims every day": "swim V 0 root T=Pres; he R 1 nsubj; day N 1 obl:unmarked; every D 3 det",
    "A more important idea": "idea N 0 root; a D 1 det; important A 1 amod D=Cmp",
    "More modern": "modern A 0 root D=Cmp; more ADV 1 advmod",
    "The girls' hats": "hat N 0 root N=Plur; girl N 1 nmod:poss N=Plur; 's PART 2 case; the D 2 det",
    "She will leave": "leave V 0 root T=Fut; she R 1 nsubj; will X 1 aux",
}


def bare(rows):
    for short, long in SHORT.items():
        rows = rows.replace(short, long)
    return tree_of(rows)


@pytest.mark.parametrize("text", CASES)
def test_grammar_is_filled_in(realizer, text):
    assert realizer(bare(CASES[text])).text == text


def test_a_given_feature_wins_over_agreement(realizer):
    assert realizer(bare("bark V 0 root N=Plur|T=Pres; Rex PROPN 1 nsubj")).text == "Rex bark"


def test_more_is_a_word_of_the_tree(realizer):
    [tree] = conllu.read(
        lines_of(conllu.write(realizer(bare(CASES["A more important idea"])).tree))
    )
    assert [(word.form, word.head) for word in tree.words] == [
        ("A", 4),
        ("more", 3),
        ("important", 4),
        ("idea", 0),
    ]


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("An", "hourly heirloom uninformed FBI HTML X-ray mRNA 8 11 18,500 1850 80th uglyish"),
        ("A", "unit European one-time NASA UN U-turn RAM 180 1,800 110 zorp"),
    ],
)
def test_the_next_sound_picks_the_article(realizer, article, words):
    for word in words.split():
        assert (
            realizer(bare(f"idea N 0 root; a D 1 det; {word} A 1 amod")).text
            == f"{article} {word} idea"
        )


@pytest.mark.parametrize(
    "name",
    ["a-an", "agreement", "comparative", "numbers", "plurals", "pronoun-case", "regular-verbs"],
)
def test_the_shared_cases(run, shared, name):
    case = shared / "cases/realize" / name
    assert run("realize", case.with_suffix(".conllu")).out == case.with_suffix(".txt").read_text()


def test_portuguese_agrees_and_joins_its_clitics(shared):
    results = Realizer.load("pt").pipe(read_conllu(shared / "cases/realize/pt.conllu"))
    assert [each.text for each in results][2:] == ["Quero vendê-lo.", "O preço tem subido."]
