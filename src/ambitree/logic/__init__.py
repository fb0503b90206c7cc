"""From a derivation to its logical form, and from logical forms to a proof."""

from typing import Literal

Format = Literal["fol", "tptp"]
