"""The command line. Commands import the library as they run, so that help is quick."""

import atexit
import gc
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version

from cyclopts import App, Parameter

from ambitree.cli import convert, entail, evaluate, parse, realize, reorder, rewrite, serve, train
from ambitree.errors import AmbitreeError

app = App(
    name="ambitree",
    help="From a sentence to its syntax and back.",
    version=lambda: version("ambitree"),
    default_parameter=Parameter(negative_iterable=(), negative_none=()),
    result_action="return_value",
)
app.command(parse.parse)
app.command(entail.entail)
app.command(realize.realize)
app.command(rewrite.rewrite)
app.command(reorder.reorder)
app.command(convert.convert)
app.command(train.app)
app.command(evaluate.app)
app.command(serve.serve)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. What the user can put right ends in a message, never a traceback."""
    logger = logging.getLogger("ambitree")
    logger.handlers, logger.propagate = [logging.StreamHandler()], False
    logger.setLevel(logging.INFO)
    # Nothing here multiplies large matrices in NumPy, whose idle threads would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # We make many objects and few cycles. By default, looking for them takes a tenth of a run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    signal.signal(
        signal.SIGTERM, lambda number, _: sys.exit(128 + number)
    )  # so that finished results are kept
    try:
        app(arguments)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except AmbitreeError as error:
        sys.exit(f"ambitree: {error}")
    except OSError as error:
        sys.exit(
            f"ambitree: {error.filename}: {error.strerror}"
            if error.filename
            else f"ambitree: {error}"
        )
