"""Brings a corpus to CCGbank's conventions, and has the grammar check the result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ambitree.ccg.category import PUNCTUATION
from ambitree.ccg.derivation import spans
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.grammar import Grammar
from ambitree.ccg.parse import UNKNOWN_POS
from ambitree.ccg.rules import STANDARD
from ambitree.ccg.search import Candidates, crossing_costs, search
from ambitree.convert import gmb, pmb


def to_ccgbank(
    sentences: Sequence[GoldSentence], *, to_train_on: bool = False
) -> list[GoldSentence]:
    """Convert the sentences of the GMB and the English PMB. Others pass through, in order.

    A GMB sentence is always kept, with the derivation of its new supertags that is closest to
    its old one, if there is any. A PMB sentence is kept only if its new supertags have one.
    `to_train_on` leaves open the supertags that the GMB is known to get wrong.
    """
    retagged = [new for sentence in sentences if (new := _retag(sentence))]
    grammar = Grammar.compile(
        (supertag for sentence in retagged if sentence.scheme for supertag in sentence.supertags),
        STANDARD,
    )
    converted = []
    for sentence in retagged:
        if not sentence.scheme:
            converted.append(sentence)
            continue
        phrases = spans(sentence.derivation) if sentence.derivation else ()
        costs = crossing_costs(len(sentence.words), _without_marks(sentence, phrases), cost=2.0)
        [analysis] = search(grammar, Candidates.given(sentence.supertags, grammar), costs)
        if analysis.complete or sentence.scheme == "gmb":
            derivation = (
                analysis.derivations[0] if analysis.complete and sentence.derivation else None
            )
            if to_train_on and sentence.scheme == "gmb":
                sentence = gmb.with_open_compounds(sentence)
            converted.append(replace(sentence, derivation=derivation, scheme=None))
    return converted


def _retag(sentence: GoldSentence) -> GoldSentence | None:
    if sentence.scheme == "gmb":
        return replace(sentence, supertags=gmb.to_ccgbank(sentence))
    if sentence.scheme is None:
        return sentence
    if (converted := pmb.to_ccgbank(sentence)) is None:
        return None
    words, supertags = converted
    return replace(
        sentence, words=words, supertags=supertags, pos=[UNKNOWN_POS] * len(words), derivation=None
    )


def _without_marks(
    sentence: GoldSentence, phrases: Iterable[tuple[int, int]]
) -> set[tuple[int, int]]:
    """The phrases less the punctuation at their edges, which the search attaches in its own way."""
    trimmed = set()
    for start, end in phrases:
        inside = [
            index for index in range(start, end) if sentence.supertags[index] not in PUNCTUATION
        ]
        if inside:
            trimmed.add((inside[0], inside[-1] + 1))
    return trimmed
