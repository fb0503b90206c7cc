"""Where each corpus lies in the data folder."""

from pathlib import Path

GMB = "ccg/gmb-1.0.0/gmb-1.0.0.auto.gz"
PMB = "ccg/pmb-4.0.0/en-train.conll.gz"
EWT = "ud/UD_English-EWT/en_ewt-ud-{}.conllu.gz"
OLD_EWT = "ud-2.3/UD_English-EWT/en_ewt-ud-{}.conllu.gz"
GUM = "ud/GUM-open/en_gum-open-{}.conllu.gz"
BOSQUE = "ud/UD_Portuguese-Bosque/pt_bosque-ud-{}.conllu.gz"
PROPBANK = "propbank/ewt-{}.tsv.gz"
CRAFT = "craft/train.ptb.gz"


def splits(data: Path, treebanks: list[str]) -> tuple[list[Path], list[Path]]:
    """The training files and the dev files."""
    train, dev = ([data / name.format(split) for name in treebanks] for split in ("train", "dev"))
    return train, dev
