"""The labels that all of Universal Dependencies shares."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from ambitree.errors import FORCE, AmbitreeError
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, without_subtype

RELATIONS = (
    "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound",
    "conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat",
    "goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan",
    "parataxis", "punct", "reparandum", "root", "vocative", "xcomp",
)  # fmt: skip

UPOS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
    "PUNCT", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip

INFLECTIONAL_FEATURES = {
    "Animacy": "Anim Hum Inan Nhum",
    "Aspect": "Hab Imp Iter Perf Prog Prosp",
    "Case": "Abe Abl Abs Acc Add Ade All Ben Cau Cmp Cns Com Dat Del Dis Ela Equ Erg Ess Gen Ill Ine "
    "Ins Lat Loc Nom Par Per Sbe Sbl Spl Sub Sup Tem Ter Tra Voc",
    "Definite": "Com Cons Def Ind Spec",
    "Degree": "Abs Aug Cmp Dim Equ Pos Sup",
    "Gender": "Com Fem Masc Neut",
    "Mood": "Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub",
    "Number": "Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri",
    "Person": "0 1 2 3 4",
    "Polarity": "Neg Pos",
    "Tense": "Fut Imp Past Pqp Pres",
    "VerbForm": "Conv Fin Gdv Ger Inf Part Sup Vnoun",
    "Voice": "Act Antip Bfoc Cau Dir Inv Lfoc Mid Pass Rcp",
}
"""Each with its values."""


_MAX_MISLABELLED_SHARE = 1 / 3


@lru_cache(maxsize=10_000)
def label_fault(upos: str, deprel: str, others: frozenset[str] = frozenset()) -> str | None:
    """What is wrong with a word's labels, if they are neither UD's nor among the lower-case `others`."""
    if upos != NONE and upos.upper() not in UPOS and upos.lower() not in others:
        return (
            f"the UPOS {upos} is not one of Universal Dependencies. Give tags such as NOUN and "
            "VERB there, and put Penn tags such as NN in the XPOS column"
        )
    relation = without_subtype(deprel.lower())
    if deprel != NONE and relation not in RELATIONS and relation not in others:
        hint = "".join(
            f", though {each} is" for each in get_close_matches(relation, RELATIONS, 1, 0.85)
        )
        return (
            f"the relation {deprel} is not one of Universal Dependencies{hint}. Give UD trees, such as "
            "`ambitree parse --format conllu` writes: they have case and obl for spaCy's prep and pobj"
        )
    return None


def label_faults(tree: Tree, others: frozenset[str] = frozenset()) -> Iterator[str]:
    return filter(None, [label_fault(word.upos, word.deprel, others) for word in tree.words])


def check_labels(trees: Sequence[Tree], others: frozenset[str] = frozenset()) -> None:
    """Refuse trees of which too many have other labels for those to be slips."""
    faults = [(tree, fault) for tree in trees if (fault := next(label_faults(tree, others), None))]
    if len(faults) > _MAX_MISLABELLED_SHARE * len(trees):
        tree, fault = faults[0]
        raise AmbitreeError(f"{tree.place or 'the tree'}: {fault}. {FORCE}")
