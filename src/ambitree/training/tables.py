"""Learns a model's tables of words anew, and leaves its network as it is."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ambitree.models.folder import CONFIG, ModelFolder, write_config, writing_folder
from ambitree.morphology.tables import Tables
from ambitree.parse.labels import LABELS, Classes, Labels
from ambitree.surface.surface import Surface


def replace_morphology(parser: Path, tables: Tables) -> None:
    folder = ModelFolder(parser, "parser")
    with _updating(folder, "parser", {}) as draft:
        Labels(folder.read(LABELS, Classes), tables).save(draft)


def replace_surface(realizer: Path, surface: Surface, language: str) -> None:
    with _updating(ModelFolder(realizer, "realizer"), "realizer", {"language": language}) as draft:
        surface.save(draft)


@contextmanager
def _updating(folder: ModelFolder, kind: str, changes: Mapping[str, object]) -> Iterator[Path]:
    """A draft with the configuration in today's format. The folder keeps the files that it lacks."""
    settings = folder.read_json(CONFIG, dict) | {**changes}
    del settings["format_version"]
    if not folder.is_batched:
        settings["batched"] = False
    with writing_folder(folder.path) as draft:
        write_config(draft, kind, settings)
        yield draft
