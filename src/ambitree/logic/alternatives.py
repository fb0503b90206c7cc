"""The derivations that a prover tries when the best ones prove nothing."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import spans
from ambitree.ccg.parse import Parse
from ambitree.ccg.search import MAX_WORDS
from ambitree.parallel import check_cancelled
from ambitree.parse.corrections import corrected
from ambitree.parse.parser import Parser
from ambitree.text.sentences import sentences_of_text

_N_BEST = 3
_MARGIN = 3.0
"""A derivation that scores so much less than the best is no reading that anyone meant."""
_MARGIN_IF_ALIKE = 7.0
_MAX_VARIED_PREMISES = 3


class Sentences:
    """Some texts' sentences, with the network's scores kept so that another search is cheap."""

    def __init__(self, parser: Parser, texts: Iterable[str]) -> None:
        self._parser = parser
        self._split = {
            text: [*sentences_of_text(text, parser.config.language)]
            for text in dict.fromkeys(texts)
        }
        words = [
            *{
                each.words: None
                for own in self._split.values()
                for each in own
                if len(each.words) <= MAX_WORDS
            }
        ]
        self._scores = dict(zip(words, parser.supertagger.score_all(words), strict=True))

    def parses(self, text: str) -> list[Parse]:
        check_cancelled()
        return [
            self._parser.decode(each, self._scores[each.words])
            if each.words in self._scores
            else next(self._parser.parse_sentences([each]))
            for each in self._split[text]
        ]

    def next_best(self, parse: Parse) -> list[Parse]:
        if parse.words not in self._scores:
            return []
        others = self._parser.decode(parse, self._scores[parse.words], nbest=_N_BEST).alternatives
        return [each for each in others if each.score > parse.score - _MARGIN]

    def like(self, parse: Parse, model: Parse) -> Parse | None:
        """The parse with the supertags and phrases that the model has wherever their words run alike."""
        if parse.words not in self._scores or model.derivation is None:
            return None
        ours, theirs = ([word.lower() for word in each.words] for each in (parse, model))
        supertags, phrases, known = dict[int, Category](), [], spans(model.derivation)
        for start, other, size in SequenceMatcher(
            None, ours, theirs, autojunk=False
        ).get_matching_blocks():
            # A run's first word, and its last, may have neighbours that ask for other supertags.
            first, end = (
                int(bool(start or other)),
                size - ((start + size, other + size) != (len(ours), len(theirs))),
            )
            supertags |= {start + at: model.supertags[other + at] for at in range(first, end)}
            phrases += [
                (low - other + start, high - other + start)
                for low, high in known
                if other + first <= low < high - 1 < other + size
            ]
        if all(parse.supertags[at] == tag for at, tag in supertags.items()) and (
            parse.derivation is None or spans(parse.derivation).issuperset(phrases)
        ):
            return None
        scores = self._scores[parse.words]
        found = self._parser.decode(corrected(parse, supertags, phrases), scores)
        indices = self._parser.grammar.indices
        cost = sum(scores["tags"][at, indices[tag]] for at, tag in supertags.items())
        return (
            found
            if found.complete and found.score + cost > parse.score - _MARGIN_IF_ALIKE
            else None
        )


def further_parses(
    sentences: Sentences, premises: Sequence[Parse], hypothesis: Sequence[Parse]
) -> Iterator[tuple[Sequence[Parse], Sequence[Parse]]]:
    """First those in which like phrases attach alike, and then the next best, one sentence at a time."""
    if len(hypothesis) != 1:
        return
    [asked], varied = hypothesis, [*enumerate(premises)][-_MAX_VARIED_PREMISES:]
    for index, premise in varied:
        if alike := sentences.like(asked, premise):
            yield premises, [alike]
        if alike := sentences.like(premise, asked):
            yield [*premises[:index], alike, *premises[index + 1 :]], hypothesis
    yield from ((premises, [other]) for other in sentences.next_best(asked))
    for index, premise in varied:
        for other in sentences.next_best(premise):
            yield [*premises[:index], other, *premises[index + 1 :]], hypothesis
