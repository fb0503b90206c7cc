"""The parser: a supertagger, a grammar and the search between them."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import islice

import numpy as np

from ambitree.ccg.category import OPEN, Category
from ambitree.ccg.grammar import Grammar, parts_of
from ambitree.ccg.parse import Parse
from ambitree.ccg.search import (
    MAX_WORDS,
    Analysis,
    Candidates,
    enclosure_costs,
    search,
)
from ambitree.errors import FORCE, AmbitreeError, checked_nbest, needing_extra, quoted, suggestion
from ambitree.files import StrPath, read_lines
from ambitree.models.folder import CPU, ModelFolder
from ambitree.morphology.foreign import is_foreign_text
from ambitree.morphology.tags import Tag, lone_word
from ambitree.parallel import count_threads, map_batches
from ambitree.parse import Input
from ambitree.parse.config import ParserConfig
from ambitree.parse.corrections import CorrectedSentence, corrected
from ambitree.parse.derivations import search_corrected, span_costs
from ambitree.parse.following import FIRM, GENTLE
from ambitree.parse.grammar_files import GRAMMAR, load_grammar
from ambitree.parse.inputs import TaggedSentence, read_sentences
from ambitree.parse.results import analyses_of, result, tag_in_parts, unsearched
from ambitree.parse.supertagger import TAGS, Scores, Supertagger
from ambitree.samples import judged
from ambitree.text.sentences import Sentence, sentence_of_words, sentences_of_text
from ambitree.text.words import listed, plain_forms, split_ud_words, split_words
from ambitree.ud.inventory import UPOS
from ambitree.ud.word import NONE

BATCH_SIZE = 512
"""The window in which the network looks for sentences of one length."""


class Parser:
    r"""Parses text into CCG derivations and Universal Dependencies trees.

    Make one with `load`, and keep it. It may be called from several threads, and pickled.

    Examples:
        >>> [parse] = Parser.load()("Dogs bark.")
        >>> print(*parse.supertags)
        N S[dcl]\NP .
    """

    def __init__(
        self,
        folder: ModelFolder,
        threads: int | None = None,
        device: str = CPU,
        config: ParserConfig | None = None,
        supertagger: Supertagger | None = None,
    ) -> None:
        self.folder, self._threads, self._device = folder, threads, device
        self.config = config or folder.read_config(ParserConfig)
        self.supertagger = supertagger or _load_supertagger(folder, self.config, device)
        self.grammar = load_grammar(folder, self.config.roots)
        self._n_threads = count_threads(threads)
        with folder.reading(GRAMMAR):
            if self.grammar.categories[: len(self.supertagger.tags)] != self.supertagger.tags:
                raise ValueError(f"the grammar was not built for the tags in {TAGS}")

    @classmethod
    def load(
        cls, model: StrPath | None = None, *, threads: int | None = None, device: str = CPU
    ) -> "Parser":
        """Load a model.

        Args:
            model: A bundled model (`en`, the default, or `en-fast`), a folder that training wrote, or
                `owner/name` on Hugging Face.
            threads: How many cores `pipe` keeps busy. By default all, up to eight.
            device: `cpu`, or a torch device such as `cuda`, which needs the `train` extra.
        """
        return cls(ModelFolder(model, "parser", with_weights=device != CPU), threads, device)

    def with_config(self, config: ParserConfig) -> "Parser":
        """The same network, with other settings for the search."""
        return Parser(self.folder, self._threads, self._device, config, self.supertagger)

    def with_roots(self, roots: str | Iterable[str]) -> "Parser":
        """A parser whose derivations all end in one of some categories.

        Args:
            roots: A category such as `NP`, or a list of them. `S` stands for any clause.

        Examples:
            >>> [parse] = Parser.load().with_roots("NP")("Dog bites")
            >>> print(*parse.supertags)
            N/N N
        """
        if not (names := listed(roots)):
            raise AmbitreeError("no root is named. Name categories such as NP or S[dcl]")
        return self.with_config(replace(self.config, roots=tuple(names)))

    def __reduce__(self) -> tuple[object, ...]:
        """A model travels as its name and settings."""
        folder = self.folder
        return _loaded, (
            folder.address,
            folder.written_at,
            self._threads,
            self._device,
            self.config,
        )

    def __call__(self, text: str, *, nbest: int = 1, ud_words: bool = False) -> list[Parse]:
        """Split running text into sentences and words, and parse each sentence.

        Args:
            text: Any number of sentences.
            nbest: How many parses to find. All but the best are its `alternatives`.
            ud_words: Whether to split hyphenated words, as Universal Dependencies does.
        """
        if not isinstance(text, str):
            raise TypeError(
                "a parser takes one string. Use pipe for texts, or parse_words for words"
            )
        return list(self.parse_sentences(self._split(text, ud_words), nbest=nbest))

    def pipe(
        self, texts: Iterable[str], *, nbest: int = 1, ud_words: bool = False, force: bool = False
    ) -> Iterator[list[Parse]]:
        """What calling the parser gives for each text: lazily, in parallel and in order.

        Args:
            texts: Strings of running text.
            nbest: How many parses to find. All but the best are its `alternatives`.
            ud_words: Whether to split hyphenated words, as Universal Dependencies does.
            force: Whether to go on with text that seems to be in another language.

        Examples:
            >>> [len(parses) for parses in Parser.load().pipe(["Dogs bark. Cats purr.", "Owls hoot."])]
            [2, 1]
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts. Call the parser itself on one string")
        counts: deque[int] = deque()

        def sentences() -> Iterator[Sentence]:
            for index, text in enumerate(texts):
                if not isinstance(text, str):
                    raise TypeError(
                        f"the text at index {index} is {type(text).__name__}. Give only strings"
                    )
                own = list(self._split(text, ud_words))
                counts.append(len(own))
                yield from own

        checked = sentences() if force else judged(sentences(), self.check_sample)
        return _regrouped(self.parse_sentences(checked, nbest=nbest), counts)

    def parse_file(
        self,
        path: StrPath,
        input: Input = "text",
        *,
        encoding: str = "utf-8",
        nbest: int = 1,
        ud_words: bool = False,
        force: bool = False,
    ) -> Iterator[Parse]:
        """One parse for each sentence of a file: lazily, in parallel and in order.

        Args:
            path: The file, which may be compressed.
            input: What it holds: `text`, `lines`, `tokens`, `supertags`, `conllu` or `auto`.
            encoding: The file's encoding.
            nbest: How many parses to find. All but the best are its `alternatives`.
            ud_words: Whether to split hyphenated words, as Universal Dependencies does.
            force: Whether to go on with text that seems to be in another language.
        """
        lines = read_lines(path, encoding)
        sentences = read_sentences(
            lines, input, self.config.language, ud_words=ud_words, force=force
        )
        return self.parse_sentences(
            sentences if force else judged(sentences, self.check_sample), nbest=nbest
        )

    def check_sample(self, sentences: Sequence[Sentence]) -> None:
        """Refuse an input whose first sentences are in another language than the model's."""
        labels = self.supertagger.labels
        texts = [
            (each.text, each.words)
            for each in sentences
            if each.words and not isinstance(each, TaggedSentence | Parse)
        ]
        if labels and is_foreign_text(labels.morphology, texts):
            raise AmbitreeError(
                f"the text, such as {quoted(texts[0][0])}, does not seem to be in the language of the model "
                f"{self.folder.name} ({self.config.language}). Name a model for it with --model, or train one. {FORCE}"
            )

    def lemmatize(self, form: str, upos: str, feats: str = NONE) -> str:
        """A form's lemma.

        Args:
            form: The word as it is written.
            upos: Its part of speech, such as `VERB`.
            feats: Its features, such as `Tense=Past`. The more are given, the surer the lemma is.

        Examples:
            >>> Parser.load().lemmatize("waved", "VERB", "Tense=Past")
            'wave'
        """
        word, labels = lone_word(form, NONE, upos, feats), self.supertagger.labels
        if not labels:
            raise AmbitreeError(
                f"the model {self.folder.name} has learnt no lemmas. Train it with a CoNLL-U treebank"
            )
        if word.upos.upper() not in UPOS and not labels.morphology.paradigms.tags(
            word.upos.lower()
        ):
            raise AmbitreeError(f"{quoted(upos)} is no UPOS. {suggestion(word.upos.upper(), UPOS)}")
        return labels.morphology.lemmatize(plain_forms([word.form])[0], Tag.of(word))

    def parse_sentences(
        self, sentences: Iterable[Sentence], *, nbest: int = 1, with_ud: bool = True
    ) -> Iterator[Parse]:
        """One parse for each sentence that is already split: lazily, in parallel and in order.

        Where supertags or a derivation are given, the network runs only for the sake of `with_ud`.
        """
        parse_batch = partial(self._parse_batch, nbest=checked_nbest(nbest), with_ud=with_ud)
        return map_batches(parse_batch, sentences, batch_size=BATCH_SIZE, n_threads=self._n_threads)

    def parse_words(
        self,
        words: Sequence[str],
        *,
        supertags: Mapping[int, str] | None = None,
        phrases: Iterable[tuple[int, int]] = (),
        nbest: int = 1,
    ) -> Parse:
        r"""Parse one sentence that is already split into words, under any corrections.

        Args:
            words: The words, with each punctuation mark as one.
            supertags: The categories that some words must have, by their indices from 0.
            phrases: Slices `(start, end)` of the words, each of which must be a phrase.
            nbest: How many parses to find. All but the best are its `alternatives`.

        Examples:
            >>> words = "I saw a man with a telescope .".split()
            >>> print(Parser.load().parse_words(words, phrases=[(2, 7)]).supertags[4])
            (NP\NP)/NP
        """
        sentence = sentence_of_words(words)
        if supertags or phrases:
            sentence = corrected(sentence, supertags or {}, phrases)
        return next(self.parse_sentences([sentence], nbest=nbest))

    def parse_supertags(
        self, words: Sequence[str], supertags: Sequence[str], *, nbest: int = 1
    ) -> Parse:
        r"""Run only the search.

        Args:
            words: The words of one sentence.
            supertags: A category for each, whether or not the model knows it.
            nbest: How many parses to find. All but the best are its `alternatives`.

        Examples:
            >>> Parser.load().parse_supertags(["Dogs", "bark"], ["N", r"S[dcl]\NP"]).derivation.category
            'S[dcl]'
        """
        sentence = sentence_of_words(words)
        if isinstance(supertags, str):
            raise TypeError(
                f"{quoted(supertags)} is one string, where a list of supertags is needed"
            )
        if len(words) != len(supertags):
            raise AmbitreeError(f"there are {len(words)} words, but {len(supertags)} supertags")
        categories = [Category.parse(tag) for tag in supertags]
        return result(sentence, self._search(sentence.words, categories, checked_nbest(nbest)))

    def _search(
        self, words: Sequence[str], supertags: Sequence[Category], nbest: int
    ) -> list[Analysis]:
        if len(words) > MAX_WORDS:
            return [unsearched(supertags, 0.0)]
        grammar = self.grammar
        if not self._known_tags.issuperset(supertags):
            grammar = Grammar.compile(supertags, grammar.rules, self._known_parts)
        candidates = Candidates.given(supertags, grammar)
        return search(grammar, candidates, enclosure_costs(plain_forms(words)), nbest)

    @cached_property
    def _has_roots(self) -> bool:
        return bool(np.isfinite(self.grammar.tables.root_costs).any())

    @cached_property
    def _known_tags(self) -> frozenset[Category]:
        return frozenset(self.supertagger.tags)

    @cached_property
    def _known_parts(self) -> frozenset[str]:
        return parts_of(self.supertagger.tags, self.grammar.rules)

    def decode(self, sentence: Sentence, scores: Scores, *, nbest: int = 1) -> Parse:
        """Parse a sentence from the scores that the supertagger gave it."""
        config = self.config
        if not self._has_roots:  # no error before, since given supertags may still end in them
            raise AmbitreeError(
                f"the grammar has none of these roots: {' '.join(config.roots)}. "
                "Name categories such as NP or S[dcl]"
            )
        costs = span_costs(sentence, scores, config, self.supertagger.labels)
        if isinstance(sentence, CorrectedSentence):
            analyses = search_corrected(sentence, scores["tags"], costs, self.grammar, nbest)
        else:
            candidates = Candidates.best(scores["tags"], config.max_tags, config.min_probability)
            analyses = search(self.grammar, candidates, costs, nbest)
        is_own = not isinstance(sentence, CorrectedSentence) and not config.roots
        return self._with_trees(sentence, analyses, scores, GENTLE if is_own else FIRM)

    def _with_trees(
        self,
        sentence: Sentence,
        analyses: Sequence[Analysis],
        scores: Scores,
        first_cost: float = FIRM,
    ) -> Parse:
        if not (labels := self.supertagger.labels):
            return result(sentence, analyses)
        words = [
            labels.decode(sentence.words, scores, each.derivations, FIRM if rank else first_cost)
            for rank, each in enumerate(analyses)
        ]
        return result(sentence, analyses, words)

    def _split(self, text: str, ud_words: bool) -> Iterator[Sentence]:
        split = split_ud_words if ud_words else split_words
        return sentences_of_text(text, self.config.language, split)

    def _parse_batch(
        self, sentences: Sequence[Sentence], nbest: int, with_ud: bool
    ) -> Iterator[Parse]:
        """One by one, since results that wait in a list keep the garbage collector busy."""
        scores = iter(
            self.supertagger.score_all([each.words for each in sentences if _is_open(each)])
        )
        for sentence in sentences:
            if _is_open(sentence):
                yield self.decode(sentence, next(scores), nbest=nbest)
            else:
                yield self._parse_apart(sentence, nbest, with_ud)

    def _parse_apart(self, sentence: Sentence, nbest: int, with_ud: bool) -> Parse:
        """A sentence that is too long to search, or whose supertags or derivation are given."""
        if isinstance(sentence, TaggedSentence):
            analyses = self._search(sentence.words, sentence.supertags, nbest)
        elif isinstance(sentence, Parse):
            analyses = analyses_of(sentence)
        else:
            analysis, words = tag_in_parts(self.supertagger, sentence.words)
            if isinstance(sentence, CorrectedSentence):
                guesses = (leaf.category for leaf in analysis.derivations)
                pairs = zip(sentence.supertags, guesses, strict=True)
                analysis = unsearched(
                    [guess if tag == OPEN else tag for tag, guess in pairs], analysis.score
                )
            return result(sentence, [analysis], [words])
        if not with_ud:
            return result(sentence, analyses)
        if len(sentence.words) <= MAX_WORDS:
            return self._with_trees(sentence, analyses, self.supertagger(sentence.words))
        _, words = tag_in_parts(self.supertagger, sentence.words)
        return result(sentence, analyses, [words] * len(analyses))


def _is_open(sentence: Sentence) -> bool:
    return len(sentence.words) <= MAX_WORDS and not isinstance(sentence, TaggedSentence | Parse)


def _load_supertagger(folder: ModelFolder, config: ParserConfig, device: str) -> Supertagger:
    if device == CPU:
        return Supertagger(folder, config)
    with needing_extra("train", f"the device {device}"):
        from ambitree.models.torch_runtime import TorchSupertagger
    return Supertagger(folder, config, TorchSupertagger(folder, device))


@lru_cache(maxsize=4)
def _loaded(
    address: StrPath | None, written_at: int, threads: int | None, device: str, config: ParserConfig
) -> Parser:
    """A pool sends the parser again with each task, but a worker loads it once."""
    return Parser(
        ModelFolder(address, "parser", with_weights=device != CPU), threads, device, config
    )


def _regrouped(parses: Iterator[Parse], counts: deque[int]) -> Iterator[list[Parse]]:
    """A list for each text. Its count of sentences is known by the time that the first comes."""
    for first in parses:
        while not (count := counts.popleft()):
            yield []
        yield [first, *islice(parses, count - 1)]
    yield from ([] for _ in counts)
