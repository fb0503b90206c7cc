"""Verbs and the prepositions that CCGbank takes as their complements. The list is model-labelled."""

import re
from collections.abc import Iterator

from ambitree.convert.common import MONTH
from ambitree.ud.tree import Tree

BONUS = 6.0
"""What such a preposition adds to the log-probability of its `PP` supertags."""

_VERBS = {
    "about": "argue ask care complain hear know learn say speak talk tell think warn worry write",
    "against": "compete defend discriminate fight guard protect protest rebel use vote warn weigh",
    "among": "distribute divide rank",
    "as": "accept act appoint categorize characterize cite classify consider count define depict "
    "describe designate emerge establish express function identify interpret know label list "
    "mention name perceive portray pose present qualify rank recognise recognize refer regard "
    "represent see serve treat use view work",
    "at": "aim direct estimate glance hint laugh look point price shoot smile stand stare target "
    "value close",
    "between": "alternate choose differentiate distinguish divide",
    "for": "account aim allow apply argue arrange ask blame call campaign care compensate compete "
    "criticize exchange file fight hope know look name nominate opt pay praise prepare press "
    "provide push qualify reserve search seek settle substitute suit thank use vote wait",
    "from": "arise bar benefit borrow buy come defend depart derive descend deviate differ "
    "discourage distinguish draw emerge escape evolve exclude exempt expel extract flee graduate "
    "hear inherit isolate keep learn obtain originate prevent prohibit protect purchase range "
    "receive recover refrain remove resign result retire save separate stem stop suffer vary "
    "withdraw",
    "in": "assist believe culminate embed engage enroll fail implicate indulge interfere intervene "
    "invest involve lie participate result specialise specialize succeed",
    "into": "break classify convert develop divide enter evolve fall incorporate insert integrate "
    "look merge organize put separate split subdivide take transform translate turn",
    "like": "act behave feel look seem sound treat",
    "of": "accuse approve compose comprise conceive consist convict convince deprive die dispose "
    "dream hear inform know learn make remind rid rob speak strip suspect think warn",
    "on": "act agree base bestow blame build call center centre comment concentrate count decide "
    "depend draw embark feed focus impose insist model prey put reflect rely rest spend work",
    "over": "preside rule",
    "to": "adapt add adhere admit agree allocate allude amount appeal apply appoint assign attach "
    "attribute award belong bind cede commit compare confine conform connect contribute convert "
    "correspond dedicate deliver devote donate elect entitle explain expose extend give grant "
    "introduce lead lend limit link listen object offer owe pay pertain point present promote "
    "provide react reduce refer relate reply resort respond restrict revert sell sentence speak "
    "subject submit subscribe succumb surrender switch talk tie turn",
    "upon": "act agree base build call depend draw impose rely",
    "with": "affiliate agree align associate begin charge clash coincide collaborate collide "
    "combine communicate compare compete comply conflict confuse connect consult contrast "
    "cooperate cope correlate cover credit deal diagnose disagree discuss end equip fill help "
    "identify infect integrate interact interfere link meet merge mix negotiate provide react "
    "replace share side speak start supply talk treat work",
}
_PAIRS = frozenset(
    (verb, preposition) for preposition, verbs in _VERBS.items() for verb in verbs.split()
)
# "worked for years" and "met on Monday" are adjuncts after any verb.
_TIMES = re.compile(
    "time|while|moment|second|minute|hour|day|night|week|weekend|month|year|decade|century|period|"
    "(mon|tues|wednes|thurs|fri|satur|sun)day|example|instance|reason"
)


def prepositions_after_heads(tree: Tree) -> Iterator[tuple[int, int, int]]:
    """The indices of each preposition, of its object, and of the earlier word that they belong to."""
    for index, word in enumerate(tree.words):
        if word.deprel in ("case", "mark") and word.head and word.upos != "PART":
            noun = tree.words[word.head - 1]
            if noun.deprel.startswith(("obl", "advcl", "xcomp")) and 0 < noun.head <= index:
                yield index, word.head - 1, noun.head - 1


def listed_leanings(tree: Tree) -> dict[int, float]:
    """The `BONUS` of each preposition that follows a verb that selects it, by its index."""
    words, found = tree.words, {}
    for indices in prepositions_after_heads(tree):
        word, noun, verb = (words[index] for index in indices)
        is_time = (
            _TIMES.fullmatch(noun.lemma.lower())
            or MONTH.fullmatch(noun.lemma)
            or noun.upos == "NUM"
        )
        is_adjunct = is_time and word.lemma in ("for", "in", "on", "at") and verb.lemma != "close"
        # "as" before a clause means "while" or "because"
        is_clause = word.lemma == "as" and any(
            each.head == word.head and each.deprel.startswith("nsubj") for each in words
        )
        listed = (verb.lemma.lower(), word.lemma.lower()) in _PAIRS
        if listed and verb.upos == "VERB" and not is_adjunct and not is_clause:
            found[indices[0]] = BONUS
    return found
