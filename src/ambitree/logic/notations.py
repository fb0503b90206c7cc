"""Formulas as other tools read them. Whatever a word is, it stays a plain symbol."""

import re
from functools import lru_cache

from ambitree.logic.formula import Formula, Notation, Symbol, written

_NLTK = Notation(
    "exists {}.{}", "all {}.{}", "-{}", {"&": " & ", "|": " | ", "->": " -> ", "<->": " <-> "},
    "all x.(x = x)", "-all x.(x = x)",
)  # fmt: skip
_TPTP = Notation(
    "?[{}]: {}", "![{}]: {}", "~ {}", {"&": " & ", "|": " | ", "->": " => ", "<->": " <=> "},
    "$true", "$false", has_capital_variables=True,
)  # fmt: skip
_TAKEN_IN_NLTK = re.compile(r"[a-zA-Z]\d*|all|and|exists?|forall|iff|implies|iota|not|or|some")
_TAKEN_IN_TPTP = re.compile(r"[^a-z].*|equal|cnf|fof|tff|thf|include|(esk|epred)\d.*")
_SUFFIXES = ("_c", "", "_r")


def as_nltk(formula: Formula) -> str:
    """What `nltk.sem.Expression.fromstring` reads."""
    return written(formula, _NLTK, _nltk_symbol)


def as_tptp(formula: Formula, name: str, role: str = "axiom") -> str:
    """An annotated formula of TPTP's first-order form."""
    return f"fof({name}, {role}, {written(formula, _TPTP, _tptp_symbol)})."


@lru_cache(maxsize=30_000)
def _nltk_symbol(symbol: Symbol) -> str:
    name = re.sub(r"\W", _code, symbol.name)
    return f"{name}_" if _TAKEN_IN_NLTK.fullmatch(name) else name


@lru_cache(maxsize=30_000)
def _tptp_symbol(symbol: Symbol) -> str:
    """A prover wants one arity for each name, in all sentences of a file."""
    name = re.sub(r"\W", _code, symbol.name, flags=re.ASCII) + _SUFFIXES[min(symbol.arity, 2)]
    is_taken = _TAKEN_IN_TPTP.fullmatch(name) or (symbol.arity == 1 and name.endswith(("_c", "_r")))
    return f"w_{name}_" if is_taken else name


def _code(character: re.Match[str]) -> str:
    return "_" if character[0] == "-" else f"_{ord(character[0]):x}_"
