import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, code in enumerate(
        re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    )
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_python_examples_run(code, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert "assert" in code or capsys.readouterr().out


def test_the_readme_shows_what_its_commands_print(run, monkeypatch):
    monkeypatch.chdir(ROOT)
    readme = (ROOT / "README.md").read_text("utf-8")
    assert run("parse", "-t", "Dogs chase the cat.").out.rstrip() in readme
    assert run("realize", "examples/trees.conllu").out in readme
    edits = ["--tense", "past", "--voice", "passive"]
    assert run("rewrite", "-t", "The dog chases the cat.", *edits).out in readme
    problem = ["--premise", "No dog barks.", "--hypothesis", "No poodle barks."]
    assert run("entail", *problem).out in readme
    options = ["--order", "head-final", "--after", "case"]
    assert run("reorder", "-t", "She put the book on the table.", *options).out in readme
