"""The server as users start it, with a real client and a real browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from helpers import EXAMPLE

from ambitree.ccg.formats import jsonl
from ambitree.web.app import MAX_REQUEST_BYTES


@pytest.fixture(scope="module")
def url():
    command = [sys.executable, "-m", "ambitree", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(
                found[0]
                for line in server.stderr
                if (found := re.search(r"http://127.0.0.1:\d+", line))
            )
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()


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
        ("parse", {"json": {}}, 400, "text must be a string"),
        ("parse", {"json": ["Hi"]}, 400, "must be an object"),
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


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_page_in_a_browser(url):
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=not is_root
        )
        page, requests, errors = browser.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        expect(page.locator("#parse h2")).to_contain_text("The owl")

        text = "I saw <img src=x onerror=alert(1)> with a hat"
        page.get_by_label("English text").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator("#parse h2")).to_have_text(text)
        expect(page.locator("img")).to_have_count(0)
        expect(page.locator("#parse table")).to_have_count(2)
        assert " ".join(page.locator(".chunk").all_inner_texts()).replace(" ", "") == text.replace(
            " ", ""
        )
        best = page.locator("#parse svg").first.inner_html()
        page.get_by_role("button", name="Parse 2").click()
        assert page.locator("#parse svg").first.inner_html() != best

        page.locator("nav").get_by_text("Realize").click()
        expect(page.locator("#realize svg")).to_contain_text("mice")
        page.get_by_label("CoNLL-U").fill("1\towl")
        page.locator("#realize form button").click()
        expect(page.get_by_role("alert")).to_contain_text("line 1")
    assert not errors
    assert all(each.startswith(url) for each in requests)
