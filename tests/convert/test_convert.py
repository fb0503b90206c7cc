import re
from collections import Counter

import pytest
from helpers import lines_of, trees
from hypothesis import given

from ambitree import Tree, Word, read_conllu
from ambitree.ccg.formats import auto
from ambitree.convert.ud.agreement import count_agreeing
from ambitree.convert.ud.converter import Converter
from ambitree.convert.ud.tokens import tokenize
from ambitree.ud import conllu

FEATS = {
    "fin": "VerbForm=Fin", "inf": "VerbForm=Inf", "imp": "Mood=Imp|VerbForm=Fin",
    "en": "Tense=Past|VerbForm=Part", "ing": "VerbForm=Ger", "": "_",
}  # fmt: skip
LEMMAS = {"is": "be", "was": "be", "been": "be", "has": "have", "said": "say"}

# Each word is form/UPOS/head/deprel[/verb form], with no Penn tags or enhanced dependencies.
CASES = {
    "auxiliaries and passive": (
        "It/PRON/5/nsubj:pass has/AUX/5/aux/fin not/PART/5/advmod been/AUX/5/aux:pass/en seen/VERB/0/root/en",
        r"NP (S[dcl]\NP)/(S[pt]\NP) VP\VP (S[pt]\NP)/(S[pss]\NP) S[pss]\NP",
    ),
    "copula": (
        "Tea/NOUN/4/nsubj is/AUX/4/cop/fin very/ADV/4/advmod hot/ADJ/0/root ./PUNCT/4/punct",
        r"N (S[dcl]\NP)/(S[adj]\NP) (S[adj]\NP)/(S[adj]\NP) S[adj]\NP .",
    ),
    "control": (
        "I/PRON/2/nsubj urged/VERB/0/root/fin him/PRON/2/obj to/PART/5/mark go/VERB/2/xcomp/inf",
        r"NP ((S[dcl]\NP)/(S[to]\NP))/NP NP (S[to]\NP)/(S[b]\NP) S[b]\NP",
    ),
    "object relative": (
        "jam/NOUN/0/root that/PRON/4/obj I/PRON/4/nsubj ate/VERB/1/acl:relcl/fin",
        r"N (NP\NP)/(S[dcl]/NP) NP (S[dcl]\NP)/NP",
    ),
    "bare relative with a stranded preposition": (
        "men/NOUN/0/root I/PRON/3/nsubj rely/VERB/1/acl:relcl/fin on/ADP/3/obl",
        r"N NP (S[dcl]\NP)/PP PP/NP",
    ),
    "pied piping": (
        "towns/NOUN/0/root in/ADP/3/case which/PRON/5/obl I/PRON/5/nsubj live/VERB/1/acl:relcl/fin",
        r"N (NP\NP)/NP ((NP\NP)/S[dcl])\((NP\NP)/NP) NP S[dcl]\NP",
    ),
    "how many": (
        "How/ADV/2/advmod many/ADJ/3/amod eggs/NOUN/6/obj did/AUX/6/aux/fin he/PRON/6/nsubj eat/VERB/0/root/inf",
        r"((S[wq]/(S[q]/NP))/N)/(NP/N) NP/N N (S[q]/(S[b]\NP))/NP NP (S[b]\NP)/NP",
    ),
    "copular question": (
        "What/PRON/0/root is/AUX/1/cop/fin it/PRON/1/nsubj ?/PUNCT/1/punct",
        "S[wq]/(S[q]/NP) (S[q]/NP)/NP NP .",
    ),
    "imperative and possessive": (
        "Feed/VERB/0/root/imp Ann/PROPN/4/nmod:poss 's/PART/2/case cat/NOUN/1/obj",
        r"(S[b]\NP)/NP N (NP[nb]/N)\NP N",
    ),
    "expletive and comparative": (
        "There/PRON/2/expl are/VERB/0/root/fin more/ADJ/5/advmod than/ADP/3/fixed six/NUM/6/nummod cats/NOUN/2/nsubj",
        r"NP[thr] (S[dcl]\NP[thr])/NP S[adj]\NP ((N/N)/(N/N))\(S[adj]\NP) N/N N",
    ),
    "coordinated verbs": (
        "We/PRON/2/nsubj buy/VERB/0/root/fin and/CCONJ/4/cc sell/VERB/2/conj/fin tea/NOUN/2/obj",
        r"NP (S[dcl]\NP)/NP conj (S[dcl]\NP)/NP N",
    ),
    "date, amount and brackets": (
        "May/PROPN/0/root 3/NUM/1/nummod ,/PUNCT/4/punct 2019/NUM/1/nummod (/PUNCT/6/punct $/SYM/1/appos"
        " 5/NUM/8/compound million/NUM/6/nummod )/PUNCT/6/punct",
        r"N/N[num] N[num] , N\N (NP\NP)/NP N/N[num] N/N N[num] RRB",
    ),
    "a date headed by its day": (
        "on/ADP/3/case May/PROPN/3/nmod:unmarked 3/NUM/0/root",
        "PP/NP N/N[num] N[num]",
    ),
    "whether or not": (
        "Ask/VERB/0/root/imp whether/SCONJ/6/mark or/CCONJ/2/fixed not/PART/2/fixed he/PRON/6/nsubj left/VERB/1/ccomp/fin",
        r"(S[b]\NP)/S[qem] S[qem]/S[dcl] conj S[qem]/S[dcl] NP S[dcl]\NP",
    ),
    "quotation, name and apposition": (
        '"/PUNCT/3/punct I/PRON/3/nsubj left/VERB/6/ccomp/fin ,/PUNCT/3/punct "/PUNCT/3/punct said/VERB/0/root/fin'
        " Ann/PROPN/6/nsubj Lee/PROPN/7/flat ,/PUNCT/11/punct a/DET/11/det cook/NOUN/7/appos",
        r"LQU NP S[dcl]\NP , RQU (S[dcl]\S[dcl])/NP N/N N , NP[nb]/N N",
    ),
}


