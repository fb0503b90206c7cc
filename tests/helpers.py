from hypothesis import strategies as st

from ambitree.ccg.category import Atom, Functor
from ambitree.files import number_lines

atoms = st.sampled_from(
    [
        Atom("N"),
        Atom("NP"),
        Atom("PP"),
        Atom("S"),
        Atom("S", "dcl"),
        Atom("NP", "thr"),
        Atom("conj"),
    ]
)
categories = st.recursive(
    atoms, lambda parts: st.builds(Functor, parts, st.sampled_from("/\\"), parts), max_leaves=6
)


def lines_of(text):
    return number_lines(
        text.split("\n")[:-1] if text.endswith("\n") else text.split("\n"), "sample"
    )


def search_only(parser, tagged, nbest=1):
    """Parse `word|category word|category ...`."""
    words, supertags = zip(*(item.rsplit("|", 1) for item in tagged.split()), strict=True)
    return parser.parse_supertags(words, supertags, nbest=nbest)


def links(parse):
    words = parse.words
    return {
        f"{words[each.functor]} {each.slot} {words[each.argument]}" for each in parse.dependencies
    }
