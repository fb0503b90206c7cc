"""From a network's scores to a sentence's best derivations, under any corrections."""

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.category import OPEN
from ambitree.ccg.grammar import Grammar, parts_of
from ambitree.ccg.search import (
    Analysis,
    Candidates,
    crossing_costs,
    enclosure_costs,
    phrase_costs,
    search,
)
from ambitree.parse.config import ParserConfig
from ambitree.parse.corrections import CorrectedSentence
from ambitree.parse.labels import Labels
from ambitree.parse.supertagger import Scores
from ambitree.text.sentences import Sentence
from ambitree.text.words import plain_forms

# The network has not seen a correction, so the tags that fit it may be ones that it finds unlikely.
_MANY_TAGS, _TINY_PROBABILITY = 48, 1e-9
_FEW_TAGS, _SMALL_PROBABILITY = 6, 1e-5


def span_costs(
    sentence: Sentence, scores: Scores, config: ParserConfig, labels: Labels | None
) -> NDArray[np.float64]:
    costs = enclosure_costs(plain_forms(sentence.words))
    if "phrases" in scores:
        costs += config.phrase_weight * phrase_costs(scores["phrases"])
    if labels and config.tree_weight:
        costs += config.tree_weight * labels.span_costs(scores)
    return costs


def search_corrected(
    sentence: CorrectedSentence,
    tag_scores: NDArray[np.float32],
    costs: NDArray[np.float64],
    grammar: Grammar,
    nbest: int,
) -> list[Analysis]:
    """No analysis, and no fragment, goes against a correction."""
    given = {word: tag for word, tag in enumerate(sentence.supertags) if tag != OPEN}
    known = grammar.categories[: tag_scores.shape[1]]
    if set(known).issuperset(given.values()):
        tags, scores = Candidates.best(tag_scores, _MANY_TAGS, _TINY_PROBABILITY)
    else:
        # They need a grammar of their own, and each further tag slows its compiling.
        tags, scores = Candidates.best(tag_scores, _FEW_TAGS, _SMALL_PROBABILITY)
        tags[[*given]] = tags[0, 0]
        tags = np.where(np.isfinite(scores), tags, tags[0, 0])
        used, tags = np.unique(tags, return_inverse=True)
        supertags = [*(known[tag] for tag in used), *given.values()]
        grammar = Grammar.compile(supertags, grammar.rules, parts_of(known, grammar.rules))
    for word, tag in given.items():
        scores[word] = -np.inf
        tags[word, 0], scores[word, 0] = grammar.indices[tag], 0.0
    costs = costs + crossing_costs(len(tags), sentence.phrases, np.inf)
    return search(grammar, Candidates(tags, scores), costs, nbest)
