"""Each integration, against the real package."""

import gzip
import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest
from helpers import EXAMPLE, search_only

import ambitree
from ambitree import AmbitreeError
from ambitree.ccg.formats import auto, jsonl
from ambitree.models.folder import BUNDLED

TEXTS = [
    "Alice and Bob, who met in Rome, did not buy the book that I wrote.",
    "Which train did she miss?",
    "Please close the door, said the poet Burns.",
    '"It works," he said (twice), smiling.',
]


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_default_install_imports_no_extra():
    code = "import sys, ambitree; ambitree.Parser.load()('Hi.'); print(*sys.modules)"
    extras = {"torch", "spacy", "lambeq", "ray", "starlette", "huggingface_hub", "nltk"}
    assert not extras & set(python(code).split())


@pytest.fixture(scope="module")
def lambeq_parser():
    from ambitree.integrations.lambeq import AmbitreeParser

    return AmbitreeParser()


def test_lambeq_makes_diagrams_trees_and_circuits(lambeq_parser):
    from lambeq import AtomicType, IQPAnsatz, TreeReader

    for text, diagram in zip(TEXTS, lambeq_parser.sentences2diagrams(TEXTS), strict=True):
        assert {wire.name for box in diagram.boxes for wire in box.cod} <= {"n", "s", "p"}
        assert TreeReader(lambeq_parser).sentence2diagram(text).cod == AtomicType.SENTENCE
    diagram = lambeq_parser.sentence2diagram(["Dogs", "chase", "cats"], tokenised=True)
    assert diagram.cod == AtomicType.SENTENCE
    assert IQPAnsatz({AtomicType.NOUN: 1, AtomicType.SENTENCE: 1}, n_layers=1)(diagram).free_symbols


def test_lambeq_gets_one_result_for_each_sentence(lambeq_parser):
    sentences = ["Dogs bark. Cats purr.", " ", "word " * 300, "Owls hoot."]
    trees = lambeq_parser.sentences2trees(sentences, suppress_exceptions=True)
    assert [tree and tree.text for tree in trees[1:]] == [None, None, "Owls hoot ."]
    with pytest.raises(AmbitreeError, match="fragments"):
        lambeq_parser.sentence2tree(sentences[2])
    with pytest.raises(ValueError, match="tokenised"):
        lambeq_parser.sentences2trees(sentences, tokenised=True)


def test_lambeq_may_choose_the_root():
    from ambitree.integrations.lambeq import AmbitreeParser

    roots = [
        AmbitreeParser(root_cats=[root]).sentence2tree("the plan works") for root in ("NP", "S")
    ]
    assert [tree.biclosed_type.name for tree in roots] == ["np", "s"]


def test_lambeq_takes_wikipedia_and_reads_our_auto(lambeq_parser, parser, shared, tmp_path):
    from lambeq import CCGBankParser

    with gzip.open(shared / "data/text/wikipedia-dump.txt.gz", "rt", encoding="utf-8") as file:
        lines = file.read().splitlines()[::1500]
    diagrams = lambeq_parser.sentences2diagrams(lines, suppress_exceptions=True)
    assert diagrams.count(None) <= 0.02 * len(lines)

    parses = [each for line in lines + TEXTS for each in parser(line) if each.complete]
    (section := tmp_path / "data/AUTO/00").mkdir(parents=True)
    (section / "a.auto").write_text("".join(map(auto.write, parses, range(len(parses)))), "utf-8")
    assert len(CCGBankParser(tmp_path).section2trees(0)) == len(parses)


def test_nltk_trees(parser):
    from ambitree.integrations.nltk import to_tree

    tree = to_tree(search_only(parser, r"Dogs|N bark|S[dcl]\NP"))
    assert str(tree) == r"(S[dcl] (NP (N Dogs)) (S[dcl]\NP bark))"
    assert to_tree(search_only(parser, "the|NP/N of|PP/PP")).label() == "FRAG"


def test_spacy_finds_the_component_and_loads_little_with_it():
    code = "import sys, spacy; print(spacy.blank('en').has_factory('ambitree'), *sys.modules)"
    found, *modules = python(code).split()
    assert found == "True"
    assert not {"onnxruntime", "numba", "ambitree.parse.parser"} & set(modules)


@pytest.mark.parametrize("sentencizer", [False, True])
def test_spacy_annotates_its_own_tokens(parser, sentencizer):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.blank("en")
    if sentencizer:
        nlp.add_pipe("sentencizer")
    nlp.add_pipe("ambitree", config={"nbest": 2})
    empty, blank, doc = nlp.pipe(["", " \n", "  Dogs  bark.\n\nThe cat slept."])
    assert empty._.ccg == blank._.ccg == []
    assert pickle.loads(pickle.dumps(nlp))("Hi.")._.ccg
    doc = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    expected = [parser.parse_words(each.split()) for each in ("Dogs bark .", "The cat slept .")]
    assert [token._.supertag for token in doc if not token.is_space] == [
        tag for parse in expected for tag in parse.supertags
    ]
    assert all(token._.supertag is None for token in doc if token.is_space)
    assert [each._.derivation for each in doc.sents] == [parse.derivation for parse in expected]
    assert [parse.dependencies for parse in doc._.ccg] == [parse.dependencies for parse in expected]


