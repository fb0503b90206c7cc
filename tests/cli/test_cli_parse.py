import gzip
import json
import subprocess
import sys

import pytest
from helpers import lines_of

from ambitree.ccg.formats import auto, deps, supertags


def objects(output):
    return [json.loads(line) for line in output.out.splitlines()]


def test_parsing_needs_no_torch():
    code = (
        "import sys; sys.modules.update(torch=None, transformers=None, onnx=None);"
        "from ambitree.cli import main; main(['parse'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input="Dogs bark.", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.split()[-1] == "S[dcl]"


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("text", [(1, 3), (1, 3), (3, 4)]),
        ("lines", [(1, 6), (3, 4)]),
        ("tokens", [(1, 4), (3, 2)]),
    ],
)
def test_input_modes(run, mode, expected):
    output = run(
        "parse", "-t", "Dogs bark. Cats sleep.\n\nBirds don't.", "--input", mode, "--format", "json"
    )
    assert [(each["line"], len(each["words"])) for each in objects(output)] == expected


def test_supertags_input_keeps_its_tags(run):
    line = "Dogs|NNS|N a|b|VBP|(S[dcl]\\NP)/Q x|X|Q\n"
    assert run("parse", "-t", line, "--input", "supertags", "--format", "supertags").out == line


def test_files_as_people_save_them(run, tmp_path):
    (tmp_path / "clean.txt").write_text("Zoë left.\nDogs bark.\n", "utf-8")
    (tmp_path / "windows.txt").write_bytes("Zoë left.  \r\n Dogs bark.".encode("utf-8-sig"))
    (tmp_path / "packed.gz").write_bytes(gzip.compress("Zoë left.\nDogs bark.\n".encode("utf-16")))
    options = "--input", "lines", "--format", "json"

    def parsed(name, *more):
        return run("parse", tmp_path / name, *options, *more).out.replace(name, "")

    assert (
        parsed("windows.txt") == parsed("packed.gz", "--encoding", "utf-16") == parsed("clean.txt")
    )


def test_an_overlong_sentence_is_counted_and_the_run_goes_on(run):
    output = run(
        "parse", "-t", "word " * 600 + "\nDogs bark.", "--input", "lines", "--format", "json"
    )
    assert [each["complete"] for each in objects(output)] == [False, True]
    assert "1 for being longer than 250 words" in output.err


def test_errors(fails, tmp_path):
    assert "No such file" in fails("parse", tmp_path / "absent.txt")
    assert "no such model" in fails("parse", "-t", "Hi", "--model", "xx")
    assert "line 2: 'S/' is not a category" in fails(
        "parse", "-t", "a|X|N\nb|X|S/", "--input", "supertags"
    )


def test_awkward_lines_survive_in_every_format(run, shared):
    file = shared / "cases/must-survive.txt"
    lines = file.read_text("utf-8").split("\n")[:-1]

    def output(format):
        return run("parse", file, "--input", "lines", "--format", format)

    results = objects(output("json"))
    assert [each["text"] for each in results] == lines
    words = [tuple(word["form"] for word in each["words"]) for each in results]
    assert [each.words for each in auto.read(lines_of(output("auto").out))] == words
    assert [each.words for each in supertags.read(lines_of(output("supertags").out))] == words
    assert len(list(deps.read_candc(lines_of(output("deps").out)))) == len(lines)
    assert output("tree").out.count("\n\n") == len(lines)


def test_ordinary_sentences_parse(run, shared):
    results = objects(
        run("parse", shared / "cases/must-parse.txt", "--input", "lines", "--format", "json")
    )
    assert [each["complete"] for each in results] == [True] * 17


def test_a_treebank_gives_its_words_and_keeps_its_comments(run, tmp_path):
    rows = ["1-2 Dunno", "1 Do", "2 not", "3 well-known", "4 dogs"]
    comments = "# newdoc\n# sent_id = a7\n# text = Dunno well-known dogs\n"
    blank = "".join(row.replace(" ", "\t") + "\t_" * 8 + "\n" for row in rows)
    (tmp_path / "in").write_text(comments + blank)
    written = run("parse", tmp_path / "in", "--input", "conllu", "--format", "conllu").out
    assert written.startswith(comments)
    assert [" ".join(line.split("\t")[:2]) for line in written.splitlines()[4:-1]] == rows
    assert "\tdog\tNOUN\t" in written


@pytest.mark.parametrize("format", ["auto", "prolog"])
def test_derivations_change_their_format(run, tmp_path, format):
    text = [
        "-t",
        "Dogs (old ones) chase cats, Ann said.\nof of the and",
        "--input",
        "lines",
        "--nbest",
        2,
    ]
    run("parse", *text, "--format", "auto", "-o", tmp_path / "in")
    written = (tmp_path / "in").read_text()
    again = run("parse", "-t", written, "--input", "auto", "--format", format).out
    assert again == run("parse", *text, "--format", format).out != ""


def test_a_root_can_be_demanded(run, fails):
    [parse] = objects(run("parse", "-t", "dogs bark", "--root", "NP", "--format", "json"))
    assert parse["derivation"]["category"] == "NP"
    assert "none of these roots: NX" in fails("parse", "-t", "dogs bark", "--root", "NX")


def test_a_split_that_a_corpus_lacks_is_refused(fails, tmp_path):
    leaf = "(<L NP NN NN tea NP>)\n"
    (tmp_path / "gmb").write_text(f"ID=p00_d1 PARSER=GMB\n{leaf}")
    (tmp_path / "plain").write_text(leaf)
    for name in ("gmb", "plain"):
        assert "has no test split" in fails(
            "evaluate", "parser", tmp_path / name, "--split", "test"
        )
