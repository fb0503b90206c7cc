"""Wh-words and relative pronouns, which head their clauses."""

from ambitree.ccg.category import FORWARD, Atom, Category, Functor
from ambitree.convert.ud.lexicon import WH_WORDS
from ambitree.convert.ud.phrase import NP, PP, N, Phrase, Role, Unconvertible, gap


def under_fronted(clause: Phrase) -> Phrase:
    r"""This gives `S[wq]/(S[q]/NP)`, `(NP\NP)/(S[dcl]\NP)` and the like."""
    if not (head := clause.fronted):
        return clause
    is_direct = clause.feature == "q" or clause.base in ("root", "parataxis")
    result = Atom("S", "wq" if is_direct else "qem")
    pronouns = [each for each in head.words()[1:] if each.form in ("which", "whom")]
    if clause.is_relative and pronouns and not pronouns[0].children:
        head = _under_relative_pronoun(head, pronouns[0])
    elif head.category == PP and head.upos == "ADP":
        # "in what year": the preposition takes the wh-phrase, and then the clause.
        for inner in head.having("argument"):
            inner.category = Functor(result, FORWARD, Functor(clause.category, FORWARD, NP))
            inner.is_noun = False
    elif head.form not in WH_WORDS and head.form != "that":
        raise Unconvertible("a wh-word deep in a fronted phrase")

    clause.slot, clause.fronted, clause.gap = clause.gapped, None, None
    unlike = [each for each in clause.having("conj") if each.feature != clause.feature]
    head = clause.under(head, clause.having("parataxis") + unlike)
    head.category, head.is_noun = result, False
    for child in head.children:
        child.host = None
    return head


def _under_relative_pronoun(fronted: Phrase, pronoun: Phrase) -> Phrase:
    """In "in which" and "many of which", it takes the words on its left, with a gap for itself."""
    holder = next(each for each in fronted.walk() if pronoun in each.children)
    holder.take(pronoun)
    holder.add(gap(holder, "argument"), role=Role.ARGUMENT)
    if fronted.category == PP:
        fronted.category = Category.parse(r"NP\NP")
    fronted.slot = Functor(fronted.category, FORWARD, NP)
    pronoun.add(fronted, role=Role.ARGUMENT)
    return pronoun


def take_free_relative(word: Phrase) -> None:
    """In "what she read", the wh-word takes its relative clause as an argument."""
    clause = next((child for child in word.children if child.is_relative), None)
    if clause and word.form in WH_WORDS:
        clause.role, clause.slot = Role.ARGUMENT, clause.gapped


def under_how(phrase: Phrase) -> Phrase:
    """The head of "how old", "how much" and "how many books" is "how"."""
    how = next((child for child in phrase.before() if child.form == "how"), None)
    if not how:
        return phrase
    if not how.children:
        if phrase.form in ("many", "much"):
            phrase.category, phrase.is_noun = NP, False
        return phrase.under(how)
    quantity = how.first("argument")
    if quantity and quantity.category == NP and phrase.is_noun:
        quantity.category, phrase.category = Category.parse("NP/N"), N
        return phrase.under(how)
    return phrase
