"""The head directions that English takes on from other treebanks.

python benchmarks/reordering.py ENGLISH_TREEBANK TREEBANK...
"""

import argparse
from pathlib import Path

from jobs import print_table

from ambitree import OrderGrammar, Reorderer, read_conllu
from ambitree.evaluation.word_order import WordOrder

RELATIONS = "nsubj obj obl advmod advcl ccomp aux cop mark case nmod amod det nummod acl compound"


def directions(trees, reorderer=None):
    totals = WordOrder()
    for tree in trees:
        totals.add(tree, reorderer and reorderer(tree).order)
    return {name: f"{share:.0f}" for name, (share, _) in totals.head_final().items()}


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("english")
    options.add_argument("others", nargs="+")
    arguments = options.parse_args()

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
