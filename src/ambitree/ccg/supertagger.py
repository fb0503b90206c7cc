"""A trained supertagger: from words to scores for each tag."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ambitree.ccg.category import Category
from ambitree.ccg.chunks import Edges, Lexicon
from ambitree.ccg.encoding import SentenceEncoder
from ambitree.models.folder import CONFIG, GRAPH, ModelFolder, write_json
from ambitree.models.runtime import Runtime

TAGS, LEXICON, TOKENIZER = "tags.json", "lexicon.json", "tokenizer.json"


class Supertagger:
    def __init__(self, folder: ModelFolder) -> None:
        self.tags = folder.read_json(TAGS, lambda tags: [Category.parse(tag) for tag in tags])
        lexicon = folder.read_json(
            LEXICON, lambda ngrams: Lexicon(ngram.split(" ") for ngram in ngrams)
        )
        with folder.reading(TOKENIZER) as file:
            tokenizer = Tokenizer.from_buffer(file.read_bytes())
        with folder.reading(CONFIG):
            edges, max_pieces = folder.config["edges"], int(folder.config["max_pieces"])
            if edges not in get_args(Edges):
                raise ValueError(f"edges is {edges!r}, not one of {get_args(Edges)}")
        self.encode = SentenceEncoder(tokenizer, lexicon, edges, max_pieces)
        self._runtime = Runtime(folder)
        with folder.reading(GRAPH):
            if (n_scored := self._runtime.output_shapes[0][-1]) != len(self.tags):
                raise ValueError(
                    f"the graph scores {n_scored} tags, but {TAGS} has {len(self.tags)}"
                )

    def __call__(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Log-probabilities [word, tag]."""
        return np.concatenate([self._runtime(window._asdict())[0] for window in self.encode(words)])


def write_inventories(folder: Path, tags: Sequence[Category], encoder: SentenceEncoder) -> None:
    """Write all that `Supertagger` reads besides the configuration and the graph."""
    write_json(folder / TAGS, list(tags))
    write_json(folder / LEXICON, sorted(" ".join(ngram) for ngram in encoder.lexicon.ngrams))
    encoder.tokenizer.save(str(folder / TOKENIZER), pretty=False)
