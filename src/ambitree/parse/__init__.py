"""From text to parses: a trained supertagger, and the search on its scores."""

from typing import Literal

Input = Literal["text", "lines", "tokens", "conllu", "supertags", "auto"]
