"""How well the morphology's rules do on lemmas that it has never seen.

    python benchmarks/morphology.py DATA

It holds a fifth of the lemmas out of the English lexicon and of EWT's training split.
"""

import sys
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import cyclopts

from ambitree import Tree, Word, read_conllu
from ambitree.morphology.morphology import Morphology
from ambitree.morphology.tags import Tag
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.morphology.lexicon import Table, read_lexicon

sys.path.append(str(Path(__file__).parents[1] / "recipes"))
from english_lexicon import write_lexicon

TREEBANK = "ud/UD_English-EWT/en_ewt-ud-train.conllu.gz"
CELLS = {
    "V;PST": ("VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"),
    "V;V.PTCP;PST": ("VERB", "Tense=Past|VerbForm=Part"),
    "V;V.PTCP;PRS": ("VERB", "Tense=Pres|VerbForm=Part"),
    "V;PRS;3;SG": ("VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"),
    "N;PL": ("NOUN", "Number=Plur"),
    "ADJ;CMPR": ("ADJ", "Degree=Cmp"),
}


def is_held_out(lemma: str) -> bool:
    return zlib.crc32(lemma.encode()) % 5 == 0


def hidden(word: Word) -> Word:
    is_open = word.upos in ("VERB", "NOUN", "ADJ", "ADV")
    return word._replace(lemma="_") if is_open and is_held_out(word.lemma.lower()) else word


def main(data: Path) -> None:
    with TemporaryDirectory() as folder:
        write_lexicon(data, file := Path(folder, "en.tsv"))
        lexicon = read_lexicon([file])
    trees = [Tree([*map(hidden, tree.words)]) for tree in read_conllu(data / TREEBANK)]
    seen = {
        cell: Table(tag, {lemma: each for lemma, each in forms.items() if not is_held_out(lemma)})
        for cell, (tag, forms) in lexicon.items()
    }
    morphology = Morphology(learn_morphology(trees, seen))
    print("| Cell | Lemmas | Forms right | Lemmas right |\n| --- | --- | --- | --- |")
    for cell, (upos, feats) in CELLS.items():
        tag = Tag.of(Word(upos=upos, feats=feats))
        held = {
            lemma: forms
            for lemma, forms in lexicon[cell].forms.items()
            if is_held_out(lemma) and " " not in forms[0]
        }
        n_forms = sum(morphology.inflect(lemma, tag) in forms for lemma, forms in held.items())
        n_lemmas = sum(morphology.lemmatize(held[lemma][0], tag) == lemma for lemma in held)
        shares = " | ".join(f"{100 * count / len(held):.1f}" for count in (n_forms, n_lemmas))
        print(f"| `{cell}` | {len(held):,} | {shares} |")


if __name__ == "__main__":
    cyclopts.run(main)
