"""Runs the manual.

A `python` or `sh` block must print the `text` block that directly follows it, or else nothing.
A block with a `title` is a file that later ones read. A `bash` block needs what the tests lack.
"""

import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ambitree

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(
    r'^```(?P<kind>\w*)(?: title="(?P<file>.*?)")?\n(?P<code>.*?)^```\n(?:\n```text\n(?P<shown>.*?)^```\n)?',
    re.DOTALL | re.MULTILINE,
)
INSTALLING = "python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/"
API = dict(
    re.findall(
        r"^::: ambitree\.(\w+)\n(?:.*\n +members: \[(.*)\])?",
        (ROOT / "docs/api.md").read_text("utf-8"),
        re.MULTILINE,
    )
)


def run_blocks(page, read_output):
    """Each block that is run, with what it printed."""
    names = {}
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    }
    for block in BLOCK.finditer(page.read_text("utf-8")):
        if block["file"]:
            Path(block["file"]).write_text(block["code"], "utf-8")
        elif block["kind"] == "python":
            exec(block["code"], names)
            yield block, read_output()
        elif block["kind"] == "sh":
            script = block["code"].removeprefix(INSTALLING)
            subprocess.run(["bash", "-ec", script], env=environment, check=True)
            yield block, read_output()


def trimmed(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_example_prints_what_is_shown(page, tmp_path, monkeypatch, capfd):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for block, printed in run_blocks(page, lambda: capfd.readouterr().out):
        assert trimmed(printed) == trimmed(block["shown"] or ""), block["code"]


@pytest.mark.parametrize("name", ambitree.__all__)
def test_the_reference_has_each_public_name_with_its_parameters_and_an_example(name):
    assert name in API
    if name == "Derivation":  # a union has no docstring at run time
        return
    public = getattr(ambitree, name)
    assert ">>>" in public.__doc__
    members = [getattr(public, each, None) for each in API[name].split(", ")]
    for function in (
        each for each in [public, *members] if inspect.isfunction(each) or inspect.ismethod(each)
    ):
        for parameter in inspect.signature(function).parameters.keys() - {"self", "options"}:
            assert f"{parameter}: " in function.__doc__, (function, parameter)
