"""The closed classes of English words that the rules name."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WH_PRONOUNS = _words("who whom whose which what whatever whoever whichever")
WH_ADVERBS = _words("when where why how whenever wherever whereby wherein")
WH_WORDS = WH_PRONOUNS | WH_ADVERBS
NEGATION = _words("not n't nt")
INFINITIVE_MARKERS = _words("to na ta")

SENTENCE_ADVERBS = NEGATION | _words(
    "actually again all already also always both certainly currently definitely generally however "
    "indeed just maybe never now obviously often perhaps probably simply sometimes still then "
    "therefore thus usually"
)
"""They belong to the clause even next to an adjective."""

SELECTED_PREPOSITIONS = _words(
    "about across after against among around as at between by down for from in into like of off "
    "on onto out over through to toward towards under up upon with"
)
"""A verb or an adjective may take these as complements."""

REPORTING_VERBS = _words(
    "add argue ask believe claim conclude explain guess insist note recall report say suppose "
    "think warn write"
)

ADVERBIAL_NOUNS = _words("day minute moment night place reason time way year")
"""A relative clause on these needs no gap, as in "the way he did it"."""

BARE_QUANTIFIERS = _words("few many more most much none several")
"""Standing alone, they are `N`, like nouns."""

PARTICIPLES = _words("based involved located related set situated")
"""UD may tag them as adjectives, where CCGbank has passives."""

PURPOSE_VERBS = _words("design intend require schedule use")
"""In the passive, they take an infinitive as their complement."""

INTRODUCERS = _words("( [ { : - .. ... ....")
"""Punctuation that may take the phrase after it as an argument."""


TOUGH_ADJECTIVES = _words(
    "awkward cheap comfortable convenient dangerous difficult easy enjoyable expensive fun hard "
    "impossible interesting nice painful pleasant safe simple tough tricky"
)
"""Their subject is the missing object of their infinitive, as in "hard to read"."""
