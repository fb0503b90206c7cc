"""Parsing beside spaCy: processor time on one thread, from text to each word's head and lemma.

    python benchmarks/beside_spacy.py TEXT... [--sentences 10000] [--spacy en_core_web_sm]

TEXT has one untokenised sentence a line, of which those with the highest checksums are taken: no
bundled parser has trained on them. ambitree also builds each derivation. The three take turns on each
thousand lines, so that a slow moment hits all.
"""

import argparse
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import peers
from jobs import print_table, unseen_lines

from ambitree import Parser

TURN = 1000


@cache
def parser_of(name: str) -> Callable[[list[str]], object]:
    if name not in ("en", "en-fast"):
        return peers.spacy_parser(name)
    parser = Parser.load(name, threads=1)

    def parse(texts: list[str]) -> None:
        for parses in parser.pipe(texts, force=True):
            for each in parses:
                _ = each.derivation, [(word.head, word.lemma) for word in each.ud.words]

    return parse


def seconds_of(name: str, texts: list[str]) -> float:
    parse, start = parser_of(name), time.process_time()
    parse(texts)
    return time.process_time() - start


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("text", nargs="+")
    options.add_argument("--sentences", type=int, default=10_000)
    options.add_argument("--spacy", default="en_core_web_sm", help="the peer's name or folder")
    arguments = options.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    lines, context = (
        unseen_lines(arguments.text, TURN + arguments.sentences),
        multiprocessing.get_context("spawn"),
    )
    # Each has a process, or else its garbage collector would walk the others' models too.
    pools = {name: ProcessPoolExecutor(1, context) for name in (arguments.spacy, "en", "en-fast")}
    turns = [
        [
            pool.submit(seconds_of, name, lines[start : start + TURN]).result()
            for name, pool in pools.items()
        ]
        for start in range(0, len(lines), TURN)
    ]
    totals = [*map(sum, zip(*turns[1:], strict=True))]  # the first turn warms up
    print_table(
        ["Parser", "Sentences a second", "Times spaCy's rate"],
        (
            [name, f"{arguments.sentences / total:,.0f}", f"{totals[0] / total:.2f}"]
            for name, total in zip(["spaCy", "`en`", "`en-fast`"], totals, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
