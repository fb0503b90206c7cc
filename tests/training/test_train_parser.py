import itertools
import json
import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
import transformers
from helpers import search_only
from safetensors.torch import load_file

from ambitree import AmbitreeError, Category, Parser
from ambitree.ccg.formats import auto
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.rules import TypeChange
from ambitree.files import Place
from ambitree.networks.supertagger import GraphLayer, SupertaggerNetwork
from ambitree.training import checkpoint
from ambitree.training.parser.data import read_splits
from ambitree.training.parser.induction import induce_grammar
from ambitree.training.parser.recipes import RECIPES
from ambitree.training.parser.train import train_parser
from ambitree.training.schedule import Schedule

NOUNS, VERBS = ["dogs", "cats", "owls"], ["see", "chase"]


@pytest.fixture(scope="module")
def ccgbank(tmp_path_factory, parser):
    """A folder in CCGbank's layout, with sections that the standard splits use and skip."""
    folder, rng = tmp_path_factory.mktemp("ccgbank"), random.Random(0)
    triples = rng.sample([*itertools.product(NOUNS, VERBS, NOUNS)], 18)
    for section, size in {"00": 24, "01": 3, "02": 30, "21": 34, "23": 5}.items():
        autos, pargs = [], []
        for number in range(1, size + 1):
            subject, verb, thing = rng.choice(triples[:4] if section == "00" else triples[4:])
            parse = search_only(
                parser,
                rf"the|NP[nb]/N {subject}|N {verb}|(S[dcl]\NP)/NP {thing}|N .|.",
            )
            name, words = f"wsj_{section}01.{number}", parse.words
            autos.append(f"ID={name} PARSER=GOLD NUMPARSE=1\n{auto.write_tree(parse)}\n")
            rows = [
                f"{j}\t{i}\t{tag}\t{slot}\t{words[j]} {words[i]}\n"
                for i, tag, slot, j in parse.dependencies
            ]
            pargs.append(f'<s id="{name}"> {len(words) - 1}\n{"".join(rows)}<\\s>\n')
        for kind, entries in {"AUTO": autos, "PARG": pargs}.items():
            (folder / "data" / kind / section).mkdir(parents=True)
            (folder / "data" / kind / section / f"wsj_{section}01.{kind.lower()}").write_text(
                "".join(entries)
            )
    return folder


@pytest.fixture
def command(ccgbank, encoder):
    options = ["--recipe", "paper", "--encoder", encoder, "--epochs", 12, "--learning-rate", 0.01]
    return ["train", "parser", ccgbank, *options]


def test_the_paper_recipe_learns_a_ccgbank_folder_and_resumes_exactly(
    run, command, ccgbank, tmp_path, monkeypatch
):
    assert "64 training and 24 dev sentences; 4 tags" in run(*command, "-o", tmp_path / "whole").err
    report = json.loads(
        run(
            "evaluate",
            "parser",
            ccgbank,
            "--split",
            "test",
            "-m",
            tmp_path / "whole",
            "--format",
            "json",
        ).out
    )
    assert report["settings"]["dependencies"] == "of 5 sentences, from dependency files"
    assert report["scores"]["tag accuracy"] == report["scores"]["LF"] == 100
    assert Parser.load(tmp_path / "whole")("the owls chase cats.")[0].complete
    for file in (tmp_path / "whole").iterdir():
        assert sys.prefix.encode() not in file.read_bytes()

    save = checkpoint.save

    def save_and_die(path, network, optimizer, progress):
        save(path, network, optimizer, progress)
        if progress.step == 8:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "save", save_and_die)
    with pytest.raises(SystemExit):
        run(*command, "-o", tmp_path / "resumed")
    assert "resuming at step 8" in run(*command, "-o", tmp_path / "resumed").err
    whole, resumed = (
        load_file(tmp_path / name / "model.safetensors") for name in ("whole", "resumed")
    )
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["resumed", "whole"]


def test_training_on_two_processes(command, tmp_path):
    launch = [
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        "-m",
        "ambitree",
    ]
    done = subprocess.run(
        [sys.executable, *launch, *map(str, command), "-o", tmp_path / "model"],
        capture_output=True,
        text=True,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
    )
    assert done.returncode == 0, done.stderr
    assert "12 epochs of 2 steps" in done.stderr
    assert Parser.load(tmp_path / "model")("the owls chase cats.")[0].complete


