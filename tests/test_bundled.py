"""Each bundled model stays just above a floor on its dev sets."""

import json

import pytest

GMB = "ccg/gmb-1.0.0/gmb-1.0.0.auto.gz"
GENIA = "ccg/measure-only/genia.stagged"
EWT = "ud/UD_English-EWT/en_ewt-ud-dev.conllu.gz"
BOSQUE = "ud/UD_Portuguese-Bosque/pt_bosque-ud-dev.conllu.gz"


@pytest.mark.parametrize(
    ("kind", "model", "corpus", "floors"),
    [
        ("parser", "en", GMB, {"tag accuracy": 91.5, "LF": 84.8}),
        ("parser", "en", GENIA, {"tag accuracy": 93.1}),
        ("parser", "en", EWT, {"UPOS": 96.7, "lemmas": 97.2, "LAS": 89.7}),
        ("parser", "en-fast", GMB, {"tag accuracy": 91.6, "LF": 84.9}),
        ("parser", "en-fast", GENIA, {"tag accuracy": 92.3}),
        ("parser", "en-fast", EWT, {"UPOS": 96.2, "lemmas": 97.1, "LAS": 88.5}),
        ("realizer", "en", EWT, {"BLEU": 86.6, "rho": 0.922}),
        ("realizer", "pt", BOSQUE, {"BLEU": 83.8, "rho": 0.878}),
    ],
)
def test_dev_scores(run, shared, kind, model, corpus, floors):
    report = run("evaluate", kind, shared / "data" / corpus, "-m", model, "--format", "json").out
    scores = json.loads(report)["scores"]
    assert {name: scores[name] for name in floors if scores[name] < floors[name]} == {}
