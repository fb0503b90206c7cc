"""Rewrites English sentences through their trees. Each edit is a function from a tree to a tree."""

from typing import Literal

from ambitree.errors import AmbitreeError

Tense = Literal["past", "present", "future"]
Voice = Literal["active", "passive"]
Number = Literal["singular", "plural"]


class NotApplicable(AmbitreeError):
    """An edit raises this where it cannot be made. The sentence then stays, and the message is the reason.

    Examples:
        >>> import ambitree
        >>> def never(tree):
        ...     raise NotApplicable("it is fine")
        >>> ambitree.Rewriter.load()("Dogs bark.", never).reasons
        ('it is fine',)
    """
