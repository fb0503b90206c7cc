"""Learns the bundled realizers' morphology, agreement, variants and spacing, and writes their cards.

    python recipes/tables.py DATA

DATA is laid out as docs/training.md says. The networks are left as they are.
"""

import tempfile
from pathlib import Path

import cyclopts
from cards import write_card
from english_lexicon import write_lexicon, write_pronunciations
from layout import BOSQUE, EWT, OLD_EWT, splits

from ambitree import Realizer
from ambitree.models.folder import BUNDLED
from ambitree.surface.sounds import Sounds
from ambitree.training.morphology.lexicon import Lexicon, read_lexicon
from ambitree.training.realizer.data import read_treebanks
from ambitree.training.realizer.train import dev_scores
from ambitree.training.surface.sounds import learn_sounds, read_pronunciations
from ambitree.training.surface.surface import learn_surface
from ambitree.training.tables import replace_surface


def main(data: Path, models: Path = BUNDLED) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_lexicon(data, lexicon_file := Path(folder, "en.tsv"))
        write_pronunciations(data, dictionary := Path(folder, "en.dict"))
        lexicon, sounds = (
            read_lexicon([lexicon_file]),
            learn_sounds(read_pronunciations(dictionary)),
        )
    realizer(data, models / "realizer/en", [EWT, OLD_EWT], lexicon, sounds)
    realizer(data, models / "realizer/pt", [BOSQUE])


def realizer(
    data: Path,
    folder: Path,
    names: list[str],
    lexicon: Lexicon | None = None,
    sounds: Sounds | None = None,
) -> None:
    treebanks = read_treebanks(*splits(data, names))
    surface = learn_surface(
        treebanks.trees, concatenates=treebanks.concatenates, lexicon=lexicon, sounds=sounds
    )
    replace_surface(folder, surface, language=folder.name)
    write_card(folder, f"realizer-{folder.name}", dev_scores(Realizer.load(folder), treebanks.dev))


if __name__ == "__main__":
    cyclopts.run(main)
