"""The parser: a supertagger, a grammar and the search between them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Leaf
from ambitree.ccg.grammar import GRAMMAR, Grammar, parts_of
from ambitree.ccg.parse import Parse
from ambitree.ccg.search import MAX_WORDS, Analysis, Candidates, enclosure_costs, search
from ambitree.ccg.supertagger import TAGS, Supertagger
from ambitree.errors import AmbitreeError, checked_nbest
from ambitree.files import StrPath
from ambitree.models.folder import CONFIG, ModelFolder
from ambitree.parallel import count_threads, map_batches
from ambitree.text.sentences import Sentence, sentence_of_words, sentences_of_text
from ambitree.text.words import plain_forms

_BATCH_SIZE = 16


class Parser:
    """Parses text into CCG derivations. One parser may be called from several threads.

    >>> [parse] = Parser.load()("Dogs bark.")
    >>> parse.supertags
    ['N', 'S[dcl]\\\\NP', '.']
    """

    def __init__(self, folder: ModelFolder, threads: int | None = None) -> None:
        self.folder = folder
        self.supertagger = Supertagger(folder)
        self.grammar = Grammar.load(folder)
        self._n_threads = count_threads(threads)
        with folder.reading(GRAMMAR):
            if self.grammar.categories[: len(self.supertagger.tags)] != self.supertagger.tags:
                raise ValueError(f"the grammar was not built for the tags in {TAGS}")
        with folder.reading(CONFIG):
            self.language = str(folder.config["language"])
            self._max_tags = int(folder.config["max_tags"])
            self._min_probability = float(folder.config["min_probability"])
            if self._max_tags < 1 or not 0 < self._min_probability <= 1:
                raise ValueError("max_tags must be positive, and min_probability in (0, 1]")

    @classmethod
    def load(cls, model: StrPath | None = None, *, threads: int | None = None) -> "Parser":
        """Load a folder or a bundled model, by default `en`. Streams use `threads`, or each core."""
        return cls(ModelFolder(model, "parser"), threads)

    def __call__(self, text: str, *, nbest: int = 1) -> list[Parse]:
        """Split running text into sentences and words, and parse each sentence."""
        if not isinstance(text, str):
            raise TypeError(
                "a parser takes one string. Use pipe for texts, or parse_words for words"
            )
        sentences = list(sentences_of_text(text, self.language))
        if len(sentences) <= _BATCH_SIZE:
            return self._parse_batch(sentences, checked_nbest(nbest))
        return list(self.parse_sentences(sentences, nbest=nbest))

    def pipe(self, texts: Iterable[str], *, nbest: int = 1) -> Iterator[list[Parse]]:
        """What calling the parser gives for each text: lazily, in parallel and in order."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts. Call the parser itself on one string")
        checked_nbest(nbest)

        def parse_texts(batch: list[str]) -> list[list[Parse]]:
            return [
                self._parse_batch(sentences_of_text(text, self.language), nbest) for text in batch
            ]

        return map_batches(parse_texts, texts, batch_size=_BATCH_SIZE, n_threads=self._n_threads)

    def parse_sentences(self, sentences: Iterable[Sentence], *, nbest: int = 1) -> Iterator[Parse]:
        """One parse for each sentence that is already split: lazily, in parallel and in order."""
        parse_batch = partial(self._parse_batch, nbest=checked_nbest(nbest))
        return map_batches(
            parse_batch, sentences, batch_size=_BATCH_SIZE, n_threads=self._n_threads
        )

    def parse_words(self, words: Sequence[str], *, nbest: int = 1) -> Parse:
        """Parse one tokenised sentence. The next best parses are its `alternatives`."""
        return self._parse_batch([sentence_of_words(words)], checked_nbest(nbest))[0]

    def parse_supertags(
        self, words: Sequence[str], supertags: Sequence[str], *, nbest: int = 1
    ) -> Parse:
        """Run only the search, on any categories, whether or not the model knows them."""
        return self.search(sentence_of_words(words), supertags, nbest=nbest)

    def search(self, sentence: Sentence, supertags: Sequence[str], *, nbest: int = 1) -> Parse:
        """`parse_supertags`, for a sentence that knows its place."""
        words, categories = sentence.words, [Category.parse(tag) for tag in supertags]
        if len(words) != len(categories):
            raise AmbitreeError(f"there are {len(words)} words, but {len(categories)} supertags")
        checked_nbest(nbest)
        if len(words) > MAX_WORDS:
            return _unsearched(sentence, categories, 0.0)
        grammar = self.grammar
        if not self._known_tags.issuperset(categories):
            grammar = Grammar.compile(categories, grammar.rules, self._known_parts)
        return _searched(sentence, grammar, Candidates.given(categories, grammar), nbest)

    @cached_property
    def _known_tags(self) -> frozenset[Category]:
        return frozenset(self.supertagger.tags)

    @cached_property
    def _known_parts(self) -> frozenset[str]:
        return parts_of(self.supertagger.tags, self.grammar.rules)

    def _parse_batch(self, sentences: Iterable[Sentence], nbest: int) -> list[Parse]:
        return [self._parse(sentence, nbest) for sentence in sentences]

    def _parse(self, sentence: Sentence, nbest: int) -> Parse:
        words = sentence.words
        if len(words) <= MAX_WORDS:
            candidates = Candidates.best(
                self.supertagger(words), self._max_tags, self._min_probability
            )
            return _searched(sentence, self.grammar, candidates, nbest)
        supertags, score = [], 0.0
        for start in range(0, len(words), MAX_WORDS):
            scores = self.supertagger(words[start : start + MAX_WORDS])
            supertags += [self.supertagger.tags[tag] for tag in scores.argmax(1)]
            score += float(scores.max(1).sum())
        return _unsearched(sentence, supertags, score)


def _searched(sentence: Sentence, grammar: Grammar, candidates: Candidates, nbest: int) -> Parse:
    analyses = search(grammar, candidates, enclosure_costs(plain_forms(sentence.words)), nbest)
    best, *others = (_result(sentence, analysis) for analysis in analyses)
    return replace(best, alternatives=others) if others else best


def _unsearched(sentence: Sentence, supertags: Sequence[Category], score: float) -> Parse:
    leaves = [Leaf(supertag, index) for index, supertag in enumerate(supertags)]
    return _result(sentence, Analysis([*leaves], score, complete=False))


def _result(sentence: Sentence, analysis: Analysis) -> Parse:
    return Parse(
        text=sentence.text,
        words=sentence.words,
        line=sentence.line,
        offset=sentence.offset,
        pos=sentence.pos,
        derivation=analysis.derivations[0] if analysis.complete else None,
        fragments=[] if analysis.complete else analysis.derivations,
        score=analysis.score,
    )
