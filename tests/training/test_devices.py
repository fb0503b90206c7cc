"""Training leaves a network as it can be exported, or trained again."""

import os
import subprocess
import sys

PROGRAM = """
import pathlib, sys, torch
from ambitree.training.loop import fit
from ambitree.training.schedule import Schedule

network = torch.nn.Linear(2, 1)
attributes, before = set(vars(network)), network.weight.detach().clone()
fit(
    network, [1.0] * 8, size=lambda _: 1, score=None,
    loss=lambda module, batch, device: module(torch.ones(len(batch), 2, device=device)).sum(),
    schedule=Schedule(n_epochs=1, batch_size=4, learning_rate=0.1),
    checkpoint_file=pathlib.Path(sys.argv[1]),
)
print(set(vars(network)) - attributes, torch.equal(network.weight, before))
"""


def test_mixed_precision_leaves_no_trace_on_the_network(tmp_path):
    # In a process of its own, since accelerate reads its settings once
    environment = os.environ | {"ACCELERATE_MIXED_PRECISION": "bf16"}
    command = [sys.executable, "-c", PROGRAM, tmp_path / "checkpoint"]
    assert subprocess.check_output(command, env=environment, text=True) == "set() False\n"
