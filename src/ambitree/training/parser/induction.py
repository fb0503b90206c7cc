"""Finds the rules that a corpus needs beyond the standard ones."""

from collections import Counter
from collections.abc import Sequence

from ambitree.ccg.category import Atom, Category, Conjunct
from ambitree.ccg.derivation import Node, postorder
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.grammar import Grammar
from ambitree.ccg.rule import Rule
from ambitree.ccg.rules import OPTIONAL, STANDARD, Rules, TypeChange
from ambitree.ccg.search import MAX_WORDS, Candidates, enclosure_costs, search
from ambitree.ccg.steps import binary_steps, unary_steps

_COST = 2.0
# A rule has to serve this share of the sentences. Rarer ones are mostly slips.
_MIN_SHARE = 0.002
_SAMPLE_SIZE = 3000


def induce_grammar(
    sentences: Sequence[GoldSentence], supertags: Sequence[Category], base: Rules = STANDARD
) -> Grammar:
    """Compile the base rules with those that the corpus uses, or needs for its supertags."""
    needed = max(1, round(_MIN_SHARE * len(sentences)))
    rules = base | _observed_rules(sentences, needed)

    known = set(supertags)
    failed = [
        sentence
        for sentence in sentences[:: len(sentences) // _SAMPLE_SIZE + 1]
        if not sentence.derivation
        and known.issuperset(sentence.supertags)
        and len(sentence.words) <= MAX_WORDS
    ]
    grammar = Grammar.compile(supertags, rules)
    failed, _ = _try(grammar, failed)
    for optional in OPTIONAL:
        if len(failed) >= needed:
            wider = Grammar.compile(supertags, grammar.rules | optional)
            if len(failed) - len(remaining := _try(wider, failed)[0]) >= needed:
                grammar, failed = wider, remaining
    roots = {
        root: _COST
        for root, count in _try(grammar, failed)[1].items()
        if count >= needed and _is_clause(root)
    }
    rules = grammar.rules | Rules(combinators={}, type_changes={}, roots=roots)
    return Grammar(rules, grammar.categories, grammar.tables.steps)


def _observed_rules(sentences: Sequence[GoldSentence], needed: int) -> Rules:
    derivations = [sentence.derivation for sentence in sentences if sentence.derivation]
    uses = Counter(
        (node.rule, TypeChange(tuple(child.category for child in node.children), node.category))
        for derivation in derivations
        for node in postorder(derivation)
        if isinstance(node, Node)
    )
    changes = {
        change: _COST
        for (rule, change), count in uses.items()
        if count >= needed
        and rule
        in (
            Rule.TYPE_CHANGE,
            Rule.TYPE_RAISING,
            Rule.LEFT_TYPE_CHANGE,
            Rule.RIGHT_TYPE_CHANGE,
            Rule.LEFT_PUNCTUATION,
        )
        and _is_new(change)
    }
    crossed = sum(count for (rule, _), count in uses.items() if rule in OPTIONAL[0].combinators)
    roots = Counter(derivation.category for derivation in derivations)
    return Rules(
        combinators=OPTIONAL[0].combinators if crossed >= needed else {},
        type_changes=changes,
        roots={root: _COST for root, count in roots.items() if count >= needed},
    )


def _is_new(change: TypeChange) -> bool:
    """Whether no standard rule makes that shape. `X[conj]` stays with coordination."""
    first, *others = change.children
    steps = binary_steps(first, others[0], STANDARD) if others else unary_steps(first, STANDARD)
    return not any(
        isinstance(category, Conjunct) for category in (*change.children, change.category)
    ) and all(step.category.shape != change.category.shape for step in steps)


def _try(
    grammar: Grammar, sentences: Sequence[GoldSentence]
) -> tuple[list[GoldSentence], Counter[Category]]:
    """The sentences with no derivation, and the categories that span them without being roots."""
    failed, spanning = [], Counter[Category]()
    for sentence in sentences:
        candidates = Candidates.given(sentence.supertags, grammar)
        [analysis] = search(grammar, candidates, enclosure_costs(sentence.words))
        if not analysis.complete:
            failed.append(sentence)
            if len(analysis.derivations) == 1:
                spanning[analysis.derivations[0].category] += 1
    return failed, spanning


def _is_clause(category: Category) -> bool:
    return isinstance(category, Atom) or category.shape == r"S\NP"
