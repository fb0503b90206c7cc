"""Coordination, apposition, and phrases that punctuation sets beside one another."""

from ambitree.ccg.category import Atom
from ambitree.convert.ud.lexicon import INTRODUCERS
from ambitree.convert.ud.phrase import ADJECTIVE, NP, VP, Phrase, Role, S, Unconvertible


def share_arguments(verb: Phrase) -> Phrase:
    """In "bought and sold it", the enhanced graph may show an object on one verb to be both's."""
    for conjunct in verb.having("conj"):
        for child in conjunct.having("obj", "ccomp", "xcomp"):
            shared = any(head is verb for head, _ in child.enhanced)
            if shared and not verb.having("obj", "ccomp", "xcomp"):
                verb.add(*conjunct.take(child))
    return verb


def attach_conjuncts(head: Phrase) -> None:
    """Settle the conjunctions, conjuncts and loosely attached phrases under a finished head."""
    for child in list(head.children):
        if child.base in ("orphan", "reparandum"):
            raise Unconvertible("gapping" if child.base == "orphan" else "a disfluency")
        if child.role is not Role.MODIFIER:
            continue
        if child.relation == "cc" and (head.base == "conj" or child.position > head.position):
            child.role, child.category = Role.APART, Atom("conj")
        elif child.base == "conj":
            child.role = Role.CONJUNCT
        elif (child.base in ("appos", "parataxis", "list") and child.position > head.position) or (
            child.position > head.position and _is_bracketed_noun(child)
        ):
            _attach_beside(head, child)
        else:
            child.is_rigid = _changes_type(head, child)


def _is_bracketed_noun(phrase: Phrase) -> bool:
    mark = phrase.words()[0].introducer if not phrase.is_gap else None
    return phrase.category == NP and mark is not None and mark.form in "([" and not phrase.host


def _attach_beside(head: Phrase, phrase: Phrase) -> None:
    """A comma coordinates like with like. A bracket, colon or dash takes anything: `(NP\\NP)/NP`."""
    mark = phrase.words()[0].introducer
    while mark and mark.form in ('"', "'") and mark.introducer:
        mark = mark.introducer
    alike = phrase.category == head.category or (head.category.shape, phrase.category.shape) == (
        "N",
        "NP",
    )
    clausal = head.category.startswith("S")
    if (
        mark
        and not mark.children
        and (mark.form in INTRODUCERS or (mark.form == ";" and not alike))
    ):
        mark.host = phrase.host and (VP if head.category.shape == VP else S)
        head.replace(phrase, mark)
        mark.add(phrase, role=Role.ARGUMENT)
        mark.relation, mark.introducer, phrase.host = phrase.relation, None, None
    elif alike and (mark or not clausal):
        phrase.role = Role.CONJUNCT
    else:
        phrase.is_rigid = _changes_type(head, phrase)


def _changes_type(head: Phrase, modifier: Phrase) -> bool:
    """A clause or a following adjective becomes a modifier by a unary rule, not by its supertag."""
    if (
        head.is_noun or modifier.base in ("amod", "compound")
    ) and modifier.position < head.position:
        return False
    if modifier.upos == "ADJ" and modifier.category == ADJECTIVE:
        return modifier.base in ("amod", "acl", "advcl", "appos", "parataxis")
    # "Had I known" and "that said" have no such rule, so their verbs are the modifiers.
    is_verb_phrase = modifier.category.shape == VP and modifier.feature != "adj"
    return (
        is_verb_phrase
        or modifier.feature == "dcl"
        or (modifier.feature == "q" and modifier.base != "advcl")
    )
