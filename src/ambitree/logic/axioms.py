"""What words mean for one another, as axioms over the predicates of one problem."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import count, pairwise, permutations

from ambitree.logic.composition import Reading
from ambitree.logic.formula import Formula, Symbol, Variable, atom, renumbered
from ambitree.logic.nominals import AT_LEAST, RELATIVE
from ambitree.logic.scene import COMPOUND, PROPOSITION
from ambitree.logic.templates import filled, read_formula
from ambitree.logic.wordnet import WordNet

_KINDS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_PLACES = (
    "in",
    "on",
    "at",
    "near",
    "under",
    "behind",
    "beside",
    "by",
    "outside",
    "next_to",
    "among",
    "above",
)


def axiom(pattern: str, **names: str) -> Formula:
    """The pattern with predicates for its capitals."""
    return _instance(pattern, *names.items())


@lru_cache(maxsize=10_000)
def _instance(pattern: str, *names: tuple[str, str]) -> Formula:
    holes, numbers = {hole: partial(atom, name) for hole, name in names}, count(1)
    return renumbered(
        filled(read_formula(pattern), holes, lambda sort: Variable(f"{sort}{next(numbers)}"))
    )


class Vocabulary:
    """The predicates of some readings, and for those that are words, their keys in WordNet."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.symbols = {
            Symbol(each.predicate, len(each.terms)): None
            for own in readings
            for each in own.formula.atoms
        }
        kinds: dict[str, dict[str, None]] = {}
        for word in (word for own in readings for word in own.words):
            kinds.setdefault(word.name, {})[_KINDS.get(word.upos, "n")] = None
        self.words: list[tuple[str, str]] = []
        """Each as a predicate and a key."""
        for name, arity in self.symbols:
            prefix = next((each for each in (COMPOUND, PROPOSITION) if name.startswith(each)), "")
            lemma = name.removeprefix(prefix)
            if arity == 1 and (lemma in kinds or lemma == "person"):
                self.words += [(name, f"{kind} {lemma}") for kind in kinds.get(lemma, "n")]

        self.compounds = [
            (first.name, second.name)
            for own in readings
            for first, second in pairwise(own.words)
            if first.upos == second.upos == "NOUN"
            and self.has(COMPOUND + first.name)
            and self.has(second.name)
        ]

    def has(self, name: str, arity: int = 1) -> bool:
        return Symbol(name, arity) in self.symbols


def lexical_axioms(
    premises: Sequence[Reading], hypothesis: Reading, wordnet: WordNet, *, same_scene: bool
) -> list[Formula]:
    given, asked, whole = (
        Vocabulary(premises),
        Vocabulary([hypothesis]),
        Vocabulary([*premises, hypothesis]),
    )
    axioms = [*_of_numbers(whole), *_of_comparisons(whole, wordnet)]
    for (name, key), (other_name, other_key) in permutations(whole.words, 2):
        is_across = (given.has(name) and asked.has(other_name)) or (
            asked.has(name) and given.has(other_name)
        )
        is_shared = all(side.has(each) for side in (given, asked) for each in (name, other_name))
        if (
            name != other_name
            and (is_across or len(premises) > 1)
            and not (is_shared and same_scene)
        ):
            are_together = any(side.has(name) and side.has(other_name) for side in (given, asked))
            axioms += _between(name, key, other_name, other_key, wordnet, same_scene, are_together)
    axioms += _of_compounds(whole, wordnet, same_scene)
    if same_scene:
        axioms += _of_one_scene(whole)
    return [*dict.fromkeys(axioms)]


def _between(
    name: str,
    key: str,
    other: str,
    other_key: str,
    wordnet: WordNet,
    same_scene: bool,
    are_together: bool,
) -> Iterator[Formula]:
    """From the first word to the second."""
    (kind, lemma), (other_kind, other_lemma) = key.split(" ", 1), other_key.split(" ", 1)
    prefix, other_prefix = name.removesuffix(lemma), other.removesuffix(other_lemma)
    kinds = kind + other_kind
    if prefix == other_prefix and kind == other_kind:
        if wordnet.are_opposed(key, other_key):
            if not are_together and not prefix and name < other:  # a dog may be "black and white"
                yield axiom("all x.(A(x) -> -B(x))", A=name, B=other)
        elif wordnet.is_a(key, other_key, loosely=same_scene) or (
            same_scene and kind == "v" and lemma.startswith(f"{other_lemma}_")
        ):
            yield axiom("all x.(A(x) -> B(x))", A=name, B=other)
    elif PROPOSITION in (prefix, other_prefix):
        return
    elif wordnet.are_derived(key, other_key) or lemma == other_lemma:
        if kinds in ("ar", "ra") or (
            COMPOUND in (prefix, other_prefix)
            and "v" not in kinds
            and (kinds != "nn" or same_scene)
        ):
            yield axiom("all x.(A(x) -> B(x))", A=name, B=other)
        elif (
            kinds == "vn" and other_lemma.endswith(("er", "or")) and not other_prefix and same_scene
        ):
            yield axiom("all e x.(A(e) & subject(e,x) -> B(x))", A=name, B=other)
        elif kinds == "nv" and lemma.endswith(("er", "or")) and not prefix:
            yield axiom("all x.(A(x) -> exists e.(B(e) & subject(e,x)))", A=name, B=other)
        elif kinds == "va" and other_lemma.endswith(("ed", "en")):
            yield axiom("all e x.(A(e) & object(e,x) -> B(x))", A=name, B=other)


