"""What is bundled about English text: its common words, and the weights of the sentence splitter."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("english.json.gz")


class English(NamedTuple):
    words: frozenset[str]
    """Those that are usually written in lower case."""
    openers: frozenset[str]
    """Those that often begin a sentence, as they are written there."""
    weights: dict[str, float]
    """What each clue adds to the log-odds that a sentence ends."""


@cache
def english() -> English:
    data = json.loads(gzip.decompress(FILE.read_bytes()))
    return English(
        frozenset(data["words"].split()), frozenset(data["openers"].split()), data["weights"]
    )
