"""From words in order to a sentence: forms, capitals and spacing."""

from typing import Literal

Format = Literal["text", "tokens", "conllu", "svg"]
