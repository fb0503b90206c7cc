import pytest

from ambitree import Word
from ambitree.realize.punctuation import count_slips, roles_of
from ambitree.ud.description import describe

XPOS = {"-": "HYPH", "—": ":", "“": "``", "”": "''"}


def slips_in(text):
    words = [
        describe(Word(form, upos="X" if form.isalpha() else "PUNCT", xpos=XPOS.get(form, "_")))
        for form in text.split()
    ]
    return count_slips(roles_of(words), range(len(words)), [*range(2, len(words)), -1, -1])


@pytest.mark.parametrize(
    "text",
    [
        "“ Go , ” he said ( twice ) .",
        "an up - to - date list",
        "Well — , no",
        "a ) and b )",
        "“ Never closed .",
    ],
)
def test_what_writers_do_is_no_slip(text):
    assert slips_in(text) == 0


@pytest.mark.parametrize(
    "text",
    [
        ", so",
        "yes , , no",
        "well - .",
        "up - - to",
        "” go “",
        "go ( )",
        "( a “ b ) ”",
        "rains , .",
        "“ go , ” , then",
        "“ , go ”",
    ],
)
def test_slips(text):
    assert slips_in(text) > 0


def test_the_parts_of_a_hyphenated_word_hang_together():
    roles, heads = {1: "hyph", 3: "hyph"}, [-1, 4, 4, 2, 0, 6, 0]  # mother - in - law of mayor
    assert count_slips(roles, [0, 1, 2, 3, 4, 5, 6], heads) == 0
    assert count_slips(roles, [0, 5, 6, 1, 2, 3, 4], heads) == 1
