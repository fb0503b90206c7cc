"""Edits that turn one spelling of a word into another, such as a lemma into a form.

An edit is the prefix to remove and to add, then the suffix to remove and to add, between tabs.
"""

from difflib import SequenceMatcher
from os.path import commonprefix

NO_EDIT = "\t\t\t"

# An added suffix may begin with this, for the stem's last letter again: "stop" to "stopped".
_DOUBLE = "\0"


def find_edit(stem: str, form: str) -> str:
    """Keep the longest run that the two share, or their common start if that is nearly as long."""
    start, new_start, size = 0, 0, len(commonprefix([stem, form]))
    if size + 1 < len(stem):
        match = SequenceMatcher(None, stem, form, autojunk=False).find_longest_match()
        if match.size >= 3 and match.size > size + 1:
            start, new_start, size = match
    if form.endswith(f" {stem}"):  # "more modern"
        start, new_start, size = 0, len(form) - len(stem), len(stem)
    old_suffix, new_suffix = stem[start + size :], form[new_start + size :]
    if size and not old_suffix and new_suffix[1:] and new_suffix[0] == stem[-1]:
        new_suffix = _DOUBLE + new_suffix[1:]
    return "\t".join([stem[:start], form[:new_start], old_suffix, new_suffix])


def apply_edit(edit: str, stem: str) -> str:
    """The form, or an empty string if the stem lacks what the edit removes."""
    old_prefix, new_prefix, old_suffix, new_suffix = edit.split("\t")
    if not stem.startswith(old_prefix) or not stem[len(old_prefix) :].endswith(old_suffix):
        return ""
    kept = stem[len(old_prefix) : len(stem) - len(old_suffix)]
    return new_prefix + kept + new_suffix.replace(_DOUBLE, kept[-1:])


def undo_edit(edit: str, form: str) -> str:
    """The stem that the edit makes the form of, or an empty string if there is none."""
    old_prefix, new_prefix, old_suffix, new_suffix = edit.split("\t")
    stem = old_prefix + form[len(new_prefix) : len(form) - len(new_suffix)] + old_suffix
    return stem if apply_edit(edit, stem) == form else ""


def ending_of(edit: str) -> str:
    """What every form that the edit makes ends in."""
    return edit.rpartition("\t")[2].removeprefix(_DOUBLE)


def only_appends(edit: str) -> bool:
    return edit.startswith(NO_EDIT) and _DOUBLE not in edit
