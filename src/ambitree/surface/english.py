"""The English words whose spelling depends on a neighbour that an edit may have changed."""

import re
from collections.abc import Callable

from ambitree.ud import marks
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, Word

_BEFORE_NT = {"can": "ca", "will": "wo", "shall": "sha"}
_NEVER_BEFORE_NT = ("am", "may")
_NT = re.compile("n['’]?t", re.IGNORECASE)
_CLITIC = re.compile("['’](s|re|ve|ll|d|m)", re.IGNORECASE)


def needless_articles(tree: Tree) -> set[int]:
    """ "A" before a noun that has become plural."""
    return {
        index
        for index in tree.find(lemma="a", deprel="det")
        if (noun := tree.words[tree.heads[index]]).form == NONE
        and noun.features.get("Number") == "Plur"
        and not tree.find(lemma="few", under=tree.heads[index])
    }


def mend_clitics(
    tree: Tree, forms: list[str], spaces: list[str], inflect: Callable[[Word], str]
) -> None:
    """Change the forms and spaces of contractions that an edit has broken up or made."""
    words, original = tree.words, (tree.edited_from or "").lower()
    for index, word in enumerate(words):
        following = forms[index + 1] if index + 1 < len(words) else ""
        if (
            word.upos == "AUX"
            and word.form.lower() in (*_BEFORE_NT.values(), "ai")
            and not _NT.fullmatch(following)
        ):
            forms[index] = inflect(word)
        if not index:
            if _CLITIC.fullmatch(word.form) and word.upos in ("AUX", "VERB"):
                forms[index] = inflect(word)
            continue
        host = words[index - 1]
        is_as_it_was = (
            NONE not in (host.form, word.form)
            and (host.form + spaces[index - 1] + word.form).lower() in original
        )
        if is_as_it_was:
            continue
        if _NT.fullmatch(word.form):
            forms[index - 1], forms[index] = _negated(tree, index - 1, forms[index - 1], word.form)
            spaces[index - 1] = " " if forms[index] == "not" else ""
        elif word.lemma == "not" and forms[index - 1].lower() == "can":
            spaces[index - 1] = ""
        elif word.upos == "PART" and word.relation == "case" and word.form[0] in "'’":
            is_plural = host.features.get("Number") == "Plur" and forms[index - 1].endswith("s")
            forms[index] = word.form[0] + ("" if is_plural else "s")
        elif _CLITIC.fullmatch(word.form) and word.upos in ("AUX", "VERB"):
            forms[index] = inflect(word)
            spaces[index - 1] = spaces[index - 1] or (" " if host.upos != "PUNCT" else "")
        elif (
            _was_joined(host, word) and forms[index - 1][-1].isalnum() and forms[index][0].isalnum()
        ):
            spaces[index - 1] = spaces[index - 1] or " "


def _negated(tree: Tree, host: int, form: str, clitic: str) -> tuple[str, str]:
    word = tree.words[host]
    if word.upos not in ("AUX", "VERB") or word.features.get("VerbForm") != "Fin":
        return form, "not"
    if _CLITIC.fullmatch(form) or form.lower() in _NEVER_BEFORE_NT:
        is_inverted = any(
            subject > host for subject in tree.find(deprel="nsubj", under=word.head - 1)
        )
        return ("are", clitic) if is_inverted and form.lower() == "am" else (form, "not")
    return form[0] + _BEFORE_NT.get(form.lower(), form)[1:], clitic


def _was_joined(host: Word, word: Word) -> bool:
    return word.upos in ("AUX", "VERB", "PART") and bool(
        marks.former_form(word.misc) or marks.former_form(host.misc)
    )
