"""From a sentence to its syntax and back."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ambitree.ccg.category import Category
    from ambitree.ccg.dependencies import Dependency
    from ambitree.ccg.derivation import Derivation, Leaf, Node
    from ambitree.ccg.parse import Parse
    from ambitree.ccg.rule import Rule
    from ambitree.errors import AmbitreeError
    from ambitree.logic.composition import interpret
    from ambitree.logic.entries import Entries
    from ambitree.logic.formula import Formula
    from ambitree.logic.prover import Inference, Prover
    from ambitree.output import write
    from ambitree.parse.parser import Parser
    from ambitree.realize.realizer import Realizer
    from ambitree.reorder.order_grammar import OrderGrammar
    from ambitree.reorder.reorderer import Reorderer
    from ambitree.rewrite import NotApplicable
    from ambitree.rewrite.rewriter import Rewrite, Rewriter
    from ambitree.surface.realization import Realization
    from ambitree.ud.conllu import read_conllu, write_conllu
    from ambitree.ud.poset import WeightedPoset
    from ambitree.ud.tree import Tree
    from ambitree.ud.word import Word

__all__ = [
    "AmbitreeError",
    "Category",
    "Dependency",
    "Derivation",
    "Entries",
    "Formula",
    "Inference",
    "Leaf",
    "Node",
    "NotApplicable",
    "OrderGrammar",
    "Parse",
    "Parser",
    "Prover",
    "Realization",
    "Realizer",
    "Reorderer",
    "Rewrite",
    "Rewriter",
    "Rule",
    "Tree",
    "WeightedPoset",
    "Word",
    "interpret",
    "read_conllu",
    "write",
    "write_conllu",
]

# Names load on first use, so that importing the package does not wait for NumPy.
_MODULES = {
    "Inference": "logic.prover",
    "Prover": "logic.prover",
    "Entries": "logic.entries",
    "Formula": "logic.formula",
    "interpret": "logic.composition",
    "NotApplicable": "rewrite",
    "Rewrite": "rewrite.rewriter",
    "Rewriter": "rewrite.rewriter",
    "AmbitreeError": "errors",
    "Category": "ccg.category",
    "Dependency": "ccg.dependencies",
    "Derivation": "ccg.derivation",
    "Leaf": "ccg.derivation",
    "Node": "ccg.derivation",
    "OrderGrammar": "reorder.order_grammar",
    "Parse": "ccg.parse",
    "Parser": "parse.parser",
    "Realization": "surface.realization",
    "Realizer": "realize.realizer",
    "Reorderer": "reorder.reorderer",
    "Rule": "ccg.rule",
    "Tree": "ud.tree",
    "WeightedPoset": "ud.poset",
    "Word": "ud.tree",
    "read_conllu": "ud.conllu",
    "write": "output",
    "write_conllu": "ud.conllu",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'ambitree' has no attribute {name!r}")
    return getattr(import_module(f"ambitree.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
