"""The personal pronouns."""

from ambitree.rewrite.clauses import Features, inflected
from ambitree.ud.tree import Tree

PERSONAL: dict[str, Features] = {
    "I": {"Person": "1", "Number": "Sing", "Gender": None},
    "we": {"Person": "1", "Number": "Plur", "Gender": None},
    "you": {"Person": "2", "Number": None, "Gender": None},
    "he": {"Person": "3", "Number": "Sing", "Gender": "Masc"},
    "she": {"Person": "3", "Number": "Sing", "Gender": "Fem"},
    "it": {"Person": "3", "Number": "Sing", "Gender": "Neut"},
    "they": {"Person": "3", "Number": "Plur", "Gender": None},
}
REFLEXIVE = {
    "I": "myself", "we": "ourselves", "he": "himself", "she": "herself", "it": "itself", "they": "themselves",
}  # fmt: skip


def as_pronoun(tree: Tree, index: int, lemma: str) -> Tree:
    """Another pronoun in the same case."""
    case = tree.words[index].features.get("Case") or (
        "Nom" if tree.words[index].relation == "nsubj" else "Acc"
    )
    tree = tree.change(index, upos="PRON")
    return inflected(tree, index, PERSONAL[lemma] | {"Case": case, "PronType": "Prs"}, lemma)


def in_case(tree: Tree, index: int, case: str) -> Tree:
    """A phrase's pronouns, those in its conjuncts too, as a subject or an object has them."""
    for each in [index, *tree.find(deprel="conj", under=index)]:
        if tree.words[each].upos == "PRON" and tree.words[each].lemma in PERSONAL:
            tree = tree.change(each, Case=case)
    return tree
