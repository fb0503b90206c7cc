"""Where results go, and that no run loses work."""

import json
import os
import sys
from xml.etree import ElementTree

import pytest

import ambitree
from ambitree.cli import outputs


@pytest.fixture
def folder(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text").write_text("Dogs bark.\n\nCats chase mice.\n")
    run("parse", "text", "-o", "gold.conllu")
    return tmp_path


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("realize gold.conllu -o gold.conllu --format text", "is an input"),
        ("realize gold.conllu -o gold.conllu", "is an input"),
        ("realize gold.conllu -o link --format text", "is an input"),
        ("convert gold.conllu -o link", "is an input"),
        ("parse text -o text", "is an input"),
        ("parse text -o locked", "read-only"),
        ("parse text -o absent/out", "no folder"),
        ("parse text absent -o out", "No such file"),
        ("parse text -o out --encoding utf-9", "no encoding"),
        ("realize gold.conllu -o out.tex", "named as latex"),
        ("reorder gold.conllu --order random -o out --save-grammar ./out", "two outputs"),
        ("reorder gold.conllu --order random -o out --save-grammar gold.conllu", "is an input"),
        ("reorder absent --order random -o out --save-grammar grammar", "No such file"),
    ],
)
def test_a_refused_run_changes_nothing(fails, folder, command, cause):
    (folder / "link").symlink_to("gold.conllu")
    (folder / "locked").touch(0o444)
    before = contents(folder)
    assert cause in fails(*command.split())
    assert contents(folder) == before


def test_a_failed_run_keeps_its_results_beside_the_target(fails, folder, capfd):
    (folder / "out").write_text("earlier")
    with (folder / "gold.conllu").open("a") as file:
        file.write("1\tbroken\n")
    command = "reorder gold.conllu --order shortest --format text -o out --report report"
    assert "gold.conllu, line " in fails(*command.split())
    assert "out.partial" in capfd.readouterr().err
    files = contents(folder)
    assert sorted(files) == ["gold.conllu", "out", "out.partial", "text"]
    assert (files["out"], files["out.partial"].count(b"\n")) == (b"earlier", 2)


def test_a_second_failure_keeps_the_results_of_the_first(fails, folder):
    (folder / "out.partial").write_text("a long run")
    with (folder / "gold.conllu").open("a") as file:
        file.write("1\tbroken\n")
    fails("realize", "gold.conllu", "-o", "out")
    assert [file.read_text() for file in folder.glob("out.*.partial")] == ["a long run"]
    assert (folder / "out.partial").read_text().count("\n") == 2


def test_the_library_keeps_a_whole_document_of_what_was_finished(parser, tmp_path):
    def parses():
        yield from parser("Dogs bark. Cats nap.")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ambitree.write(parses(), tmp_path / "out.xml")
    assert len(ElementTree.parse(tmp_path / "out.xml.partial").findall(".//sentence")) == 2


def test_the_name_gives_the_format_unless_an_option_does(run, folder):
    run("parse", "text", "-o", "out.JSON")
    results = [*map(json.loads, (folder / "out.JSON").read_text().splitlines())]
    assert [(each["file"], each["line"]) for each in results] == [("text", 1), ("text", 3)]
    run("parse", "text", "-o", "out.json", "--format", "auto")
    assert (folder / "out.json").read_text().startswith("ID=1 ")


@pytest.mark.parametrize(
    ("format", "trace"),
    [
        ("auto", "FILE=text LINE=3"),
        ("conllu", "# input = text, line 3"),
        ("jigg", 'file="text" line="3"'),
        *((format, "text, line 3") for format in ["prolog", "latex", "html", "svg"]),
    ],
)
def test_a_result_names_its_file_and_line(run, folder, format, trace):
    assert trace in run("parse", "text", "--format", format).out


@pytest.mark.parametrize("format", ["auto", "conllu", "prolog", "latex", "html", "svg", "jigg"])
def test_a_file_name_stays_text(run, folder, format):
    (folder / "text").rename(name := "a\nhalt. <script>")
    written = run("parse", name, "--format", format).out
    assert "\nhalt" not in written
    assert format not in ("html", "svg", "jigg") or "<script>" not in written


@pytest.mark.parametrize(
    "command", ["parse --format supertags", "reorder --order shortest --format text"]
)
def test_blank_lines_keep_a_parallel_corpus_in_step(run, folder, command):
    lines = run(*command.split(), "text", "--input", "lines").out.splitlines()
    assert [*map(bool, lines)] == [True, False, True]


@pytest.mark.parametrize("is_terminal", [False, True])
def test_only_a_terminal_sees_progress(run, folder, monkeypatch, is_terminal):
    monkeypatch.setattr(outputs, "_SECONDS_BEFORE_PROGRESS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert (" a second" in run("parse", "text", "-o", os.devnull).err) == is_terminal
