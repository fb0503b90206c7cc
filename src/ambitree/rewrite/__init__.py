"""Rewrites English sentences through their trees. Each edit is a function from a tree to a tree."""

from typing import Literal

from ambitree.errors import AmbitreeError

Tense = Literal["past", "present", "future"]
Voice = Literal["active", "passive"]
Number = Literal["singular", "plural"]


class NotApplicable(AmbitreeError):
    """An edit cannot be made in this sentence. The message says why."""
