import pytest
from helpers import lines_of, links, search_only

from ambitree.ccg.formats import supertags
from ambitree.evaluation.parsing import evaluate_parser
from ambitree.evaluation.references import read_references

CASES = {
    "subject relative": (
        r"men|N who|(NP\NP)/(S[dcl]\NP) have|(S[dcl]\NP)/(S[pt]\NP) left|S[pt]\NP",
        "who 1 men; who 2 have; have 1 men; have 2 left; left 1 men",
    ),
    "long object relative": (
        r"it|NP that|(NP\NP)/(S[dcl]/NP) I|NP said|(S[dcl]\NP)/S[dcl] he|NP ate|(S[dcl]\NP)/NP",
        "that 1 it; that 2 said; said 1 I; said 2 ate; ate 1 he; ate 2 it",
    ),
    "bare relative": (
        r"jam|N he|NP ate|(S[dcl]\NP)/NP ran|S[dcl]\NP",
        "ate 1 he; ate 2 jam; ran 1 jam",
    ),
    "whose": (
        r"men|N whose|((NP\NP)/(S[dcl]\NP))/N dogs|N ran|S[dcl]\NP",
        "whose 1 men; whose 2 ran; whose 3 dogs; ran 1 dogs",
    ),
    "free relative": (
        r"what|NP/(S[dcl]/NP) he|NP ate|(S[dcl]\NP)/NP",
        "what 1 ate; ate 1 he; ate 2 what",
    ),
    "partitive": (
        r"men|N many|NP of|(NP\NP)/NP whom|((NP\NP)/(S[dcl]\NP))\(NP/NP) ran|S[dcl]\NP",
        "of 1 many; of 2 men; whom 1 men; whom 2 ran; whom 3 many; ran 1 many",
    ),
    "tough": (
        r"it|NP is|(S[dcl]\NP)/(S[adj]\NP) hard|(S[adj]\NP)/((S[to]\NP)/NP)"
        r" to|(S[to]\NP)/(S[b]\NP) eat|(S[b]\NP)/NP",
        "is 1 it; is 2 hard; hard 1 it; hard 2 to; to 2 eat; eat 2 it",
    ),
    "question": (
        r"Which|(S[wq]/(S[q]/NP))/N jam|N did|(S[q]/(S[b]\NP))/NP he|NP eat|(S[b]\NP)/NP",
        "Which 1 did; Which 2 jam; did 1 eat; did 2 he; eat 1 he; eat 2 jam",
    ),
    "right node raising": (
        r"I|NP buy|(S[dcl]\NP)/NP and|conj you|NP sell|(S[dcl]\NP)/NP jam|N",
        "buy 1 I; buy 2 jam; sell 1 you; sell 2 jam",
    ),
    "argument clusters": (
        r"I|NP gave|((S[dcl]\NP)/NP)/NP him|NP tea|N and|conj her|NP jam|N",
        "gave 1 I; gave 2 tea; gave 2 jam; gave 3 him; gave 3 her",
    ),
    "coordinated modifiers": (r"old|N/N and|conj new|N/N jam|N", "old 1 jam; new 1 jam"),
    "negated auxiliary": (
        r"I|NP do|(S[dcl]\NP)/(S[b]\NP) not|(S\NP)\(S\NP) run|S[b]\NP",
        "do 1 I; do 2 run; not 2 do; run 1 I",
    ),
    "adjunct control": (
        r"I|NP left|S[dcl]\NP after|((S\NP)\(S\NP))/(S[ng]\NP) eating|S[ng]\NP",
        "left 1 I; after 2 left; after 3 eating; eating 1 I",
    ),
    "reporting verb": (
        r"I|NP left|S[dcl]\NP ,|, he|NP said|(S[dcl]\S[dcl])\NP today|S\S",
        "left 1 I; said 1 left; said 2 he; today 1 said",
    ),
}


@pytest.mark.parametrize(("tagged", "expected"), CASES.values(), ids=CASES)
def test_constructions(parser, tagged, expected):
    parse = search_only(parser, tagged)
    assert parse.complete
    assert links(parse) == set(expected.split("; "))


def test_worked_examples(parser, shared):
    for case in (shared / "cases/dependencies.txt").read_text().strip().split("\n\n"):
        tagged, expected = case.split("\n")
        [sentence] = supertags.read(lines_of(tagged))
        assert links(parser.parse_supertags(sentence.words, sentence.supertags)) == set(
            expected.split("; ")
        )


def test_geometry_derivations_give_the_reference_dependencies(parser, shared):
    files = [shared / f"data/ccg/measure-only/geometry.{kind}" for kind in ("auto", "deps")]
    assert evaluate_parser(parser, read_references(files), "derivations").scores["LF"] >= 99


@pytest.mark.parametrize("name", ["genia", "questions"])
def test_gold_supertags_have_derivations(parser, shared, name):
    references = read_references([shared / f"data/ccg/measure-only/{name}.stagged"])
    assert evaluate_parser(parser, references, "supertags").scores["coverage"] >= 97