def test_spacy_gets_tags_trees_and_chunks_that_a_new_process_can_read(tmp_path):
    import spacy
    from spacy import displacy

    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[{"ORTH": "garden"}]], {"LEMMA": "yard"})
    nlp.add_pipe("ambitree")
    doc = nlp(" The old  dogs chased Tom Smith's cat in the garden.\nIt is a pet.")
    assert [each.text for each in doc.noun_chunks] == [
        "The old  dogs",
        "Tom Smith's cat",
        "the garden",
        "It",
        "a pet",
    ]
    dogs = doc[4]
    assert (dogs.pos_, dogs.tag_, str(dogs.morph), dogs.lemma_) == (
        "NOUN",
        "NNS",
        "Number=Plur",
        "dog",
    )
    assert (dogs.dep_, dogs.head.dep_, doc[12].lemma_) == ("nsubj", "ROOT", "yard")
    assert [each.root.text for each in doc.sents] == ["chased", "pet"]
    assert "nsubj" in displacy.render(doc, jupyter=False)

    doc.to_disk(tmp_path / "doc")
    (tmp_path / "nlp").write_bytes(pickle.dumps(nlp))
    code = f"import pickle; print(*pickle.load(open({str(tmp_path / 'nlp')!r}, 'rb'))('We sat in a car.').noun_chunks)"
    assert python(code).strip() == "We a car"
    code = f"import spacy; print(spacy.tokens.Doc(spacy.blank('en').vocab).from_disk({str(tmp_path / 'doc')!r})[4]._.supertag)"
    assert python(code).strip() == "N"


def test_a_model_loads_from_the_hubs_cache(tmp_path):
    repository, commit = tmp_path / "models--someone--owls", "0" * 40
    shutil.copytree(BUNDLED / "realizer/pt", repository / "snapshots" / commit)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(commit)
    code = """
import ambitree
print(ambitree.Realizer.load("someone/owls").folder.path.name)
try:
    ambitree.Realizer.load("someone/bats")
except ambitree.AmbitreeError as error:
    print(error)
"""
    loaded, refused = python(code, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1").splitlines()
    assert loaded == commit
    assert "someone/bats: no such model folder" in refused


def test_a_mistyped_local_path_is_not_sent_to_the_hub(fails, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models").mkdir()
    assert "no such model. Give a folder" in fails("parse", "-t", "Hi", "-m", "models/mine")


def test_a_bundled_realizer_runs_on_a_device():
    tree = ambitree.Tree.of("casa", "NOUN", "Number=Plur", det=ambitree.Tree.of("o", "DET"))
    assert ambitree.Realizer.load("pt", device="cpu:0")(tree).text == "As casas"


RAY = """
import json, os, signal, sys
from ambitree.integrations.ray import entail, parse, read_paragraphs, realize, rewrite, start

start(num_cpus=2, log_to_driver=False)
import ray

assert ray.get_runtime_context().gcs_address.startswith("127.0.0.1:")
texts, trees = json.loads(os.environ["INPUT"])
rows = ray.data.from_items([{"id": at, "text": text} for at, text in enumerate(texts)], override_num_blocks=40)
parsed, killed = [], []
for row in parse(rows, n_workers=1, batch_size=10).iter_rows():
    if not killed:
        actors = ray._private.state.actors().values()
        killed = [each["Pid"] for each in actors if "_Parsing" in each["ActorClassName"]]
        os.kill(killed[0], signal.SIGKILL)
    parsed.append((row["id"], list(row["parses"])))
restarts = [each["NumRestarts"] for each in ray._private.state.actors().values() if "_Parsing" in each["ActorClassName"]]
[realized] = realize(ray.data.from_items([{"conllu": trees}]), n_workers=1).take_all()
for _ in range(2):
    paragraphs = rewrite(read_paragraphs(os.environ["HOME"] + "/corpus"), edits={"tense": "past"}, n_workers=16)
    paragraphs.write_parquet(os.environ["HOME"] + "/out", mode="overwrite")
rewritten = sorted((row["line"], row["rewritten"]) for row in ray.data.read_parquet(os.environ["HOME"] + "/out").take_all())
assert rewritten == [(1, "The old dogs\\nbarked."), (4, "It rained.")], rewritten
[proved] = entail(ray.data.from_items([{"premises": ["A poodle barks."], "hypothesis": "A dog barks.", "label": "?"}])).take_all()
assert (proved["label"], proved["given_label"]) == ("entailment", "?")
print(json.dumps([sorted(parsed), list(realized["sentences"]), int(restarts[0])]))
"""


def test_ray_equals_one_process_even_if_a_worker_is_killed(parser, run, tmp_path):
    # Without this file in its home, Ray asks the clouds' metadata addresses where it is running,
    # even with usage reporting off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 0")
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/a.txt").write_text("The old dogs\nbark.\n\nIt rains.\n")
    texts = [f"{TEXTS[number % 4]} It has {number} parts." for number in range(400)]
    output = python(
        RAY,
        INPUT=json.dumps([texts, EXAMPLE.read_text("utf-8")]),
        HOME=str(tmp_path),
        RAY_USAGE_STATS_ENABLED="0",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # which keeps every socket on loopback
    )
    [answer] = [line for line in output.splitlines() if line.startswith("[[")]  # Ray logs there too
    parsed, realized, n_restarts = json.loads(answer)
    assert n_restarts == 1
    assert parsed == [
        [number, [jsonl.write(each).rstrip() for each in parses]]
        for number, parses in enumerate(parser.pipe(texts))
    ]
    assert realized == run("realize", EXAMPLE).out.splitlines()
