"""How many Wikipedia sentences get a complete derivation, and how many of them a lambeq diagram.

    python benchmarks/parse_coverage.py wikipedia-dump.txt.gz

It takes the lines with the highest checksums, which `--text-words` is the last to train on.
"""

import argparse

from ambitree.integrations.lambeq import AmbitreeParser
from ambitree.text.sentences import sentences_of_lines
from ambitree.training.parser.teacher import read_text


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("text", nargs="+")
    options.add_argument("--model", default="en")
    arguments = options.parse_args()
    lines, reader = read_text(arguments.text, None)[-5000:], AmbitreeParser(arguments.model)
    n_complete = sum(
        each.complete for each in reader.parser.parse_sentences(sentences_of_lines(lines))
    )
    print(f"complete: {n_complete:,} of {len(lines):,}")
    diagrams = reader.sentences2diagrams(lines[-1000:], suppress_exceptions=True)
    print(f"diagrams: {sum(each is not None for each in diagrams):,} of {len(diagrams):,}")


if __name__ == "__main__":
    main()
