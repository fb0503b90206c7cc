"""The parser's speed and memory, beside its peers in the same run.

    pip install depccg
    python benchmarks/parse_speed.py TEXT...

TEXT has one untokenised sentence a line. The command is timed whole, from start-up to its last
line of JSON. The search is timed alone on one core, from tag scores to Python trees.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from jobs import measure

from ambitree import Parser
from ambitree.ccg.search import Candidates, enclosure_costs, search
from ambitree.files import read_lines
from ambitree.text.words import plain_forms, split_words

# The paper's pruning. With the bundled model's wider one, depccg takes minutes.
MAX_TAGS, MIN_PROBABILITY = 5, 0.0005


def time_parse(lines: list[str], model: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "lines.txt"
        file.write_text("\n".join(lines), "utf-8")
        seconds, megabytes = measure(
            "parse", file, "--input", "lines", "--format", "json", "--model", model
        )
    return len(lines) / seconds, megabytes


def time_bert_large(lengths: list[int]) -> float:
    """Sentences a second of the forward pass alone: float32, random weights, sorted batches of 8."""
    import torch
    from transformers import BertConfig, BertModel

    config = BertConfig(
        hidden_size=1024, num_hidden_layers=24, num_attention_heads=16, intermediate_size=4096
    )
    model, lengths = BertModel(config).eval(), sorted(lengths)
    # Every 40th batch stands for the rest, which would take a quarter of an hour.
    batches = [lengths[start : start + 8] for start in range(152, len(lengths), 320)]
    with torch.inference_mode():
        model(torch.ones(8, 20, dtype=torch.long))
        start = time.perf_counter()
        for batch in batches:
            model(torch.randint(30_000, (len(batch), max(batch))))
    return sum(map(len, batches)) / (time.perf_counter() - start)


def time_search(
    parser: Parser, sentences: list[list[str]], scores: list[np.ndarray]
) -> tuple[float, float]:
    start, n_complete = time.process_time(), 0
    for words, each in zip(sentences, scores, strict=True):
        costs = enclosure_costs(plain_forms(words))
        n_complete += search(
            parser.grammar, Candidates.best(each, MAX_TAGS, MIN_PROBABILITY), costs
        )[0].complete
    return len(scores) / (time.process_time() - start), n_complete / len(scores)


def time_depccg(
    parser: Parser, sentences: list[list[str]], scores: list[np.ndarray]
) -> tuple[float, float]:
    """depccg with its own English grammar, the same pruning, and equal scores for all attachments."""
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


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("text", nargs="+")
    options.add_argument("--model", default="en")
    arguments = options.parse_args()
    lines = [
        line.text
        for file in arguments.text
        for line in read_lines(file)
        if 10 <= len(line.text.split()) <= 27
    ]
    lines = random.Random(0).sample(lines, 5000)

    time_parse(lines[:20], arguments.model)  # compiles the kernels
    ours, megabytes = time_parse(lines, arguments.model)
    _, megabytes_of_more = time_parse(lines * 3, arguments.model)

    parser = Parser.load(arguments.model)
    sentences = [split_words(line) for line in lines]
    peer = time_bert_large(
        [sum(len(each.pieces) for each in parser.supertagger.encode(words)) for words in sentences]
    )
    print(f"{len(lines):,} sentences of {np.mean([*map(len, sentences)]):.1f} words")
    print(f"whole command: {ours:.0f} a second, BERT-large: {peer:.1f}, ratio: {ours / peer:.1f}")
    print(f"memory: {megabytes:.0f} MB, and {megabytes_of_more:.0f} MB for three times the input")

    sentences = sentences[:300]
    scores = [parser.supertagger(words)["tags"] for words in sentences]
    time_search(parser, sentences[:50], scores[:50])
    ours, our_share = time_search(parser, sentences, scores)
    peer, peer_share = time_depccg(parser, sentences, scores)
    print(
        f"search: {ours:.0f} a second ({our_share:.1%} complete), "
        f"depccg: {peer:.0f} ({peer_share:.1%} complete), ratio: {ours / peer:.1f}"
    )


if __name__ == "__main__":
    main()
