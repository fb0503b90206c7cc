"""Input at and past the limits."""

import gzip
import json
import random
import shutil
import unicodedata

import pytest
from helpers import EXAMPLE

from ambitree import OrderGrammar, Reorderer, Tree, Word
from ambitree.models.folder import BUNDLED
from ambitree.ud.conllu import write

TEXT = "Zoë saw the café that Ann built. It was shut."
LARGE = {
    "more pieces than positions": "antidisestablishmentarianism and " * 100 + "dogs bark",
    "no full stop": "the dogs saw cats and " * 1800,
    "one long word": "a" * 1_000_000,
    "a run of accents": "a" + "\u0301\u0316" * 500_000,
    "an address with emoji": "https://example.com/a" + "😀" * 20_000,
    "brackets": "(" * 5000,
}


@pytest.fixture
def parses(run, tmp_path):
    def parses(text):
        (tmp_path / "text").write_text(text, "utf-8")
        output = run("parse", tmp_path / "text", "--format", "json").out
        return [json.loads(line) for line in output.splitlines()]

    return parses


@pytest.mark.parametrize("text", ["", "\ufeff", "\n \n\t\r\n"])
@pytest.mark.parametrize("command", ["parse", "realize"])
def test_empty_input_gives_empty_output(run, tmp_path, command, text):
    (tmp_path / "empty").write_text(text, "utf-8")
    assert run(command, tmp_path / "empty").out == ""


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace(" ", "\n"),
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", "\xa0"),
        unicodedata.normalize("NFD", TEXT),
    ],
)
def test_spacing_and_the_spelling_of_accents_change_no_parse(parses, text):
    assert [(each["derivation"], each["score"]) for each in parses(text)] == [
        (each["derivation"], each["score"]) for each in parses(TEXT)
    ]


@pytest.mark.parametrize("name", LARGE)
def test_a_large_sentence_keeps_its_text_and_spares_its_neighbours(parses, name):
    first, large, last = parses(f"Dogs bark.\n\n{LARGE[name]}\n\nCats purr.")
    assert first["complete"] and last["complete"]
    assert "".join(word["form"] for word in large["words"]) == LARGE[name].replace(" ", "")


def test_a_deep_tree_is_marked_and_a_wide_one_is_ordered(run, tmp_path):
    deep = Tree([Word(lemma="dog", upos="NOUN", head=at, deprel="nmod") for at in range(5000)])
    wide = Tree([Word(lemma=f"w{at}", head=min(at, 1), deprel="conj") for at in range(301)])
    (tmp_path / "trees").write_text(write(deep) + write(wide))
    output = run("realize", tmp_path / "trees", "--format", "tokens")
    assert [len(line.split()) for line in output.out.splitlines()] == [5000, 301]
    assert "line 1: this tree is too large" in output.err
    assert "1 of 2 trees" in output.err


def test_many_orders_of_a_wide_family_come_from_a_bounded_beam(realizer):
    wide = Tree([Word(lemma=f"w{at}", head=min(at, 1), deprel="conj") for at in range(301)])
    assert 1 < len(realizer(wide, nbest=1000).alternatives) < 20


@pytest.mark.parametrize(("kind", "command"), [("parser", "parse"), ("realizer", "realize")])
def test_each_truncated_file_of_a_model_is_named(fails, tmp_path, kind, command):
    folder = shutil.copytree(BUNDLED / kind / "en", tmp_path / "model")
    for file in folder.glob("[a-z]*"):
        whole = file.read_bytes()
        file.write_bytes(whole[: len(whole) // 2])
        assert file.name in fails(command, EXAMPLE, "--model", folder)
        file.write_bytes(whole)


def test_a_damaged_model_is_not_passed_over_for_the_bundled_one(fails, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "en").mkdir()
    (tmp_path / "en/config.json").write_text('{"format_version": 99, "kind": "realizer"}')
    assert "format version 99" in fails("realize", EXAMPLE, "--model", "en")


def test_a_damaged_archive_is_named(fails, tmp_path):
    packed = gzip.compress(TEXT.encode() * 100)
    (tmp_path / "text.gz").write_bytes(packed[:10] + b"\xff" * 20 + packed[30:])
    assert "text.gz: " in fails("parse", tmp_path / "text.gz")


def test_a_shuffled_chain_is_reordered():
    chain = Tree([Word(str(at), head=at, deprel="nmod") for at in range(400)])
    shuffled = chain.reordered(random.Random(0).sample(range(400), 400))
    result = Reorderer(OrderGrammar().moved(before=["obj"]))(shuffled)
    assert sorted(result.order) == [*range(400)]
