"""Prepositions, complementisers and subordinators, which head what they mark."""

from ambitree.ccg.category import Atom, Category
from ambitree.convert.ud.phrase import PP, Phrase, verb_phrase


def under_markers(phrase: Phrase) -> Phrase:
    position = phrase.position
    for marker in sorted(
        phrase.having("case", "mark"), key=lambda each: abs(each.position - position)
    ):
        category = _category(marker)
        # In "for her to go" and "with him gone", the marker takes the subject and the predicate.
        if phrase.feature in ("to", "ng", "pss", "adj") and (subject := phrase.first("nsubj")):
            marker.add(*phrase.take(subject))
            phrase.category = verb_phrase(phrase.feature)
            category = Atom("S", "for") if phrase.feature == "to" else PP
        if phrase.gap:  # "the book that she read", where UD has "that" as a complementiser
            phrase.slot, phrase.gap = phrase.gapped, None
        # A conjunct with a marker of its own is coordinated with the whole marked phrase.
        marked = [
            each
            for each in phrase.having("conj", "appos")
            if each.category == category != phrase.category
        ]
        phrase = phrase.under(marker, marked)
        phrase.category, phrase.is_noun = category, False
        for child in phrase.children:
            child.host = None
    return phrase


def _category(marker: Phrase) -> Category:
    """What the marked phrase is as an argument."""
    if marker.base == "mark" and marker.form == "that":
        return Atom("S", "em")
    return Atom("S", "qem") if marker.form in ("whether", "if") else PP
