"""The speed and memory of each feature through each interface, beside its peer in the same run.

    pip install depccg
    python benchmarks/speed.py TEXT... [--sizes 5000 50000] [--only realize search]

TEXT has one untokenised sentence a line. The lines with the highest checksums are taken, which
`--text-words` is the last to train on. Trees are the parser's for those lines; to realize, they are shuffled and
lose their forms.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import interfaces
import peers
from interfaces import Feature, Timing, command_of, time_process
from jobs import command, print_table

from ambitree import Parser, Tree, read_conllu
from ambitree.ccg.search import Candidates, enclosure_costs, search
from ambitree.text.words import plain_forms, split_words
from ambitree.ud.conllu import write

AS_JSON = "--input", "lines", "--format", "json"
FEATURES = {
    "parse": Feature("parse", "en", AS_JSON),
    "parse-fast": Feature("parse", "en-fast", AS_JSON),
    "realize": Feature("realize"),
    "reorder": Feature("reorder", options=("--order", "shortest", "--format", "conllu")),
    "convert": Feature("convert"),
}
INPUTS = {"parse": "text", "realize": "shuffled", "reorder": "trees", "convert": "trees"}
N_SINGLE = 500
MAX_CONVERTED = 5000


def write_inputs(lines: list[str], sizes: list[int], folder: Path) -> None:
    (folder / "text").write_text("\n".join(lines), "utf-8")
    options = "--input", "lines", "--format", "conllu", "--model", "en-fast"
    time_process(command(["parse", folder / "text", *options, "-o", folder / "trees"]))
    items, rng = (
        {"text": [f"{line}\n" for line in lines], "trees": [], "shuffled": []},
        random.Random(0),
    )
    for tree in read_conllu(folder / "trees"):
        bare = Tree([word._replace(form="_", misc="_") for word in tree.words])
        items["trees"].append(write(tree))
        items["shuffled"].append(write(bare.reordered(rng.sample(range(len(tree)), len(tree)))))
    for kind, texts in items.items():
        for size in (1, N_SINGLE, *sizes):
            (folder / f"{kind}.{size}").write_text("".join(texts[:size]), "utf-8")


def median_of_runs(arguments: list[str]) -> float:
    return statistics.median(time_process(arguments).seconds for _ in range(5))


def ways_of(feature: Feature) -> dict:
    """The interfaces that offer a feature, besides the command."""
    ways = {"library": interfaces.through_library, "server": interfaces.through_server}
    return dict([*ways.items()][: {"convert": 0, "reorder": 1}.get(feature.name, 2)])


def time_one_sentence(name: str, folder: Path) -> list[str]:
    feature = FEATURES[name]
    one, many = (folder / f"{INPUTS[feature.name]}.{size}" for size in (1, N_SINGLE))
    empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(folder / f"cache-{name}")}
    first = time_process(command_of(feature, one), empty_cache).seconds
    time_process(command_of(feature, many))  # so that no later run compiles
    loaded = [
        f"{1000 * way(feature, many, True).seconds:.2f} ms" for way in ways_of(feature).values()
    ]
    whole = median_of_runs(command_of(feature, one))
    return [name, f"{first:.1f} s", f"{whole:.2f} s", *[*loaded, "", ""][:2]]


def time_corpus(name: str, size: int, folder: Path, bert_rate: float) -> Iterator[list[str]]:
    feature = FEATURES[name]
    file = folder / f"{INPUTS[feature.name]}.{size}"
    ways = {"command": lambda *_: time_process(command_of(feature, file)), **ways_of(feature)}
    for interface, way in ways.items():
        timing: Timing = way(feature, file, False)
        if feature.name == "parse":
            ratio = f"{size / timing.seconds / bert_rate:.0f} times BERT-large's rate"
        else:
            ratio = f"{timing.seconds / peers.conllu_seconds(file):.1f} times conllu's time"
        figures = (
            f"{timing.seconds:.1f}",
            f"{size / timing.seconds:,.0f}",
            f"{timing.megabytes:.0f}",
        )
        yield [name, interface, f"{size:,}", *figures, ratio]


def time_search(name: str, parser: Parser, sentences: list[list[str]]) -> list[str]:
    """On one core, from tag scores to Python trees."""
    scores = [parser.supertagger(words)["tags"] for words in sentences]
    for _ in range(2):  # the first loads the kernels
        start, n_complete = time.process_time(), 0
        for words, each in zip(sentences, scores, strict=True):
            candidates = Candidates.best(each, peers.MAX_TAGS, peers.MIN_PROBABILITY)
            costs = enclosure_costs(plain_forms(words))
            n_complete += search(parser.grammar, candidates, costs)[0].complete
        ours = len(scores) / (time.process_time() - start)
    theirs, share = peers.depccg_rate(parser, sentences, scores)
    figures = f"{ours:,.0f} ({n_complete / len(scores):.0%})", f"{theirs:,.1f} ({share:.0%})"
    return [f"{len(sentences)} {name}", *figures, f"{ours / theirs:.0f}"]


def main() -> None:
    # Not above, since the library's fresh processes import this file and must not load torch
    from ambitree.training.parser.teacher import read_text

    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("text", nargs="+")
    options.add_argument("--sizes", nargs="+", type=int, default=[5000, 50_000])
    options.add_argument("--only", nargs="+", choices=[*FEATURES, "search"])
    arguments = options.parse_args()
    chosen, sizes = arguments.only or [*FEATURES, "search"], arguments.sizes
    names = [name for name in FEATURES if name in chosen]
    lines = read_text(arguments.text, None)[::-1][: max(N_SINGLE, *sizes)]
    if len(lines) < max(N_SINGLE, *sizes):
        sys.exit(f"The text has only {len(lines):,} distinct lines. Give more, or smaller --sizes.")
    sentences, parser, bert_rate = [*map(split_words, lines)], Parser.load(), 0.0
    print(f"Sentences have {statistics.mean(map(len, sentences)):.1f} words on average.")
    print(f"import ambitree: {median_of_runs([sys.executable, '-c', 'import ambitree']):.2f} s")
    print(f"ambitree --help: {median_of_runs(command(['--help'])):.2f} s")
    if any(FEATURES[name].name == "parse" for name in names):
        windows = [
            window for words in sentences[:5000] for window in parser.supertagger.encode(words)
        ]
        bert_rate = peers.bert_large_rate([len(window.pieces) for window in windows])
        print(f"BERT-large's forward pass: {bert_rate:.1f} sentences a second\n")

    with tempfile.TemporaryDirectory() as path:
        write_inputs(lines, sizes, folder := Path(path))
        print_table(
            ["One sentence", "First command", "Command", "Library", "Server"],
            (time_one_sentence(name, folder) for name in names),
        )
        print_table(
            ["Feature", "Through", "Sentences", "Seconds", "A second", "MB", "Beside its peer"],
            (
                row
                for name in names
                for size in sizes
                if name != "convert" or size <= MAX_CONVERTED
                for row in time_corpus(name, size, folder, bert_rate)
            ),
        )
    if "search" in chosen:
        groups = {
            "of up to 40 words": [words for words in sentences if len(words) <= 40][:500],
            "of 55 to 65 words": [words for words in sentences if 55 <= len(words) <= 65][:30],
        }
        print_table(
            ["Search", "A second (complete)", "depccg", "Ratio"],
            (time_search(name, parser, group) for name, group in groups.items() if group),
        )


if __name__ == "__main__":
    main()
