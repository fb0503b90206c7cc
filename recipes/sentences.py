"""Learns the English sentence splitter, and scores it on the dev sets.

python recipes/sentences.py DATA
"""

import random
from pathlib import Path

import cyclopts

from ambitree import read_conllu
from ambitree.evaluation.sentences import sentence_f_score
from ambitree.files import read_lines
from ambitree.models.folder import write_compressed
from ambitree.text.english import FILE, English
from ambitree.training.sentences import learn_vocabulary, learn_weights, paragraphs_of

TREEBANKS = ("ud/UD_English-EWT/en_ewt-ud-{}.conllu.gz", "ud/GUM-open/en_gum-open-{}.conllu.gz")
N_LINES, PARAGRAPH_SIZE = 20_000, 5


def main(data: Path) -> None:
    paragraphs = [
        each
        for name in TREEBANKS
        for each in paragraphs_of(read_conllu(data / name.format("train")))
    ]
    lines = [
        line.text.strip() for file in sorted(data.glob("text/*.txt*")) for line in read_lines(file)
    ]
    words, openers = learn_vocabulary(
        [*lines, *(sentence for each in paragraphs for sentence in each)]
    )
    sample = random.Random(0).sample([*filter(None, lines)], N_LINES)
    loose = [sample[start : start + PARAGRAPH_SIZE] for start in range(0, N_LINES, PARAGRAPH_SIZE)]
    weights = learn_weights(English(words, openers, {}), paragraphs, loose)
    write_compressed(
        FILE,
        {
            "words": " ".join(sorted(words)),
            "openers": " ".join(sorted(openers)),
            "weights": weights,
        },
    )
    for name in TREEBANKS:
        dev = paragraphs_of(read_conllu(data / name.format("dev")))
        print(f"{name.format('dev')}: sentence F1 {sentence_f_score(dev, 'en'):.2f}")


if __name__ == "__main__":
    cyclopts.run(main)
