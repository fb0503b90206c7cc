"""Edits that turn one spelling of a word into another, such as a lemma into a form.

An edit is the prefix to remove and to add, then the suffix to remove and to add, between tabs.
"""

from difflib import SequenceMatcher
from os.path import commonprefix

from ambitree.text.words import normalized

NO_EDIT = "\t\t\t"

# An added suffix may begin with this, for the stem's last letter again: "stop" to "stopped".
_DOUBLE = "\0"


def find_edit(stem: str, form: str) -> str:
    """Keep the longest run that the two share, or their common start if that is nearly as long."""
    start, new_start, size = SequenceMatcher(None, stem, form, autojunk=False).find_longest_match()
    common = len(commonprefix([stem, form]))
    if size < 3 or common + 1 >= size:
        start, new_start, size = 0, 0, common
    old_suffix, new_suffix = stem[start + size :], form[new_start + size :]
    if size and not old_suffix and new_suffix[1:] and new_suffix[0] == stem[-1]:
        new_suffix = _DOUBLE + new_suffix[1:]
    return "\t".join([stem[:start], form[:new_start], old_suffix, new_suffix])


def apply_edit(edit: str, stem: str) -> str:
    """The form, with the stem's capitals wherever its letters survive."""
    old_prefix, new_prefix, old_suffix, new_suffix = edit.split("\t")
    kept = stem[len(old_prefix) : len(stem) - len(old_suffix)]
    form = new_prefix + kept + new_suffix.replace(_DOUBLE, kept[-1:].lower())
    if (old_prefix or new_prefix) and stem.istitle() and len(stem) > 1:
        form = form.capitalize()
    return normalized("NFC", form)


def fits(edit: str, stem: str) -> bool:
    """Whether the stem has what the edit removes, and a letter more."""
    old_prefix, _, old_suffix, _ = edit.split("\t")
    return stem.startswith(old_prefix) and stem[len(old_prefix) + 1 :].endswith(old_suffix)
