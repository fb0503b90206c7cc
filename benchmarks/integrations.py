"""The rates of spaCy's component, the server and Ray, beside the library's on the same sentences.

    python benchmarks/integrations.py TEXT [--sentences 20000]

TEXT has one sentence a line. Each way is timed from a loaded model, but Ray, whose workers load theirs as they go.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import spacy
from interfaces import Feature, through_library, through_server
from jobs import print_table

from ambitree.files import read_lines
from ambitree.integrations import ray


def seconds_for(results: Callable[[], Iterable[object]]) -> float:
    start = time.perf_counter()
    for _ in results():
        pass
    return time.perf_counter() - start


def through_spacy(texts: list[str]) -> float:
    nlp = spacy.blank("en")
    nlp.add_pipe("ambitree")
    nlp(texts[0])
    return seconds_for(lambda: nlp.pipe(texts))


def through_ray(texts: list[str], folder: Path) -> float:
    # With this file in its home, Ray does not ask the clouds' metadata addresses where it runs.
    (folder / "ray_bootstrap_config.yaml").write_text("max_workers: 0")
    os.environ["HOME"] = str(folder)
    (file := folder / "paragraphs").write_text("\n\n".join(texts), "utf-8")
    ray.start("local")
    rows = ray.read_paragraphs(file)
    return seconds_for(lambda: ray.parse(rows).iter_batches(batch_format="pyarrow"))


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("text")
    options.add_argument("--sentences", type=int, default=20_000)
    arguments = options.parse_args()
    texts = [line.text for line in islice(read_lines(arguments.text), arguments.sentences)]
    with tempfile.TemporaryDirectory() as path:
        (file := Path(path, "text")).write_text("\n".join(texts), "utf-8")
        seconds = {
            "library": through_library(Feature("parse", "text"), file, False).seconds,
            "server": through_server(file),
            "spaCy": through_spacy(texts),
            "Ray": through_ray(texts, Path(path)),
        }
    print_table(
        ["Through", "Sentences a second", "Share of the library's rate"],
        (
            [name, f"{len(texts) / own:,.0f}", f"{seconds['library'] / own:.0%}"]
            for name, own in seconds.items()
        ),
    )


if __name__ == "__main__":
    main()
