"""The order in which the rules apply."""

from ambitree.ccg.category import Atom
from ambitree.convert.ud.complements import build_adjective
from ambitree.convert.ud.coordination import attach_conjuncts, share_arguments
from ambitree.convert.ud.copulas import promote_copula
from ambitree.convert.ud.extraposition import lift_extraposed
from ambitree.convert.ud.fixed import structure_fixed_expressions
from ambitree.convert.ud.gaps import leave_gaps
from ambitree.convert.ud.markers import under_markers
from ambitree.convert.ud.names import head_dates_by_their_month, head_names_on_the_right
from ambitree.convert.ud.nominals import build_nominal, is_nominal, lift_articles, under_possessive
from ambitree.convert.ud.phrase import PP, Phrase, Unconvertible, rewrite
from ambitree.convert.ud.verbs import build_clause
from ambitree.convert.ud.wh_words import take_free_relative, under_fronted, under_how


def restructure(root: Phrase) -> Phrase:
    """Rewrite a UD tree so that each word heads its arguments."""
    for rule in (
        structure_fixed_expressions,
        head_dates_by_their_month,
        head_names_on_the_right,
        lift_articles,
        share_arguments,
        promote_copula,
    ):
        root = rewrite(root, rule)
    leave_gaps(root)
    lift_extraposed(root)
    root = rewrite(root, _build)
    for phrase in root.walk():
        attach_conjuncts(phrase)
    return root


def _build(phrase: Phrase) -> Phrase:
    """Analyse one UD word whose dependents are done, from the inside of its phrase outward."""
    if phrase.base in ("aux", "case", "mark", "det", "cc") or phrase.feature == "asup":
        return phrase
    attributive = phrase.base in ("amod", "compound") and not phrase.having("obj", "aux", "mark")
    take_free_relative(phrase)
    if is_nominal(phrase) and not phrase.having("aux"):
        if phrase.having("nsubj"):
            raise Unconvertible("a clause with no verb")
        phrase = under_possessive(under_how(build_nominal(phrase)))
    elif (phrase.is_verb and not attributive) or phrase.having("aux"):
        phrase = build_clause(phrase)
    elif phrase.upos == "ADV" and any(child.slot for child in phrase.children):  # "why she left"
        phrase.category = Atom("S", "qem")
    elif phrase.upos == "INTJ":
        phrase.category = Atom("S", "intj")
    elif phrase.upos == "ADP" and phrase.having("argument"):
        phrase.category = PP
    else:
        phrase = under_how(build_adjective(phrase))
    return under_markers(under_fronted(phrase))
