"""Fixed expressions, which UD leaves without structure."""

from ambitree.convert.ud.phrase import Phrase, Role, verb_phrase


def structure_fixed_expressions(phrase: Phrase) -> Phrase:
    """Runs on each head, since a fixed preposition becomes several markers of that head."""
    for child in list(phrase.children):
        if child.base in ("case", "mark"):
            _split_marker(phrase, child)
    if phrase.form in ("least", "most") and (at := phrase.first("case")) and at.form == "at":
        phrase.take(at)
        at.relation, phrase.relation = "advmod", "fixed"
        at.add(phrase)
        phrase = at
    words = phrase.having("fixed")
    if not words or phrase.base in ("case", "mark"):
        return phrase
    last = words[-1]
    if last.form == "than" and phrase.base != "cc":  # more than five
        return _head_on_the_right(phrase, last, Role.ARGUMENT)
    if phrase.form in ("each", "one"):  # each other
        last = _head_on_the_right(phrase, last, Role.MODIFIER)
        phrase.relation, last.upos = "det", "NOUN"
        return last
    if (
        phrase.upos == "ADP" and phrase.base != "cc" and last.upos != "ADP" and len(words) == 1
    ):  # of course
        last.role, last.relation, phrase.upos = Role.ARGUMENT, "argument", "ADV"
        if last.form in ("least", "most"):
            last.category, last.upos = verb_phrase("asup"), "X"
        else:
            last.upos = "DET" if last.form == "all" else "NOUN"
        return phrase
    return _head_on_the_right(phrase, last, Role.MODIFIER)  # as well, as well as


def _head_on_the_right(first: Phrase, last: Phrase, role: Role) -> Phrase:
    last.add(*first.take(*(child for child in first.children if child is not last)))
    first.take(last)
    last.relation, last.upos = first.relation, "X" if first.base == "cc" else "ADV"
    first.relation, first.upos = ("argument", "ADJ") if role is Role.ARGUMENT else ("advmod", "ADV")
    last.add(first, role=role)
    for word in last.having("fixed"):
        word.relation, word.upos = "advmod", "ADV"
    return last


def _split_marker(head: Phrase, marker: Phrase) -> None:
    """ "because of" is a preposition that takes a `PP`, and in "in order to", "in" takes "order"."""
    if [word.form for word in marker.having("fixed")] == ["or", "not"]:  # whether or not
        conjunction, negation = marker.having("fixed")
        negation.add(*marker.take(conjunction))
        conjunction.relation, negation.relation = "cc", "conj"
    for word in marker.take(*marker.having("fixed")):
        if word.upos == "NOUN":
            word.relation = "argument"
            marker.add(word, role=Role.ARGUMENT)
        else:
            word.relation = marker.relation
            head.add(word)
            if marker.form == "such":
                head.take(marker)
                marker.relation, marker.upos = "advmod", "ADV"
                word.add(marker)
