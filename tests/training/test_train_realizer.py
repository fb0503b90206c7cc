import json
import random

import pytest

from ambitree import Realizer, Tree, Word
from ambitree.training.realizer import word2vecf
from ambitree.training.realizer.data import read_treebanks
from ambitree.ud import conllu


def clause(rng):
    """A language with its verb last, adjectives after their nouns, and plurals in -k."""
    subject, thing = rng.sample(["ana", "bel", "cor", "dun", "eli"], 2)
    return Tree(
        [
            Word(subject + "k", subject, "NOUN", feats="Number=Plur", head=4, deprel="nsubj"),
            Word(thing, thing, "NOUN", feats="Number=Sing", head=4, deprel="obj"),
            Word(*[rng.choice(["ro", "su"])] * 2, "ADJ", head=2, deprel="amod"),
            Word(*[rng.choice(["vi", "zo"])] * 2, "VERB", deprel="root"),
        ]
    )


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    file, rng = tmp_path_factory.mktemp("treebank") / "train.conllu", random.Random(0)
    file.write_text("".join(conllu.write(clause(rng)) for _ in range(80)))
    return file


@pytest.mark.parametrize("recipe", ["default", "scratch", "dyer", "average"])
def test_each_recipe_learns_a_small_language(run, treebank, tmp_path, recipe):
    run("train", "realizer", treebank, "--recipe", recipe, "--epochs", 20, "-o", tmp_path / "model")
    scores = json.loads(
        run("evaluate", "realizer", treebank, "-m", tmp_path / "model", "--format", "json").out
    )["scores"]
    assert (scores["exact match"], scores["rho"]) == (100, 1)
    assert [path.name for path in tmp_path.iterdir()] == ["model"]

    words = list(clause(random.Random(1)).words)
    words[1] = words[1]._replace(misc="lin=+1")
    order = Realizer.load(tmp_path / "model")(Tree(words)).order
    assert order.index(1) > order.index(3)
    if recipe != "average":
        assert Realizer.load(tmp_path / "model", device="cpu:0")(Tree(words)).order == order


def test_syntactic_embeddings_group_words_by_their_contexts(tmp_path):
    rng = random.Random(0)
    keys, vectors = word2vecf.train_embeddings(
        [clause(rng) for _ in range(80)], 0, tmp_path / "checkpoint"
    )
    units = dict(zip(keys, vectors / vectors.norm(dim=1, keepdim=True), strict=True))
    assert (
        units["ro|adj|amod"] @ units["su|adj|amod"] > units["ro|adj|amod"] @ units["vi|verb|root"]
    )
    assert vectors.shape[1] == round(2 * len(keys) ** 0.25)


def test_a_file_that_cannot_be_learnt_from(fails, tmp_path):
    (tmp_path / "bare.conllu").write_text("1\t_\ta\tX\t_\t_\t0\troot\t_\t_\n")
    assert "every FORM is _" in fails(
        "train", "realizer", tmp_path / "bare.conllu", "-o", tmp_path / "model"
    )


def test_retraining_leaves_no_stale_files_and_a_local_folder_wins_over_a_bundled_name(
    run, treebank, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    run("train", "realizer", treebank, "--recipe", "average", "-o", "en")
    for name in ("model.onnx", "notes.txt"):
        (tmp_path / "en" / name).write_text("old")
    run("train", "realizer", treebank, "--recipe", "average", "-o", "en")
    assert [(tmp_path / "en" / name).exists() for name in ("model.onnx", "notes.txt")] == [
        False,
        True,
    ]
    assert [each.config.orderer for each in (Realizer.load("en"), Realizer.load())] == [
        "averages",
        "families",
    ]


def test_a_ud_treebank_is_no_corpus_of_supertags(fails, treebank, tmp_path):
    assert "`ambitree convert`" in fails("train", "parser", treebank, "-o", tmp_path / "model")


def test_pretraining_teaches_what_the_treebank_lacks(run, treebank, tmp_path):
    rng = random.Random(2)
    adverb = Word("ne", "ne", "ADV", head=4, deprel="advmod")
    trees = [Tree([*clause(rng).words, adverb]) for _ in range(2000)]
    (tmp_path / "parsed.conllu").write_text("".join(map(conllu.write, trees)))
    options = ["--recipe", "pretrained", "--pretrain", tmp_path / "parsed.conllu", "--epochs", 1]
    assert (
        "2,000 to pretrain on"
        in run("train", "realizer", treebank, *options, "-o", tmp_path / "model").err
    )
    result = Realizer.load(tmp_path / "model")(trees[0])
    assert result.order == (0, 1, 2, 3, 4)
    assert result.score > -0.5
    assert (tmp_path / "model/ngrams.npz").exists()


def test_no_copy_of_a_dev_sentence_is_learnt_from(treebank):
    def texts(trees):
        return {tree.text for tree in trees}

    data = read_treebanks([treebank, treebank], [], [treebank])
    assert data.dev and data.train and data.parsed
    assert not texts(data.dev) & texts([*data.trees, *data.parsed])


def test_the_seed_and_the_batch_size_reach_pretraining(run, treebank, monkeypatch):
    given = []
    monkeypatch.setattr(
        "ambitree.training.realizer.train.train_realizer", lambda *all, **_: given.append(all[3])
    )
    run(
        "train",
        "realizer",
        treebank,
        "--pretrain",
        treebank,
        "--seed",
        7,
        "--batch-size",
        3,
        "-o",
        "unused",
    )
    assert (given[0].pretraining.seed, given[0].pretraining.batch_size) == (7, 3)


def test_a_bundled_model_learns_a_habit_and_keeps_the_rest(run, fails, treebank, tmp_path):
    def sentence(noun, adjective):
        return Tree(
            [
                Word("We", "we", "PRON", "PRP", "Case=Nom|Number=Plur|Person=1", 2, "nsubj"),
                Word("saw", "see", "VERB", "VBD", "Tense=Past|VerbForm=Fin", 0, "root"),
                Word(
                    "octopodes" if noun == "octopus" else f"{noun}s",
                    noun,
                    "NOUN",
                    "NNS",
                    "Number=Plur",
                    2,
                    "obj",
                ),
                Word(adjective, adjective, "ADJ", "JJ", "Degree=Pos", 3, "amod"),
            ]
        )

    nouns, adjectives = (
        ["octopus", "owl", "dog", "cat", "hat", "ship"],
        ["red", "old", "big", "new", "wet", "shy"],
    )
    file, model = tmp_path / "verse.conllu", tmp_path / "model"
    file.write_text(
        "".join(conllu.write(sentence(noun, each)) for noun in nouns for each in adjectives)
    )
    run("train", "realizer", file, "--from", "en", "-o", model)
    lemmas = Tree([word._replace(form="_") for word in sentence("octopus", "blue").words])
    assert Realizer.load(model)(lemmas).text == "We saw octopodes blue"
    assert Realizer.load(model).inflect("mouse", "NOUN", "Number=Plur") == "mice"
    assert "--recipe" in fails(
        "train", "realizer", treebank, "--from", "en", "--recipe", "dyer", "-o", model
    )


def test_a_bundled_network_is_read_back_from_its_graph(parser):
    [parse] = parser("The old owl that we heard last night caught two mice in the barn.")
    from_graph, on_torch = (Realizer.load(device=each)(parse.ud) for each in ("cpu", "cpu:0"))
    assert on_torch.order == from_graph.order
    assert on_torch.score == pytest.approx(from_graph.score, abs=0.2)
