"""Replaces a realizer's tables of words, and leaves its network as it is."""

from pathlib import Path

from ambitree.models.folder import CONFIG, ModelFolder, write_config, writing_folder
from ambitree.surface.surface import Surface


def replace_surface(realizer: Path, surface: Surface, language: str) -> None:
    """The configuration is written in today's format."""
    folder = ModelFolder(realizer, "realizer")
    settings = folder.read_json(CONFIG, dict) | {"language": language}
    del settings["format_version"]
    if not folder.is_batched:
        settings["batched"] = False
    with writing_folder(folder.path) as draft:
        write_config(draft, "realizer", settings)
        surface.save(draft)
