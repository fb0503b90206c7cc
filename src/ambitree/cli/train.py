"""`ambitree train`"""

import logging
import re
import shlex
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from cyclopts import App, Parameter

from ambitree.cli.options import Encoding, TreeInput
from ambitree.errors import AmbitreeError, needing_extra

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Settings = TypeVar("Settings", bound="DataclassInstance")

logger = logging.getLogger(__name__)

app = App(name="train", help="Train a model. This needs the `train` extra.")

Folder = Annotated[Path, Parameter(name=["--output", "-o"], help="The model folder to write.")]
Dev = Annotated[
    list[str] | None,
    Parameter(
        help="Data to choose the best epoch on. By default some training data is held out.",
        consume_multiple=True,
    ),
]

Lexicons = Annotated[
    list[str] | None,
    Parameter(help="Inflection tables in UniMorph's three columns: lemma, form and features."),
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
        The seed of the first weights, the batches and the dropout.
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
    start: Annotated[str | None, Parameter(name="--from")] = None,
    recipe: Literal["default", "english", "distilled", "fast", "paper"] | None = None,
    text: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    text_words: int | None = None,
    teacher: Path | None = None,
    lexicon: Lexicons = None,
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
        AUTO files, word|POS|category files, the PMB's files, or a CCGbank folder. A CoNLL-U
        treebank adds parts of speech, lemmas and UD trees.
    start
        A model to fine-tune: `en`, `en-fast`, a folder or a Hugging Face repository.
    recipe
        `default` learns the data's own conventions. `english` first brings the GMB, the PMB and UD
        treebanks to CCGbank's. `distilled` also learns from --text, as a teacher labels it,
        and `fast` is a smaller student of that kind.
        `paper` is the BERT-large model of Tian et al. (2020).
    text
        Plain text for the teacher to label, one sentence a line.
    text_words
        Take only this many words of the text.
    teacher
        The teacher's folder, by default OUTPUT-teacher. It is trained first if it is not there.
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
    with needing_extra("train", "training"):
        from ambitree.models.folder import ModelFolder
        from ambitree.training.parser.adaptation import adapting_recipe
        from ambitree.training.parser.recipes import RECIPES
        from ambitree.training.parser.train import train_parser

    of_a_new_model = (recipe, encoder, graph, attention, residual, language, text, teacher)
    if start and any(option is not None for option in of_a_new_model):
        raise AmbitreeError(
            "--from keeps the model's network and language. Leave out --recipe, --encoder, --graph, "
            "--attention, --residual, --language, --text and --teacher"
        )
    folder = ModelFolder(start, "parser", with_weights=True) if start else None
    chosen = adapting_recipe(folder) if folder else RECIPES[recipe or "default"]
    settings = _changed(
        chosen,
        encoder=encoder,
        graph=graph,
        attention=attention,
        residual=residual,
        language=language,
        n_text_words=text_words,
        schedule=schedule.apply(chosen.schedule),
    )
    if settings.graph == "none" and (attention, residual) != (None, None):
        raise AmbitreeError("--attention and --residual set the graph layers, but there are none")
    train_parser(
        train,
        dev or [],
        output,
        settings,
        text_paths=text or [],
        teacher=teacher,
        start=folder,
        lexicon_paths=lexicon or [],
        encoding=encoding,
        command=_command(),
    )


@app.command
def realizer(
    train: list[str],
    /,
    *,
    output: Folder,
    dev: Dev = None,
    start: Annotated[str | None, Parameter(name="--from")] = None,
    recipe: Literal["default", "portable", "scratch", "pretrained", "dyer", "average"]
    | None = None,
    pretrain: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    lexicon: Lexicons = None,
    pronunciations: str | None = None,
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
    start
        A model to fine-tune: `en`, a folder or a Hugging Face repository.
    recipe
        `default` starts from the bundled English network, and `scratch` from nothing.
        `portable` also suits trees labelled by other conventions than the treebank's.
        `pretrained` starts from nothing, and is for use with --pretrain.
        `dyer` and `average` are the graph network and the baseline of Dyer (2019).
    pretrain
        Trees of parsed text to learn from first, such as `parse --format conllu` writes.
        --seed and --batch-size hold for both stages; --epochs and --learning-rate for the second.
    pronunciations
        A dictionary in the format of the CMU's, for words such as "a" and "an" that the next sound decides.
    language
        The language's code, for the model card and for messages.
    """
    with needing_extra("train", "training"):
        from ambitree.models.folder import ModelFolder
        from ambitree.training.realizer.adaptation import adapting_recipe
        from ambitree.training.realizer.recipes import RECIPES
        from ambitree.training.realizer.train import train_realizer

    if recipe == "average" and schedule != ScheduleOptions():
        logger.warning(
            "The average recipe only counts, so the options of a schedule have no effect."
        )
    if start and (recipe or pretrain):
        raise AmbitreeError("--from keeps the model's network. Leave out --recipe and --pretrain")
    folder = ModelFolder(start, "realizer", with_weights=True) if start else None
    chosen = adapting_recipe(folder, language) if folder else RECIPES[recipe or "default"]
    settings = _changed(
        chosen,
        language=language,
        schedule=schedule.apply(chosen.schedule),
        pretraining=_changed(
            chosen.pretraining, batch_size=schedule.batch_size, seed=schedule.seed
        ),
    )
    train_realizer(
        train,
        dev or [],
        output,
        settings,
        parsed_paths=pretrain or [],
        start=folder,
        lexicon_paths=lexicon or [],
        pronunciations=pronunciations,
        layout=input,
        encoding=encoding,
        command=_command(),
    )


def _changed(settings: Settings, **changes: Any) -> Settings:
    return replace(
        settings, **{name: value for name, value in changes.items() if value is not None}
    )


def _command() -> str:
    """The command for the model card, which may be published and so shows no absolute paths."""
    words = (re.sub(r"^(--[\w-]+=)?/.*/(?=.)", r"\1", word) for word in sys.argv[1:])
    return shlex.join(["ambitree", *words])
