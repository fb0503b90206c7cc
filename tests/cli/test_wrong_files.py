"""Files of another kind than a command expects."""

import huggingface_hub
import pytest
from helpers import EXAMPLE

import ambitree

TEXT = "The baker opened her shop. She sold twelve loaves."


@pytest.mark.parametrize(
    ("format", "remedy"),
    [("conllu", "--input conllu"), ("auto", "--input auto"), ("json", "JSON")],
)
@pytest.mark.parametrize("input", ["text", "lines"])
def test_results_are_not_parsed_as_prose(run, fails, tmp_path, format, remedy, input):
    run("parse", "-t", TEXT, "--format", format, "-o", tmp_path / "in")
    assert remedy in fails("parse", tmp_path / "in", "--input", input)


def test_undecodable_bytes_get_the_usual_remedies(fails, tmp_path):
    (tmp_path / "in").write_bytes(b"Dogs bark.\nZo\xeb left.\n")
    message = fails("parse", tmp_path / "in")
    assert all(each in message for each in ["in, line 2", "utf-16", "latin-1", "PDF", "Word"])


def test_columns_are_read_as_the_header_names_them(tmp_path):
    header = "# global.columns = ID LEMMA FORM HEAD DEPREL PARSEME:MWE\n"
    (tmp_path / "in").write_text(f"{header}1\tdog\tDogs\t2\tnsubj\t*\n2\tbark\tbark\t0\troot\t*\n")
    [tree] = ambitree.read_conllu(tmp_path / "in")
    assert (tree.words[0].form, tree.words[0].lemma, tree.words[0].deprel) == (
        "Dogs",
        "dog",
        "nsubj",
    )


def test_malformed_features_are_refused(fails, tmp_path):
    (tmp_path / "in").write_text("1\t_\tdog\tNOUN\t_\tNumber:Plur\t0\troot\t_\t_\n")
    message = fails("realize", tmp_path / "in")
    assert "line 1" in message and "Number:Plur" in message


def test_trees_without_forms_are_not_reordered(fails):
    assert "FORM is _" in fails("reorder", EXAMPLE, "--order", "shortest")


def test_only_english_is_converted(fails, shared):
    [treebank, *_] = sorted(shared.glob("data/ud/*Portuguese*/*dev*"))
    assert "English" in fails("convert", treebank)


def test_a_failure_of_the_hub_is_a_message(fails, monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("407 Proxy Authentication Required")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", refuse)
    assert "407 Proxy" in fails("parse", "-t", "Hi", "--model", "someone/parser")
