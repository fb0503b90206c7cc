"""Subjects: ordinary, expletive and inverted."""

from ambitree.ccg.category import Atom
from ambitree.convert.ud.phrase import NP, PP, Phrase, Role, S, Unconvertible, verb_phrase


def place_expletive(verb: Phrase) -> None:
    """The expletive is the subject, and what it stands for is a complement."""
    if not (expletive := verb.first("expl")):
        return
    expletive.category = Atom("NP", "thr" if expletive.form.startswith("the") else "expl")
    expletive.is_noun = False
    if verb.precedes(expletive) and any(each.precedes(verb) for each in verb.having("nsubj")):
        expletive.relation = "obj"  # I find it hard to say
        return
    for subject in verb.having("nsubj", "csubj"):
        subject.relation = "obj"
    expletive.relation = "nsubj"


def attach_subject(verb: Phrase, *, is_auxiliary: bool = False) -> None:
    """With its subject, a verb phrase is a clause. After an auxiliary, it makes a question."""
    if not (subjects := verb.having("nsubj", "csubj")):
        return
    if len(subjects) > 1:
        raise Unconvertible("two subjects")
    [subject] = subjects
    if subject.category == verb_phrase("ng"):
        subject.slot = NP
    fronted = [child for child in verb.before() if child.role is Role.ARGUMENT]
    subject.role = Role.ARGUMENT
    feature = "dcl" if verb.feature == "b" else verb.feature
    is_inverted = verb.precedes(subject)
    if is_inverted and not fronted:
        is_wh_question = is_auxiliary and verb.fronted
        if is_wh_question or (not _invert_locative(verb) and is_auxiliary):
            feature = "q"
    elif not is_inverted and any(child.category == NP for child in fronted):
        raise Unconvertible("a topicalised object")
    verb.category = Atom("S", feature)
    for child in verb.children:
        # Where the verb makes no S\NP, or outside it, a modifier is the whole clause's.
        is_outside = child.precedes(subject) or (verb.precedes(child) and (is_inverted or fronted))
        if child.role is Role.MODIFIER and is_outside:
            child.host = S


def _invert_locative(verb: Phrase) -> bool:
    r"""In "Here comes the bus", the verb takes the place on its left: `(S[dcl]\PP)/NP`."""
    places = [
        child
        for child in verb.before()
        if child.base in ("obl", "advmod")
        and (child.category == PP or child.form in ("here", "there"))
    ]
    if places and verb.upos == "VERB" and not verb.having("xcomp"):
        places[-1].role = Role.ARGUMENT
        return True
    return False
