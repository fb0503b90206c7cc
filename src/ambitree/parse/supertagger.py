"""A trained supertagger: from words to scores for each tag, and for all else that it learned."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ambitree.ccg.category import Category
from ambitree.models.folder import GRAPH, ModelFolder, write_json
from ambitree.models.runtime import Runtime
from ambitree.parse.chunks import Lexicon
from ambitree.parse.config import ParserConfig
from ambitree.parse.encoding import Inputs, SentenceEncoder
from ambitree.parse.labels import LABELS, Labels

TAGS, LEXICON, TOKENIZER = "tags.json", "lexicon.json", "tokenizer.json"

Scores = dict[str, NDArray[np.float32]]
"""A network's outputs for one sentence. Only `tags` is always there.

tags          [word, tag]                log-probabilities
phrases       [first word, last word]    the log-odds that the span is a phrase
attention     [word, neighbour, layer]   the weights of the graph's edges
heads         [word, head]               log-probabilities, with roots on the diagonal
relations, morphologies    [word, class], for the model's `Labels`
"""
Network = Callable[[Sequence[Inputs]], list[Scores]]
"""Its scores may end in padding."""

PAIRWISE = {"phrases": 0.0, "attention": 0.0, "heads": -30.0}
"""The outputs with two axes of words, and their value for words that the encoder saw apart."""


class Supertagger:
    def __init__(
        self, folder: ModelFolder, config: ParserConfig, network: Network | None = None
    ) -> None:
        """Without another `network`, run the folder's graph."""
        self.tags = folder.read_json(TAGS, lambda tags: [Category.parse(tag) for tag in tags])
        lexicon = folder.read_json(
            LEXICON, lambda ngrams: Lexicon(ngram.split(" ") for ngram in ngrams)
        )
        with folder.reading(TOKENIZER) as file:
            tokenizer = Tokenizer.from_buffer(file.read_bytes())
        self.encode = SentenceEncoder(tokenizer, lexicon, config.edges, config.max_pieces)
        has_labels = "relations" in config.outputs
        self.labels = Labels.load(folder) if has_labels else None
        self._network = network or self._load_graph(folder)

    def __call__(self, words: Sequence[str]) -> Scores:
        return self.score_all([words])[0]

    def score_all(self, sentences: Sequence[Sequence[str]]) -> list[Scores]:
        windows = [list(self.encode(words)) for words in sentences]
        inputs = [window for own in windows for window in own]
        scores = map(_without_padding, self._network(inputs), inputs)
        return [_joined(list(islice(scores, len(own)))) for own in windows]

    def _load_graph(self, folder: ModelFolder) -> Network:
        runtime = Runtime(folder)
        names = runtime.output_names
        widths = {name: shape[-1] for name, shape in zip(names, runtime.output_shapes, strict=True)}
        sizes = {"tags": len(self.tags)} | (self.labels.sizes if self.labels else {})
        with folder.reading(GRAPH):
            for name, size in sizes.items():
                if widths[name] != size:
                    file = TAGS if name == "tags" else LABELS
                    raise ValueError(
                        f"the graph scores {widths[name]} {name}, but {file} has {size}"
                    )

        def run(windows: Sequence[Inputs]) -> list[Scores]:
            inputs = [each.widened()._asdict() for each in windows]
            return [dict(zip(names, outputs, strict=True)) for outputs in runtime(inputs)]

        return run


def _without_padding(scores: Scores, inputs: Inputs) -> Scores:
    own = slice(len(inputs.first_pieces))
    return {
        name: array[own, own] if name in PAIRWISE else array[own] for name, array in scores.items()
    }


def _joined(windows: list[Scores]) -> Scores:
    if len(windows) == 1:
        return windows[0]
    ends = np.cumsum([len(window["tags"]) for window in windows])
    joined = {}
    for name in windows[0]:
        parts = [window[name] for window in windows]
        if name in PAIRWISE:
            whole = np.full((ends[-1], ends[-1], *parts[0].shape[2:]), PAIRWISE[name], np.float32)
            for part, end in zip(parts, ends, strict=True):
                whole[end - len(part) : end, end - len(part) : end] = part
        joined[name] = whole if name in PAIRWISE else np.concatenate(parts)
    return joined


def write_inventories(
    folder: Path, tags: Sequence[Category], encoder: SentenceEncoder, labels: Labels | None
) -> None:
    """Write all that `Supertagger` reads besides the configuration and the graph."""
    write_json(folder / TAGS, list(tags))
    write_json(folder / LEXICON, sorted(" ".join(ngram) for ngram in encoder.lexicon.ngrams))
    encoder.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    if labels:
        labels.save(folder)
