"""`ambitree train`"""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from cyclopts import App, Parameter

from ambitree.cli.options import Encoding, TreeInput
from ambitree.errors import AmbitreeError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Settings = TypeVar("Settings", bound="DataclassInstance")

app = App(name="train", help="Train a model. This needs the `train` extra.")

Folder = Annotated[Path, Parameter(name=["--output", "-o"], help="The model folder to write.")]
Dev = Annotated[
    list[str] | None,
    Parameter(
        help="Data to choose the best epoch on. By default some training data is held out.",
        consume_multiple=True,
    ),
]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ScheduleOptions:
    """Changes to a recipe's schedule.

    Parameters
    ----------
    epochs
        Passes over the training data.
    batch_size
        Sentences in a step, on each device.
    learning_rate
        The peak learning rate.
    seed
        The seed of all that is random.
    """

    epochs: int | None = None
    batch_size: int | None = None
    learning_rate: float | None = None
    seed: int | None = None

    def apply(self, schedule: Settings) -> Settings:
        return _changed(
            schedule,
            n_epochs=self.epochs,
            min_steps=None if self.epochs is None else 0,
            batch_size=self.batch_size,
            learning_rate=self.learning_rate,
            seed=self.seed,
        )


@app.command
def parser(
    train: list[str],
    /,
    *,
    output: Folder,
    dev: Dev = None,
    recipe: Literal["default", "english", "paper"] = "default",
    encoder: str | None = None,
    graph: Literal["chunk", "in-chunk", "cross-chunk", "full", "none"] | None = None,
    attention: bool | None = None,
    residual: bool | None = None,
    language: str | None = None,
    schedule: ScheduleOptions = ScheduleOptions(),
    encoding: Encoding = "utf-8",
) -> None:
    """Train a CCG parser. Run the same command again to resume a run that was stopped.

    Parameters
    ----------
    train
        AUTO files, word|POS|category files, the PMB's files, or a CCGbank folder.
    recipe
        `default` learns the data's own conventions. `english` first brings the GMB and the PMB
        to CCGbank's. `paper` is the BERT-large model of Tian et al. (2020).
    encoder
        A Hugging Face encoder, by name or folder.
    graph
        The edges of the graph network, or `none` for the encoder alone.
    attention
        Weight the edges by attention.
    residual
        Add each graph layer's input to its output.
    language
        The language's code, such as `de`, for splitting text into sentences.
    """
    with _train_extra():
        from ambitree.training.parser.recipes import RECIPES
        from ambitree.training.parser.train import train_parser

    settings = _changed(
        RECIPES[recipe],
        encoder=encoder,
        graph=graph,
        attention=attention,
        residual=residual,
        language=language,
        schedule=schedule.apply(RECIPES[recipe].schedule),
    )
    train_parser(train, dev or [], output, settings, encoding=encoding, command=_command())


@app.command
def realizer(
    train: list[str],
    /,
    *,
    output: Folder,
    dev: Dev = None,
    recipe: Literal["default", "portable", "dyer", "average"] = "default",
    input: TreeInput = None,
    language: str | None = None,
    schedule: ScheduleOptions = ScheduleOptions(),
    encoding: Encoding = "utf-8",
) -> None:
    """Train a realizer. Run the same command again to resume a run that was stopped.

    Parameters
    ----------
    train
        Universal Dependencies treebanks.
    recipe
        `portable` also suits trees labelled by other conventions than the treebank's.
        `dyer` and `average` are the graph network and the baseline of Dyer (2019).
    language
        The language's code, for the model card.
    """
    with _train_extra():
        from ambitree.training.realizer.recipes import RECIPES
        from ambitree.training.realizer.train import train_realizer

    settings = _changed(
        RECIPES[recipe], language=language, schedule=schedule.apply(RECIPES[recipe].schedule)
    )
    train_realizer(
        train, dev or [], output, settings, layout=input, encoding=encoding, command=_command()
    )


def _changed(settings: Settings, **changes: Any) -> Settings:
    return replace(
        settings, **{name: value for name, value in changes.items() if value is not None}
    )


def _command() -> str:
    """The command for the model card, which may be published and so shows no folders."""
    words = [
        Path(word).name if Path(word.rpartition("=")[2]).is_absolute() else word
        for word in sys.argv[1:]
    ]
    return shlex.join(["ambitree", *words])


@contextmanager
def _train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise AmbitreeError(
            f"training needs {error.name}. Install ambitree with its extra: pip install '.[train]'"
        ) from None
