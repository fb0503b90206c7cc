import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambitree.text import sentences
from ambitree.text.sentences import sentences_of_text
from ambitree.text.words import split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The Dow fell 22.6% on Monday.", "The Dow fell 22.6 % on Monday ."),
        ("It closed at 2569.26.", "It closed at 2569.26 ."),
        (
            "“We’re late,” she said, “and it isn’t.”",
            "“ We ’re late , ” she said , “ and it is n’t . ”",
        ),
        ("I can't, cannot and WON'T!", "I ca n't , can not and WO N'T !"),
        ("O'Neill's dogs' well-known (old) bowl", "O'Neill 's dogs ' well-known ( old ) bowl"),
        (
            "Dr. J. Ng paid US$4,500.50 on Jan. 3 at 10:30.",
            "Dr. J. Ng paid US$ 4,500.50 on Jan. 3 at 10:30 .",
        ),
        ("The U.S.-led AT&T left the U.S.", "The U.S.-led AT&T left the U.S."),
        ("Wait... no—yes--maybe?!", "Wait ... no — yes -- maybe ?!"),
        (
            "See https://example.org/a?b=c, or a@b.org.",
            "See https://example.org/a?b=c , or a@b.org .",
        ),
        ("It was -5 in the '90s, 1990–95.", "It was -5 in the '90s , 1990–95 ."),
        ("Zoe\u0308 left. She ran.", "Zoe\u0308 left . She ran ."),
        ("It rained. so Ng et al. left", "It rained . so Ng et al. left"),
        ("It works.[3]", "It works . [ 3 ]"),
        ("They left Rome.¹", "They left Rome . ¹"),
        ("pre- and post-war", "pre- and post-war"),
    ],
)
def test_words(text, words):
    assert split_words(text) == words.split()


texts = st.text(st.characters(codec="utf-8") | st.sampled_from(list(" \n\r.?'’\"Aant-1")))


@given(texts)
def test_sentences_and_words_keep_all_the_text_with_exact_offsets(text):
    found = list(sentences_of_text(text, "en"))
    assert "".join(word for sentence in found for word in sentence.words) == "".join(text.split())
    for sentence in found:
        assert text[sentence.offset :].startswith(sentence.text)
        assert all(sentence.text[word.start : word.end] == word for word in sentence.words)


def test_wrapped_text_and_line_numbers():
    found = sentences_of_text("A title\n\nDr. Ng left on\nJan. 3. He is\n  back.\nGood.\n", "en")
    assert [(sentence.text, sentence.line) for sentence in found] == [
        ("A title", 1), ("Dr. Ng left on\nJan. 3.", 3), ("He is\n  back.", 4), ("Good.", 6),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "expected",
    [
        ["We loved the '90s.", "Dogs bark.", "The boys' toys broke."],
        ['A 5" nail fell.', "Dogs bark.", 'A 6" nail fell.'],
        ["He left.", "(It was late.)", "She stayed."],
        ["“It rained.", "We left.”", '"Stop!" he said.'],
    ],
)
def test_quotes_and_brackets_do_not_hide_boundaries(expected):
    assert [each.text for each in sentences_of_text(" ".join(expected), "en")] == expected


def test_windows_do_not_move_boundaries(monkeypatch):
    text = "Dr. Ng left on\nJan. 3. He is\nback. It rained.\n" * 50
    whole = list(sentences_of_text(text, "en"))
    monkeypatch.setattr(sentences, "_WINDOW", 30)
    assert list(sentences_of_text(text, "en")) == whole
    assert len(whole) == 150
