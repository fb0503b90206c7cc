"""Reads each word's admissible supertags, and the phrases to respect, off the rewritten tree."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from ambitree.ccg.category import (
    BACKWARD,
    FORWARD,
    MAX_LENGTH,
    Atom,
    Category,
    Functor,
    is_modifier,
)
from ambitree.convert.common import mark_determiner
from ambitree.convert.ud.phrase import NP, PP, VP, N, Phrase, Role, S, Unconvertible

_MAX_PREPOSITIONS = 2


def admissible(root: Phrase) -> dict[int, list[Category]]:
    """The supertags of each word in the tree, by its position."""
    supertags: defaultdict[int, dict[Category, None]] = defaultdict(dict)
    goals = [(root, root.category)]
    seen = set(goals)
    for phrase, target in goals:  # the list grows as the loop runs
        if len(target) > MAX_LENGTH // 2:
            raise Unconvertible("modifiers nested too deeply")
        core = _core(phrase, target)
        for arguments in _argument_choices(phrase):
            supertag = _selecting(core, phrase, arguments)
            if phrase.form != "how":  # "how many" takes a plain NP/N
                supertag = supertag if supertag == target else supertag.rewrite(mark_determiner)
            supertags[int(phrase.position)][supertag] = None
            new = [
                (child, goal)
                for child in phrase.children
                if not child.is_gap
                for goal in _targets(child, phrase, target, core, arguments)
            ]
            goals += [goal for goal in new if goal not in seen]
            seen.update(new)
    return {position: list(found) for position, found in supertags.items()}


def _core(phrase: Phrase, target: Category) -> Category:
    """The phrase's category before any unary rule makes the target of it."""
    if phrase.is_rigid:
        return phrase.category
    return N if phrase.is_noun and target == NP else target


def _argument_choices(phrase: Phrase) -> Iterator[list[Phrase]]:
    """The word's arguments, innermost first, for each choice of its open prepositions."""
    open_ones = [child for child in phrase.children if child.role is Role.EITHER]
    for size in range(_MAX_PREPOSITIONS + 1):
        for chosen in combinations(open_ones, size):
            left, right = (
                [child for child in side if child.role is Role.ARGUMENT or child in chosen]
                for side in (phrase.before(), phrase.after())
            )
            right = _with_gap_placed(right)[::-1]
            # A possessive or a relative pronoun takes its left argument first; a verb, last.
            takes_left_first = phrase.upos in ("PART", "PRON", "DET") and phrase.form != "to"
            yield right + left if takes_left_first else left + right


def _with_gap_placed(arguments: list[Phrase]) -> list[Phrase]:
    """A gap must be the last to be filled, except that raising lets it precede a `PP`."""
    words = [each for each in arguments if not each.is_gap]
    cut = max((at + 1 for at, each in enumerate(words) if each.category != PP), default=0)
    return [*words[:cut], *(each for each in arguments if each.is_gap), *words[cut:]]


def _selecting(result: Category, head: Phrase, arguments: list[Phrase]) -> Category:
    for argument in arguments:
        slash = FORWARD if argument.position > head.position or argument.is_gap else BACKWARD
        result = Functor(result, slash, argument.slot or argument.category)
    return result


def _targets(
    child: Phrase, head: Phrase, target: Category, core: Category, arguments: list[Phrase]
) -> Iterator[Category]:
    if child in arguments or child.role is Role.APART:
        yield child.category
    elif child.role is Role.CONJUNCT:
        yield _conjunct_target(child, head, target, core, arguments)
    else:
        precedes = child.position < head.position
        inside = precedes and (
            not head.is_noun
            or target != NP
            or (child.base == "advmod" and head.upos in ("NUM", "SYM"))  # about $ 5
            or child.base in ("amod", "compound", "nummod", "acl", "nmod")
        )
        wanted = None if child.host == N and core.shape != N else child.host
        host = wanted or _plain(core if inside or head.is_rigid else target)
        yield Functor(host, FORWARD if precedes else BACKWARD, host)
        if child.is_loose and not precedes:
            yield Functor(host, FORWARD, host)
        elif host == VP and precedes and core == r"S[b]\NP" and head.relation == "root":
            yield Functor(S, FORWARD, S)


def _conjunct_target(
    conjunct: Phrase, head: Phrase, target: Category, core: Category, arguments: list[Phrase]
) -> Category:
    """A conjunct shares the arguments beyond it, and the subject if it has none."""
    shares_subject = (
        conjunct.category.shape == VP and head.category.shape == S and conjunct.feature != "b"
    )
    shared = [
        argument
        for argument in arguments
        if (argument.position < head.position and shares_subject)
        or argument.position > conjunct.position
        or (argument.is_gap and not conjunct.having("obj", "xcomp", "ccomp"))
    ]
    kinds = {NP if each.category.shape == N else each.category.shape for each in (head, conjunct)}
    is_clause = conjunct.category in ("S[dcl]", "S[q]", "S[wq]")
    alike = len(kinds) == 1 and (not is_clause or head.category == conjunct.category)
    if not (alike or shared or (is_modifier(core) and not is_clause)):
        return conjunct.category  # the grammar coordinates unlike phrases by a rule of its own
    if head.is_noun and target == NP and not shared:
        return NP
    return _selecting(core, head, shared)


def _plain(category: Category) -> Category:
    """Modifiers carry no features, except those of adjectives."""
    return category.rewrite(
        lambda part: Atom(part.name) if isinstance(part, Atom) and part.feature != "adj" else part
    )


def brackets(root: Phrase) -> Iterator[tuple[int, int, bool]]:
    """Each phrase's span, and whether it is closed to its head's later dependents."""
    for head in root.walk():
        for child in head.children:
            if not child.is_gap:
                words = child.words()
                closed = (
                    child.position > head.position
                    and child.role is not Role.CONJUNCT
                    and not child.is_loose
                )
                yield int(words[0].position), int(words[-1].position) + 1, closed
