"""Input that a model was not made for."""

import pytest
from helpers import EXAMPLE, tree_of

from ambitree import AmbitreeError, write_conllu

GOOD = tree_of("bark VERB 0 root Tense=Past; dog NOUN 1 nsubj; the DET 2 det")
FOREIGN = tree_of(
    "jagen VERB 0 root Tense=Fut; Hund NOUN 1 nsubj; der DET 2 det; Katze NOUN 1 obj; der DET 4 det"
)
WRONG = {
    "another language": FOREIGN,
    "relation prep": tree_of("sit VERB 0 root; on ADP 1 prep; mat NOUN 2 pobj"),
    "UPOS VBD": tree_of("sit VBD 0 root; cat NN 1 nsubj"),
}
WELSH = "Mae'r gath yn eistedd ar y mat heddiw. Rydw i'n hoffi coffi."


@pytest.mark.parametrize("cause", WRONG)
def test_a_file_is_refused_but_one_tree_is_not(run, fails, realizer, tmp_path, cause):
    write_conllu([WRONG[cause]] * 2, file := tmp_path / "trees")
    assert cause in fails("realize", file)
    assert run("realize", file, "--force").out.count("\n") == 2
    with pytest.raises(AmbitreeError, match=cause):
        next(realizer.pipe([WRONG[cause]]))
    write_conllu([WRONG[cause], *[GOOD] * 9], file)
    assert run("realize", file).out.count("The dog barked\n") == 9


def test_a_feature_that_english_lacks_names_its_line_and_remedy(fails, tmp_path):
    write_conllu(
        [GOOD, tree_of("leave VERB 0 root Tense=Fut; she PRON 1 nsubj")], tmp_path / "trees"
    )
    message = fails("realize", tmp_path / "trees")
    assert "line 5" in message and "add the auxiliary 'will'" in message


def test_english_is_refused_by_the_portuguese_model(fails):
    assert "another language" in fails("realize", EXAMPLE, "-m", "pt")


@pytest.mark.parametrize("command", [["parse"], ["reorder", "--before", "obj"]])
def test_foreign_text_is_refused(run, fails, command):
    assert "--force" in fails(*command, "-t", WELSH)
    assert run(*command, "-t", WELSH, "--force").out


@pytest.mark.parametrize(
    "text",
    [
        "Fed Hikes Rates; Stocks Tumble",
        "Nguyen Van Thanh, Oluwaseun Adeyemi, Siobhan O'Malley",
        "def foo(bar): return baz(qux) + zorp if argc else argv",
        "sudo apt install nginx git rebase npm kubectl chmod",
        "Twas brillig, and the slithy toves did gyre and gimble in the wabe.",
        "The dog sat on the mat all day. " * 5 + WELSH,
    ],
)
def test_odd_english_is_not(parser, text):
    assert next(parser.pipe([text]))
