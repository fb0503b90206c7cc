"""File formats: one module for each, with its reader and its writer."""

from typing import Literal

Format = Literal[
    "tree", "json", "auto", "deps", "supertags", "conllu", "jigg", "prolog", "svg", "html", "latex"
]
