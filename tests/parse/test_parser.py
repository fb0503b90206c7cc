import json
import shutil
from itertools import count, islice

import numpy as np
import pytest
from helpers import links

from ambitree import AmbitreeError, Parser

TEXTS = [
    "Dogs bark. Cats don’t.",
    "",
    "Who wrote the letter?",
    "She said (twice) that it was “fine”.",
]


def test_the_sentence_of_figure_4(parser):
    [parse] = parser("The Dow Jones industrials closed at 2569.26.")
    assert parse.derivation.category == "S[dcl]"
    assert {"closed 1 industrials", "The 1 industrials", "Jones 1 industrials"} <= links(parse)


def test_pipe_gives_one_result_a_text_whatever_shares_its_batch(parser):
    alone = [parser(text) for text in TEXTS]
    assert [len(parses) for parses in alone] == [2, 0, 1, 1]
    assert list(parser.pipe(TEXTS * 20)) == alone * 20


def test_pipe_is_lazy(parser):
    endless = (f"It has {number} legs." for number in count())
    assert [parses[0].words[2] for parses in islice(parser.pipe(endless), 3)] == ["0", "1", "2"]


def test_nbest(parser):
    parse = parser.parse_words(["I", "saw", "a", "man", "with", "a", "telescope"], nbest=3)
    scores = [each.score for each in (parse, *parse.alternatives)]
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)


def test_spellings_of_quotes_brackets_and_accents_agree(parser):
    plain = parser.parse_words(['"', "Zoë", "is", "n't", "(", "here", ")", '"'])
    fancy = parser.parse_words(["“", "Zoe\u0308", "is", "n’t", "-LRB-", "here", "-RRB-", "''"])
    assert plain.derivation == fancy.derivation


@pytest.mark.parametrize(
    "words", [["antidisestablishmentarianism"] * 200, ["x" * 100_000], ["\u200b", "\ud800"]]
)
def test_awkward_words_each_get_a_supertag(parser, words):
    assert len(parser.parse_words(words).supertags) == len(words)


def test_misuse(parser):
    with pytest.raises(TypeError, match="list of words"):
        parser.parse_words("Dogs bark")
    with pytest.raises(AmbitreeError, match="at least one word"):
        parser.parse_words([])
    with pytest.raises(AmbitreeError, match="nbest is 0"):
        parser("Dogs bark.", nbest=0)


def edit_json(change):
    return lambda file: file.write_text(json.dumps(change(json.loads(file.read_text()))))


def truncate(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def point_outside(file):
    steps = np.load(file)["steps"]
    steps["category"][0] = 10**6
    np.savez(file, steps=steps)


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("config.json", truncate, r"config.json, line \d+: "),
        (
            "config.json",
            edit_json(lambda data: data | {"format_version": 99}),
            "version 99.*Upgrade",
        ),
        (
            "config.json",
            edit_json(lambda data: data | {"kind": "realizer"}),
            "is a realizer, but a parser",
        ),
        (
            "config.json",
            edit_json(lambda data: {"format_version": 2, "kind": "parser"}),
            "missing required field",
        ),
        ("config.json", edit_json(lambda data: data | {"format_version": 1}), "no release wrote"),
        ("tags.json", edit_json(lambda tags: ["(S", *tags[1:]]), "tags.json.*not a category"),
        ("tags.json", edit_json(lambda tags: tags[1:]), "but tags.json has"),
        ("lexicon.json", lambda file: file.unlink(), "lexicon.json: the file is missing"),
        ("model.onnx", truncate, "model.onnx: this is not a whole ONNX graph"),
        ("tokenizer.json", truncate, "tokenizer.json.*line 1"),
        ("grammar.npz", truncate, "grammar.npz: "),
        ("grammar.npz", point_outside, "grammar.npz: the steps do not belong"),
    ],
)
def test_a_damaged_model_folder(parser, tmp_path, name, damage, cause):
    folder = shutil.copytree(
        parser.folder.path, tmp_path / "model", ignore=shutil.ignore_patterns("*.safetensors")
    )
    damage(folder / name)
    with pytest.raises(AmbitreeError, match=cause):
        Parser.load(folder)
