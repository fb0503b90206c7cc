"""A parse's dependencies and its UD tree, as arcs over its words."""

from ambitree.ccg.parse import Parse
from ambitree.drawing import Arc, Picture, arc_diagram


def dependencies(parse: Parse, width: int | None) -> Picture:
    """An arrow from each functor to its argument, labelled with the slot."""
    arcs = (Arc(each.functor, each.argument, str(each.slot)) for each in parse.dependencies)
    return arc_diagram(parse.words, arcs, parse.supertags, width)


def ud_tree(parse: Parse, width: int | None) -> Picture:
    words = parse.ud.words if parse.ud else []
    arcs = (Arc(word.head - 1, at, word.deprel) for at, word in enumerate(words) if word.head)
    return arc_diagram(parse.words, arcs, [word.upos for word in words], width)
