import os
from pathlib import Path

import pytest
from hypothesis import settings

import ambitree
from ambitree.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")
os.environ["ACCELERATE_USE_CPU"] = "true"
os.environ["OMP_NUM_THREADS"] = "1"  # the tests run side by side

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def parser():
    return ambitree.Parser.load()


@pytest.fixture(scope="session")
def realizer():
    return ambitree.Realizer.load()


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the shared corpora are not beside this checkout")
    return SHARED


@pytest.fixture
def run(capfd):
    """Run the command line in this process, and give what it printed."""

    def run(*arguments):
        capfd.readouterr()
        main([str(argument) for argument in arguments])
        return capfd.readouterr()

    return run


@pytest.fixture
def fails(run):
    """Run a command that must fail, and give its message."""

    def fails(*arguments):
        with pytest.raises(SystemExit) as stop:
            run(*arguments)
        assert isinstance(stop.value.code, str)
        return stop.value.code

    return fails
