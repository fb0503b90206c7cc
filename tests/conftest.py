import os
from pathlib import Path

import pytest
from helpers import serving
from hypothesis import settings

import ambitree
from ambitree.cli import main
from ambitree.jit import compile_from_now_on

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")
os.environ["ACCELERATE_USE_CPU"] = "true"
os.environ["OMP_NUM_THREADS"] = "1"  # the tests run side by side
compile_from_now_on()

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


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A tiny BERT with random weights, so that the tests download nothing."""
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("encoder")
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "the",
        ".",
        "dogs",
        "cats",
        "owls",
        "see",
        "chase",
    ]
    transformers.BertTokenizer(
        vocab={piece: index for index, piece in enumerate(pieces)}
    ).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=8,
        intermediate_size=32,
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def url():
    with serving() as (_, url):
        yield url
