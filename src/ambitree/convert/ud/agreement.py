"""How far a derivation's dependencies agree with the UD tree that it came from."""

from collections.abc import Sequence
from itertools import product

from ambitree.ccg.dependencies import Dependency
from ambitree.convert.ud.tokens import Tokens
from ambitree.ud.tree import Tree

# A word with one of these relations also stands for its head.
_TRANSPARENT = frozenset(
    {"aux", "cop", "case", "mark", "cc", "punct", "fixed", "flat", "goeswith", "conj", "appos"}
)
_EMBEDDED = frozenset({"xcomp", "ccomp", "advcl", "acl", "conj"})
_CONTROLLERS = frozenset({"nsubj", "csubj", "expl", "obj", "iobj"})
_RELATIVISERS = (r"NP\NP)/(S", r"NP\NP)/S")


def count_agreeing(tree: Tree, tokens: Tokens, dependencies: Sequence[Dependency]) -> int:
    """Count those that link two words that UD links too, by the mapping in docs/convert.md."""
    links = _Links(tree)
    n_agreeing = 0
    for functor, category, _, argument in dependencies:
        functors, arguments = (
            links.stood_for(tokens.alignment[each]) for each in (functor, argument)
        )
        clauses = set(functors)
        if category.lstrip("(").startswith(_RELATIVISERS):  # it speaks for the clause that it is in
            clauses |= {links.heads[word] for word in functors} - {-1}
        n_agreeing += any(links.are_linked(*pair) for pair in product(functors, arguments)) or any(
            links.understood_in(clause) & arguments for clause in clauses
        )
    return n_agreeing


class _Links:
    def __init__(self, tree: Tree) -> None:
        self.heads = tree.heads
        self._deprels = [word.deprel.lower() for word in tree.words]
        self._relations = [word.relation.lower() for word in tree.words]

    def stood_for(self, span: range) -> set[int]:
        """A token's words and, for function words and conjuncts, their heads."""
        words = set(span)
        for word in span:
            while self._relations[word] in _TRANSPARENT and self.heads[word] >= 0:
                words.add(word := self.heads[word])
        return words

    def are_linked(self, first: int, second: int) -> bool:
        return first in (second, self.heads[second]) or second == self.heads[first]

    def understood_in(self, clause: int) -> set[int]:
        """The words that may be the missing subject of a clause, or fill its gap."""
        found: set[int] = set()
        while self._relations[clause] in _EMBEDDED and (above := self.heads[clause]) >= 0:
            if self._relations[clause] == "acl" or self._deprels[clause] == "advcl:relcl":
                return found | {above}
            if self._relations[clause] != "ccomp" and not self._dependents(clause, {"nsubj"}):
                found |= self._dependents(above, {*_CONTROLLERS})
            clause = above
        return found

    def _dependents(self, head: int, relations: set[str]) -> set[int]:
        return {
            word
            for word, each in enumerate(self.heads)
            if each == head and self._relations[word] in relations
        }
