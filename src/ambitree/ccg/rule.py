"""The names of the rules."""

from enum import StrEnum


class Rule(StrEnum):
    """How a phrase was made. Each is equal to its short name, which the formats write.

    Examples:
        >>> Rule.FORWARD_APPLICATION == "fa"
        True
    """

    # Compiled grammars store a rule as its place in this list, so new ones go at the end.
    FORWARD_APPLICATION = "fa"
    BACKWARD_APPLICATION = "ba"
    FORWARD_COMPOSITION = "fc"
    BACKWARD_COMPOSITION = "bc"
    FORWARD_CROSSED = "fx"
    BACKWARD_CROSSED = "bx"
    GENERAL_FORWARD_COMPOSITION = "gfc"
    GENERAL_BACKWARD_COMPOSITION = "gbc"
    GENERAL_FORWARD_CROSSED = "gfx"
    GENERAL_BACKWARD_CROSSED = "gbx"
    CONJUNCTION = "conj"
    TYPE_CHANGE = "lex"
    TYPE_RAISING = "tr"
    LEFT_PUNCTUATION = "lp"
    RIGHT_PUNCTUATION = "rp"
    LEFT_TYPE_CHANGE = "ltc"
    RIGHT_TYPE_CHANGE = "rtc"
    APPOSITION = "appos"
    OTHER = "other"
    """In a treebank, a node that no rule explains."""

    def __repr__(self) -> str:
        return repr(self.value)
