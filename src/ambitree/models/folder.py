"""The model folder: one layout for bundled models and for those that training writes."""

import gzip
import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from ambitree.errors import AmbitreeError
from ambitree.files import StrPath
from ambitree.models.hub import download, is_repository

Value = TypeVar("Value")

FORMAT_VERSION = 3
_OLDEST_FORMAT_VERSION = 2
CONFIG, GRAPH, CARD, WEIGHTS = "config.json", "model.onnx", "README.md", "model.safetensors"
FEATURES = "features.json"
BUNDLED = Path(__file__).parent / "bundled"

DEFAULT = "en"
CPU = "cpu"
"""The device on which a model runs from its graph, without torch."""

_DOWNLOADED = ("*.json", "*.json.gz", "*.npz", GRAPH)
_DRAFT, _ARRIVING = ".draft", ".arriving"
_REMEDY = "Copy the model folder again, or retrain it"


@dataclass(frozen=True)
class _Header:
    format_version: Annotated[int, msgspec.Meta(ge=1)]
    kind: str


class ModelFolder:
    """A folder that holds a model of a known kind and format version."""

    def __init__(self, name: StrPath | None, kind: str, *, with_weights: bool = False) -> None:
        """Open a folder by its path, or a bundled model or a Hub repository by its name.

        None is the default model. Only `with_weights` downloads a repository's float weights.
        """
        self.name = DEFAULT if name is None else str(name)
        bundled = sorted(path.name for path in (BUNDLED / kind).glob("*"))
        self.path = Path(self.name).expanduser().absolute()
        self.address = name
        """What opens the same model in another process, whatever its working folder."""
        if name is None or (name in bundled and not _is_meant(self.path, kind)):
            self.path = BUNDLED / kind / self.name
        elif isinstance(name, str) and is_repository(name):
            self.path = download(name, [*_DOWNLOADED, WEIGHTS] if with_weights else _DOWNLOADED)
        else:
            self.address = self.path
        if not self.path.is_dir():
            raise AmbitreeError(
                f"{name}: no such model. Give a folder that `ambitree train {kind}` wrote, "
                f"a Hugging Face repository as owner/name, or a bundled {kind}: {', '.join(bundled)}"
            )
        header, file = self.read_config(_Header), self.file(CONFIG)
        version, found = header.format_version, header.kind
        self.format_version = version
        if version < _OLDEST_FORMAT_VERSION:
            raise AmbitreeError(
                f"{file}: the model has format version {version}, which no release wrote. Train it again"
            )
        if version > FORMAT_VERSION:
            raise AmbitreeError(
                f"{file}: the model has format version {version}, and this ambitree reads up to "
                f"{FORMAT_VERSION}. Upgrade ambitree"
            )
        if found != kind:
            raise AmbitreeError(f"{file}: this model is a {found}, but a {kind} is needed")

    def file(self, name: str) -> Path:
        """Where a file is, even if training was killed while it moved a new model's files in."""
        arriving = self.path / _ARRIVING / name
        return arriving if arriving.exists() else self.path / name

    @contextmanager
    def reading(self, name: str) -> Iterator[Path]:
        """Give a file's path, and turn whatever goes wrong in using it into a clear error."""
        file = self.file(name)
        if not file.is_file():
            raise AmbitreeError(f"{file}: the file is missing. {_REMEDY}")
        try:
            yield file
        except json.JSONDecodeError as error:
            raise AmbitreeError(f"{file}, line {error.lineno}: {error.msg}. {_REMEDY}") from None
        except KeyError as error:
            raise AmbitreeError(f"{file}: the entry {error} is missing. {_REMEDY}") from None
        except (
            ValueError, TypeError, AttributeError, IndexError, OSError, EOFError,
            zipfile.BadZipFile, zlib.error,
        ) as error:  # fmt: skip
            raise AmbitreeError(f"{file}: {str(error).rstrip('.')}. {_REMEDY}") from None

    def read_json(self, name: str, build: Callable[[Any], Value]) -> Value:
        """Build a value from a JSON file, which is compressed if its name says so."""
        with self.reading(name) as file:
            data = file.read_bytes()
            return build(json.loads(gzip.decompress(data) if name.endswith(".gz") else data))

    def read(self, name: str, kind: type[Value]) -> Value:
        """The entries of a JSON file that a dataclass names, checked against its types."""
        return self.read_json(name, lambda data: msgspec.convert(data, kind))

    def read_config(self, kind: type[Value]) -> Value:
        return self.read(CONFIG, kind)

    @property
    def written_at(self) -> int:
        """Tells a model from one that was trained into the same folder later."""
        return self.file(CONFIG).stat().st_mtime_ns


def _is_meant(folder: Path, kind: str) -> bool:
    """Whether a folder with a bundled model's name stands in for it. A damaged model does too."""
    other_kind = "parser" if kind == "realizer" else "realizer"
    return (folder / CONFIG).exists() and not holds_model(folder, other_kind)


def holds_model(folder: Path, kind: str) -> bool:
    try:
        ModelFolder(folder.absolute(), kind)
    except AmbitreeError:
        return False
    return True


def write_json(file: Path, data: object, indent: int | None = 1) -> None:
    file.write_text(json.dumps(data, ensure_ascii=False, indent=indent) + "\n", "utf-8")


def write_compressed(file: Path, data: object) -> None:
    """Write dataclasses or plain data as JSON, in bytes that depend on nothing else."""
    file.write_bytes(gzip.compress(msgspec.json.encode(data), mtime=0))


def write_config(folder: Path, kind: str, settings: Mapping[str, object]) -> None:
    write_json(folder / CONFIG, {"format_version": FORMAT_VERSION, "kind": kind, **settings})


def check_destination(folder: Path, kind: str) -> None:
    """Refuse, before any work, a place where a model would overwrite something else."""
    is_empty = not folder.exists() or (
        folder.is_dir() and all(file.name == _DRAFT for file in folder.iterdir())
    )
    if not is_empty and not holds_model(folder, kind):
        raise AmbitreeError(
            f"{folder} exists and is not a {kind}'s model folder. Name a new or empty folder"
        )
    parent = folder.resolve().parent
    parent.mkdir(parents=True, exist_ok=True)
    if not os.access(parent, os.W_OK):
        raise AmbitreeError(
            f"{parent} cannot be written, and checkpoints go there. Name another place"
        )


@contextmanager
def writing_folder(folder: Path, optional: Iterable[str] = ()) -> Iterator[Path]:
    """Give a draft folder, whose files replace the model's all at once if the block succeeds.

    Where the draft lacks one of the `optional` files, an earlier model's is removed.
    """
    draft = folder / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    _move_in(folder)
    try:
        yield draft
        stale = [name for name in optional if not (draft / name).exists()]
        draft.rename(folder / _ARRIVING)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    _move_in(folder)
    for name in stale:
        (folder / name).unlink(missing_ok=True)


def _move_in(folder: Path) -> None:
    if (arriving := folder / _ARRIVING).exists():
        for file in arriving.iterdir():
            file.replace(folder / file.name)
        arriving.rmdir()
