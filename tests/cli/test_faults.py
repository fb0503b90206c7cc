"""Workers, signals, pipes and threads, on the command as users start it."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import EXAMPLE

import ambitree
from ambitree.models.folder import ModelFolder, check_destination, write_config, writing_folder

COMMAND = [sys.executable, "-m", "ambitree"]
TREES = EXAMPLE.read_text("utf-8").rstrip() + "\n\n"
LINES = [f"The {n} owls {'old and ' * (n % 7)}new saw {n * 37} mice in barns." for n in range(150)]


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "trees").write_text(TREES * 200, "utf-8")
    (tmp_path / "text").write_text("\n".join(LINES), "utf-8")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "parse text --format json",
        "parse text --format svg",
        "parse text --format auto",
        "realize trees --format conllu --nbest 2",
        "convert parsed",
        "reorder parsed text --order shortest --format conllu",
    ],
)
def test_workers_give_what_one_thread_gives(run, corpus, monkeypatch, command):
    monkeypatch.chdir(corpus)
    run("parse", "-t", "\n".join(LINES[:40]), "--format", "conllu", "-o", "parsed")
    together, alone, again = (run(*command.split(), "--threads", n) for n in (3, 1, 3))
    assert together.out == alone.out != ""
    assert again.err == alone.err  # the first run may have had to compile


@pytest.mark.parametrize("row", ["1\towl", "1\t_\towl\t_\t_\tlin=x\t0\troot\t_\t_"])
def test_an_error_in_a_worker_comes_after_the_earlier_results(fails, corpus, capfd, row):
    (corpus / "trees").write_text(f"{TREES * 200}{row}\n\n{TREES}", "utf-8")
    line = 200 * TREES.count("\n") + 1
    assert f"line {line}: " in fails("realize", corpus / "trees", "--threads", 2)
    assert capfd.readouterr().out.count("\n") == 400


@pytest.mark.parametrize("model", ["en", "en-fast"])
def test_a_result_depends_neither_on_its_neighbours_nor_on_other_threads(model):
    parser = ambitree.Parser.load(model, threads=2)
    with ThreadPoolExecutor(8) as pool:  # first, while the model's caches are empty
        together = [*pool.map(parser, LINES)]
    assert together == [*map(parser, LINES)] == [*parser.pipe(LINES[::-1])][::-1]


@pytest.mark.parametrize("model", ["en", "pt"])
def test_one_realizer_serves_many_threads(parser, model):
    realizer = ambitree.Realizer.load(model)
    trees = [parse.ud for line in LINES for parse in parser(line)]
    with ThreadPoolExecutor(8) as pool:
        assert (
            [*pool.map(realizer, trees)]
            == [*map(realizer, trees)]
            == [*realizer.pipe(trees, force=True)]
        )


def started(*arguments, n_copies=1500):
    """A command that has forked its workers, and waits for more input."""
    process = subprocess.Popen(
        [*COMMAND, "realize", "--threads", "2", *map(str, arguments)],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        text=True, start_new_session=True,
    )  # fmt: skip
    process.stdin.write(TREES * n_copies)  # more than a pipe holds, so most has been read
    process.stdin.flush()
    return process


def complaints(process):
    return [line for line in process.stderr if not line.startswith("Compiling")]


def test_a_closed_pipe_ends_quietly():
    with started(n_copies=700) as process:  # whose unread output fits a pipe
        process.stdout.close()
        process.stdin.close()
        assert (complaints(process), process.wait()) == ([], 141)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_leaves_the_output_alone_and_keeps_its_results(tmp_path, stop):
    (output := tmp_path / "out").write_text("earlier")
    with started("-o", output) as process:
        os.killpg(process.pid, stop)
        note = f"{output} is as it was. The results so far are in {output}.partial.\n"
        assert (complaints(process), process.wait()) == ([note], 128 + stop)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["out", "out.partial"]
    assert output.read_text() == "earlier"
    assert len({*(tmp_path / "out.partial").read_text().splitlines()}) == 2


def test_workers_end_with_a_killed_command(tmp_path):
    with started("-o", tmp_path / "out") as process:
        process.kill()
        assert complaints(process) == []  # the pipe would stay open while any worker lived


@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers processes")
def test_a_killed_worker_ends_the_command_with_a_message(tmp_path):
    with started("-o", tmp_path / "out") as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(children[0]), signal.SIGKILL)
        _, message = process.communicate(TREES * 600)
    assert (process.returncode, "a worker was killed" in message) == (1, True)
    assert [file.name for file in tmp_path.iterdir()] == ["out.partial"]


def test_output_to_a_stream_by_its_name_keeps_what_the_file_held(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as stream:
        subprocess.run(
            [*COMMAND, "realize", EXAMPLE, "-o", "/dev/stdout"], stdout=stream, check=True
        )
    assert log.read_text().startswith("earlier\nAn old owl")


def test_kernels_run_where_no_cache_can_be_written():
    code = (  # it has no file
        "from ambitree.jit import *\n@kernel\ndef more(x): return x + 1\ncompile_from_now_on(); print(more(1))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2\n"


@pytest.mark.parametrize("name", ["Parser", "Realizer"])
def test_telemetry_is_off_before_the_runtime_loads(name):
    code = f"""import os, sys, ambitree
def watch(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
sys.addaudithook(watch)
ambitree.{name}.load()"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"


def write_model(folder, version):
    with writing_folder(folder) as draft:
        write_config(draft, "parser", {"version": version})
        for name in ("a.json", "z.json"):
            (draft / name).write_text(version)


@pytest.mark.parametrize("n_moves", range(3))
def test_a_model_is_whole_wherever_its_writing_stops(tmp_path, monkeypatch, n_moves):
    write_model(tmp_path, "1")
    moves = [Path.replace] * n_moves
    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(Path, "replace", lambda *paths: moves.pop()(*paths))
        write_model(tmp_path, "2")
    folder = ModelFolder(tmp_path, "parser")
    assert folder.read_json("config.json", dict)["version"] == "2"
    assert folder.read_json("a.json", int) == folder.read_json("z.json", int) == 2
    check_destination(tmp_path, "parser")
    write_model(tmp_path, "3")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.json", "config.json", "z.json"]


def test_a_failed_export_leaves_the_earlier_model(tmp_path):
    write_model(tmp_path, "1")
    with pytest.raises(KeyboardInterrupt), writing_folder(tmp_path) as draft:
        (draft / "a.json").write_text("2")
        raise KeyboardInterrupt
    assert ModelFolder(tmp_path, "parser").read_json("a.json", int) == 1
    assert len([*tmp_path.iterdir()]) == 3


@pytest.mark.parametrize(
    "command", ["parse --format supertags", "reorder --order shortest --format tokens"]
)
def test_a_pipe_gets_an_answer_to_each_line(command):
    with subprocess.Popen(
        [*COMMAND, *command.split(), "--input", "lines", "--threads", "2"],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
    ) as process, ThreadPoolExecutor(1) as pool:  # fmt: skip
        try:
            for line, n_words in [("Dogs bark.", 3), ("", 0), ("Cats chase mice.", 4)]:
                print(line, file=process.stdin, flush=True)
                assert len(pool.submit(process.stdout.readline).result(120).split()) == n_words
        finally:
            process.stdin.close()
