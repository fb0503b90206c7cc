"""The page in a real browser."""

import os
import shutil

import pytest
from helpers import lines_of
from playwright.sync_api import expect, sync_playwright

from ambitree.ccg.formats import conllu

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
expect.set_options(timeout=30_000)

TELESCOPE = "I saw a man with a telescope."


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=not is_root
        )


@pytest.fixture
def page(browser, url):
    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(url)
    expect(page.locator("#parse .formula")).to_contain_text("owl")
    yield page
    page.close()
    assert not errors
    assert all(each.removeprefix("blob:").startswith(url) for each in requests)


def parse(page, text):
    page.get_by_label("English text").fill(text)
    page.keyboard.press("Enter")


def ud(page):
    return page.locator("#parse svg").last


def test_users_text_stays_text(page):
    parse(page, text := "I saw <img src=x onerror=alert(1)> with a hat")
    expect(page.locator("#parse h2")).to_have_text(text)
    expect(ud(page)).to_contain_text("hat")
    expect(page.locator("img")).to_have_count(0)


def test_an_old_answer_never_replaces_a_new_one(page):
    held = []
    page.route("**/api/parse", lambda route: held.append(route), times=1)
    parse(page, "This one is slow.")
    parse(page, "Dogs bark.")
    expect(ud(page)).to_contain_text("bark")
    held[0].continue_()
    expect(page.locator("#parse h2")).to_have_text("Dogs bark.")


def test_a_correction_by_keyboard_is_followed_kept_and_downloaded(page):
    parse(page, TELESCOPE)
    expect(ud(page)).to_contain_text("telescope")
    page.locator(".word").nth(4).press("Enter")
    page.get_by_label("Another category").fill("PP/NP")
    page.keyboard.press("Enter")
    expect(page.locator(".word.fixed")).to_be_focused()
    page.reload()
    expect(page.locator(".word.fixed")).to_contain_text("PP/NP")
    expect(ud(page)).to_contain_text("obl")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    [saved] = conllu.read(lines_of(download.value.path().read_text("utf-8")))
    assert (saved.supertags[4], bool(saved.derivation)) == ("PP/NP", True)


def test_a_marked_phrase_and_another_reading_each_change_the_tree(page):
    parse(page, TELESCOPE)
    expect(ud(page)).to_contain_text("telescope")
    first = ud(page).text_content()
    page.get_by_role("button", name="Parse 2").click()
    expect(ud(page)).not_to_have_text(first)
    page.locator(".word").nth(2).click()
    page.get_by_role("button", name="Start a phrase here").click()
    page.locator(".word").nth(6).click()
    expect(page.get_by_role("button", name="Phrase: a man with a telescope")).to_be_visible()
    expect(ud(page)).to_contain_text("nmod")


def test_every_sentence_opens_and_fits_a_phone(page):
    page.set_viewport_size({"width": 400, "height": 800})
    parse(page, "Dogs bark. " * 21 + "The owls " + "and the cats of the old farm " * 7 + "slept.")
    page.locator("#parse h2").nth(21).click()
    expect(ud(page)).to_contain_text("slept")
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    assert all(int(each.get_attribute("width")) < 500 for each in page.locator("#parse svg").all())


def test_errors_say_what_to_do(page):
    parse(page, " ")
    expect(page.get_by_role("alert")).to_contain_text("Type a sentence")
    page.locator("nav").get_by_text("Realize").click()
    expect(page.locator("#realize svg")).to_contain_text("mice")
    page.get_by_label("CoNLL-U").fill("# a\n" * 18 + "1\towl")
    page.locator("#realize form button").click()
    expect(page.locator("#realize .error pre")).to_contain_text("19  1\towl")
    page.route("**/api/realize", lambda route: route.abort())
    page.locator("#realize form button").click()
    expect(page.locator("#realize .error")).to_contain_text("Start it again")


def test_inference_and_rewriting(page):
    page.locator("nav").get_by_text("Infer").click()
    expect(page.locator("#infer h2")).to_have_text("entailment")
    expect(page.locator("#infer .formula").last).to_contain_text("poodle(x1) → dog(x1)")
    page.locator("nav").get_by_text("Rewrite").click()
    page.get_by_label("Voice").select_option("passive")
    expect(page.locator("#rewrite h2")).to_have_text("The cat was chased by the dog.")
