"""Text as it comes from papers, notes, PDFs and phones."""

import json
import textwrap

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from ambitree import read_conllu
from ambitree.evaluation.sentences import sentence_f_score
from ambitree.text.english import English
from ambitree.text.sentences import sentences_of_text
from ambitree.text.words import split_words
from ambitree.training.sentences import learn_vocabulary, learn_weights, paragraphs_of

PROSE = (
    "When the ferry reached Dover on Monday, Ann Smith and I walked up to the Old Town with her "
    "brother Tom. It had rained since 1 May. The guide from Oxford University told us that New "
    "York and Los Angeles were drier, although he had seen neither of them."
)


def split(text):
    return [sentence.text for sentence in sentences_of_text(text, "en")]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Compare Fig. 7 with Eq. (2) in Sect. 4."],
        ['"Who rang?" Dr. Lee asked.', "Nobody knew."],
        ["So was I.", "Nobody minded."],
        ["The mill shut in 1931.[12]", "It is a museum."],
        ["She paused…", "Then she left."],
    ],
)
def test_where_sentences_end(sentences):
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "lines",
    [
        ["Owls hunt mice", "The moon is up", "Ann writes a letter"],
        ["# Trip", "We left early."],
        ["Pack these:", "1. A tent", "2. Two maps"],
        ["- eggs", "- some flour"],
    ],
)
def test_headings_items_and_short_lines_stand_alone(lines):
    assert split("\n".join(lines)) == lines


@pytest.mark.parametrize("width", range(40, 101, 4))
def test_wrapped_prose_joins(width):
    assert [each.replace("\n", " ") for each in split(textwrap.fill(PROSE, width))] == split(PROSE)


@pytest.mark.parametrize(
    ("damaged", "clean"),
    [
        ("The ﬁrm ﬂoated a diﬃcult oﬀer.", "The firm floated a difficult offer."),
        ("The coun\u00adcil me\u200bt to\u00adday.", "The council met today."),
        ("They post-\nponed the well-\nknown trial.", "They postponed the well-known trial."),
        ("She isn´t sure itʼs Tom´s.", "She isn't sure it's Tom's."),
    ],
)
def test_damaged_text_parses_like_clean_text_and_is_kept(parser, damaged, clean):
    [found], [expected] = parser(damaged), parser(clean)
    assert (found.text, found.supertags) == (damaged, expected.supertags)
    assert [word.lemma for word in found.ud.words] == [word.lemma for word in expected.ud.words]


@given(
    st.lists(st.sampled_from(["🇫🇷", "🇩🇪", "👩‍👩‍👧", "👍🏽", "❤️", "1️⃣", "e\u0301", "a", " ", "!"]))
)
def test_no_word_ends_inside_a_grapheme_cluster(parts):
    text = "".join(parts)
    edges = {0, *(match.end() for match in regex.finditer(r"\X", text))}
    assert all({word.start, word.end} <= edges for word in split_words(text))


def test_the_splitter_learns_from_paragraphs():
    paragraphs = [["We saw it in dept. Nine today.", "It was red."]] * 30
    words, openers = learn_vocabulary(sentence for each in paragraphs for sentence in each)
    weights = learn_weights(English(words, openers, {}), paragraphs, [])
    assert ("red" in words, "It" in openers) == (True, True)
    assert weights[". =today"] > 0 > weights[". =dept"]


def test_the_listed_splits(shared):
    cases = [
        *map(json.loads, (shared / "cases/sentence-splits.jsonl").read_text("utf-8").splitlines())
    ]
    assert [split(each["text"]) for each in cases] == [each["sentences"] for each in cases]


@pytest.mark.parametrize(
    ("name", "floor"), [("UD_English-EWT/en_ewt-ud", 87.5), ("GUM-open/en_gum-open", 95.5)]
)
def test_sentence_scores_on_dev(shared, name, floor):
    trees = read_conllu(shared / f"data/ud/{name}-dev.conllu.gz")
    assert sentence_f_score(paragraphs_of(trees), "en") > floor


@pytest.mark.parametrize("mark", ["#", "###"])
def test_the_mark_of_a_heading_is_punctuation(parser, mark):
    [marked], [plain] = parser(f"{mark} Maps of the coast"), parser("Maps of the coast")
    assert (marked.words[0], marked.ud.words[0].upos) == (mark, "PUNCT")
    assert marked.supertags[1:] == plain.supertags
