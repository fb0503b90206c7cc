"""Options that several commands share."""

from typing import Annotated, Literal

from cyclopts import Parameter

from ambitree.errors import AmbitreeError

Files = Annotated[str, Parameter(name="FILE", allow_leading_hyphen=False)]
Text = Annotated[
    list[str] | None,
    Parameter(
        name=["--text", "-t"], allow_leading_hyphen=True, help="Text to read, instead of files."
    ),
]
Model = Annotated[
    str | None,
    Parameter(
        name=["--model", "-m"],
        help="A model folder, a Hugging Face repository, or a bundled model: `en` by default.",
    ),
]
Output = Annotated[
    str,
    Parameter(
        name=["--output", "-o"],
        help="The file to write, instead of standard output.",
        show_default=False,
    ),
]
TreeInput = Annotated[
    Literal["conllu", "sr19"] | None,
    Parameter(
        help="The layout of the trees: CoNLL-U, or that of the Surface Realisation shared task."
    ),
]
Encoding = Annotated[str, Parameter(help="The encoding of the input files.")]
Device = Annotated[
    str,
    Parameter(
        help="Where the network runs. `cuda` needs the `train` extra, and for a realizer its float weights."
    ),
]
Force = Annotated[
    bool,
    Parameter(
        negative=(),
        help="Go on with input that the model was not made for, such as another language.",
    ),
]
EntryFiles = Annotated[
    list[str] | None,
    Parameter(
        help="A TOML file with meanings of words, to add to the bundled ones or to override them."
    ),
]
Flag = Annotated[bool, Parameter(negative=())]
Threads = Annotated[int | None, Parameter(help="Cores to keep busy. By default all, up to eight.")]


def refuse_unused(reason: str, **options: object) -> None:
    """An option that would have no effect is an error. One that was not given is None or False."""
    for name, value in options.items():
        if value is not None and value is not False:
            flag = "--" + name.replace("_", "-")
            raise AmbitreeError(f"{flag} has no effect {reason}. Leave it out")
