"""Model folders on the Hugging Face Hub."""

import re
from collections.abc import Sequence
from pathlib import Path

from ambitree.errors import AmbitreeError, needing_extra

_REPOSITORY = re.compile(r"(?P<owner>\w[\w.-]*)/\w[\w.-]*(@\S+)?")


def is_repository(name: str) -> bool:
    """Whether a name is `owner/name[@revision]`. A mistyped path in a local folder never is."""
    match = _REPOSITORY.fullmatch(name)
    return match is not None and not Path(match["owner"]).exists()


def download(name: str, patterns: Sequence[str]) -> Path:
    """The repository's folder in the Hub's cache, which serves alone when there is no network."""
    with needing_extra("hub", "a Hugging Face model"):
        from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    try:
        return Path(
            snapshot_download(repository, revision=revision or None, allow_patterns=[*patterns])
        )
    # The errors of its HTTP client, such as a proxy's refusal, share no base with its own.
    except Exception as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise AmbitreeError(
            f"{name}: no such model folder, and the Hugging Face Hub did not give it ({reason}). "
            "Check the name and the network"
        ) from None