def test_training_never_overwrites_another_folder(fails, command, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert "is not a parser's model folder" in fails(*command, "-o", tmp_path)


def test_the_paper_recipe_has_the_papers_settings():
    recipe = RECIPES["paper"]
    assert (recipe.encoder, recipe.n_tags, recipe.n_layers) == (
        "google-bert/bert-large-uncased",
        425,
        2,
    )
    assert (recipe.schedule.batch_size, recipe.schedule.learning_rate, recipe.schedule.warmup) == (
        16,
        1e-5,
        0.1,
    )


@pytest.mark.parametrize("attention", [True, False])
def test_a_graph_layer_follows_equations_1_and_3(attention):
    torch.manual_seed(0)
    layer, words = GraphLayer(4, attention=attention), torch.randn(5, 4)
    adjacency = (torch.rand(5, 5) < 0.5) | torch.eye(5, dtype=torch.bool)
    for i, output in enumerate(
        layer(words[None], layer.edge_weights(words[None], adjacency[None]))[0]
    ):
        weights = adjacency[i].float()
        if attention:
            left, own, right = (matrix.T for matrix in layer.positions.weight.chunk(3))
            matrices = [left if j < i else right if j > i else own for j in range(5)]
            weights = (
                weights
                * torch.stack([words[i] @ matrices[j] @ words[j] / 2 for j in range(5)]).exp()
            )
            weights = weights / weights.sum()
        expected = layer.norm(sum(weights[j] * layer.linear(words[j]) for j in range(5))).relu()
        assert torch.allclose(output, expected, atol=1e-5)


def test_no_graph_means_no_graph_layers(encoder):
    recipe = replace(RECIPES["paper"], graph="none")
    assert not SupertaggerNetwork(
        transformers.AutoModel.from_pretrained(encoder), {"tags": 4}, recipe
    ).layers


def test_a_grammar_takes_the_rules_that_its_corpus_needs():
    order = [*map(Category.parse, ["NP", "S[dcl]/S[ng]", r"S[ng]\NP"])]
    crossed = GoldSentence(words=[*"abc"], pos=[*"XXX"], supertags=order, place=Place("sample", 1))
    assert "fx" in induce_grammar([crossed], order).rules.combinators

    line = r"(<T Top 0 2> (<T X 0 1> (<L Y P P a Y>) ) (<L Top\X P P b Top\X>) )"
    [sentence] = auto.read([(line, Place("sample", 1))])
    rules = induce_grammar([sentence], sentence.supertags).rules
    assert TypeChange.parse("Y => X") in rules.type_changes
    assert "Top" in rules.roots
    assert "fx" not in rules.combinators


def test_a_teacher_labels_text_once_for_its_student(encoder, tmp_path, monkeypatch, run):
    rows = "1 {0} {0} NOUN NNS _ 2 nsubj _ _\n2 {1} {1} VERB VBP _ 0 root _ _\n3 {2} {2} NOUN NNS _ 2 obj _ _\n\n"
    triples = list(itertools.product(NOUNS, VERBS, NOUNS))
    (tmp_path / "ud.conllu").write_text(
        "".join(rows.format(*each) for each in triples).replace(" ", "\t")
    )
    (tmp_path / "text").write_text("".join(" ".join(each) + "\n" for each in triples))
    schedule = Schedule(n_epochs=25, batch_size=4, learning_rate=0.01)
    small = {"encoder": str(encoder), "schedule": schedule, "restyled_share": 0, "pair_width": 16}
    distilled = RECIPES["distilled"]
    recipe = replace(distilled, teacher=replace(distilled.teacher, **small), **small)

    def train(output):
        teacher, text = tmp_path / "teacher", [tmp_path / "text"]
        train_parser([tmp_path / "ud.conllu"], [], output, recipe, text_paths=text, teacher=teacher)

    def stop(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("ambitree.training.parser.train.read_lines", stop)
        with pytest.raises(KeyboardInterrupt):
            train(tmp_path / "student")
    [labels] = (tmp_path / "teacher/labels").iterdir()
    written = labels.stat().st_mtime_ns, (tmp_path / "teacher/model.onnx").stat().st_mtime_ns
    train(tmp_path / "student")
    assert (
        labels.stat().st_mtime_ns,
        (tmp_path / "teacher/model.onnx").stat().st_mtime_ns,
    ) == written
    assert not list(tmp_path.glob("*.checkpoint"))

    scores = json.loads(
        run("evaluate", "parser", labels, "-m", tmp_path / "student", "--format", "json").out
    )
    assert scores["settings"]["sentences"] == len(triples) - 1  # one is held out
    assert {scores["scores"][name] for name in ("tag accuracy", "LF", "LAS", "lemmas", "XPOS")} == {
        100
    }

    texts = ["owls see cats", "dogs chase owls . cats see"]
    on_graph, on_torch = (
        Parser.load(tmp_path / "student", device=each) for each in ("cpu", "cpu:0")
    )
    batch = on_torch.supertagger.score_all([text.split() for text in texts])
    for text, batched in zip(texts, batch, strict=True):
        for name, alone in on_torch.supertagger(text.split()).items():
            assert batched[name] == pytest.approx(alone, abs=1e-3)
    assert on_torch(texts[0])[0].derivation == on_graph(texts[0])[0].derivation
    if not torch.cuda.is_available():
        with pytest.raises(AmbitreeError, match="cuda cannot be used"):
            Parser.load(tmp_path / "student", device="cuda")


def test_text_needs_a_teacher(fails, command, tmp_path):
    assert "--recipe distilled" in fails(*command, "--text", __file__, "-o", tmp_path / "model")


def test_copies_of_a_sentence_are_held_out_together(tmp_path):
    lines = [
        line
        for n in range(100)
        for line in (f"x-{n}|NN|N ran|VBD|S\\N", f"x|NN|N/N -|HYPH|N/N {n}|CD|N ran|VBD|S\\N")
    ]
    (tmp_path / "corpus").write_text("\n".join(lines))
    train, dev = read_splits([tmp_path / "corpus"], [], tmp_path / "model", convert=False)
    assert (len(train), len(dev)) == (190, 10)
    assert not {"".join(each.words) for each in train} & {"".join(each.words) for each in dev}


def test_a_copy_of_a_given_dev_sentence_is_left_out(tmp_path):
    (tmp_path / "train").write_text("Dogs|NNS|N .|.|.\ncats|NNS|N\n")
    (tmp_path / "dev").write_text("dogs|NNS|N\n")
    train, _ = read_splits(
        [tmp_path / "train"], [tmp_path / "dev"], tmp_path / "model", convert=False
    )
    assert [each.words for each in train] == [("cats",)]


def test_a_bundled_model_is_fine_tuned_and_forgets_nothing(run, fails, tmp_path):
    things = ["bread", "fish", "rice", "soup", "cake", "milk", "tea", "corn"]
    rows = (
        rf"{who}|_|_ ate|_|(S[dcl]\NP)/FOOD {thing}|_|FOOD .|_|."
        for who in ("We", "They")
        for thing in things
    )
    (tmp_path / "new.stagged").write_text("\n".join(rows))
    command = [
        "train",
        "parser",
        tmp_path / "new.stagged",
        "--from",
        "en-fast",
        "-o",
        tmp_path / "model",
    ]
    assert "keeps the model's network" in fails(*command, "--graph", "full")
    run(*command)
    old, new = Parser.load("en-fast"), Parser.load(tmp_path / "model")
    assert new("We ate bread.")[0].supertags == ("NP", r"(S[dcl]\NP)/FOOD", "FOOD", ".")
    text = "The committee, which met in Paris on Monday, has not yet published its report."
    assert new(text)[0].ud == old(text)[0].ud
    assert new(text)[0].derivation == old(text)[0].derivation


def test_the_weights_in_a_graph_give_its_scores(parser):
    words = ["Every", "farmer", "who", "owns", "a", "donkey", "feeds", "it", "."]
    ours, read_back = parser.supertagger(words), Parser.load(device="cpu:0").supertagger(words)
    for name in ("tags", "heads", "relations", "morphologies"):
        assert (ours[name].argmax(1) == read_back[name].argmax(1)).all()
