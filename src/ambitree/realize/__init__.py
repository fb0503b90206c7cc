"""From an unordered dependency tree to its sentence."""

from typing import Literal

Format = Literal["text", "tokens", "conllu", "svg"]
