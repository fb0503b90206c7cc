import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambitree import AmbitreeError, Tree, Word
from ambitree.morphology.edits import apply_edit, find_edit, undo_edit
from ambitree.morphology.morphology import Morphology
from ambitree.morphology.rules import Rules
from ambitree.morphology.tags import Tag
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.morphology.lexicon import read_lexicon

PAST, PARTICIPLE, PLURAL = "Tense=Past", "Tense=Past|VerbForm=Part", "Number=Plur"
STEMS = ["".join(each) for each in itertools.product("bdklmst", "aiou", "bdmnpst", "aeo")]
words = st.text("abc ", min_size=1, max_size=7)


def verbs(pairs, feats=PAST):
    return [Tree([Word(form, lemma, "VERB", feats=feats, deprel="root")]) for lemma, form in pairs]


def tag(feats, upos="VERB"):
    return Tag.of(Word(upos=upos, feats=feats))


@given(words, words)
def test_an_edit_leads_there_and_back(stem, form):
    edit = find_edit(stem, form)
    assert (apply_edit(edit, stem), undo_edit(edit, form)) == (form, stem)


@given(st.dictionaries(words, st.sampled_from("xyz")), st.text("abc", max_size=3))
def test_counts_by_ending_equal_brute_force(edits, ending):
    expected = sorted(edit for word, edit in edits.items() if word.endswith(ending))
    assert sorted(Rules(edits, "a")._letters.counts(ending[::-1]).elements()) == expected


def test_an_irregular_form_reaches_its_compounds_and_not_its_rhymes():
    regular = [(prefix + stem, f"{prefix}{stem}ti") for stem in STEMS for prefix in ("", "ver")]
    morphology = Morphology(learn_morphology(verbs([*regular, *[("gerow", "gerew")] * 500])))
    pairs = {"gerow": "gerew", "vergerow": "vergerew", "merow": "merowti", "zuzu": "zuzuti"}
    assert {lemma: morphology.inflect(lemma, tag(PAST)) for lemma in pairs} == pairs
    assert [morphology.lemmatize(form, tag(PAST)) for form in pairs.values()] == [*pairs]


def test_a_known_form_of_the_word_shows_its_stem():
    trees = verbs([(stem, f"{stem}ti") for stem in STEMS] + [("gerow", "wemti")])
    trees += verbs([(stem, f"{stem}tik") for stem in STEMS], f"Number=Plur|{PAST}")
    trees += verbs(
        [(stem, f"{stem}tus") for stem in STEMS] + [("gerow", "wemtus")], f"Number=Dual|{PAST}"
    )
    morphology = Morphology(learn_morphology(trees))
    assert morphology.inflect("gerow", tag(f"Number=Plur|{PAST}")) == "wemtik"
    assert morphology.inflect("zuzu", tag(f"Number=Plur|{PAST}")) == "zuzutik"


def test_a_lexicon_adds_words_and_cells_and_overrules_a_slip(tmp_path):
    rows = [f"{stem}\t{stem}ti\tV;PST" for stem in STEMS] + [
        "",
        "Gerow \tgrew\t v;pst",
        "gerow\tgrow\tV;FUT",
    ]
    (tmp_path / "lexicon").write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    trees = verbs(
        [(stem, f"{stem}ti") for stem in STEMS[1:50]] + [(STEMS[0], "oops")],
        f"Person=3|{PAST}|VerbForm=Fin",
    )
    morphology = Morphology(learn_morphology(trees, read_lexicon([tmp_path / "lexicon"])))
    past = tag(f"Person=3|{PAST}|VerbForm=Fin")
    assert [morphology.inflect(lemma, past) for lemma in ("gerow", STEMS[0])] == [
        "grew",
        f"{STEMS[0]}ti",
    ]
    assert morphology.inflect("gerow", tag("Tense=Fut|VerbForm=Fin")) == "grow"


