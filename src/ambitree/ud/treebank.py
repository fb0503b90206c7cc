"""Treebanks whose words are in their true order, to train and to evaluate on."""

from collections.abc import Sequence

from ambitree.errors import AmbitreeError
from ambitree.files import StrPath
from ambitree.ud.conllu import Layout, read_conllu
from ambitree.ud.hints import in_original_order
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE


def read_treebank(
    path: StrPath, layout: Layout | None = None, encoding: str = "utf-8"
) -> list[Tree]:
    trees = list(read_conllu(path, layout, encoding=encoding))
    if not trees:
        raise AmbitreeError(f"{path}: there are no trees in it")
    if layout == "sr19":
        trees = list(map(in_original_order, trees))
    if all(word.form == NONE for tree in trees for word in tree.words):
        raise AmbitreeError(f"{path}: every FORM is _. Give a treebank that has its words")
    return trees


def has_lemmas(trees: Sequence[Tree]) -> bool:
    return any(word.lemma != NONE for tree in trees for word in tree.words)


def check_forms(tree: Tree) -> None:
    """Refuse a tree of lemmas. A word that is itself an underscore has that lemma too."""
    blank = [word for word in tree.words if word.form == NONE]
    if any(word.lemma != NONE for word in blank) or len(blank) == len(tree) > 1:
        raise AmbitreeError(
            f"{tree.place or 'the tree'}: a word's FORM is _. Give trees that have their words, such as "
            "`ambitree realize --format conllu` makes of lemmas"
        )
