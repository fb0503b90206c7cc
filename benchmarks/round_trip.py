"""How many sentences come back exactly, after parsing and then realizing from shuffled lemmas.

    python benchmarks/round_trip.py DATA [--model en] [--show]

The sentences are from the part of the plain text that no bundled model has trained on, in equal
shares of four kinds of prose. A lemma does not tell curly quotes from straight ones, so they count as one.
"""

import argparse
import random
from pathlib import Path

from jobs import print_table

from ambitree import Parse, Parser, Realizer, Tree

SOURCES = "wikipedia-dump", "news-wikinews", "fiction-gutenberg", "everyday-tatoeba"
N_EACH, N_TRAINING_WORDS = 250, 3_500_000
STRAIGHT = str.maketrans("“”‘’", "\"\"''")


def unseen_parses(data: Path) -> dict[str, list[Parse]]:
    from ambitree.training.parser.teacher import read_text  # late, since it loads torch

    files, parser, parses = sorted(data.glob("text/*.txt*")), Parser.load(), {}
    seen = set(read_text(files, N_TRAINING_WORDS))
    for source in SOURCES:
        lines = read_text([*data.glob(f"text/{source}.txt*")], None)
        found = parser.pipe((line for line in lines if line not in seen), ud_words=True)
        parses[source] = [own[0] for own in found if len(own) == 1][:N_EACH]
    return parses


def shuffled_lemmas(tree: Tree, rng: random.Random) -> Tree:
    bare = Tree([word._replace(form="_", misc="_") for word in tree.words])
    return bare.reordered(rng.sample(range(len(tree)), len(tree)))


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("data", type=Path)
    options.add_argument("--model", default="en")
    options.add_argument("--show", action="store_true", help="print the sentences that change")
    arguments = options.parse_args()
    realizer, rng, rows = Realizer.load(arguments.model), random.Random(0), []
    for source, parses in unseen_parses(arguments.data).items():
        results = realizer.pipe((shuffled_lemmas(each.ud, rng) for each in parses), force=True)
        changed = [
            f"{parse.text}\n{result.text}\n"
            for parse, result in zip(parses, results, strict=True)
            if parse.text.translate(STRAIGHT) != result.text.translate(STRAIGHT)
        ]
        if arguments.show:
            print(*changed, sep="\n")
        rows.append([source, len(parses), len(parses) - len(changed)])
    rows.append(["All", sum(row[1] for row in rows), sum(row[2] for row in rows)])
    print_table(["Text", "Sentences", "Come back"], rows)


if __name__ == "__main__":
    main()
