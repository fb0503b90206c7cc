"""The tree that the rules rewrite."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import attrgetter

from ambitree.ccg.category import BACKWARD, FORWARD, Atom, Category, Functor
from ambitree.ud.word import without_subtype

N, NP, PP, S = Atom("N"), Atom("NP"), Atom("PP"), Atom("S")
VP = Functor(S, BACKWARD, NP)

_position = attrgetter("position")


def verb_phrase(feature: str) -> Category:
    return Functor(Atom("S", feature), BACKWARD, NP)


ADJECTIVE = verb_phrase("adj")


class Unconvertible(Exception):
    """The tree has a construction that the rules have no analysis for. The message names it."""


class Role(Enum):
    """What a phrase is to its head."""

    MODIFIER = auto()
    ARGUMENT = auto()
    EITHER = auto()  # a complement or an adjunct: the model decides
    CONJUNCT = auto()
    APART = auto()  # it has its own category, and a special rule of the grammar attaches it


@dataclass(eq=False)
class Phrase:
    """A word and all that depends on it."""

    position: float
    """The word's index. A gap lies between two indices."""
    form: str = ""
    """In lower case; empty for a gap."""
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: frozenset[str] = frozenset()
    relation: str = ""
    children: list["Phrase"] = field(default_factory=list)
    """In the order of their positions."""
    introducer: "Phrase | None" = None
    """The punctuation just before the word, if it is the first of a phrase."""
    enhanced: list[tuple["Phrase", str]] = field(default_factory=list, repr=False)
    """Heads and relations in the enhanced graph."""

    role: Role = Role.MODIFIER
    category: Category = NP
    """What the phrase is when it is an argument."""
    slot: Category | None = None
    """What its head selects, where that differs: for a gap inside it, or by a unary rule."""
    host: Category | None = None
    """What it modifies, where that is not simply its head's phrase."""
    is_noun: bool = False
    """Whether it becomes `NP` from `N`."""
    is_rigid: bool = False
    """Whether it keeps its category as a modifier too, for a unary rule to change."""
    is_loose: bool = False
    """Whether the model may choose between two attachments."""
    fronted: "Phrase | None" = None
    """The wh-phrase or relative pronoun that was taken out of this clause."""
    gap: Category | None = None
    """What this clause lacks because of that."""

    @property
    def base(self) -> str:
        """The relation without its subtype."""
        return without_subtype(self.relation)

    @property
    def is_gap(self) -> bool:
        return not self.form

    @property
    def feature(self) -> str:
        """The feature of its category's innermost result, such as `dcl`."""
        *_, atom = self.category.spine()
        return atom.feature if isinstance(atom, Atom) else ""

    @property
    def gapped(self) -> Category:
        """Its category, still lacking its gap."""
        return Functor(self.category, FORWARD, self.gap) if self.gap else self.category

    @property
    def is_verb(self) -> bool:
        return self.upos in ("VERB", "AUX")

    @property
    def is_relative(self) -> bool:
        return self.relation.endswith((":relcl", ":cleft"))

    def precedes(self, other: "Phrase") -> bool:
        return self.position < other.position

    def having(self, *relations: str) -> list["Phrase"]:
        """The children with one of these relations, or a subtype of one."""
        return [
            child
            for child in self.children
            if child.relation in relations or child.base in relations
        ]

    def first(self, *relations: str) -> "Phrase | None":
        return next(iter(self.having(*relations)), None)

    def before(self) -> list["Phrase"]:
        return [child for child in self.children if child.position < self.position]

    def after(self) -> list["Phrase"]:
        return [child for child in self.children if child.position > self.position]

    def walk(self) -> Iterator["Phrase"]:
        """This phrase and all below it, parents first. Rules may rewrite a phrase as it is met."""
        yield self
        for child in list(self.children):
            yield from child.walk()

    def words(self) -> list["Phrase"]:
        """All its words from left to right, without gaps."""
        return sorted((each for each in self.walk() if not each.is_gap), key=_position)

    def add(self, *children: "Phrase", role: Role | None = None) -> None:
        if role:
            for child in children:
                child.role = role
        self.children = sorted([*self.children, *children], key=_position)

    def take(self, *children: "Phrase") -> tuple["Phrase", ...]:
        """Remove children, and return them."""
        self.children = [child for child in self.children if child not in children]
        return children

    def replace(self, old: "Phrase", new: "Phrase") -> None:
        self.take(old)
        self.add(new)

    def under(self, word: "Phrase", rising: Collection["Phrase"] = ()) -> "Phrase":
        """Make a word the head, with this phrase as its argument, and return it.

        A child goes up with it if it is among `rising`, if it lies beyond the new head, or if it
        lies further out than one that goes.
        """
        for holder in self.walk():  # an earlier head may have left it further down
            holder.take(word)
        for side in (self.before()[::-1], self.after()):
            outward = [child for child in side if not child.is_gap]
            for rank, child in enumerate(outward):
                if child in rising or child.precedes(word) == word.precedes(self):
                    word.add(*self.take(*outward[rank:]))
                    break
        word.relation, word.fronted, word.gap = self.relation, self.fronted, self.gap
        word.role, word.host = Role.MODIFIER, None
        self.relation, self.fronted, self.gap = "argument", None, None
        word.add(self, role=Role.ARGUMENT)
        return word


def gap(after: Phrase, relation: str, category: Category = NP) -> Phrase:
    """A missing phrase, just after a word."""
    return Phrase(after.position + 0.5, relation=relation, category=category)


def rewrite(phrase: Phrase, rule: Callable[[Phrase], Phrase]) -> Phrase:
    """Apply a rule to every phrase, from the leaves up. A rule returns the phrase's new head."""
    if children := phrase.children:
        phrase.children = []
        phrase.add(*[rewrite(child, rule) for child in children])
    if phrase.fronted:
        phrase.fronted = rewrite(phrase.fronted, rule)
    return phrase if phrase.is_gap else rule(phrase)
