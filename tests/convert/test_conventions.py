import pytest
from helpers import lines_of

from ambitree import Category
from ambitree.ccg.gold import GoldSentence
from ambitree.convert.conventions import to_ccgbank


def convert(scheme, tagged):
    words, pos, supertags = zip(*(item.split("|") for item in tagged.split()), strict=True)
    place = next(lines_of("x")).place
    sentence = GoldSentence(
        words=[*words],
        pos=[*pos],
        supertags=[*map(Category.parse, supertags)],
        place=place,
        scheme=scheme,
    )
    return [
        " ".join(map("|".join, zip(each.words, each.supertags, strict=True)))
        for each in to_ccgbank([sentence])
    ]


@pytest.mark.parametrize(
    ("scheme", "tagged", "expected"),
    [
        (
            "gmb",
            r"There|EX|NP is|VBZ|(S[dcl]\NP)/NP a|DT|NP/N[nom] gap|NN|N[nom]"
            r" now|RB|(S[dcl]\NP)\(S[dcl]\NP) .|.|S[dcl]\S[dcl]",
            r"There|NP[thr] is|(S[dcl]\NP[thr])/NP a|NP[nb]/N gap|N now|(S\NP)\(S\NP) .|.",
        ),
        (
            "gmb",
            r"$|$|N[num]/N[num] 2|CD|N[num]/N[num] million|CD|N[num] ,|,|CONJ[app]"
            r" May|NNP|N[nam]/N[nam] 2001|CD|N[nam] (|LRB|(NP\NP)/NP 5|CD|N[num] )|RRB|NP\NP",
            r"$|N/N[num] 2|N/N million|N[num] ,|, May|N 2001|N\N (|(NP\NP)/NP 5|N )|RRB",
        ),
        (
            "pmb",
            r"Ann~Lee|X|n 's|X|(np/(n/pp))\np son|X|n/pp gave|X|(s:dcl\np)/pr up|X|pr",
            r"Ann|N/N Lee|N 's|(NP[nb]/N)\NP son|N gave|S[dcl]\NP up|(S\NP)\(S\NP)",
        ),
        (
            "pmb",
            r"Who|X|s:wq/(s:dcl\np) is|X|(s:dcl\np)/np the|X|np/n king|X|n/pp of|X|pp/np Rome|X|n",
            r"Who|S[wq]/(S[q]/NP) is|(S[q]/NP)/NP the|NP[nb]/N king|N of|(NP\NP)/NP Rome|N",
        ),
    ],
)
def test_conversion(scheme, tagged, expected):
    assert convert(scheme, tagged) == [expected]


def test_a_pmb_sentence_with_no_counterpart_is_left_out():
    assert convert("pmb", r"It|X|np is|X|(s:dcl\np)/(s:adj\np) out~of~print|X|s:adj\np") == []
