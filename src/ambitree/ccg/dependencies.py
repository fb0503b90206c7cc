"""CCGbank's predicate-argument dependencies, by unifying head variables over a derivation."""

from collections.abc import Sequence
from typing import NamedTuple

from ambitree.ccg.category import Category, Conjunct, Functor, is_modifier
from ambitree.ccg.coindexation import WORD, Heads, frame, is_controlled_by_its_subject
from ambitree.ccg.combinators import COMPOSITION, FORWARD_COMPOSITION
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold
from ambitree.ccg.rule import Rule


class Dependency(NamedTuple):
    r"""One word fills a slot of another's category.

    Attributes:
        functor: The index, from 0, of the word that has the slot.
        category: That word's category.
        slot: The slot's number, from 1 for the innermost argument.
        argument: The index of the word that fills it.

    Examples:
        >>> import ambitree
        >>> ambitree.Parser.load()("She sings")[0].dependencies
        (Dependency(functor=1, category='S[dcl]\\NP', slot=1, argument=0),)
    """

    functor: int
    category: Category
    slot: int
    argument: int


def dependencies(derivation: Derivation, words: Sequence[str]) -> list[Dependency]:
    """A derivation's dependencies, in the order of functor, slot and argument."""
    unifier = _Unifier(words)
    fold(derivation, unifier.at_leaf, unifier.at_node)
    return [
        Dependency(leaf.index, leaf.category, slot, argument)
        for leaf, slot, variable in unifier.slots
        for argument in sorted(unifier.words_of(variable))
        if argument != leaf.index
    ]


class _Unifier:
    """Union-find over head variables. A set of variables is filled by any number of words."""

    def __init__(self, forms: Sequence[str]) -> None:
        self._forms = forms
        self.slots: list[tuple[Leaf, int, int]] = []
        self._parents: list[int] = []
        self._words: dict[int, frozenset[int]] = {}

    def words_of(self, variable: int) -> frozenset[int]:
        return self._words.get(self._find(variable), frozenset())

    def at_leaf(self, leaf: Leaf) -> Heads:
        subject_controls = is_controlled_by_its_subject(self._forms[leaf.index])
        heads, n_variables, slots = frame(leaf.category, subject_controls=subject_controls)
        base = self._allocate(n_variables)
        self._words[base + WORD] = frozenset((leaf.index,))
        self.slots += [(leaf, slot, base + variable) for slot, variable in slots]
        return _shifted(heads, base)

    def at_node(self, node: Node, children: list[Heads]) -> Heads:
        rule, left, right = node.rule, children[0], children[-1]
        first, last = node.children[0].category, node.children[-1].category
        if rule == Rule.FORWARD_APPLICATION or rule in FORWARD_COMPOSITION:
            return self._apply(first, left, last, right, composes=rule != Rule.FORWARD_APPLICATION)
        if rule == Rule.BACKWARD_APPLICATION or rule in COMPOSITION:
            return self._apply(last, right, first, left, composes=rule != Rule.BACKWARD_APPLICATION)
        if rule == Rule.CONJUNCTION:
            return self._coordinate(left, right, {}) if isinstance(last, Conjunct) else right
        if rule == Rule.APPOSITION:  # CCGbank treats apposition as coordination
            return self._coordinate(left, right, {})
        if rule == Rule.TYPE_RAISING:
            raised = self._fresh(node.category)
            result = raised[1] if len(raised) == 3 else raised
            return (left[0], result, (self._allocate(1), result, left))
        if rule == Rule.RIGHT_PUNCTUATION:
            return left
        if rule in (Rule.LEFT_PUNCTUATION, Rule.LEFT_TYPE_CHANGE) or (
            rule == Rule.OTHER and first.shape != node.category.shape
        ):
            return self._change_type(last, right, node.category)
        return self._change_type(first, left, node.category)

    def _apply(
        self,
        functor: Category,
        primary: Heads,
        category: Category,
        secondary: Heads,
        *,
        composes: bool,
    ) -> Heads:
        if len(primary) == 1 or not isinstance(functor, Functor):
            return primary
        passed = []
        while composes and isinstance(category, Functor) and len(secondary) == 3:
            passed.append(secondary)
            category, secondary = category.result, secondary[1]
            composes = category.shape != functor.argument.shape
        self._unify(primary[2], secondary)
        heads = primary[1]
        for outer in reversed(passed):
            # A result that is still unfilled, as in "the old", leaves the functor as the head.
            head = heads[0] if self.words_of(heads[0]) else primary[0]
            heads = (outer[0] if is_modifier(functor) else head, heads, outer[2])
        return heads

    def _coordinate(self, left: Heads, right: Heads, merged: dict[tuple[int, int], int]) -> Heads:
        """Filled variables give a new one with the words of both; unfilled ones are shared."""
        pair = self._find(left[0]), self._find(right[0])
        if pair not in merged:
            if pair[0] in self._words or pair[1] in self._words:
                merged[pair] = self._allocate(1)
                self._words[merged[pair]] = self.words_of(pair[0]) | self.words_of(pair[1])
            else:
                merged[pair] = self._join(*pair)
        if len(left) == 3 and len(right) == 3:
            result = self._coordinate(left[1], right[1], merged)
            return (merged[pair], result, self._coordinate(left[2], right[2], merged))
        return (merged[pair], left[1], left[2]) if len(left) == 3 else (merged[pair],)

    def _change_type(self, old: Category, heads: Heads, new: Category) -> Heads:
        """A clause that becomes a modifier takes its missing argument from what it modifies."""
        if old.shape == new.shape and is_modifier(old) == is_modifier(new):
            return heads
        changed = self._fresh(new)
        if not is_modifier(new) or len(changed) == 1:
            self._join(changed[0], heads[0])
            return changed
        modified = changed[2]
        if isinstance(old, Functor) and len(heads) == 3 and isinstance(new, Functor):
            if old.argument.shape == "S" or new.argument.shape in ("N", "NP"):
                self._join(heads[2][0], modified[0])
            elif len(modified) == 3:
                self._join(heads[2][0], modified[2][0])
        return (heads[0], modified, modified)

    def _fresh(self, category: Category) -> Heads:
        heads, n_variables, _ = frame(category)
        return _shifted(heads, self._allocate(n_variables))

    def _allocate(self, n_variables: int) -> int:
        base = len(self._parents)
        self._parents += range(base, base + n_variables)
        return base

    def _unify(self, first: Heads, second: Heads) -> None:
        self._join(first[0], second[0])
        if len(first) == 3 and len(second) == 3:
            self._unify(first[1], second[1])
            self._unify(first[2], second[2])

    def _join(self, first: int, second: int) -> int:
        kept, dropped = self._find(first), self._find(second)
        if kept != dropped:
            self._parents[dropped] = kept
            if words := self._words.pop(dropped, None):
                self._words[kept] = self._words.get(kept, words) | words
        return kept

    def _find(self, variable: int) -> int:
        parents = self._parents
        while parents[variable] != variable:
            parents[variable] = parents[parents[variable]]
            variable = parents[variable]
        return variable


def _shifted(heads: Heads, base: int) -> Heads:
    if len(heads) == 1:
        return (heads[0] + base,)
    return (heads[0] + base, _shifted(heads[1], base), _shifted(heads[2], base))
