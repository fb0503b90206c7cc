"""The server as users start it, with a real client."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from helpers import EXAMPLE, serving

from ambitree.ccg.formats import jsonl
from ambitree.web.requests import MAX_REQUEST_BYTES


@pytest.fixture(scope="module")
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


def test_sixteen_clients_get_what_the_library_gives(client, parser):
    texts = [f"The {number} owls hooted. Did they sleep?" for number in range(64)]
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda text: client.post("/api/parse", json={"text": text}), texts))
    for text, answer in zip(texts, answers, strict=True):
        expected = [jsonl.as_object(each, with_alternatives=True) for each in parser(text)]
        assert answer.json() == {"sentences": expected}


def test_realizing(client, run):
    answer = client.post("/api/realize", json={"conllu": EXAMPLE.read_text("utf-8"), "nbest": 2})
    sentences = answer.json()["sentences"]
    assert [each["text"] for each in sentences] == run("realize", EXAMPLE).out.splitlines()
    assert len(sentences[0]["alternatives"]) == 1


@pytest.mark.parametrize(
    ("path", "sent", "status", "message"),
    [
        ("parse", {"json": {"text": "a" * MAX_REQUEST_BYTES}}, 413, "1,000,000 bytes"),
        ("parse", {"json": {"text": "Hi", "nbest": 500}}, 400, "from 1 to 20"),
        ("parse", {"json": {"text": "Hi", "nbset": 2}}, 400, "unknown field `nbset`"),
        ("realize", {"json": {"conllu": "", "keep_order": ["cnoj"]}}, 400, "Did you mean conj"),
        (
            "correct",
            {"json": {"sentences": [{"text": "Hi", "phrases": [[0, 9]]}]}},
            400,
            "no slice",
        ),
        ("parse", {"json": {}}, 400, "missing required field `text`"),
        ("parse", {"json": ["Hi"]}, 400, "Send an object"),
        ("parse", {"content": '{"text": "Hi"}'}, 415, "Content-Type"),
        (
            "parse",
            {"content": "{", "headers": {"Content-Type": "application/json"}},
            400,
            "not JSON",
        ),
        ("realize", {"json": {"conllu": "1\ta\n"}}, 400, "conllu, line 1"),
        ("realize", {"json": {"conllu": "", "model": "/etc"}}, 400, "one of: en, pt"),
    ],
)
def test_a_bad_request_gets_its_reason(client, path, sent, status, message):
    answer = client.post(f"/api/{path}", **sent)
    assert answer.status_code == status
    assert message in answer.json()["error"]


def test_half_an_emoji_is_only_text(client):
    answer = client.post(
        "/api/parse",
        content=r'{"text": "a \ud83d b", "pictures": true}',
        headers={"Content-Type": "application/json"},
    )
    assert answer.json()["sentences"][0]["text"] == "a \ud83d b"


def test_another_host_name_is_refused(client):
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_a_port_in_use_is_reported(url, fails):
    assert "Give another --port" in fails("serve", "--port", url.rpartition(":")[2])


def test_parsing_takes_a_model_an_input_and_a_root(client):
    sent = {"text": "dogs that bark\ncats", "input": "tokens", "model": "en-fast", "root": ["NP"]}
    sentences = client.post("/api/parse", json=sent).json()["sentences"]
    assert [(each["line"], each["derivation"]["category"]) for each in sentences] == [
        (1, "NP"),
        (2, "NP"),
    ]


def test_corrections_formulas_inference_and_rewriting(client):
    def post(route, **fields):
        return client.post(f"/api/{route}", json=fields).json()

    sentence = {"text": "I saw a man with a telescope.", "supertags": {"4": "PP/NP"}}
    assert post("correct", sentences=[sentence])["sentences"][0]["words"][6]["deprel"] == "obl"
    assert "with|IN|PP/NP" in post("export", sentences=[sentence], format="supertags")["document"]
    assert (
        post("interpret", text="Tom sings.")["sentences"][0]["fol"]
        == "exists e1.(sing(e1) & subject(e1,tom))"
    )
    assert (
        post("entail", premises=["No dog barks."], hypothesis="A poodle barks.")["label"]
        == "contradiction"
    )
    assert post("rewrite", text="Tom sings.", tense="past")["sentences"][0]["text"] == "Tom sang."


def test_a_busy_server_answers_a_small_request_and_stops_on_a_signal():
    with (
        serving() as (server, url),
        ThreadPoolExecutor(4) as pool,
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):
        large = [
            pool.submit(client.post, "/api/parse", json={"text": text * 20_000})
            for text in ("dogs that cats bite ", "Dogs bark at the cats of Rome. ") * 2
        ]
        for _ in range(3):
            assert client.post("/api/parse", json={"text": "Dogs bark."}).status_code == 200
        assert not any(each.done() for each in large)
        server.terminate()
        assert {each.result().status_code for each in large} == {503}
        server.wait(30)
