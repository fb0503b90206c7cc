"""Jigg XML, Prolog and the pictures, read back by the programs that they are for."""

import io
import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from helpers import EXAMPLE, lines_of, search_only
from hypothesis import given
from hypothesis import strategies as st

from ambitree.ccg.formats import documents, jsonl, prolog
from ambitree.ccg.formats.documents import entry

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = ["<script>alert(1)</script>", r"\input{x}", "'),halt(3),('", "a&b_%#$^~", '"]]>', "中é😀"]
SENTENCES = [
    r"Cats|N and|conj dogs|N that|(NP\NP)/(S[dcl]/NP) we|NP fed|(S[dcl]\NP)/NP left|S[dcl]\NP .|.",
    r"Please|S/S go|S[b]\NP ,|, smiling|S[ng]\NP",
    r"the|NP[nb]/N poet|N Burns|NP did|(S[dcl]\NP)/(S[b]\NP) not|(S\NP)\(S\NP) go|S[b]\NP",
    r"of|PP/NP the|NP[nb]/N the|NP[nb]/N",
]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture(scope="module")
def parses(parser):
    hostile = parser.parse_supertags(HOSTILE, ["N/N"] * (len(HOSTILE) - 1) + ["N"])
    return [*(search_only(parser, each, nbest=2) for each in SENTENCES), hostile]


def document(parses, format):
    stream = io.StringIO()
    documents.write(stream, (entry(each, n, format) for n, each in enumerate(parses, 1)), format)
    return stream.getvalue()


def test_jigg_follows_its_contract(parses):
    root = ElementTree.fromstring(document(parses, "jigg"))
    sentences = root.findall("document/sentences/sentence")
    ids = [each.get("id") for each in root.iter() if each.get("id")]
    assert len(ids) == len(set(ids))
    for sentence, parse in zip(sentences, parses, strict=True):
        assert [token.get("surf") for token in sentence.find("tokens")] == [*parse.words]
        assert len(sentence.findall("ccg")) == parse.complete + len(parse.alternatives)
        for ccg in sentence.findall("ccg"):
            assert [span.get("id") for span in ccg if span.get("root")] == [ccg.get("root")]
            children = [child for span in ccg for child in span.get("child", "").split()]
            assert sorted([*children, ccg.get("root")]) == sorted(span.get("id") for span in ccg)
    spans = {(span.get("rule"), span.get("category")) for span in root.iter("span")}
    assert {("conj", r"NP\NP"), ("ba", "S[dcl=true]")} <= spans
    allowed = "fa ba fc bc bx gfc gbc gbx conj lex tr lp rp ltc rtc"
    assert {rule for rule, _ in spans if rule} <= set(allowed.split())


def test_the_peers_get_their_conventions(parser):
    text = "Yesterday, nobody saw Tom, the tallest man that Ann met."
    spans = {
        span.get("id"): span
        for span in ElementTree.fromstring(document(parser(text), "jigg")).iter("span")
    }
    absorbed = [
        spans[span.get("child").split()[1]] for span in spans.values() if span.get("rule") == "rp"
    ]
    assert {span.get("category") for span in absorbed} == {"."}
    assert {span.get("category") for span in spans.values() if span.get("rule") == "tr"} == {
        r"S[X=true]/(S[X=true]\NP)"
    }
    prolog = document(parser(text), "prolog")
    assert "t(np, 'nobody', 'nobody', 'DT'" in prolog
    assert "'tallest', 'tallest'" in prolog


@needs("swipl")
def test_swi_prolog_loads_every_word_as_text(parses, tmp_path):
    (tmp_path / "parses.pl").write_text(document(parses, "prolog"), "utf-8")
    goal = "forall(((ccg(N, T); ccg_alternative(N, _, T)), sub_term(t(_, W, _, _, _, _), T)), (atom_codes(W, C), print([N|C]), nl))"
    done = subprocess.run(
        ["swipl", "--on-warning=status", "-g", goal, "-t", "halt", tmp_path / "parses.pl"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert [*map(json.loads, done.stdout.splitlines())] == [
        [number, *map(ord, word)]
        for is_best in (True, False)
        for number, parse in enumerate(parses, 1)
        for each in ([parse] if is_best else parse.alternatives)
        for word in each.words
    ]


@given(
    st.sampled_from(SENTENCES), st.text(st.characters(codec="utf-8"), min_size=1).filter(str.strip)
)
def test_the_prolog_and_json_readers_undo_their_writers(parser, tagged, word):
    given = search_only(parser, tagged)
    parse = parser.parse_supertags([word, *given.words[1:]], given.supertags)
    [read] = prolog.read(lines_of(document([parse], "prolog")))
    assert (read.words, read.supertags, read.scheme) == (parse.words, parse.supertags, None)
    assert bool(read.derivation) == parse.complete
    again = jsonl.from_object(json.loads(jsonl.write(parse)))
    assert (again.words, again.trees) == (parse.words, parse.trees)


@pytest.mark.parametrize("format", ["svg", "html"])
def test_pictures_are_well_formed_and_hold_words_as_text(parses, format):
    root = ElementTree.fromstring(document(parses, format).removeprefix("<!doctype html>"))
    assert {*HOSTILE, r"(NP\NP)/(S[dcl]/NP)", ">T"} <= {
        text.text for text in root.iter(f"{SVG}text")
    }
    assert not [each for each in root.iter() if each.tag.endswith("script")]


@pytest.mark.parametrize("format", ["svg", "jigg"])
def test_no_sentence_and_control_characters_still_give_xml(parser, format):
    for parses in ([], [parser.parse_words(["a\x01b", "\ufffe"])]):
        assert ElementTree.fromstring(document(parses, format)) is not None


@needs("pdflatex")
@needs("pdftotext")
def test_latex_compiles_and_shows_words_as_text(parser, parses, tmp_path):
    long = parser.parse_words(["Dogs", "bark", "and"] * 80)
    foreign = parser.parse_words(["предложение"] * 40)
    (tmp_path / "parses.tex").write_text(document([*parses, long, foreign], "latex"), "utf-8")
    command = ["pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=batchmode", "parses"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    shown = subprocess.check_output(["pdftotext", tmp_path / "parses.pdf", "-"], text=True)
    assert all(text in shown for text in (*HOSTILE[:2], "[U+4E2D]é"))


def test_results_draw_themselves_in_a_notebook(parser, run):
    [parse] = parser("Dogs bark.")
    assert "Dogs" in ElementTree.fromstring(parse._repr_svg_()).itertext()
    assert "<svg" in parse._repr_html_()
    drawn = run("realize", EXAMPLE, "--format", "svg", "--nbest", 2).out
    assert {"owl", "1", "2", "nsubj"} <= set(ElementTree.fromstring(drawn).itertext())