def _of_compounds(vocabulary: Vocabulary, wordnet: WordNet, same_scene: bool) -> Iterator[Formula]:
    """WordNet has "wind instrument" as one word, which a formula has as two predicates."""
    nouns = [(name, key) for name, key in vocabulary.words if key == f"n {name}"]
    for first, second in vocabulary.compounds:
        key, own = f"n {first}_{second}", {"A": COMPOUND + first, "B": second}
        for name, other in nouns:
            if name != second and wordnet.is_a(key, other, loosely=same_scene):
                yield axiom("all x.(A(x) & B(x) -> C(x))", C=name, **own)
            if name != second and wordnet.is_a(other, key, loosely=same_scene):
                yield axiom("all x.(C(x) -> A(x) & B(x))", C=name, **own)


def _of_numbers(vocabulary: Vocabulary) -> Iterator[Formula]:
    digits = (
        name.removeprefix(AT_LEAST) for name, _ in vocabulary.symbols if name.startswith(AT_LEAST)
    )
    for lower, higher in pairwise(sorted(int(each) for each in digits if each.isdecimal())):
        yield axiom("all x.(A(x) -> B(x))", A=f"{AT_LEAST}{higher}", B=f"{AT_LEAST}{lower}")


def _of_comparisons(vocabulary: Vocabulary, wordnet: WordNet) -> Iterator[Formula]:
    names = [name for name, _ in vocabulary.symbols]
    scales = dict.fromkeys(match[2] for name in names if (match := _COMPARISON.fullmatch(name)))
    adjectives = dict.fromkeys(
        [*scales, *(key[2:] for _, key in vocabulary.words if key[0] in "ar")]
    )
    for scale in scales:
        own = {
            "A": scale,
            "M": f"more_{scale}_than",
            "L": f"less_{scale}_than",
            "E": f"as_{scale}_as",
            "C": f"more_{scale}",
            "D": f"as_{scale}",
            "K": f"less_{scale}",
        }
        yield from (axiom(pattern, **own) for pattern in _OF_A_SCALE)
        for other in adjectives:
            if wordnet.are_opposed(f"a {scale}", f"a {other}"):
                yield axiom("all x y.(M(x,y) -> O(y,x))", M=own["M"], O=f"more_{other}_than")
                yield axiom("all x y.(M(x,y) & B(x) -> B(y))", M=own["M"], B=other)
    relatives = [
        name.removesuffix(RELATIVE)
        for name, arity in vocabulary.symbols
        if name.endswith(RELATIVE) and arity == 2
    ]
    for first, second in permutations(relatives, 2):
        if wordnet.are_opposed(f"a {first}", f"a {second}"):
            yield axiom("all x y.(A(x,y) -> -B(x,y))", A=first + RELATIVE, B=second + RELATIVE)
            for scale, other in ((first, second),) if first in scales or second in scales else ():
                yield axiom(
                    "all x y z.(A(x,z) & B(y,z) -> M(x,y))",
                    A=scale + RELATIVE,
                    B=other + RELATIVE,
                    M=f"more_{scale}_than",
                )
                yield axiom("all x y.(M(x,y) -> C(x))", M=f"more_{scale}_than", C=f"more_{scale}")
        elif wordnet.is_a(f"a {first}", f"a {second}"):
            yield axiom("all x y.(A(x,y) -> B(x,y))", A=first + RELATIVE, B=second + RELATIVE)


_COMPARISON = re.compile(r"(more|less|as)_(.+)_(than|as)")
# A is an adjective, M "more than", L "less than", E "as ... as", and C, K and D those with no standard.
_OF_A_SCALE = (
    "all x y z.(M(x,y) & M(y,z) -> M(x,z))",
    "all x y.(M(x,y) -> -E(y,x) & E(x,y) & L(y,x) & C(x) & D(x) & K(y))",
    "all x y.(L(x,y) -> M(y,x))",
    "all x y.(E(x,y) & A(y) -> A(x))",
)


def _of_one_scene(vocabulary: Vocabulary) -> Iterator[Formula]:
    """In one picture, those who take part in an event are where it is, whichever of them a parse says so of."""
    for name in _PLACES:
        if vocabulary.has(name, 2):
            yield axiom("all e x y.((subject(e,x) | object(e,x)) & P(e,y) -> P(x,y))", P=name)
            yield axiom("all e x y.((subject(e,x) | object(e,x)) & P(x,y) -> P(e,y))", P=name)
