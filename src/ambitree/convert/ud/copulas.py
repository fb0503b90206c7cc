"""The copula heads its clause, and takes the predicate as a complement."""

from ambitree.convert.ud.lexicon import SENTENCE_ADVERBS
from ambitree.convert.ud.phrase import Phrase

_CLAUSAL = ("nsubj", "csubj", "expl", "aux", "mark", "cc", "parataxis", "discourse", "vocative")


def promote_copula(predicate: Phrase) -> Phrase:
    """A predicate that is itself a clause has a second, outer copula: the first in the sentence."""
    for copula in reversed(predicate.having("cop")):
        if predicate.is_verb and copula.precedes(predicate):
            rising = predicate.having("parataxis")
        else:
            rising = [each for each in predicate.children if _is_clausal(each, predicate, copula)]
        complement, predicate = predicate, predicate.under(copula, rising)
        predicate.upos, complement.relation = "VERB", "xcomp:pred"
    return predicate


def _is_clausal(child: Phrase, predicate: Phrase, copula: Phrase) -> bool:
    """Whether a dependent of the predicate belongs to the clause rather than to the phrase."""
    adjectival = predicate.upos in ("ADJ", "ADV") and not predicate.having("case", "det")
    if child.base in _CLAUSAL or child.base == "dislocated":
        return True
    if child.base == "conj":
        is_like_adjective = adjectival and "verbform=part" in child.feats
        return bool(child.having("nsubj", "aux")) or (child.is_verb and not is_like_adjective)
    if child.base == "advmod":
        if predicate.precedes(child):
            return child.form not in ("enough", "else")
        may_grade = (adjectival or predicate.having("case")) and copula.precedes(predicate)
        return child.form != "how" and (child.form in SENTENCE_ADVERBS or not may_grade)
    if child.precedes(predicate):
        return child.base == "advcl" or (child.base == "obl" and bool(child.having("case")))
    if child.relation == "advcl":
        return not (adjectival and _completes_adjective(child, predicate))
    return child.base == "obl" and not (adjectival and child.having("case"))


def _completes_adjective(clause: Phrase, adjective: Phrase) -> bool:
    """As in "glad to go", "good at singing", "as tall as he is" and "so tired he slept"."""
    if not (marker := clause.first("mark")):
        return any(each.form == "so" for each in adjective.before())
    is_gerund = clause.form.endswith("ing") and not clause.having("nsubj", "aux")
    is_equative = marker.form == "as" and bool(adjective.having("advmod"))
    return marker.form in ("than", "to", "that") or marker.upos == "ADP" or is_gerund or is_equative
