"""A grammar compiled to integer tables, which are all that the search kernels read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.category import PUNCTUATION, Atom, Category, Conjunct, Functor
from ambitree.ccg.combinators import COMPOSITION, MAX_DEGREE, is_raised
from ambitree.ccg.rule import Rule
from ambitree.ccg.rules import Rules
from ambitree.ccg.steps import Step, binary_steps, unary_steps
from ambitree.errors import AmbitreeError

RULES = tuple(Rule)
NO_CHILD = -1
STEP = np.dtype(
    [(name, "<i4") for name in ("left", "right", "category", "rule")]
    + [(name, "<f4") for name in Step._fields if name.startswith("cost")]
    + [(name, "u1") for name in Step._fields if name.endswith(("marks", "keeps", "bans"))],
    align=True,
)

_FIRST_FEATURE = re.compile(r"^(\(*\w+)\[\w+\]")


class Tables(NamedTuple):
    """The arrays that the kernels read. Categories are their indices in the grammar."""

    steps: NDArray[Any]  # [step] of STEP, sorted by left and then right child
    first_step: NDArray[np.int64]  # [category + 1]: where each left child's steps begin
    combines: NDArray[np.uint8]  # [left, right / 8]: one bit for each pair that has a step
    root_costs: NDArray[np.float64]  # [category]: infinite for what cannot be a root


class Grammar:
    """Every category that can be derived from some supertags, and every step between them."""

    def __init__(self, rules: Rules, categories: Sequence[Category], steps: NDArray[Any]) -> None:
        """Take compiled steps. The kernels trust them, so they are checked here."""
        size = len(categories)
        bounds = {"left": (0, size), "right": (NO_CHILD, size), "category": (0, size)}
        if steps.dtype != STEP or not all(
            np.all((low <= steps[field]) & (steps[field] < high))
            for field, (low, high) in (bounds | {"rule": (0, len(RULES))}).items()
        ):
            raise AmbitreeError("the steps do not belong to the grammar's categories")
        self.rules = rules
        self.categories = list(categories)
        self.indices = {category: index for index, category in enumerate(categories)}
        steps = steps[np.lexsort((steps["right"], steps["left"]))]
        binary = steps[steps["right"] != NO_CHILD]
        combines = np.zeros((size, size // 8 + 1), np.uint8)
        bits = (1 << binary["right"] % 8).astype(np.uint8)
        np.bitwise_or.at(combines, (binary["left"], binary["right"] // 8), bits)
        self.tables = Tables(
            steps,
            np.searchsorted(steps["left"], np.arange(size + 1)),
            combines,
            np.array([_root_cost(category, rules) for category in categories]),
        )

    def narrowed(self, rules: Rules) -> "Grammar":
        """With the roots of other rules, and without the steps of combinators that they lack."""
        lacking = [
            RULES.index(rule) for rule in self.rules.combinators.keys() - rules.combinators.keys()
        ]
        steps = self.tables.steps
        return Grammar(rules, self.categories, steps[~np.isin(steps["rule"], lacking)])

    @classmethod
    def compile(
        cls, supertags: Iterable[Category], rules: Rules, parts: frozenset[str] = frozenset()
    ) -> "Grammar":
        """Close the supertags under the rules. They keep their order, as the first categories.

        Composition alone would never close. It is kept where its result is like a part of a
        supertag (or is among `parts`), is a short phrase with a gap, or joins raised arguments.
        """
        categories = list(dict.fromkeys(supertags))
        indices = {category: index for index, category in enumerate(categories)}
        parts |= parts_of(categories, rules)
        raised = {new for (old, *_), new in rules.type_changes if is_raised(new, old)}
        partners = _Partners(rules)
        rows = []

        def add(left: Category, right: Category | None, step: Step) -> None:
            if step.category not in indices:
                indices[step.category] = len(categories)
                categories.append(step.category)
            children = indices[left], NO_CHILD if right is None else indices[right]
            rows.append((*children, indices[step.category], RULES.index(step.rule), *step[2:]))

        for category in categories:  # the list grows as the loop runs
            for step in unary_steps(category, rules):
                add(category, None, step)
            for left, right in partners.add(category):
                for step in binary_steps(left, right, rules):
                    if (
                        step.rule not in COMPOSITION
                        or _untensed(step.category) in parts
                        or (
                            step.rule == Rule.FORWARD_COMPOSITION
                            and (left in raised or _has_simple_gap(step.category))
                        )
                        or (
                            step.rule == Rule.BACKWARD_COMPOSITION
                            and left in raised
                            and right in raised
                        )
                    ):
                        add(left, right, step)
        return cls(rules, categories, np.array(rows, STEP))


def parts_of(supertags: Iterable[Category], rules: Rules) -> frozenset[str]:
    """All parts of the supertags and of the type changes, without their first feature."""
    changed = [category for old, new in rules.type_changes for category in (*old, new)]
    return frozenset().union(*map(_untensed_parts, (*supertags, *changed)))


@lru_cache(maxsize=10_000)
def _untensed_parts(category: Category) -> list[str]:
    return [*map(_untensed, category.parts())]


@lru_cache(maxsize=30_000)
def _untensed(category: Category) -> str:
    return _FIRST_FEATURE.sub(r"\1", category)


def _has_simple_gap(category: Category) -> bool:
    """Whether it is an atom or a verb phrase that lacks an atom, other than a clause or a noun."""
    return (
        isinstance(category, Functor)
        and (isinstance(category.result, Atom) or category.result.shape == r"S\NP")
        and isinstance(category.argument, Atom)
        and category.argument.name not in ("S", "N")
    )


def _root_cost(category: Category, rules: Rules) -> float:
    if rules.only_roots:
        return np.inf if rules.only_roots.isdisjoint([category, category.shape]) else 0.0
    if category in rules.roots:
        return rules.roots[category]
    if isinstance(category, Atom) and category.name not in {"S", "N", "PP", "conj", *PUNCTUATION}:
        return rules.roots.get(Atom("NP"), 0.0)  # NP[thr], or an atom of the user's own
    return np.inf


class _Partners:
    """Finds the pairs that are worth trying, so that compiling does not try them all."""

    def __init__(self, rules: Rules) -> None:
        self._changes = list(rules.binary_changes)
        self._all: list[Category] = []
        self._sociable: list[Category] = []
        self._wanting: defaultdict[str, list[Category]] = defaultdict(list)
        self._offering: defaultdict[str, list[Category]] = defaultdict(list)

    def add(self, category: Category) -> Iterator[tuple[Category, Category]]:
        """Add a category, and pair it in both orders with itself and those added before."""
        self._all.append(category)
        found: list[Category] = []
        if category in PUNCTUATION or category == "conj":
            self._sociable.append(category)
            found += self._all
        for core in islice(category.spine(), MAX_DEGREE + 1):
            self._offering[core.shape].append(category)
            found += self._wanting[core.shape]
        wanted = [right for left, right in self._changes if left == category.shape]
        if isinstance(category, Functor | Conjunct):
            wanted.append(
                (category.argument if isinstance(category, Functor) else category.base).shape
            )
        for shape in wanted:
            self._wanting[shape].append(category)
            found += self._offering[shape]
        for partner in dict.fromkeys(found + self._sociable):
            yield category, partner
            if partner != category:
                yield partner, category
