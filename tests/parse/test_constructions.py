"""What the bundled parser has learnt from its templates and its treebanks."""

import pytest
from helpers import links


@pytest.mark.parametrize(
    ("text", "wanted", "arc"),
    [
        ("She is a high school teacher.", "high 2 school", ("high", "school")),
        ("This book is hard to read.", "read 2 book", ("read", "hard")),
        ("Which film did you say Ann liked?", "liked 2 film", ("film", "liked")),
        ("Who do you think will win?", "think 3 will", ("Who", "win")),
        ("Who did Sue give the keys to?", "give 2 to", ("to", "Who")),
        ("At least two dogs barked.", "At 2 two", ("least", "two")),
        ("John likes and Mary hates spinach.", "likes 2 spinach", ("hates", "likes")),
        ("He promised Mary to leave.", "leave 1 He", ("leave", "promised")),
    ],
)
def test_rare_constructions(parser, text, wanted, arc):
    [parse] = parser(text)
    assert wanted in links(parse)
    assert arc in {(word.form, parse.words[word.head - 1]) for word in parse.ud.words}


def test_a_bare_noun_phrase_has_its_gap(parser):
    assert "submit 2 document" in links(
        parser.with_roots("NP").parse_words(["document", "that", "student", "submit"])
    )


def test_parts_of_speech_follow_a_correction(parser):
    parse = parser.parse_words(["Time", "flies"], supertags={0: "N/N", 1: "N"})
    assert [(word.upos, word.head) for word in parse.ud.words] == [("NOUN", 2), ("NOUN", 0)]


def test_a_parse_that_is_searched_again_gets_its_alternatives(parser):
    [parse] = parser("I saw a man with a telescope.")
    again = parser.decode(parse, parser.supertagger(parse.words), nbest=3)
    assert len(again.alternatives) == 2
