"""Negation and yes-no questions."""

from ambitree.rewrite import NotApplicable
from ambitree.rewrite.clauses import (
    Clause,
    for_each,
    main_clauses,
    under_auxiliary,
    with_operator,
)
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word

_NOT = Word("not", "not", "PART", "RB", "Polarity=Neg")
_NEGATIVE = frozenset(
    [
        "barely",
        "hardly",
        "neither",
        "never",
        "no",
        "nobody",
        "none",
        "nor",
        "not",
        "nothing",
        "nowhere",
        "rarely",
        "scarcely",
        "seldom",
    ]
)


def negate(tree: Tree) -> Tree:
    """ "Dogs bark" becomes "Dogs do not bark". A negative sentence stays as it is."""
    return tree if _is_negative(Clause(tree, tree.root)) else for_each(tree, main_clauses, _negated)


def _negated(clause: Clause) -> Tree:
    if _is_negative(clause):
        return clause.tree
    if clause.is_imperative:
        return _forbidden(clause)
    if (
        clause.tensed < (clause.subject or 0)
        and clause.has_operator
        and not clause.tree.find(form="?")
    ):
        raise NotApplicable("its verb stands before its subject")
    clause = with_operator(clause)
    return clause.tree.attach(_NOT, clause.head, "advmod", after=clause.end_of_subject)


def _forbidden(clause: Clause) -> Tree:
    tree, verb = clause.tree, clause.verbs[0]
    if clause.word(verb).lemma == "let" and tree.find(lemma="we", under=clause.head) == [verb + 1]:
        return tree.attach(_NOT, clause.head, "advmod", after=verb + 1)
    if clause.word(verb).lemma != "do" or verb == clause.head:
        clause = under_auxiliary(clause, "do", {"Mood": "Imp", "VerbForm": "Fin"})
    return clause.tree.attach(_NOT, clause.head, "advmod", after=clause.verbs[0])


def _is_negative(clause: Clause) -> bool:
    near = [clause.head, *clause.under("advmod", "nsubj", "obj", "cc")]
    determiners = [each for word in near for each in clause.tree.find(deprel="det", under=word)]
    return any(clause.word(each).lemma in _NEGATIVE for each in near + determiners)


def question(tree: Tree) -> Tree:
    """ "Dogs bark." becomes "Do dogs bark?" A question stays as it is."""
    stops = [each for each in tree.find(upos="PUNCT", under=tree.root) if each > tree.root]
    if any("?" in tree.words[each].form for each in stops):
        return tree
    tree = for_each(tree, main_clauses, _inverted)
    for index in range(len(tree) - 1, tree.root, -1):
        if tree.words[index].upos != "PUNCT":
            break
        if not tree.words[index].form.strip(".!"):
            return tree.change(index, form="?", lemma="?")
    return tree.attach(Word("?", "?", "PUNCT", "."), tree.root, "punct", after=len(tree) - 1)


def _inverted(clause: Clause) -> Tree:
    if clause.tensed < (clause.subject or 0) or clause.subject is None:
        raise NotApplicable("it has no subject before its verb")
    if clause.word(clause.subject).relation == "csubj":
        raise NotApplicable("its subject is a clause")
    if any(each < clause.subject for each in clause.under("ccomp")):
        raise NotApplicable("it begins with a quotation")
    clause = with_operator(clause)
    if any(each.finite is not None for each in clause.sharing):
        raise NotApplicable("its verbs would need different auxiliaries")
    assert clause.subject is not None
    tree, operator = clause.tree, clause.tensed
    start = tree.phrase(clause.subject)[0]
    is_contracted = (
        clause.negation == operator + 1 and clause.word(operator + 1).form.lower() != "not"
    )
    tree = tree.move(operator, before=start, alone=True)
    return tree.move(operator + 1, after=start) if is_contracted else tree
