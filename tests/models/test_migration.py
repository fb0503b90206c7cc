"""Model folders that a release wrote still open."""

import io
import subprocess
import tarfile
from pathlib import Path

import pytest
from helpers import EXAMPLE, tree_of

from ambitree import Parser, Realizer, read_conllu

FORMAT_2, BUNDLED = "876d2d5", "src/ambitree/models/bundled"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    done = subprocess.run(
        ["git", "archive", FORMAT_2, BUNDLED], cwd=Path(__file__).parents[2], capture_output=True
    )
    if done.returncode:
        pytest.skip("this checkout lacks the history")
    folder = tmp_path_factory.mktemp("released")
    tarfile.open(fileobj=io.BytesIO(done.stdout)).extractall(folder, filter="data")  # noqa: SIM115
    return folder / BUNDLED


def test_a_parser_of_format_2(released, parser):
    old, text = Parser.load(released / "parser/en"), "The children needed boxes, and went zorping."
    assert old.folder.format_version == 2
    assert old(text)[0].derivation == parser(text)[0].derivation
    assert " ".join(old(text)[0].lemmas) == "the child need box , and go zorp ."
    assert old.lemmatize("mice", "NOUN", "Number=Plur") == "mouse"


def test_a_realizer_of_format_2(released, realizer):
    old = Realizer.load(released / "realizer/en")
    assert [old(tree).text for tree in read_conllu(EXAMPLE)] == [
        realizer(tree).text for tree in read_conllu(EXAMPLE)
    ]
    assert (
        old(tree_of("glad ADJ 0 root; be AUX 1 cop Tense=Past; dog NOUN 1 nsubj Number=Plur")).text
        == "Dogs were glad"
    )
    assert old.inflect("wave", "VERB", "Tense=Past") == "waved"
