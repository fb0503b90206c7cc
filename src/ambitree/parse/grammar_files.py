"""A compiled grammar in a model folder."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from ambitree.ccg.category import Category
from ambitree.ccg.grammar import Grammar
from ambitree.ccg.rules import Rules
from ambitree.models.folder import ModelFolder, write_json

GRAMMAR, STEPS = "grammar.json", "grammar.npz"


def load_grammar(folder: ModelFolder, only_roots: Iterable[str] = ()) -> Grammar:
    rules, categories = folder.read_json(
        GRAMMAR, lambda data: (Rules.from_json(data), [*map(Category.parse, data["categories"])])
    )
    rules = replace(rules, only_roots=frozenset(map(Category.parse, only_roots)))
    with folder.reading(STEPS) as file, np.load(file, allow_pickle=False) as arrays:
        return Grammar(rules, categories, arrays["steps"])


def save_grammar(grammar: Grammar, folder: Path) -> None:
    write_json(folder / GRAMMAR, grammar.rules.to_json() | {"categories": grammar.categories})
    np.savez_compressed(folder / STEPS, steps=grammar.tables.steps)
