"""What verbs, adjectives and adverbs take as arguments."""

from ambitree.ccg.category import Category
from ambitree.convert.ud.lexicon import PARTICIPLES, PURPOSE_VERBS, SELECTED_PREPOSITIONS
from ambitree.convert.ud.phrase import ADJECTIVE, NP, PP, Phrase, Role, verb_phrase
from ambitree.convert.ud.subjects import attach_subject

_CLAUSES = (r"S[to]\NP", "S[em]", "S[for]", "S[dcl]")


def attach_complements(head: Phrase, host: Category | None, *, passive: bool = False) -> None:
    """Objects and clauses are arguments. Whether a preposition is one, UD leaves open."""
    for child in head.children:
        if child.base in ("obj", "iobj", "xcomp", "ccomp"):
            child.role = Role.EITHER if child.is_gap and child.is_loose else Role.ARGUMENT
        elif (
            passive
            and head.lemma in PURPOSE_VERBS
            and child.feature == "to"
            and head.precedes(child)
        ):
            child.role = Role.ARGUMENT
        elif child.role is Role.MODIFIER:
            child.host = host
            is_oblique = child.category == PP and child.base in ("obl", "advcl", "nmod")
            is_selectable = child.form in SELECTED_PREPOSITIONS and head.precedes(child)
            if is_oblique and is_selectable and not (passive and child.form == "by"):
                child.role = Role.EITHER


def build_adjective(adjective: Phrase) -> Phrase:
    r"""Also an adverb. As an argument, either is `S[adj]\NP`."""
    adjective.category = verb_phrase("pss") if adjective.form in PARTICIPLES else ADJECTIVE
    attach_complements(adjective, None)
    for child in adjective.before():
        if child.category == NP and child.base in ("obl", "nmod"):
            child.role = Role.ARGUMENT  # five years old
    for child in adjective.after():
        if child.gap and child.feature == "to":
            child.slot, child.gap = child.gapped, None  # hard to read
        if child.base in ("advcl", "acl") and child.category in _CLAUSES:
            child.role = Role.ARGUMENT  # glad to go
        elif child.role is Role.EITHER and adjective.upos == "ADV" and child.base == "obl":
            child.role = Role.ARGUMENT  # away from
        elif child.role is Role.EITHER and child.form == "as" and adjective.having("advmod"):
            child.role = Role.MODIFIER  # as tall as
    attach_subject(adjective)
    return adjective
