"""The speed and memory of each feature through the command and the library, beside a peer in the same run.

    python benchmarks/speed.py TEXT... [--size 50000] [--only realize formats search]

TEXT has one untokenised sentence a line. Trees are the parser's for those lines; to realize, they are shuffled and
lose their forms. A problem to prove is a line and the next. `search` needs depccg.
"""

import argparse
import gc
import io
import json
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import get_args

import peers
from interfaces import Feature, command_of, through_library, time_process
from jobs import command, print_table, unseen_lines
from round_trip import shuffled_lemmas

import ambitree
from ambitree import Parser, read_conllu
from ambitree.ccg.search import Candidates, enclosure_costs, search
from ambitree.output import ParseFormat
from ambitree.text.words import plain_forms, split_words
from ambitree.ud.conllu import write

LINES = "--input", "lines"
FEATURES = {
    "parse": Feature("parse", "text", (*LINES, "--format", "json")),
    "parse-fast": Feature("parse", "text", (*LINES, "--format", "json"), "en-fast"),
    "formulas": Feature("parse", "text", (*LINES, "--format", "fol"), "en-fast"),
    "rewrite": Feature("rewrite", "text", (*LINES, "--tense", "past", "--negate"), "en-fast"),
    "entail": Feature("entail", "problems", (), "en-fast"),
    "realize": Feature("realize", "shuffled"),
    "reorder": Feature("reorder", "trees", ("--order", "shortest", "--format", "conllu")),
    "convert": Feature("convert", "trees"),
    "convert-fast": Feature("convert", "trees", (), "en-fast"),
}
N_SINGLE, N_WRITTEN, N_FOR_SPACY = 200, 5000, 1000


def write_inputs(lines: list[str], size: int, folder: Path) -> None:
    (folder / "text").write_text("\n".join(lines), "utf-8")
    options = *LINES, "--format", "conllu", "--model", "en-fast"
    time_process(command(["parse", folder / "text", *options, "-o", folder / "trees"]))
    pairs = zip(lines[::2], lines[1::2], strict=False)
    items = {
        "text": [f"{line}\n" for line in lines],
        "problems": [
            json.dumps({"premises": [one], "hypothesis": other}) + "\n" for one, other in pairs
        ],
        "trees": [],
        "shuffled": [],
    }
    rng = random.Random(0)
    for tree in read_conllu(folder / "trees"):
        items["trees"].append(write(tree))
        items["shuffled"].append(write(shuffled_lemmas(tree, rng)))
    for kind, texts in items.items():
        for count in (1, N_SINGLE, size):
            (folder / f"{kind}.{count}").write_text("".join(texts[:count]), "utf-8")


def median_of_runs(arguments: list[str]) -> float:
    return statistics.median(time_process(arguments).seconds for _ in range(3))


def time_one_sentence(name: str, folder: Path) -> list[str]:
    feature = FEATURES[name]
    one, many = (folder / f"{feature.input}.{count}" for count in (1, N_SINGLE))
    empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(folder / f"cache-{name}")}
    first, later = (
        time_process(command_of(feature, one), empty_cache).seconds,
        median_of_runs(command_of(feature, one)),
    )
    time_process(command_of(feature, many))  # so that no later run compiles
    call = (
        f"{1000 * through_library(feature, many, True).seconds:.2f} ms"
        if feature.name != "convert"
        else ""
    )
    return [name, f"{first:.2f} s", f"{later:.2f} s", call]


def time_corpus(name: str, size: int, folder: Path, spacy: Callable[[list[str]], int]) -> list[str]:
    """The peer runs between the command and the library."""
    feature = FEATURES[name]
    file = folder / f"{feature.input}.{size}"
    timings = [time_process(command_of(feature, file))]
    if feature.input in ("trees", "shuffled"):
        peer, peer_seconds = "conllu", peers.conllu_seconds(file)
    else:
        start = time.perf_counter()
        spacy(
            (folder / "text")
            .read_text("utf-8")
            .splitlines()[:: size // N_FOR_SPACY or 1][:N_FOR_SPACY]
        )
        peer, peer_seconds = "spaCy", (time.perf_counter() - start) * size / min(size, N_FOR_SPACY)
    if feature.name != "convert":
        timings.append(through_library(feature, file, False))
    cells = [
        f"{size / each.seconds:,.0f} ({each.seconds / peer_seconds:.2f}), {each.megabytes:.0f} MB"
        for each in timings
    ]
    return [name, peer, *[*cells, ""][:2]]


def time_formats(lines: list[str]) -> Iterator[list[str]]:
    """Each from fresh parses, since a parse keeps its dependencies once it has them."""
    parser, start = Parser.load("en-fast", threads=1), time.process_time()
    parses = [*chain.from_iterable(parser.pipe(lines, force=True))]
    parsing, n_words = time.process_time() - start, sum(len(each.words) for each in parses)
    gc.freeze()
    for format in get_args(ParseFormat):
        fresh, start = map(replace, parses), time.process_time()
        ambitree.write(fresh, io.StringIO(), format)
        seconds = time.process_time() - start
        yield [f"`{format}`", f"{1e6 * seconds / n_words:.0f}", f"{seconds / parsing:.2f}"]
    realizer = ambitree.Realizer.load()
    nouns = [word for each in parses for word in each.ud.words if word.upos == "NOUN"]
    start = time.process_time()
    for word in nouns:
        realizer.inflect(word.lemma, word.upos, "Number=Plur")
    each_noun = (time.process_time() - start) / len(nouns)
    yield ["`inflect`", f"{1e6 * each_noun:.0f}", f"{each_noun * n_words / parsing:.2f}"]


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
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("text", nargs="+")
    options.add_argument("--size", type=int, default=50_000)
    options.add_argument("--only", nargs="+", choices=[*FEATURES, "formats", "search"])
    options.add_argument("--spacy", default="en_core_web_sm", help="the peer's name or folder")
    arguments = options.parse_args()
    chosen, size = (
        arguments.only or [*FEATURES, "formats", "search"],
        max(arguments.size, N_SINGLE + 1),
    )
    lines = unseen_lines(arguments.text, size)
    sentences = [*map(split_words, lines[:N_WRITTEN])]
    print(f"Sentences have {statistics.mean(map(len, sentences)):.1f} words on average.")
    print(f"ambitree --help: {median_of_runs(command(['--help'])):.2f} s\n")

    if names := [name for name in FEATURES if name in chosen]:
        spacy = peers.spacy_parser(arguments.spacy)
        with tempfile.TemporaryDirectory() as path:
            write_inputs(lines, size, folder := Path(path))
            print_table(
                ["One sentence", "First command", "A later one", "A call of the library"],
                (time_one_sentence(name, folder) for name in names),
            )
            print_table(
                ["Feature", "Peer", "Command", "Library"],
                (time_corpus(name, size, folder, spacy) for name in names),
            )
    if "formats" in chosen:
        print_table(["Output", "µs a word", "Times the parsing"], time_formats(lines[:N_WRITTEN]))
    if "search" in chosen:
        parser = Parser.load()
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