def test_a_bad_lexicon_names_its_line(tmp_path):
    (tmp_path / "lexicon").write_text("a\tb\tV;PST\na b V;PST\n")
    with pytest.raises(AmbitreeError, match=r"line 2: .* between tabs"):
        read_lexicon([tmp_path / "lexicon"])


def test_a_typing_error_is_never_written():
    trees = [
        Tree([Word("definately", "definitely", "ADV", feats=feats)]) for feats in ("Typo=Yes", "_")
    ]
    assert (
        Morphology(learn_morphology([*trees, *verbs([("a", "b")])])).inflect(
            "definitely", tag("_", "ADV")
        )
        == "definitely"
    )


@pytest.mark.parametrize(
    ("upos", "feats", "pairs"),
    [
        (
            "VERB",
            PAST,
            "wave waved, borrow borrowed, snow snowed, swear swore, name named, blog blogged",
        ),
        (
            "VERB",
            PAST,
            "zorp zorped, crowdbuild crowdbuilt, re-take re-took, plick plicked, frabify frabified",
        ),
        ("VERB", PARTICIPLE, "go gone, shed shed, overwrite overwritten"),
        (
            "NOUN",
            PLURAL,
            "potato potatoes, bookshelf bookshelves, werewolf werewolves, human humans",
        ),
        ("NOUN", PLURAL, "CPU CPUs, MP3 MP3s, café cafés, aircraft aircraft"),
        ("PROPN", PLURAL, "Kennedy Kennedys, Wolf Wolfs, iPhone iPhones"),
        ("ADJ", "Degree=Cmp", "big bigger, good better, happy happier"),
        ("NOUN", "Number=Sing", "DNA DNA, a@b.org a@b.org, behalf behalf"),
    ],
)
def test_english_both_ways(parser, realizer, upos, feats, pairs):
    lemmas, forms = zip(*map(str.split, pairs.split(", ")), strict=True)
    assert tuple(realizer.inflect(lemma, upos, feats) for lemma in lemmas) == forms
    assert tuple(parser.lemmatize(form, upos, feats) for form in forms) == lemmas


@given(st.from_regex(r"[0-9][0-9,./:-]{0,8}", fullmatch=True))
def test_a_numeral_comes_out_as_it_went_in(parser, realizer, numeral):
    tree = Tree([Word(lemma=numeral, upos="NUM", xpos="CD", feats="NumForm=Digit|NumType=Card")])
    assert realizer(tree).text == parser.lemmatize(numeral, "NUM") == numeral


def test_a_lemma_needs_no_features(parser):
    assert [parser.lemmatize(*each) for each in [("geese", "noun"), ("Went", "VERB")]] == [
        "goose",
        "go",
    ]


@pytest.mark.parametrize(
    ("upos", "feats", "message"),
    [
        ("VERB", "Tense=Fut", "add the auxiliary 'will'"),
        ("NOUN", "Number=Plural", "Write Number=Plur"),
        ("NOUN", "Numbr=Plur", "Write Number=Plur"),
        ("NOUN", "Number=Dual", "no form for"),
        ("NOUN", "Plur", "not Name=Value"),
        ("VBD", "_", "XPOS column"),
    ],
)
def test_what_cannot_be_inflected_is_explained(realizer, upos, feats, message):
    with pytest.raises(AmbitreeError, match=message):
        realizer.inflect("wave", upos, feats)


def test_the_shared_cases(parser, realizer, shared):
    kinds = {"past": ("VERB", PAST), "participle": ("VERB", PARTICIPLE), "plural": ("NOUN", PLURAL)}
    rows = [line.split("\t") for line in (shared / "cases/morphology.tsv").read_text().splitlines()]
    assert len(rows) > 100
    for task, given_text, kind, right in rows:
        if task == "inflect":
            assert realizer.inflect(given_text, *kinds[kind]) == right
        elif task == "lemma":
            assert right in parser.parse_words(given_text.split()).lemmas
