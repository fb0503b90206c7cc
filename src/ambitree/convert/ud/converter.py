"""From a UD tree to a derivation that the grammar accepts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, permutations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import spans
from ambitree.ccg.drawings import tree as drawing
from ambitree.ccg.formats import auto, supertags
from ambitree.ccg.grammar import Grammar, parts_of
from ambitree.ccg.parse import Parse
from ambitree.ccg.rules import STANDARD, rules
from ambitree.ccg.search import Analysis, Candidates, search
from ambitree.convert.ud.agreement import count_agreeing
from ambitree.convert.ud.plans import CROSSING_COST, Plan, plan_of
from ambitree.convert.ud.prepositions import listed_leanings
from ambitree.errors import FORCE, AmbitreeError
from ambitree.morphology.foreign import are_foreign_lemmas
from ambitree.parallel import map_batches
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
_CONJUNCTIONS, _UNLIKE_COST = ("conj", ","), 5.0
_RULES = STANDARD | rules(
    type_changes={
        f"{conjunction} {second} => {first}[conj]": _UNLIKE_COST
        for kinds in _UNLIKE
        for first, second in permutations(kinds, 2)
        for conjunction in _CONJUNCTIONS
    },
    roots=dict.fromkeys(_FRAGMENTS, 1.0),
)
_UNKNOWN_TAG_SCORE = -15.0
BATCH_SIZE = 256

Leanings = Mapping[int, float]
"""What is added to the log-probability that the preposition at an index is a complement."""
_ScoredTags = list[dict[Category, float]]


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
        self._grammar = parser.grammar.narrowed(_RULES)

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

    def __call__(self, tree: Tree) -> Conversion:
        return next(self.convert_all([tree]))

    def convert_all(
        self, trees: Iterable[Tree], leanings_of: Callable[[Tree], Leanings] = listed_leanings
    ) -> Iterator[Conversion]:
        """One conversion for each tree, lazily and in order."""
        convert = partial(self._convert_batch, leanings_of=leanings_of)
        return map_batches(convert, trees, batch_size=BATCH_SIZE, n_threads=1)

    def _convert_batch(
        self, trees: Sequence[Tree], leanings_of: Callable[[Tree], Leanings]
    ) -> Iterator[Conversion]:
        plans = [*map(plan_of, trees)]
        sentences = [plan.tokens.forms for plan in plans if isinstance(plan, Plan)]
        scores = iter(self._supertagger.score_all(sentences))
        for tree, plan in zip(trees, plans, strict=True):
            if isinstance(plan, Plan):
                scored = self._scored(plan, next(scores)["tags"], leanings_of(tree))
                yield _conversion(tree, plan, self._search(scored, plan.crossing + plan.overrun))
            else:
                yield Conversion(tree, reason=plan)

    def _scored(self, plan: Plan, model: NDArray[np.float32], leanings: Leanings) -> _ScoredTags:
        scored = []
        for word, (admitted, head) in enumerate(zip(plan.options, plan.tokens.heads, strict=True)):
            own = dict.fromkeys(admitted, _UNKNOWN_TAG_SCORE)
            for tag in own:
                if tag in self._tag_indices:
                    own[tag] = max(model.item(word, self._tag_indices[tag]), _UNKNOWN_TAG_SCORE)
                if tag.startswith("PP/"):
                    own[tag] += leanings.get(head, 0.0)
            best = max(own.values())
            scored.append({tag: score - best for tag, score in own.items()})
        return scored

    def _search(self, scored: _ScoredTags, span_costs: NDArray[np.float64]) -> Analysis:
        """Compiling a grammar is slow, so the parser's serves unless what it lacks could do better."""
        known, to_beat = self._grammar.indices.keys(), -np.inf
        if not any(map(known.isdisjoint, scored)):
            [analysis] = search(self._grammar, _candidates(scored, self._grammar), span_costs)
            to_beat = analysis.score if analysis.complete else -np.inf
        hopeful = [{tag: score for tag, score in own.items() if score >= to_beat} for own in scored]
        tags = dict.fromkeys(chain.from_iterable(hopeful))
        may_join_unlike = to_beat <= -_UNLIKE_COST and any(tag in tags for tag in _CONJUNCTIONS)
        if not may_join_unlike and tags.keys() <= known:
            return analysis
        grammar = Grammar.compile(tags, _RULES, self._parts)
        return search(grammar, _candidates(hopeful, grammar), span_costs)[0]


def _candidates(scored: _ScoredTags, grammar: Grammar) -> Candidates:
    tags = np.zeros((len(scored), max(map(len, scored))), np.int64)
    scores = np.full(tags.shape, -np.inf)
    for word, own in enumerate(scored):
        for rank, (tag, score) in enumerate(own.items()):
            if tag in grammar.indices:
                tags[word, rank], scores[word, rank] = grammar.indices[tag], score
    return Candidates(tags, scores)


def _conversion(tree: Tree, plan: Plan, analysis: Analysis) -> Conversion:
    if not analysis.complete:
        return Conversion(tree, reason="the grammar has no derivation for its categories")
    [derivation], tokens = analysis.derivations, plan.tokens
    if analysis.score <= -CROSSING_COST and any(plan.crossing[span] for span in spans(derivation)):
        return Conversion(tree, reason="every derivation cuts across its phrases")
    sentence = sentence_of_words(tokens.forms)
    parse = Parse(
        text=sentence.text,
        words=sentence.words,
        pos=tuple(tokens.pos),
        line=tree.place.line if tree.place else 1,
        derivation=derivation,
        score=analysis.score,
    )
    return Conversion(
        tree, parse, tokens.alignment, count_agreeing(tree, tokens, parse.dependencies)
    )
