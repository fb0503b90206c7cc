"""The head directions that English takes on from other treebanks, and the speed of reordering.

    python benchmarks/reordering.py ENGLISH_TREEBANK TREEBANK...

The command is timed whole, from CoNLL-U to CoNLL-U, on English repeated to ten million words.
"""

import argparse
import io
import tempfile
import time
from pathlib import Path

import conllu
from jobs import measure, print_table

from ambitree import OrderGrammar, Reorderer, read_conllu
from ambitree.evaluation.word_order import WordOrder
from ambitree.ud.conllu import write

RELATIONS = "nsubj obj obl advmod advcl ccomp aux cop mark case nmod amod det nummod acl compound"


def directions(trees, reorderer=None):
    totals = WordOrder()
    for tree in trees:
        totals.add(tree, reorderer and reorderer(tree).order)
    return {name: f"{share:.0f}" for name, (share, _) in totals.head_final().items()}


def time_command(text, like, total):
    n_words = sum(line.partition("\t")[0].isdigit() for line in text.split("\n"))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "trees.conllu"
        for n_copies in (1, 1, -(-total // n_words)):  # the first compiles the kernels
            with file.open("w", encoding="utf-8") as stream:
                stream.writelines([text] * n_copies)
            seconds, megabytes = measure("reorder", file, "--like", like, "--format", "conllu")
            print(
                f"{n_copies * n_words:,} words: {n_copies * n_words / seconds:,.0f} a second, {megabytes:.0f} MB"
            )
    start = time.perf_counter()
    with io.StringIO(text) as stream:
        for _ in conllu.parse_incr(stream):
            pass
    print(f"the conllu library reads {n_words / (time.perf_counter() - start):,.0f} a second")


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("english")
    options.add_argument("others", nargs="+")
    options.add_argument("--words", type=int, default=10_000_000)
    arguments = options.parse_args()
    text = "".join(map(write, read_conllu(arguments.english)))
    time_command(text, arguments.others[0], arguments.words)

    english = list(read_conllu(arguments.english))
    columns = {"English": directions(english)}
    for path in arguments.others:
        name, trees = Path(path).name.partition("-")[0], list(read_conllu(path))
        columns[name] = directions(trees)
        columns[f"English like {name}"] = directions(english, Reorderer(OrderGrammar.like(trees)))
    print_table(
        ["Before its head (%)", *columns],
        [
            [name, *(column.get(name, "") for column in columns.values())]
            for name in RELATIONS.split()
        ],
    )


if __name__ == "__main__":
    main()
