"""Noun phrases: determiners, possessives, compounds and what follows a noun."""

from ambitree.ccg.formats.common import QUANTIFYING
from ambitree.convert.ud.lexicon import BARE_QUANTIFIERS
from ambitree.convert.ud.names import attach_numbers
from ambitree.convert.ud.phrase import NP, N, Phrase, Role

_NOMINAL_PLACES = ("nsubj", "obj", "iobj", "obl", "nmod", "appos", "list")
_VERBAL_DEPENDENTS = ("obj", "nsubj", "aux", "mark", "xcomp", "ccomp", "obl", "advmod")
_DETERMINERS = ("det", "det:poss", "nmod:poss")


def is_nominal(phrase: Phrase) -> bool:
    """Nouns and pronouns, and other words in a noun's place."""
    if phrase.upos in ("NOUN", "PROPN", "PRON", "NUM") or phrase.having("det", "nmod:poss"):
        return True
    if phrase.upos in ("DET", "SYM", "X"):
        return phrase.base not in ("argument", "discourse")
    if phrase.base not in _NOMINAL_PLACES or phrase.upos == "ADP":
        return False
    if phrase.is_verb:
        return not phrase.having(*_VERBAL_DEPENDENTS)
    is_predicative = phrase.upos == "ADJ" and phrase.base == "obl" and phrase.having("case")
    return not is_predicative or phrase.form in BARE_QUANTIFIERS  # "seen as fair"


def lift_articles(noun: Phrase) -> Phrase:
    """In "a few days" the article is the noun's, where UD gives it to "few"."""
    for child in noun.before():
        if child.base == "amod" and child.form in ("few", "little") and not noun.having("det"):
            noun.add(*child.take(*child.having("det")))
    return noun


def build_nominal(noun: Phrase) -> Phrase:
    """The determiner, if there is one, heads the phrase and takes an `N`."""
    determiners = [child for child in noun.before() if child.relation in _DETERMINERS]
    is_pronoun = noun.upos in ("PRON", "DET") and noun.form not in QUANTIFYING
    noun.category = NP
    noun.is_noun = bool(determiners) or not is_pronoun or noun.form in BARE_QUANTIFIERS
    attach_numbers(noun)
    _attach_followers(noun)
    if not determiners:
        return noun

    # Under a wh-word there is no NP, so everything modifies the N.
    asks = determiners[-1].form in ("what", "which", "whose")
    noun.category = N
    head = noun.under(
        determiners[-1], [each for each in noun.after() if not (asks or _is_inside(each))]
    )
    head.category, head.is_noun = NP, False
    return head


def _attach_followers(noun: Phrase) -> None:
    is_adverbial = noun.base == "obl" and not noun.having("case")
    for rank, child in enumerate(noun.after()):
        if noun.upos == "PROPN" and child.base == "amod" and not child.children:
            child.relation, child.upos, child.host = "compound", "PROPN", N  # Attorney General
        elif child.feature == "em" and child.relation in ("acl", "ccomp"):
            if rank == 0 and noun.is_noun:
                child.role = Role.ARGUMENT  # the fact that
        elif is_adverbial and child.base == "acl" and child.gapped == "S[dcl]":
            child.role = Role.ARGUMENT  # every time I come


def _is_inside(child: Phrase) -> bool:
    """Whether something after a noun is under its determiner, as "dogs" in "the cats and dogs"."""
    if child.base == "conj":
        simple = all(each.base in ("cc", "compound", "amod") for each in child.children)
        return child.is_noun and child.category == NP and child.upos != "PROPN" and simple
    return child.role is Role.ARGUMENT or child.host == N


def under_possessive(phrase: Phrase) -> Phrase:
    r"""`'s` takes the possessor on its left: `(NP[nb]/N)\NP`, once its noun is its argument too."""
    for clitic in phrase.after():
        if clitic.base == "case" and clitic.upos == "PART":
            head = phrase.under(clitic)
            head.category = NP
            return head
    return phrase
