import gzip
from dataclasses import replace
from itertools import permutations, product

import layout
import pytest
import realizers
from constructions import TEMPLATES, Vocabulary, filled_templates
from craft import read_craft
from english_lexicon import _ONES, _TENS, write_lexicon, write_pronunciations
from parsers import Build, Plan

from ambitree import Parser, Realizer
from ambitree.ccg.formats import auto
from ambitree.training.morphology.lexicon import read_lexicon
from ambitree.training.realizer.recipes import RECIPES
from ambitree.training.schedule import Schedule
from ambitree.training.surface.sounds import learn_sounds, read_pronunciations
from ambitree.ud import conllu


def test_the_english_lexicon_ranks_its_forms_and_drops_doubtful_ones(tmp_path):
    files = {
        "lexicons/12dicts/2of12id.txt.gz": "zing V {a}: zinged  zinging  zings\n"
        "zing V {b}: zang  zung (@zungen)  zinging  zings\nwary A:\n-odd N: odds\n",
        "lexicons/agid/infl.txt.gz": "wug N: wugs, wuggen 2\nfep N: feps?\nblick V?: blicked | blicking | blicks\n",
        "text/some.txt.gz": "It zang.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(gzip.compress(text.encode()))
    write_lexicon(tmp_path, tmp_path / "out")
    cells = {name: table.forms for name, table in read_lexicon([tmp_path / "out"]).items()}
    assert cells["V;V.PTCP;PST"] == {"zing": ["zung", "zinged"]}
    assert cells["ADJ;CMPR"] == {"wary": ["more wary"]}
    assert [cells["N;PL"].get(lemma) for lemma in ("wug", "fep", "odd")] == [["wugs"], None, None]


def test_the_sounds_know_every_word_of_their_dictionary(shared, tmp_path):
    write_pronunciations(shared / "data", tmp_path / "out")
    words = read_pronunciations(tmp_path / "out")
    sounds = learn_sounds(words)
    known = {word: own[0][0][-1].isdigit() for word, own in words.items() if word.isalnum()}
    assert len(known) > 100_000
    assert {word: sounds.onset(word) for word in known} == known


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(gzip.compress(text.encode()))


@pytest.fixture
def tiny_data(tmp_path, parser):
    """The layout of the real data, with a few sentences of our own in each corpus."""
    data = tmp_path / "data"
    nouns = ["dogs", "cats", "owls", "old men"]
    texts = [
        f"The {first} {verb} the {second}."
        for first, second in permutations(nouns, 2)
        for verb in ("see", "chase", "talked to")
    ]
    parses = [parser(text)[0] for text in texts]
    entries = (
        f"ID=p{number % 30:02}_d0001.{number} PARSER=C&C NUMPARSE=1\n{auto.write_tree(parse)}\n"
        for number, parse in enumerate(parses[:24], 7)
    )
    write(data / layout.GMB, "".join(entries))
    write(data / layout.PMB, "Dogs|NNS|N bark|VBP|S[dcl]\\NP\n")
    for treebank, split in product(
        [layout.EWT, layout.OLD_EWT, layout.GUM, layout.BOSQUE], ["train", "dev"]
    ):
        own = parses[:3] if split == "dev" else parses[3:]
        write(
            data / treebank.format(split),
            "".join(f"# sent_id = {n}\n{conllu.write(each.ud)}" for n, each in enumerate(own)),
        )
        write(data / layout.PROPBANK.format(split), "2\t3\ttalk.01\tARG0:1-2 ARG2:4-6\n")
    write(data / layout.CRAFT, CRAFT + "\n")
    write(data / "text/some.txt.gz", "\n".join(text.replace("the ", "") for text in texts))
    write(data / "lexicons/12dicts/2of12id.txt.gz", "dog N: dogs\n")
    write(data / "lexicons/agid/infl.txt.gz", "owl N: owls\n")
    write(
        data / "lexicons/cmudict/cmudict.dict.gz",
        "".join(
            f"{word} {'AH1' if word[0] in 'ae' else 'W'} N\n" for word in f"{_ONES} {_TENS}".split()
        ),
    )
    return data


CRAFT = (
    "( (S (NP-SBJ (DT The) (NML (NN stem) (NN cell)) (NN line)) (VP (VBZ is) (ADJP (NN Tbx) (HYPH -) (JJ free)) "
    "(NP (-NONE- *))) (. .)) )"
)


def test_craft_gives_compounds_and_phrases(tmp_path):
    write(tmp_path / "trees.gz", CRAFT)
    [sentence] = read_craft(tmp_path / "trees.gz")
    assert sentence.text == "The stem cell line is Tbx-free ."
    assert (sentence.supertags[:4], sentence.phrases) == (
        ("_", "(N/N)/(N/N)", "N/N", "_"),
        ((0, 4), (1, 3)),
    )


def test_every_template_has_a_derivation(monkeypatch):
    monkeypatch.setattr(Vocabulary, "forms", lambda *_: ["wug"])
    parses = list(filled_templates(Vocabulary([]), n_each=3, seed=0))
    assert len(parses) == 3 * len(TEMPLATES)


def test_the_parser_recipe_runs_whole_and_resumes(tiny_data, encoder, tmp_path):
    def tiny(recipe):
        schedule = Schedule(n_epochs=8, batch_size=8, learning_rate=0.01)
        teacher = recipe.teacher and tiny(recipe.teacher)
        return replace(
            recipe, encoder=str(encoder), schedule=schedule, pair_width=16, teacher=teacher
        )

    full = Plan()
    students = {name: tiny(recipe) for name, recipe in full.students.items()}
    build = Build(
        tiny_data,
        tmp_path / "work",
        replace(full, first=tiny(full.first), students=students, n_fillings=1),
    )
    build.run(tmp_path / "models")
    for name in students:
        folder = tmp_path / "models/parser" / name
        assert "LAS on GUM dev" in (folder / "README.md").read_text()
        assert not (folder / "model.safetensors").exists()
        assert Parser.load(folder)("The dogs see the cats.")[0].complete
    trained_at = (tmp_path / "work/teacher/model.onnx").stat().st_mtime_ns
    build.train_teacher()
    assert (tmp_path / "work/teacher/model.onnx").stat().st_mtime_ns == trained_at


def test_the_realizer_recipes_run_whole_and_resume(tiny_data, tmp_path, parser):
    build = realizers.Build(tiny_data, tmp_path / "work", tmp_path / "models")
    short = Schedule(n_epochs=2, batch_size=32, learning_rate=0.004)
    build.english(
        replace(RECIPES["pretrained"], schedule=short, pretraining=short, width=32, n_layers=1)
    )
    build.portuguese(replace(RECIPES["default"], schedule=short))
    tree = parser("The dogs see the cats.")[0].ud
    for name, treebank in {"en": "GUM", "pt": "Bosque"}.items():
        folder = tmp_path / "models/realizer" / name
        assert f"on {treebank} dev" in (folder / "README.md").read_text()
        assert not (folder / "model.safetensors").exists()
        assert sorted(Realizer.load(folder)(tree).order) == [*range(len(tree))]
    trained_at = (tmp_path / "work/en/model.onnx").stat().st_mtime_ns
    build.english()
    assert (tmp_path / "work/en/model.onnx").stat().st_mtime_ns == trained_at
