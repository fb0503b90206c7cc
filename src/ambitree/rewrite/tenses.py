"""The past, the present and the future."""

from functools import partial

from ambitree.rewrite import NotApplicable, Tense
from ambitree.rewrite.clauses import (
    BARE,
    MODAL,
    Clause,
    Features,
    for_each,
    inflected,
    main_clauses,
    under_auxiliary,
    uninverted,
)
from ambitree.surface.concord import person_and_number, subject_of
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word

_FUTURE = ("will", "shall")
_MODALS: dict[str, dict[Tense, str]] = {"can": {"past": "could"}, "could": {"present": "can"}}
_AFTER_WILL = frozenset(
    [
        "already",
        "also",
        "always",
        "generally",
        "never",
        "often",
        "probably",
        "soon",
        "still",
        "then",
        "typically",
        "usually",
    ]
)
_SAME_TIME = frozenset(
    ["after", "as", "because", "before", "once", "until", "when", "whenever", "while"]
)


def set_tense(tree: Tree, tense: Tense) -> Tree:
    """Change the main clauses, and the clauses of time and cause that had their tense."""
    root = Clause(tree, tree.root)
    old = _tense_of(root, root.tensed)
    if old == tense:
        return tree
    # "When she comes, he will leave" has the present for the future.
    old_inner: Tense = "present" if old == "future" else old
    new_inner: Tense = "present" if tense == "future" else tense
    tree = for_each(tree, _adverbial_clauses, partial(_shifted, old=old_inner, new=new_inner))
    tree = _in_tense(Clause(tree, tree.root), tense)
    return for_each(tree, _clauses_beside, partial(_shifted, old=old, new=tense))


def _tense_of(clause: Clause, finite: int) -> Tense:
    verb = clause.word(finite)
    if verb.upos == "AUX" and verb.lemma in _FUTURE:
        return "future"
    is_past = verb.features.get("Tense") == "Past" or verb.lemma == "could"
    return "past" if is_past else "present"


def _clauses_beside(tree: Tree) -> list[Clause]:
    """All that are joined to the first, whether or not they have a verb with a tense."""
    root, *others = main_clauses(tree)
    return [*others, *(each for clause in [root, *others] for each in clause.sharing)]


def _adverbial_clauses(tree: Tree) -> list[Clause]:
    found = []
    for main in main_clauses(tree):
        for clause in (Clause(tree, each) for each in main.under("advcl")):
            if any(
                clause.word(each).lemma in _SAME_TIME for each in clause.under("mark", "advmod")
            ):
                found += [clause, *clause.sharing]
    return found


def _shifted(clause: Clause, old: Tense, new: Tense) -> Tree:
    if (
        clause.finite is None
        or clause.is_imperative
        or old == new
        or _tense_of(clause, clause.finite) != old
    ):
        return clause.tree
    try:
        return _in_tense(clause, new)
    except NotApplicable:  # a modal such as "might" fits any time
        return clause.tree


def _in_tense(clause: Clause, tense: Tense) -> Tree:
    verb = clause.word(clause.tensed)
    if _tense_of(clause, clause.tensed) == "future":
        return _from_future(clause, _finite(tense))
    if "Tense" not in verb.features:
        if tense not in _MODALS.get(verb.lemma, {}):
            raise NotApplicable(f'"{verb.lemma}" has no {tense}')
        return clause.tree.change(clause.tensed, lemma=_MODALS[verb.lemma][tense])
    if tense == "future":
        return _to_future(clause)
    if verb.features["Tense"] == "Past" and verb.lemma != "be":  # its form showed no agreement
        return inflected(clause.tree, clause.tensed, _finite(tense) | _agreement(clause))
    return inflected(clause.tree, clause.tensed, _finite(tense))


def _finite(tense: Tense) -> Features:
    return {"Mood": "Ind", "Tense": "Past" if tense == "past" else "Pres", "VerbForm": "Fin"}


def _agreement(clause: Clause) -> Features:
    """That of the subject, where it shows any. Else the parser's guess stands."""
    subject = subject_of(clause.tree, clause.head)
    return {} if subject is None else {**person_and_number(clause.tree, subject)}


def _to_future(clause: Clause) -> Tree:
    tree, finite = clause.tree, clause.tensed
    if not clause.has_operator:
        return under_auxiliary(uninverted(clause), "will", MODAL).tree
    if clause.word(finite).lemma == "do":
        return inflected(tree, finite, MODAL, "will")
    end = clause.end_of_subject
    while end + 1 in clause.under("advmod") and clause.word(end + 1).lemma in _AFTER_WILL:
        end += 1
    for conjunct in clause.sharing:
        if conjunct.finite == conjunct.head and not conjunct.has_operator:
            tree = inflected(tree, conjunct.head, BARE)
    tree = inflected(tree, finite, BARE)
    tree = tree.attach(
        Word(lemma="will", upos="AUX").with_features(MODAL), clause.head, "aux", before=finite
    )
    return tree if end == finite else tree.move(finite + 1, after=end + 1, alone=True)


def _from_future(clause: Clause, finite: Features) -> Tree:
    tree, (will, *others) = clause.tree, clause.verbs
    finite = finite | {"Number": "Sing", "Person": "3"} | _agreement(clause)
    if not others:  # "Yes, she will."
        return inflected(tree, will, finite, "do")
    following = clause.word(others[0])
    is_operator = following.lemma == "be" or (following.upos == "AUX" and following.lemma == "have")
    if not is_operator and clause.end_of_subject != will:
        return inflected(tree, will, finite, "do")
    for conjunct in clause.sharing:
        if conjunct.word(conjunct.verbs[0]).features.get("VerbForm") == "Inf":
            tree = inflected(tree, conjunct.verbs[0], finite)
    tree = inflected(tree, others[0], finite)
    if is_operator and others[0] != will + 1:
        tree = tree.move(others[0], after=will, alone=True)
    return tree.remove(will)
