"""Clauses: the forms of verbs, their auxiliaries, and the adverbs among them."""

from ambitree.ccg.category import Category
from ambitree.convert.ud.complements import attach_complements
from ambitree.convert.ud.lexicon import INFINITIVE_MARKERS, NEGATION, REPORTING_VERBS
from ambitree.convert.ud.phrase import VP, Phrase, verb_phrase
from ambitree.convert.ud.subjects import attach_subject, place_expletive

_PENN_FORMS = {"VB": "b", "VBG": "ng", "VBN": "pss"} | dict.fromkeys(
    ("VBD", "VBP", "VBZ", "MD"), "dcl"
)


def build_clause(verb: Phrase) -> Phrase:
    """Each auxiliary, and "to", heads the verb phrase after it. The first takes the subject."""
    place_expletive(verb)
    _place_connective(verb)
    attach_complements(verb, VP, passive=verb.upos == "VERB" and _form(verb) == "pss")
    head = verb
    for auxiliary in reversed(_auxiliaries(verb)):
        head.category = verb_phrase(_selected_form(auxiliary, head))
        rising = [child for child in head.children if _belongs_above(child, auxiliary, head)]
        lower, head = head, head.under(auxiliary, rising)
        _claim_adverbs(head, lower)
    head.category = verb_phrase(_form(head))
    attach_subject(head, is_auxiliary=head is not verb or verb.lemma in ("be", "have"))

    is_aside = verb.base == "parataxis" and not verb.having("obj", "ccomp", "xcomp")
    if is_aside and verb.category == "S[dcl]" and verb.lemma in REPORTING_VERBS:
        # In ", he said,", the verb takes the sentence around it as its complement.
        verb.category = Category.parse(r"S[dcl]\S[dcl]")
    return head


def _auxiliaries(verb: Phrase) -> list[Phrase]:
    """They include "to", except before a gerund, where it is a preposition."""
    is_gerund = _form(verb) == "ng" and not verb.having("aux")
    for marker in verb.having("mark"):
        if marker.form in INFINITIVE_MARKERS and not is_gerund:
            marker.form, marker.relation = "to", "aux"
    return verb.having("aux")


def _form(verb: Phrase) -> str:
    """The feature that a verb's own inflection gives it."""
    feats, looks_present = verb.feats, verb.form.endswith("ing")
    if verb.form == "to":
        return "to"
    if feats & {"mood=imp", "verbform=inf"}:
        return "b"
    if "verbform=fin" in feats:
        return "dcl"
    if feats & {"verbform=ger", "verbform=part"}:
        is_present = looks_present or feats & {"verbform=ger", "tense=pres"}
        return "ng" if is_present and "tense=past" not in feats else "pss"
    return _PENN_FORMS.get(verb.xpos, "ng" if looks_present else "dcl")


def _selected_form(auxiliary: Phrase, verb: Phrase) -> str:
    if auxiliary.lemma in ("have", "'ve"):
        return "pt"
    if auxiliary.lemma in ("be", "get", "become") or auxiliary.relation == "aux:pass":
        return own if (own := _form(verb)) in ("ng", "to") else "pss"
    return "to" if verb.form == "to" else "b"


def _belongs_above(child: Phrase, auxiliary: Phrase, verb: Phrase) -> bool:
    if child.base == "conj":
        are_participles = {verb.feature, child.feature} <= {"pt", "pss", "adj"}
        return child.category.shape != VP or not (child.feature == verb.feature or are_participles)
    if verb.precedes(auxiliary):  # Attached is the list
        return child.base in ("nsubj", "csubj", "aux", "mark", "cc", "discourse")
    return child.base in ("nsubj", "csubj", "aux", "parataxis")


def _claim_adverbs(auxiliary: Phrase, verb: Phrase) -> None:
    r"""An adverb just after an auxiliary may modify it, as `(S\NP)\(S\NP)`. "not" always does."""
    if auxiliary.form == "to" or any(child.precedes(verb) for child in auxiliary.after()):
        return
    for adverb in verb.before():
        if adverb.base != "advmod":
            break
        adverb.is_loose = adverb.form not in NEGATION
        auxiliary.add(*verb.take(adverb))


def _place_connective(verb: Phrase) -> None:
    """UD has "so" and "then" as adverbs even where they alone join two clauses."""
    first = next(iter(verb.before()), None)
    if not first or first.base != "advmod" or first.children or verb.having("cc", "mark"):
        return
    if first.form == "so" and verb.base in ("parataxis", "advcl"):
        first.relation, verb.relation = "mark", "advcl"
    elif first.form in ("so", "then", "yet") and verb.base in ("parataxis", "conj"):
        first.relation, verb.relation = "cc", "conj"
