"""From a UD tree to a derivation that the grammar accepts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.category import PUNCTUATION, Atom, Category
from ambitree.ccg.derivation import spans
from ambitree.ccg.drawings import tree as drawing
from ambitree.ccg.formats import auto, supertags
from ambitree.ccg.grammar import Grammar, parts_of
from ambitree.ccg.parse import Parse
from ambitree.ccg.rules import STANDARD, rules
from ambitree.ccg.search import MAX_WORDS, Candidates, crossing_costs, search
from ambitree.convert.common import punctuation
from ambitree.convert.ud.agreement import count_agreeing
from ambitree.convert.ud.categories import admissible, brackets
from ambitree.convert.ud.constructions import restructure
from ambitree.convert.ud.phrase import Phrase, Unconvertible
from ambitree.convert.ud.prepositions import listed_leanings
from ambitree.convert.ud.tokens import phrases_of, tokenize
from ambitree.errors import FORCE, AmbitreeError
from ambitree.morphology.foreign import are_foreign_lemmas
from ambitree.parse.parser import Parser
from ambitree.text.sentences import sentence_of_words
from ambitree.ud.description import describe
from ambitree.ud.inventory import check_labels
from ambitree.ud.tree import Tree
from ambitree.ud.treebank import check_forms

# A treebank has fragments, which the parser need not prefer but must be able to learn from.
_FRAGMENTS = (
    "PP",
    "S[em]",
    "S[adj]",
    "S[pss]",
    "S[ng]",
    *(rf"S[{form}]\NP" for form in ("adj", "ng", "pss", "to")),
)
# As in CCGbank, a conjunct of another kind takes the category of the first.
_UNLIKE = (
    ("NP", "PP", r"S[adj]\NP", r"S[pss]\NP", r"S[ng]\NP"),
    ("S[dcl]", "S[q]", "S[wq]", r"S[b]\NP", r"S[dcl]\NP"),
)
_RULES = STANDARD | rules(
    type_changes={
        f"{conjunction} {second} => {first}[conj]": 5.0
        for kinds in _UNLIKE
        for first, second in permutations(kinds, 2)
        for conjunction in ("conj", ",")
    },
    roots=dict.fromkeys(_FRAGMENTS, 1.0),
)
_UNKNOWN_TAG_SCORE = -15.0
_CROSSING_COST, _OVERRUN_COST = 100.0, 30.0


@dataclass(frozen=True)
class Conversion:
    """A tree's derivation, or else the reason that it has none."""

    tree: Tree
    parse: Parse | None = None
    alignment: Sequence[range] = ()
    """For each word of the parse, the indices of its UD words."""
    n_agreeing: int = 0
    """How many of the parse's dependencies the tree has too."""
    reason: str = ""

    def write(self, format: Literal["auto", "supertags", "tree"] = "auto", number: int = 1) -> str:
        """What the command writes. An AUTO header has the tree's name, or `number`, and the alignment."""
        if self.parse is None:
            return ""
        if format != "auto":
            return drawing.write(self.parse) if format == "tree" else supertags.write(self.parse)
        name = "_".join((self.tree.name or str(number)).split())
        ranges = ",".join(
            f"{span.start + 1}-{span.stop}" if len(span) > 1 else f"{span.stop}"
            for span in self.alignment
        )
        return f"ID={name} PARSER=ambitree NUMPARSE=1 UD={ranges}{auto.header_fields(self.tree.place)}\n{auto.write_tree(self.parse)}\n"


