"""Which parts of a supertag share a head, and which are slots, read off the category's shape."""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ambitree.ccg.category import BACKWARD, FORWARD, Atom, Category, Functor

Heads = tuple[int] | tuple[int, "Heads", "Heads"]
"""A variable for a category's head and, in a functor, the same for its result and argument."""

WORD = 0
"""The variable that the word itself fills."""

_PROMISING = frozenset(
    [
        "promise",
        "promises",
        "promised",
        "promising",
        "vow",
        "vows",
        "vowed",
        "vowing",
        "pledge",
        "pledges",
        "pledged",
        "pledging",
        "swear",
        "swears",
        "swore",
        "sworn",
        "swearing",
        "threaten",
        "threatens",
        "threatened",
        "threatening",
    ]
)
_NOMINAL = ("NP", "N")
_ADVERBS = (r"(S\NP)\(S\NP)", r"(S\NP)/(S\NP)")


class Frame(NamedTuple):
    """A supertag's variables, numbered from `WORD`, and its slots as (slot, variable)."""

    heads: Heads
    n_variables: int
    slots: tuple[tuple[int, int], ...]


def is_controlled_by_its_subject(verb: str) -> bool:
    return verb.lower() in _PROMISING


@lru_cache(maxsize=10_000)
def frame(supertag: Category, *, subject_controls: bool = False) -> Frame:
    r"""Co-index a supertag. Shape cannot tell "promise" from "persuade", so `subject_controls` does.

    >>> frame(Category.parse(r"(NP\NP)/NP"))
    Frame(heads=(0, (0, (1,), (1,)), (2,)), n_variables=3, slots=((1, 1), (2, 2)))
    """
    variables = count(WORD + 1)

    def phrase(category: Category, head: int) -> Heads:
        if not isinstance(category, Functor):
            return (head,)
        argument = phrase(category.argument, next(variables))
        return (
            head,
            argument if _passes_head(category) else phrase(category.result, head),
            argument,
        )

    functors = _functors(supertag)
    # A modifier's slots begin at the phrase that it modifies.
    modifiers = [index for index, functor in enumerate(functors) if _modifies(functors, index)]
    first = modifiers[-1] if modifiers else 0
    arguments = [phrase(functor.argument, next(variables)) for functor in functors]

    for index in range(first + bool(modifiers), len(functors)):
        if (antecedent := _antecedent(functors, index, arguments, first)) is not None:
            if subject_controls and functors[index].argument == r"S[to]\NP":
                antecedent = arguments[first][0]
            arguments[index] = _fill_gap(functors[index].argument, arguments[index], antecedent)

    heads: Heads = (WORD,)
    for index in range(first, len(functors)):
        passes = index == first and (bool(modifiers) or _is_determiner(functors[index]))
        result = (
            arguments[index] if modifiers and passes else arguments[index][:1] if passes else heads
        )
        heads = (WORD, result, arguments[index])
    slots = [(index + 1, arguments[index][0]) for index in range(first, len(functors))]
    return Frame(heads, next(variables), tuple(slots[supertag == r"(S[to]\NP)/(S[b]\NP)" :]))


def _is_determiner(functor: Functor) -> bool:
    return functor.result.shape == "NP" and functor.argument.shape in ("N", "N/PP")


def _passes_head(functor: Functor) -> bool:
    return functor.result == functor.argument or (
        _is_determiner(functor) and functor.argument == "N"
    )


def _modifies(functors: list[Functor], index: int) -> bool:
    """`X|X` is a modifier, unless it is a verb that happens to select its own kind."""
    functor = functors[index]
    if functor.result != functor.argument:
        return False
    *_, clause = functor.spine()
    if not isinstance(clause, Atom) or clause.name != "S" or clause.feature in ("", "adj"):
        return True
    helps = functor.slash == FORWARD and functor.argument.shape == r"S\NP"
    reports = functor.argument == "S[dcl]" and any(later.argument == "NP" for later in functors[1:])
    return not (helps or reports)


def _antecedent(
    functors: list[Functor], index: int, arguments: list[Heads], first: int
) -> int | None:
    """The variable that fills the noun phrase missing from an argument, if one does."""
    argument = functors[index].argument
    if not isinstance(argument, Functor) or argument.argument.shape != "NP" or "[asup]" in argument:
        return None
    slots = range(first, len(functors))
    nominals = [slot for slot in slots if functors[slot].argument.shape in _NOMINAL]
    # An object controls before the subject does, and "whose dog" before the noun it modifies.
    objects = [slot for slot in nominals if slot > first and functors[slot].slash == FORWARD]
    if objects or nominals:
        slot = min(objects or nominals, key=lambda slot: (slot < index, abs(slot - index)))
        extraposed = functors[slot].argument == "NP[expl]" and argument.result in ("S[to]", "S[ng]")
        partitive = functors[-1].argument == "NP/NP" and functors[-1].slash == BACKWARD
        if partitive and index < len(functors) - 1:  # "many of which": the gap is "many"
            return arguments[-1][0]
        return None if extraposed else arguments[slot][0]
    modified = arguments[first]
    if len(modified) == 3 and index > first and functors[first].shape in _ADVERBS:
        return modified[2][0]  # "left after eating"
    return WORD if functors[0].result.shape == "NP" else None  # "what she read"


def _fill_gap(category: Category, heads: Heads, antecedent: int) -> Heads:
    if len(heads) == 1:
        return heads
    # In "many of which", NP/NP is a phrase with a gap, headed by "many", and no modifier.
    result = (heads[0],) if category == "NP/NP" else heads[1]
    return (heads[0], result, (antecedent,))


@lru_cache(maxsize=10_000)
def modified_at(supertag: Category) -> int | None:
    """How many arguments a word takes before the phrase that it modifies, if it is a modifier."""
    functors = _functors(supertag)
    modifiers = [index for index in range(len(functors)) if _modifies(functors, index)]
    return len(functors) - 1 - modifiers[-1] if modifiers else None


@lru_cache(maxsize=10_000)
def controllers(supertag: Category, subject_controls: bool) -> list[int | None]:
    """For each argument, from the outermost, the one that fills its missing noun phrase."""
    heads, arguments = frame(supertag, subject_controls=subject_controls).heads, []
    while len(heads) == 3:
        arguments.append(heads[2])
        heads = heads[1]
    places = {own[0]: place for place, own in enumerate(arguments)}
    return [places.get(own[2][0]) if len(own) == 3 else None for own in arguments]


def _functors(supertag: Category) -> list[Functor]:
    """From the innermost."""
    return [category for category in supertag.spine() if isinstance(category, Functor)][::-1]
