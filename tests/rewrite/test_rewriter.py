import json

import pytest

from ambitree import AmbitreeError, NotApplicable, Rewriter

PAST, PRESENT, FUTURE = ({"tense": each} for each in ("past", "present", "future"))
NEGATE, ASK = {"negate": True}, {"question": True}
PASSIVE, ACTIVE = {"voice": "passive"}, {"voice": "active"}
PLURAL, SINGULAR = {"subject": "plural"}, {"subject": "singular"}


@pytest.fixture(scope="module")
def rewriter(parser, realizer):
    return Rewriter(parser, realizer)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("She doesn't like him.", PAST, "She didn't like him."),
        ("She doesn't like him.", FUTURE, "She won't like him."),
        ("He's reading an old book.", PAST, "He was reading an old book."),
        ("They will not be happy.", PRESENT, "They are not happy."),
        ("Has she written the letter?", FUTURE, "Will she have written the letter?"),
        ("Tom sings and dances.", FUTURE, "Tom will sing and dance."),
        ("When he arrived, she left.", PRESENT, "When he arrives, she leaves."),
        ("He is probably right.", FUTURE, "He will probably be right."),
        ('"Hello," said the boy.', FUTURE, '"Hello," the boy will say.'),
        ("“I’ll go.”", ASK, "“Will I go?”"),
        ("Owls are good hunters.", SINGULAR, "An owl is a good hunter."),
        ("The dog chases the cat.", NEGATE, "The dog does not chase the cat."),
        ("I can swim.", NEGATE, "I cannot swim."),
        ("Close the door.", NEGATE, "Do not close the door."),
        ("Let's go home.", NEGATE, "Let's not go home."),
        ("There is a dog in the garden.", ASK, "Is there a dog in the garden?"),
        ("We won't forget you.", ASK, "Won't we forget you?"),
        ("Tom sang and danced.", ASK, "Did Tom sing and dance?"),
        ("She doesn't like him.", PASSIVE, "He isn't liked by her."),
        ("John gave Mary a book.", PASSIVE, "Mary was given a book by John."),
        ("Tom washed and dried the dishes.", PASSIVE, "The dishes were washed and dried by Tom."),
        ("These apples were not picked up by us.", ACTIVE, "We did not pick up these apples."),
        ("The man who lives here owns a boat.", PLURAL, "The men who live here own a boat."),
        ("There is a dog in the garden.", PLURAL, "There are dogs in the garden."),
        ("A child is a gift.", PLURAL, "Children are gifts."),
        ("These owls hoot.", SINGULAR, "This owl hoots."),
        ("Owls hunt mice.", SINGULAR, "An owl hunts mice."),
        ("A dog saw two dogs.", {"replace": {"dog": "ox"}}, "An ox saw two oxen."),
        (
            "The dog chases the cat.",
            FUTURE | NEGATE | ASK | PASSIVE,
            "Will the cat not be chased by the dog?",
        ),
        ("The  dog\nbarks.\n\n  It’s loud! ", PAST, "The  dog\nbarked.\n\n  It was loud! "),
    ],
)
def test_edits(rewriter, text, options, expected):
    assert rewriter(text, **options).text == expected


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("The baby sleeps.", PASSIVE | PAST, "has no object"),
        ("Close the door.", PAST, "imperative"),
        ("Two dogs bark.", SINGULAR, "counts"),
        ("The cake was eaten.", ACTIVE, "by"),
        ("The dog barked.", PAST, "already"),
    ],
)
def test_an_edit_that_does_not_apply_says_why(rewriter, text, options, reason):
    result = rewriter(text, **options)
    assert (result.text, result.changed) == (text, False)
    assert reason in result.reasons[0]


def test_users_write_their_own_edits(rewriter):
    def without_adjectives(tree):
        if not tree.find(deprel="amod"):
            raise NotApplicable("it has no adjective")
        while found := tree.find(deprel="amod"):
            tree = tree.remove(found[0])
        return tree

    results = rewriter.pipe(
        ["An old dog bites big men.", "Dogs bark."], without_adjectives, tense="past"
    )
    assert [(each.text, each.reasons) for each in results] == [
        ("A dog bit men.", ()),
        ("Dogs bark.", ("it has no adjective",)),
    ]


@pytest.mark.parametrize("input", ["text", "lines"])
def test_with_no_edit_the_output_is_the_input(run, tmp_path, input):
    data = "\ufeff # A title\r\n\r\nIt rains.  The dog\tbarks,\r\nand  bites… \n\n\n- one\rNo end".encode()
    (tmp_path / "in").write_bytes(data)
    run("rewrite", tmp_path / "in", "--input", input, "-o", tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == data


def test_the_command(run, fails):
    done = run("rewrite", "-t", "Dogs chase cats. The baby sleeps.", "--voice", "passive")
    assert done.out == "Cats are chased by dogs. The baby sleeps.\n"
    assert "1 of 2 sentences stayed" in done.err
    entry = json.loads(
        run("rewrite", "-t", "The baby sleeps.", "--voice", "passive", "--format", "json").out
    )
    assert (entry["changed"], entry["reasons"]) == (False, ['"sleep" has no object'])
    assert "dog=cat" in fails("rewrite", "-t", "Hi.", "--replace", "dog")


def test_a_misspelt_option_is_refused(rewriter):
    with pytest.raises(AmbitreeError, match="Did you mean past"):
        rewriter("Dogs bark.", tense="Pastt")


def test_a_verb_that_carries_not_is_not_replaced_by_one_that_cannot(rewriter):
    result = rewriter("There isn't any milk.", replace={"be": "remain"})
    assert not result.changed and "cannot stand before" in result.reasons[0]