def tree_of(text):
    words = []
    for item in text.split():
        form, upos, head, deprel, *kind = item.split("/")
        words.append(
            Word(form, LEMMAS.get(form, form), upos, "_", FEATS["".join(kind)], int(head), deprel)
        )
    return Tree(words)


@pytest.fixture(scope="module")
def convert(parser):
    return Converter(parser)


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_constructions(convert, text, expected):
    conversion = convert(tree_of(text))
    assert conversion.reason == ""
    assert [*conversion.parse.supertags] == expected.replace("VP", r"(S\NP)").split()


@pytest.mark.parametrize(("head", "modified"), [(1, "cups"), (3, "tea")])
def test_the_tree_decides_attachment(convert, head, modified):
    parse = convert(
        tree_of(
            f"cups/NOUN/0/root of/ADP/3/case tea/NOUN/1/nmod from/ADP/5/case Goa/PROPN/{head}/nmod"
        )
    ).parse
    assert [parse.words[each.argument] for each in parse.dependencies if each.functor == 3] == [
        modified,
        "Goa",
    ]


def test_agreement_follows_control_and_notices_a_wrong_attachment(convert):
    control = convert(tree_of(CASES["control"][0]))
    assert control.n_agreeing == len(control.parse.dependencies) == 5
    high, low = (
        tree_of(
            f"cups/NOUN/0/root of/ADP/3/case tea/NOUN/1/nmod from/ADP/5/case Goa/PROPN/{head}/nmod"
        )
        for head in (1, 3)
    )
    assert count_agreeing(low, tokenize(low), convert(high).parse.dependencies) == 3


def test_any_tree_gets_a_derivation_or_a_reason(convert):
    outcomes = Counter()

    @given(trees())
    def check(tree):
        conversion = convert(tree)
        outcomes[bool(conversion.parse)] += 1
        assert bool(conversion.parse) != bool(conversion.reason)
        if conversion.parse:
            assert conversion.parse.words == tuple(word.form for word in tree.words)

    check()
    assert min(outcomes[True], outcomes[False]) >= 10


def test_the_command_aligns_hyphenated_words_and_reports_failures(run, tmp_path):
    words = tree_of("well/ADV/3/advmod -/PUNCT/3/punct known/ADJ/4/amod firms/NOUN/0/root").words
    hyphenated = Tree(
        [word._replace(misc="SpaceAfter=No") if at < 2 else word for at, word in enumerate(words)],
        ["# sent_id = a"],
    )
    (tmp_path / "in.conllu").write_text(
        conllu.write(hyphenated) + conllu.write(tree_of("I/PRON/0/root tea/NOUN/1/orphan"))
    )
    output = run("convert", tmp_path / "in.conllu")
    assert output.out.startswith(
        f"ID=a PARSER=ambitree NUMPARSE=1 UD=1-3,4 FILE={tmp_path / 'in.conllu'} LINE=1\n"
    )
    assert [each.words for each in auto.read(lines_of(output.out))] == [("well-known", "firms")]
    assert re.search(r"in.conllu, line 7: not converted: gapping", output.err)


def test_coverage_and_agreement_on_partut(convert, shared):
    files = sorted(shared.glob("data/ud-2.3/UD_English-ParTUT/*.conllu.gz"))
    conversions = [convert(tree) for file in files for tree in read_conllu(file)]
    converted = [each for each in conversions if each.parse]
    assert len(converted) >= 0.88 * len(conversions)
    assert sum(each.n_agreeing for each in converted) >= 0.97 * sum(
        len(each.parse.dependencies) for each in converted
    )
