"""A realization's poset as a picture: its words in order, under arcs with their weights."""

from ambitree.drawing import Arc, Picture, arc_diagram
from ambitree.realize.realization import Realization


def draw(realization: Realization) -> Picture:
    """Each arc points from the earlier word to the later."""
    places = {index: place for place, index in enumerate(realization.order)}
    arcs = [
        Arc(places[before], places[after], f"{round(weight, 2):g}")
        for before, after, weight in realization.poset.edges
    ]
    relations = [realization.source.words[index].deprel for index in realization.order]
    return arc_diagram(realization.forms, arcs, relations)
