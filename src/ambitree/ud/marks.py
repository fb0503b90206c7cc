"""What an edit leaves in a tree, so that a realizer can change only what the edit requires."""

EDITED_FROM = "# edited_from = "
"""Begins the comment that holds the sentence as it was before any edit."""
BY_HAND = "# built_by_hand = yes"
"""The comment of a tree whose rows give the order of siblings, but not their side of their head."""

EDITED = "Edited=Yes"
"""In MISC: the word is new, changed or moved, so what agrees with it is to be checked."""
UNPLACED = "Unplaced=Yes"
"""The model is to find the place of the word, with all that hangs from it."""
OPENED = "Opened=Yes"
"""It was the first word of a sentence, which may be why it has a capital."""
WAS = "Was="
"""Begins the form that it had, whose capitals its new one takes."""

ALL = (EDITED, UNPLACED, OPENED, WAS)


def has(misc: str, mark: str) -> bool:
    return mark in misc.split("|")


def marked(misc: str, *marks: str) -> str:
    old = [] if misc == "_" else misc.split("|")
    return "|".join(dict.fromkeys([*old, *marks])) or "_"


def former_form(misc: str) -> str:
    """Empty for a word that has not been changed."""
    return next((item.removeprefix(WAS) for item in misc.split("|") if item.startswith(WAS)), "")
