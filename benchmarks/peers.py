"""What ambitree's speed is measured against."""

import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

import conllu
import numpy as np

from ambitree import Parser

# The paper's pruning. With the bundled model's wider one, depccg takes minutes.
MAX_TAGS, MIN_PROBABILITY = 5, 0.0005


def conllu_seconds(file: Path) -> float:
    """The time that the conllu library takes only to read a file."""
    start = time.perf_counter()
    with file.open(encoding="utf-8") as stream:
        for _ in conllu.parse_incr(stream):
            pass
    return time.perf_counter() - start


def spacy_parser(model: str) -> Callable[[list[str]], int]:
    """From texts to each word's head and lemma. It gives the number of words."""
    import spacy

    nlp = spacy.load(model, exclude=["ner"])
    return lambda texts: len(
        [(each.head.i, each.lemma_) for doc in nlp.pipe(texts) for each in doc]
    )


def depccg_rate(
    parser: Parser, sentences: list[list[str]], scores: list[np.ndarray]
) -> tuple[float, float]:
    """Sentences a second and the share complete, with its own grammar and equal attachment scores."""
    import depccg
    from depccg.cat import Category
    from depccg.config import read_params
    from depccg.parsing import run
    from depccg.types import ScoringResult, Token

    options = SimpleNamespace(disable_category_dictionary=True, disable_seen_rules=False)
    binary, unary, _, _ = read_params(
        Path(depccg.__file__).parent / "models/grammar_en.json", options
    )
    tags = [Category.parse(str(tag)) for tag in parser.supertagger.tags]
    roots = [Category.parse(root) for root in ("S[dcl]", "S[wq]", "S[q]", "S[qem]", "NP")]
    tokens = [[Token.of_word(str(word)) for word in words] for words in sentences]
    inputs = [
        ScoringResult(each, np.zeros((len(each), len(each) + 1), np.float32)) for each in scores
    ]
    start = time.process_time()
    results = run(
        tokens, inputs, tags, roots, binary, unary,
        beta=MIN_PROBABILITY, pruning_size=MAX_TAGS, max_chunk_size=len(tokens),
    )  # fmt: skip
    rate = len(scores) / (time.process_time() - start)
    return rate, float(np.mean([np.isfinite(trees[0].score) for trees in results]))
