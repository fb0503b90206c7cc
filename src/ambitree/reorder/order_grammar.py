"""A grammar of word order: a weighted poset over relations and their head."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

import numpy as np

from ambitree.destinations import open_output
from ambitree.errors import AmbitreeError, located, quoted
from ambitree.files import StrPath, read_lines
from ambitree.text.words import listed
from ambitree.ud.geometry import outward_ranks
from ambitree.ud.inventory import RELATIONS
from ambitree.ud.poset import WeightedPoset
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, without_subtype

HEAD, ANY = "HEAD", "*"
_SUD_RELATIONS = (
    "comp",
    "comp:aux",
    "comp:obj",
    "comp:obl",
    "comp:pred",
    "mod",
    "subj",
    "udep",
    "unk",
)

# What a treebank's language would most likely do with a relation that it lacks
_KIN = {
    "ccomp": "obj", "xcomp": "ccomp", "iobj": "obj", "csubj": "nsubj", "expl": "nsubj",
    "cop": "aux", "mark": "case", "acl": "nmod", "advcl": "obl", "nummod": "amod",
}  # fmt: skip
# Most languages let these stand on either side, so it takes more to show that one does not.
_ADJUNCTS = (
    "advcl",
    "advmod",
    "ccomp",
    "dep",
    "discourse",
    "dislocated",
    "expl",
    "obl",
    "parataxis",
    "vocative",
)
_CLEAR_SHARE, _CLEAR_SHARE_OF_ADJUNCTS = 0.6, 0.95
_MIN_REFINEMENT_COUNT = 10
_LAZY = "lazy"
_NODE = r"([^\s<#]+)"
_EDGE = re.compile(rf"{_NODE}\s*<\s*{_NODE}(?:\s+(\d{{1,6}}(?:\.\d*)?|\.\d+))?")
_PREFACE = """\
# A < B 2 puts A about two phrases before B. With no number, HEAD sets only a side.
# A node is HEAD, a relation, a relation with its word's tag such as obj/PRON, or * for all others.
"""


class OrderGrammar:
    """Says how far before or after its head each kind of dependent stands.

    Args:
        edges: Each `(a, b, distance)` puts a that many phrases before b. Both are relations, or `HEAD`.
        is_lazy: Whether a head's dependents are sorted only if one of them has to change sides.

    Examples:
        >>> grammar = OrderGrammar([("nsubj", "obj", 1), ("obj", "HEAD", 1)])
        >>> round(grammar.offset("nsubj:pass", "NOUN")), grammar.offset("det", "DET")
        (-2, None)
    """

    TINY = 1e-6
    """Parts nodes at one position, and is the distance of a node that has only a side."""

    def __init__(self, edges: Iterable[tuple[str, str, float]] = (), is_lazy: bool = False) -> None:
        self.is_lazy = is_lazy
        named = [(_node(before), _node(after), weight) for before, after, weight in edges]
        # A relation that is ordered against another needs a distance, and not just a side.
        ranked = {node for edge in named if HEAD not in edge for node in edge[:2]}
        self.poset = WeightedPoset(
            [(a, b, weight or float(a in ranked or b in ranked)) for a, b, weight in named], [HEAD]
        )
        linked = {HEAD}
        for _ in self.poset.edges:
            linked.update(*(edge[:2] for edge in self.poset.edges if linked & {*edge[:2]}))
        if apart := [node for node in self.poset.nodes if node not in linked]:
            raise AmbitreeError(
                f"nothing places {apart[0]}. Link it to {HEAD}, or to a node that is"
            )
        order, places = self.poset.sort(), sorted(self.poset.positions().values())
        middle = order.index(HEAD)
        self._offsets = {
            node: places[rank] - places[middle] + (rank - middle) * self.TINY
            for rank, node in enumerate(order)
            if node != HEAD
        }
        self.offset = lru_cache(maxsize=10_000)(self._offset)

    def __reduce__(self) -> tuple[object, ...]:
        return OrderGrammar, (self.poset.edges, self.is_lazy)

    def _offset(self, relation: str, upos: str) -> float | None:
        """The signed distance from the head, or None if the grammar leaves the word where it is."""
        keys = _keys(relation.lower(), upos.upper())
        if keys[-1] != "punct":
            keys.append(ANY)
        return next((self._offsets[key] for key in keys if key in self._offsets), None)

    def names(self, relation: str) -> bool:
        """Whether the relation has a node of its own."""
        return relation in self._offsets

    @classmethod
    def of_offsets(cls, offsets: dict[str, float], is_lazy: bool = False) -> "OrderGrammar":
        edges = (
            (node, HEAD, round(-offset, 2)) if offset < 0 else (HEAD, node, round(offset, 2))
            for node, offset in sorted(offsets.items(), key=lambda item: item[::-1])
        )
        return cls(edges, is_lazy)

    @classmethod
    def head_initial(cls) -> "OrderGrammar":
        """Every head comes before its dependents."""
        return cls([(HEAD, ANY, 0)])

    @classmethod
    def head_final(cls) -> "OrderGrammar":
        """Every head comes after its dependents."""
        return cls([(ANY, HEAD, 0)])

    @classmethod
    def random(cls, seed: int = 0) -> "OrderGrammar":
        """Each relation gets a random side and distance.

        Args:
            seed: The same one gives the same grammar.
        """
        rng = random.Random(seed)
        nodes = [
            *(name for name in RELATIONS if name not in ("punct", "root")),
            *_SUD_RELATIONS,
            ANY,
        ]
        return cls.of_offsets({node: rng.choice([-1, 1]) * rng.uniform(0.1, 5) for node in nodes})

    @classmethod
    def like(cls, trees: Iterable[Tree], name: str = "the treebank") -> "OrderGrammar":
        """Learn a treebank's order from its tags and relations.

        A relation that has a clear side goes there, and any other stays where it is. A subtype or
        a tag gets a node of its own where it clearly has another side.

        Args:
            trees: The treebank's.
            name: What messages call it.
        """
        ranks: defaultdict[str, Counter[int]] = defaultdict(Counter)
        siblings: Counter[tuple[str, str, int, int]] = Counter()
        for tree in trees:
            sides = defaultdict(list)
            heads = np.array(
                [-1 if each.deprel == "punct" else each.head - 1 for each in tree.words]
            )
            for word, rank in zip(tree.words, outward_ranks(heads).tolist(), strict=True):
                if rank and word.deprel != NONE:
                    keys = _keys(word.deprel.lower(), word.upos.upper())
                    for key in keys:
                        ranks[key][rank] += 1
                    sides[word.head, rank > 0].append((keys[-1], rank))
            siblings.update(
                (first, second, rank, other)
                for side in sides.values()
                for (first, rank), (second, other) in combinations(side[:20], 2)
            )
        if not ranks:
            raise AmbitreeError(f"{name} has no relation to learn an order from")

        usual = {key: _usual_rank(counts) for key, counts in ranks.items()}
        offsets = _fitted({key: usual[key] for key in usual if not {*key} & {*":/@"}}, siblings)
        unclear = {key for key in offsets if not _has_clear_side(key, ranks[key])}
        offsets = {key: offset for key, offset in offsets.items() if key not in unclear}
        refinements = usual.keys() - offsets.keys() - unclear
        for key in sorted(refinements, key=lambda key: ("/" in key, "@" in key, key)):
            relation, _, upos = key.partition("/")
            coarser = next(
                (offsets[each] for each in _keys(relation, upos) if each in offsets), 0.0
            )
            is_attested = ranks[key].total() >= _MIN_REFINEMENT_COUNT and _has_clear_side(
                key, ranks[key]
            )
            if is_attested and coarser * usual[key] <= 0:
                offsets[key] = usual[key]
        for relation, kin in _KIN.items():
            if kin in offsets and relation not in unclear:
                offsets.setdefault(relation, offsets[kin])
        return cls.of_offsets(offsets, is_lazy=True)

    def moved(self, *, before: Iterable[str] = (), after: Iterable[str] = ()) -> "OrderGrammar":
        """The grammar with some relations, and their subtypes, on a given side of the head.

        Args:
            before: Those that precede it.
            after: Those that follow it.
        """
        sides = [(_node(name), -1) for name in listed(before)] + [
            (_node(name), 1) for name in listed(after)
        ]
        offsets = dict(self._offsets)
        for node, side in sorted(sides, key=lambda each: len(each[0])):
            if (node, -side) in sides or node == HEAD:
                raise AmbitreeError(f"{node} cannot stand both before and after the head")
            relation, _, upos = node.partition("/")
            offsets.setdefault(node, self.offset(relation, upos) or self.TINY)
            for key in offsets:
                if node in _keys(*key.partition("/")[::2]):
                    offsets[key] = side * abs(offsets[key])
        return self.of_offsets(offsets, self.is_lazy) if sides else self

    @classmethod
    def load(cls, path: StrPath, encoding: str = "utf-8") -> "OrderGrammar":
        """Read a grammar that `save` or `reorder --save-grammar` wrote.

        Args:
            path: The file.
            encoding: Its encoding.
        """
        edges, is_lazy = [], False
        for text, place in read_lines(path, encoding):
            if (line := text.partition("#")[0].strip()).lower() == _LAZY:
                is_lazy = True
            elif line:
                if not (match := _EDGE.fullmatch(line)):
                    raise AmbitreeError(
                        f"{place}: {quoted(line)} is not an edge. Write it like: obj < HEAD 1.5"
                    )
                edges.append((match[1], match[2], float(match[3] or 0)))
        with located(str(path)):
            if not edges:
                raise AmbitreeError("there is no edge in it. Write one like: obj < HEAD 1.5")
            return cls(edges, is_lazy)

    def save(self, path: StrPath) -> None:
        """Write the grammar, one edge a line.

        Args:
            path: The file.
        """
        with open_output(path) as stream:
            stream.write(str(self))

    def __str__(self) -> str:
        lazy = (
            f"{_LAZY}  # sort a head's dependents only if one has to change sides\n"
            if self.is_lazy
            else ""
        )
        return (
            _PREFACE
            + lazy
            + "".join(
                f"{before} < {after}{f' {weight:g}' if weight else ''}\n"
                for before, after, weight in self.poset.edges
            )
        )


def _node(name: str) -> str:
    relation, slash, upos = name.partition("/")
    return HEAD if name.upper() == HEAD else relation.lower() + slash + upos.upper()


def _keys(relation: str, upos: str) -> list[str]:
    """The nodes that a word may belong to, from the most specific."""
    plain = relation.partition("@")[0]  # as in SUD's subj@pass
    names = dict.fromkeys([relation, plain, without_subtype(plain)])
    tags = [""] if upos in ("", NONE) else [f"/{upos}", ""]
    return [name + tag for name in names for tag in tags]


def _has_clear_side(key: str, counts: Counter[int]) -> bool:
    n_after = sum(count for rank, count in counts.items() if rank > 0)
    is_adjunct = re.split("[:/@]", key)[0] in _ADJUNCTS
    # One more on the other side, so that a few cases prove little
    share = max(n_after, counts.total() - n_after) / (counts.total() + 1)
    return share >= (_CLEAR_SHARE_OF_ADJUNCTS if is_adjunct else _CLEAR_SHARE)


def _usual_rank(counts: Counter[int]) -> float:
    """The mean outward rank on the more frequent side."""
    side = 1 if sum(count if rank > 0 else -count for rank, count in counts.items()) > 0 else -1
    ranks = [rank for rank in counts if rank * side > 0]
    return float(np.average(ranks, weights=[counts[rank] for rank in ranks]))


def _fitted(
    usual: dict[str, float], siblings: Counter[tuple[str, str, int, int]]
) -> dict[str, float]:
    """Least squares, to keep the differences between siblings sooner than each one's mean rank."""
    index = {relation: at for at, relation in enumerate(usual)}
    matrix = np.eye(len(usual))
    wanted = np.array([*usual.values()])
    for (first, second, rank, other), count in siblings.items():
        if first != second and rank * usual[first] > 0 < rank * usual[second]:
            for one, two, gap in ((first, second, rank - other), (second, first, other - rank)):
                matrix[index[one], [index[one], index[two]]] += [count, -count]
                wanted[index[one]] += count * gap
    solved = dict(zip(usual, np.linalg.solve(matrix, wanted).tolist(), strict=True))
    # The fit may overshoot the head, so each side starts again one phrase from it.
    offsets: dict[str, float] = {}
    for side in (-1, 1):
        own = {key: side * place for key, place in solved.items() if side * usual[key] > 0}
        offsets |= {key: side * (1 + place - min(own.values())) for key, place in own.items()}
    return offsets
