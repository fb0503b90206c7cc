"""The realizer's speed and memory, beside the time that the conllu library takes to read the file.

    python benchmarks/realize_speed.py TREEBANK

The command is timed whole on the treebank's trees, shuffled and with every form to inflect.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import conllu
from jobs import measure

from ambitree import Tree, read_conllu
from ambitree.ud.conllu import write


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("treebank")
    options.add_argument("--model", default="en")
    arguments = options.parse_args()
    rng, n_words, texts = random.Random(0), 0, []
    for tree in read_conllu(arguments.treebank):
        bare = Tree([word._replace(form="_", deps="_", misc="_") for word in tree.words])
        texts.append(write(bare.reordered(rng.sample(range(len(tree)), len(tree)))))
        n_words += len(tree)

    with tempfile.TemporaryDirectory() as folder:
        file, results = Path(folder) / "trees.conllu", []
        for some in (texts[:20], texts * 5, texts):  # the first compiles the kernels
            with file.open("w", encoding="utf-8") as stream:
                stream.writelines(some)
            results.append(measure("realize", file, "--model", arguments.model))
        start = time.perf_counter()
        with file.open(encoding="utf-8") as stream:
            for _ in conllu.parse_incr(stream):
                pass
        peer = time.perf_counter() - start
    _, (_, megabytes_of_more), (seconds, megabytes) = results
    print(
        f"{n_words:,} words: {n_words / seconds:,.0f} a second, {seconds / peer:.1f} times conllu's reading time"
    )
    print(f"memory: {megabytes:.0f} MB, and {megabytes_of_more:.0f} MB for five times the input")


if __name__ == "__main__":
    main()