class Converter:
    """Converts English trees. The parser's model picks among the supertags that a tree admits."""

    def __init__(self, parser: Parser) -> None:
        self._supertagger = parser.supertagger
        self._tag_indices = {tag: index for index, tag in enumerate(parser.supertagger.tags)}
        self._parts = parts_of(parser.supertagger.tags, _RULES)

    def check_sample(self, trees: Sequence[Tree]) -> None:
        """Refuse a treebank whose first trees are not English Universal Dependencies."""
        check_labels(trees)
        for tree in trees:
            check_forms(tree)
        labels, words = (
            self._supertagger.labels,
            (describe(word) for tree in trees for word in tree.words),
        )
        if labels and are_foreign_lemmas(labels.morphology, words):
            raise AmbitreeError(
                f"{trees[0].place}: these trees do not seem to be English, and the rules that convert them "
                f"know no other language. Give an English treebank. {FORCE}"
            )

    def __call__(self, tree: Tree, leanings: Mapping[int, float] | None = None) -> Conversion:
        """`leanings` adds to the log-probability that the preposition at an index is a complement."""
        try:
            return self._convert(tree, listed_leanings(tree) if leanings is None else leanings)
        except Unconvertible as reason:
            return Conversion(tree, reason=str(reason))

    def _convert(self, tree: Tree, leanings: Mapping[int, float]) -> Conversion:
        if len(tree) > MAX_WORDS:
            raise Unconvertible(f"more than {MAX_WORDS} words")
        tokens = tokenize(tree)
        root, phrases = phrases_of(tree, tokens)
        marks = _marks(tokens.forms, phrases)
        root = restructure(root)
        found = admissible(root)
        options = [found.get(position) or [mark] for position, mark in enumerate(marks)]
        if lost := [
            each for each in phrases if each.position not in found and each.base != "punct"
        ]:
            raise Unconvertible(f"no rule places a word of the relation {lost[0].base}")

        grammar = Grammar.compile((tag for tags in options for tag in tags), _RULES, self._parts)
        is_word = [tags[0] not in PUNCTUATION for tags in options]
        crossing, overrun = _span_costs(root, is_word)
        bonuses = [leanings.get(head, 0.0) for head in tokens.heads]
        [analysis] = search(
            grammar, self._candidates(tokens.forms, options, bonuses, grammar), crossing + overrun
        )
        if not analysis.complete:
            raise Unconvertible("the grammar has no derivation for its categories")
        [derivation] = analysis.derivations
        if any(crossing[span] for span in spans(derivation)):
            raise Unconvertible("every derivation cuts across its phrases")
        sentence = sentence_of_words(tokens.forms)
        parse = Parse(
            text=sentence.text, words=sentence.words, pos=tuple(tokens.pos), line=tree.place.line if tree.place else 1,
            derivation=derivation, score=analysis.score,
        )  # fmt: skip
        return Conversion(
            tree, parse, tokens.alignment, count_agreeing(tree, tokens, parse.dependencies)
        )

    def _candidates(
        self,
        words: list[str],
        options: list[list[Category]],
        bonuses: list[float],
        grammar: Grammar,
    ) -> Candidates:
        model = self._supertagger(words)["tags"]
        tags = np.zeros((len(words), max(map(len, options))), np.int64)
        scores = np.full(tags.shape, -np.inf)
        for word, admitted in enumerate(options):
            for rank, supertag in enumerate(admitted):
                known = self._tag_indices.get(supertag)
                tags[word, rank] = grammar.indices[supertag]
                scores[word, rank] = (
                    _UNKNOWN_TAG_SCORE
                    if known is None
                    else max(model[word, known], _UNKNOWN_TAG_SCORE)
                ) + (bonuses[word] if supertag.startswith("PP/") else 0)
        return Candidates(tags, scores - scores.max(1, keepdims=True))


def _marks(forms: list[str], phrases: list[Phrase]) -> list[Category]:
    """The atom that each token has if it is punctuation."""
    quotes = [
        '"' if phrase.base == "punct" and phrase.form in ("'", '"') else form
        for form, phrase in zip(forms, phrases, strict=True)
    ]
    marks = []
    for phrase, mark in zip(phrases, punctuation(quotes), strict=True):
        by_tag = {"``": "LQU", "''": "RQU", "-LRB-": "LRB", "-RRB-": "RRB"}.get(phrase.xpos)
        stops = set(phrase.form) <= set(".?!") and set(phrase.form) != {"."}
        marks.append(Atom(by_tag) if by_tag else mark or Atom("." if stops else ":"))
    return marks


def _span_costs(
    root: Phrase, is_word: list[bool]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The costs of cutting across a phrase, and of extending one over its next sibling."""
    found = list(brackets(root))
    crossing = crossing_costs(
        len(is_word), [(start, end) for start, end, _ in found], _CROSSING_COST
    )
    overrun = np.zeros_like(crossing)
    for start, end, closed in found:
        if closed and True in is_word[end:]:
            overrun[start, is_word.index(True, end) + 1 :] += _OVERRUN_COST
    return crossing, overrun
