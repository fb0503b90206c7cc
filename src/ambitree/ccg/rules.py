"""The rules that a grammar has beyond the combinators' definitions, and what each costs.

Costs are in the units of the tags' log-probabilities, from which the search subtracts them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ambitree.ccg.category import Category
from ambitree.ccg.rule import Rule


class TypeChange(NamedTuple):
    """A rule with a fixed result: unary, or binary beyond the combinators in use."""

    children: tuple[Category, ...]
    category: Category

    @classmethod
    def parse(cls, text: str) -> "TypeChange":
        """Read `N => NP` or `NP , => S/S`."""
        children, _, category = text.partition(" => ")
        return cls(tuple(map(Category.parse, children.split())), Category.parse(category))

    def __str__(self) -> str:
        return f"{' '.join(self.children)} => {self.category}"


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """The combinators in use, the type changes, and the categories that may span a sentence."""

    combinators: Mapping[Rule, float]
    type_changes: Mapping[TypeChange, float]
    roots: Mapping[Category, float]
    only_roots: frozenset[Category] = frozenset()
    """If there are any, they replace all other roots. One without features stands for its shape."""

    @cached_property
    def binary_changes(self) -> dict[tuple[str, ...], list[tuple[TypeChange, float]]]:
        """The binary type changes with their costs, by the shapes of their children."""
        by_shapes: dict[tuple[str, ...], list[tuple[TypeChange, float]]] = {}
        for change, cost in self.type_changes.items():
            if len(change.children) == 2:
                shapes = tuple(child.shape for child in change.children)
                by_shapes.setdefault(shapes, []).append((change, cost))
        return by_shapes

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Rules":
        return cls(
            combinators={Rule(rule): float(cost) for rule, cost in data["combinators"].items()},
            type_changes={
                TypeChange.parse(text): float(cost) for text, cost in data["type_changes"].items()
            },
            roots={Category.parse(text): float(cost) for text, cost in data["roots"].items()},
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "combinators": dict(self.combinators),
            "type_changes": {str(change): cost for change, cost in self.type_changes.items()},
            "roots": dict(self.roots),
        }

    def __or__(self, other: "Rules") -> "Rules":
        """Both sets of rules. Where they share one, the cost is ours."""
        return Rules(
            combinators={**other.combinators, **self.combinators},
            type_changes={**other.type_changes, **self.type_changes},
            roots={**other.roots, **self.roots},
        )


def rules(
    combinators: Mapping[Rule, float] | None = None,
    type_changes: Mapping[str, float] | None = None,
    roots: Mapping[str, float] | None = None,
) -> Rules:
    r"""Rules from their texts, in which `VP` is short for `(S\NP)`."""
    changes = {text.replace("VP", r"(S\NP)"): cost for text, cost in (type_changes or {}).items()}
    return Rules.from_json(
        {"combinators": combinators or {}, "type_changes": changes, "roots": roots or {}}
    )


STANDARD = rules(
    combinators={
        Rule.FORWARD_APPLICATION: 0,
        Rule.BACKWARD_APPLICATION: 0,
        Rule.CONJUNCTION: 0,
        Rule.LEFT_PUNCTUATION: 0,
        Rule.RIGHT_PUNCTUATION: 0,
        Rule.FORWARD_COMPOSITION: 0.1,
        Rule.GENERAL_FORWARD_COMPOSITION: 0.5,
        Rule.BACKWARD_CROSSED: 0.05,
        Rule.GENERAL_BACKWARD_CROSSED: 0.05,
        Rule.BACKWARD_COMPOSITION: 0.2,
        Rule.GENERAL_BACKWARD_COMPOSITION: 1,
    },
    type_changes={
        "N => NP": 0.02,
        # Type raising, for extraction and for coordinated clusters of arguments
        "NP => S/VP": 0.2,
        r"NP => VP\(VP/NP)": 0.5,
        r"NP => (VP/NP)\((VP/NP)/NP)": 0.5,
        r"NP => (VP/PP)\((VP/PP)/NP)": 0.5,
        r"NP => NP/(NP\NP)": 0.5,
        r"PP => VP\(VP/PP)": 0.5,
        # Reduced relatives
        r"S[pss]\NP => NP\NP": 0.3,
        r"S[ng]\NP => NP\NP": 0.3,
        r"S[adj]\NP => NP\NP": 0.5,
        r"S[to]\NP => NP\NP": 0.5,
        r"S[to]\NP => N\N": 0.6,
        r"S[pss]\NP => N\N": 1.5,
        r"S[ng]\NP => N\N": 1.5,
        r"S[adj]\NP => N\N": 1.5,
        r"(S[to]\NP)/NP => NP\NP": 1,
        r"S[dcl]/NP => NP\NP": 1,
        r"S[dcl] => NP\NP": 4,
        # Clausal adjuncts
        r"S[pss]\NP => S/S": 0.5,
        r"S[ng]\NP => S/S": 0.5,
        r"S[to]\NP => S/S": 0.5,
        r"S[adj]\NP => S/S": 1.5,
        r"S[ng]\NP => VP\VP": 0.5,
        r"S[to]\NP => VP\VP": 0.4,
        r"S[pss]\NP => VP\VP": 1.5,
        r"S[adj]\NP => VP\VP": 2.5,
        r"S[ng]\NP => VP/VP": 2,
        # Gerunds
        r"S[ng]\NP => NP": 1,
        # Phrases that a comma sets off
        r", S[ng]\NP => VP\VP": 0.2,
        r", NP => VP\VP": 3,
        "NP , => S/S": 3,
        "S[dcl]/S[dcl] , => VP/VP": 1.5,
        r"S[dcl]/S[dcl] , => VP\VP": 2,
        r"S[dcl]\S[dcl] , => S/S": 2,
        r"S[dcl]\S[dcl] , => VP/VP": 2,
        # An imperative after a sentence modifier
        r"S/S S[b]\NP => S[b]\NP": 0.2,
        # Apposition with no comma, as in "the enzyme glycosylase"
        "NP NP => NP": 4,
        # CCGbank tags "cats and dogs" as N/N conj N at times
        "conj N => N": 2,
    },
    roots={
        "S[dcl]": 0, "S[wq]": 0, "S[q]": 0, r"S[b]\NP": 0.5, "NP": 1,
        "S[b]": 3, "S[qem]": 3, "S[intj]": 1, "S[frg]": 1, "S[inv]": 3, "S": 1, r"S[dcl]\NP": 4,
    },
)  # fmt: skip
"""The rules of English in CCGbank's conventions."""

OPTIONAL = (
    rules(combinators={Rule.FORWARD_CROSSED: 0.5, Rule.GENERAL_FORWARD_CROSSED: 1}),
    rules(type_changes={r"NP => S\(S/NP)": 0.5}),
)
"""Rules of other languages and conventions. A grammar takes those that its corpus needs."""
