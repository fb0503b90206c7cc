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
    return count_slips(roles_of(words), range(len(words)))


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
        "“ , go ”",
    ],
)
def test_slips(text):
    assert slips_in(text) > 0
