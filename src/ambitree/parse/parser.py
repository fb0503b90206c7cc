"""The parser: a supertagger, a grammar and the search between them."""

import copy
import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Leaf
from ambitree.ccg.grammar import Grammar, parts_of
from ambitree.ccg.parse import UNKNOWN_POS, Parse
from ambitree.ccg.search import (
    MAX_WORDS,
    Analysis,
    Candidates,
    enclosure_costs,
    phrase_costs,
    search,
)
from ambitree.errors import AmbitreeError, checked_nbest, needing_extra
from ambitree.files import StrPath
from ambitree.models.folder import CONFIG, CPU, ModelFolder
from ambitree.parallel import count_threads, map_batches
from ambitree.parse.grammar_files import GRAMMAR, load_grammar
from ambitree.parse.supertagger import TAGS, Network, Scores, Supertagger
from ambitree.text.sentences import Sentence, sentence_of_words, sentences_of_text
from ambitree.text.words import plain_forms, split_ud_words, split_words
from ambitree.ud.tree import NONE, Tree, Word

BATCH_SIZE = 192
"""The window in which the network looks for sentences of one length."""


class Parser:
    """Parses text into CCG derivations. One parser may be called from several threads.

    >>> [parse] = Parser.load()("Dogs bark.")
    >>> parse.supertags
    ['N', 'S[dcl]\\\\NP', '.']
    """

    def __init__(
        self, folder: ModelFolder, threads: int | None = None, network: Network | None = None
    ) -> None:
        self.folder = folder
        self.supertagger = Supertagger(folder, network)
        self.grammar = load_grammar(folder)
        self._n_threads = count_threads(threads)
        with folder.reading(GRAMMAR):
            if self.grammar.categories[: len(self.supertagger.tags)] != self.supertagger.tags:
                raise ValueError(f"the grammar was not built for the tags in {TAGS}")
        with folder.reading(CONFIG):
            self.language = str(folder.config["language"])
            self._max_tags = int(folder.config["max_tags"])
            self._min_probability = float(folder.config["min_probability"])
            self._phrase_weight = float(folder.config["phrase_weight"])
            if (
                self._max_tags < 1
                or not 0 < self._min_probability <= 1
                or not self._phrase_weight >= 0
            ):
                raise ValueError(
                    "max_tags must be positive, min_probability in (0, 1], and phrase_weight at least 0"
                )

    @classmethod
    def load(
        cls, model: StrPath | None = None, *, threads: int | None = None, device: str = CPU
    ) -> "Parser":
        """Load a folder, a Hugging Face repository or a bundled model, by default `en`.

        Streams use `threads`, or each core. Another `device`, such as `cuda`, needs torch.
        """
        folder = ModelFolder(model, "parser", with_weights=device != CPU)
        if device == CPU:
            return cls(folder, threads)
        with needing_extra("train", f"the device {device}"):
            from ambitree.training.parser.runtime import TorchNetwork
        return cls(folder, threads, TorchNetwork(folder, device))

    def __call__(self, text: str, *, nbest: int = 1, ud_words: bool = False) -> list[Parse]:
        """Split running text into sentences and words, and parse each sentence.

        `ud_words` splits hyphenated words as Universal Dependencies does.
        """
        if not isinstance(text, str):
            raise TypeError(
                "a parser takes one string. Use pipe for texts, or parse_words for words"
            )
        return list(self.parse_sentences(self._split(text, ud_words), nbest=nbest))

    def pipe(
        self, texts: Iterable[str], *, nbest: int = 1, ud_words: bool = False
    ) -> Iterator[list[Parse]]:
        """What calling the parser gives for each text: lazily, in parallel and in order."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts. Call the parser itself on one string")
        counts: deque[int] = deque()

        def sentences() -> Iterator[Sentence]:
            for text in texts:
                own = list(self._split(text, ud_words))
                counts.append(len(own))
                yield from own

        return _regrouped(self.parse_sentences(sentences(), nbest=nbest), counts)

    def parse_sentences(self, sentences: Iterable[Sentence], *, nbest: int = 1) -> Iterator[Parse]:
        """One parse for each sentence that is already split: lazily, in parallel and in order."""
        parse_batch = partial(self._parse_batch, nbest=checked_nbest(nbest))
        return map_batches(parse_batch, sentences, batch_size=BATCH_SIZE, n_threads=self._n_threads)

    def parse_words(self, words: Sequence[str], *, nbest: int = 1) -> Parse:
        """Parse one tokenised sentence. The next best parses are its `alternatives`."""
        return self._parse_batch([sentence_of_words(words)], checked_nbest(nbest))[0]

    def with_roots(self, roots: Iterable[str]) -> "Parser":
        """A parser whose derivations all end in one of these categories. `S` is any clause."""
        parser, grammar = copy.copy(self), self.grammar
        wanted = {Category.parse(root) for root in roots}
        costs = {
            each: 0.0 if wanted & {each, each.shape} else math.inf for each in grammar.categories
        }
        if 0.0 not in costs.values():
            raise AmbitreeError(
                "the grammar has none of these roots. Name categories such as NP or S[dcl]"
            )
        parser.grammar = Grammar(
            replace(grammar.rules, roots=costs), grammar.categories, grammar.tables.steps
        )
        return parser

    def parse_supertags(
        self, words: Sequence[str], supertags: Sequence[str], *, nbest: int = 1
    ) -> Parse:
        """Run only the search, on any categories, whether or not the model knows them."""
        return self.search(sentence_of_words(words), supertags, nbest=nbest)

    def search(
        self, sentence: Sentence, supertags: Sequence[str], *, nbest: int = 1, with_ud: bool = False
    ) -> Parse:
        """`parse_supertags`, for a sentence that knows its place. `with_ud` has the model add its UD tree."""
        words, categories = sentence.words, [Category.parse(tag) for tag in supertags]
        if len(words) != len(categories):
            raise AmbitreeError(f"there are {len(words)} words, but {len(categories)} supertags")
        checked_nbest(nbest)
        ud = self._tag_in_parts(sentence).ud if with_ud else None
        if len(words) > MAX_WORDS:
            return _result(sentence, [_unsearched(categories, 0.0)], ud)
        grammar = self.grammar
        if not self._known_tags.issuperset(categories):
            grammar = Grammar.compile(categories, grammar.rules, self._known_parts)
        candidates, costs = (
            Candidates.given(categories, grammar),
            enclosure_costs(plain_forms(words)),
        )
        return _result(sentence, search(grammar, candidates, costs, nbest), ud)

    @cached_property
    def _known_tags(self) -> frozenset[Category]:
        return frozenset(self.supertagger.tags)

    @cached_property
    def _known_parts(self) -> frozenset[str]:
        return parts_of(self.supertagger.tags, self.grammar.rules)

    def decode(self, sentence: Sentence, scores: Scores, *, nbest: int = 1) -> Parse:
        """Parse a sentence from the scores that the supertagger gave it."""
        candidates = Candidates.best(scores["tags"], self._max_tags, self._min_probability)
        costs = enclosure_costs(plain_forms(sentence.words))
        if "phrases" in scores:
            costs += self._phrase_weight * phrase_costs(scores["phrases"])
        labels = self.supertagger.labels
        ud = Tree(labels.decode(sentence.words, scores)) if labels else None
        return _result(sentence, search(self.grammar, candidates, costs, nbest), ud)

    def _split(self, text: str, ud_words: bool) -> Iterator[Sentence]:
        return sentences_of_text(text, self.language, split_ud_words if ud_words else split_words)

    def _parse_batch(self, sentences: Sequence[Sentence], nbest: int) -> list[Parse]:
        searched = [each.words for each in sentences if len(each.words) <= MAX_WORDS]
        scores = iter(self.supertagger.score_all(searched))
        return [
            self.decode(each, next(scores), nbest=nbest)
            if len(each.words) <= MAX_WORDS
            else self._tag_in_parts(each)
            for each in sentences
        ]

    def _tag_in_parts(self, sentence: Sentence) -> Parse:
        """Each part gets a UD tree of its own, which hangs from the first part's root."""
        tagger, score, root = self.supertagger, 0.0, 0
        supertags: list[Category] = []
        words: list[Word] = []
        for start in range(0, len(sentence.words), MAX_WORDS):
            forms = sentence.words[start : start + MAX_WORDS]
            scores = tagger(forms)
            supertags += [tagger.tags[tag] for tag in scores["tags"].argmax(1)]
            score += float(scores["tags"].max(1).sum())
            for word in tagger.labels.decode(forms, scores) if tagger.labels else ():
                if word.head:
                    word = word._replace(head=start + word.head)
                elif root:
                    word = word._replace(head=root, deprel="dep")
                else:
                    root = len(words) + 1
                words.append(word)
        return _result(sentence, [_unsearched(supertags, score)], Tree(words) if words else None)


def _regrouped(parses: Iterator[Parse], counts: deque[int]) -> Iterator[list[Parse]]:
    """A list for each text. Its count of sentences is known by the time that the first comes."""
    for first in parses:
        while not (count := counts.popleft()):
            yield []
        yield [first, *islice(parses, count - 1)]
    yield from ([] for _ in counts)


def _unsearched(supertags: Sequence[Category], score: float) -> Analysis:
    return Analysis(
        [Leaf(tag, index) for index, tag in enumerate(supertags)], score, complete=False
    )


def _result(sentence: Sentence, analyses: Sequence[Analysis], ud: Tree | None = None) -> Parse:
    pos = sentence.pos
    if ud and (not pos or UNKNOWN_POS in pos):
        pos = [word.upos if word.xpos == NONE else word.xpos for word in ud.words]
    best, *others = (
        Parse(
            text=sentence.text,
            words=sentence.words,
            line=sentence.line,
            offset=sentence.offset,
            pos=pos,
            derivation=analysis.derivations[0] if analysis.complete else None,
            fragments=[] if analysis.complete else analysis.derivations,
            score=analysis.score,
            ud=ud,
        )
        for analysis in analyses
    )
    return replace(best, alternatives=others) if others else best
