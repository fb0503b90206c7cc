"""The one training loop: seeded, resumable, and on whatever devices accelerate finds."""

import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TypeVar

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from rich.console import Console
from rich.progress import Progress as ProgressBar
from torch import Tensor, nn

from ambitree.errors import AmbitreeError
from ambitree.training import checkpoint
from ambitree.training.schedule import Schedule

Example = TypeVar("Example")

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SAVES = 120
_MAX_DEV_CHECKS = 20
_BATCHES_SORTED_TOGETHER = 64
_MIN_ORTHOGONAL_WIDTH = 16  # a narrower layer gives scores, and learns better by AdamW


class _Shell(nn.Module):
    """Takes what accelerate does to a module: a new `forward`, which cannot be exported, and a
    mark, with which a second `fit` would neither move it to its device nor share it.
    """

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: object, **options: object) -> object:
        return self.network(*inputs, **options)


def fit(
    network: nn.Module,
    examples: Sequence[Example],
    *,
    size: Callable[[Example], int],
    loss: Callable[[nn.Module, list[Example], torch.device], Tensor],
    score: Callable[[torch.device], float] | None,
    schedule: Schedule,
    checkpoint_file: Path,
) -> bool:
    """Train a network, and leave it on the CPU with the weights that scored best, or the last.

    `loss` sums over a batch, and `size` is an example's length. Returns whether this is the
    main process, which alone should write the result.
    """
    accelerator = Accelerator(
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)]
    )
    device, is_main = accelerator.device, accelerator.is_main_process
    wrapped = accelerator.prepare(_Shell(network))
    optimizers = _optimizers(network, schedule)
    progress = checkpoint.restore(checkpoint_file, network, optimizers)

    sizes = [size(example) for example in examples]
    words_per_batch = min(schedule.batch_size, len(sizes)) * sum(sizes) / len(sizes)
    epoch_steps = math.ceil(math.ceil(len(sizes) / schedule.batch_size) / accelerator.num_processes)
    n_epochs = max(schedule.n_epochs, math.ceil(schedule.min_steps / epoch_steps))
    n_steps = n_epochs * epoch_steps
    if is_main:
        resuming = f", resuming at step {progress.step}" if progress.step else ""
        logger.info(f"Training for {n_epochs} epochs of {epoch_steps} steps on {device}{resuming}")

    console = Console(stderr=True)
    saved_at = time.monotonic()
    with ProgressBar(
        console=console, transient=True, disable=not (is_main and console.is_terminal)
    ) as bar:
        task = bar.add_task("Training", total=n_steps, completed=progress.step)
        for epoch in range(progress.step // epoch_steps, n_epochs):
            batches = _batches(
                sizes, schedule.batch_size, random.Random(f"{schedule.seed}/{epoch}")
            )
            losses = []
            wrapped.train()
            for step in range(progress.step, (epoch + 1) * epoch_steps):
                turn = step % epoch_steps * accelerator.num_processes + accelerator.process_index
                # Seeding each step makes a resumed run equal to an unbroken one.
                torch.manual_seed(hash((schedule.seed, epoch, turn)))
                with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
                    batch = [examples[index] for index in batches[turn % len(batches)]]
                    value = loss(wrapped, batch, device) / words_per_batch
                losses.append(value.item())
                if not math.isfinite(losses[-1]):
                    raise AmbitreeError(
                        f"training diverged at step {step}. Lower the learning rate"
                    )
                accelerator.backward(value)
                nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                for optimizer in optimizers:
                    for group in optimizer.param_groups:
                        group["lr"] = group["peak"] * _rate_share(step, n_steps, schedule.warmup)
                    optimizer.step()
                    optimizer.zero_grad()
                progress.step = step + 1
                bar.advance(task)
                overdue = time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES
                if is_main and overdue and progress.step % epoch_steps:
                    checkpoint.save(checkpoint_file, network, optimizers, progress)
                    logger.info(f"Step {progress.step} of {n_steps}")
                    saved_at = time.monotonic()

            if (
                is_main
                and score
                and (n_epochs - 1 - epoch) % math.ceil(n_epochs / _MAX_DEV_CHECKS) == 0
            ):
                network.eval()
                with torch.no_grad():
                    dev_score = score(device)
                if dev_score >= progress.best_score:
                    progress.best_score, progress.best_weights = (
                        dev_score,
                        checkpoint.copy_weights(network),
                    )
                checkpoint.save(checkpoint_file, network, optimizers, progress)
                saved_at = time.monotonic()
                logger.info(
                    f"Epoch {epoch + 1} of {n_epochs}: loss {sum(losses) / len(losses):.4f}, "
                    f"dev {dev_score:.2f}, best {progress.best_score:.2f}"
                )
    accelerator.wait_for_everyone()
    network.cpu().eval()
    if is_main and score:
        network.load_state_dict(progress.best_weights)
    return bool(is_main)


def is_main_process() -> bool:
    return bool(Accelerator().is_main_process)


def set_dropout(network: nn.Module, rate: float) -> None:
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.p = rate


def main_process_first() -> AbstractContextManager[None]:
    """The other processes enter the block once the main one has left it."""
    context: AbstractContextManager[None] = Accelerator().main_process_first()
    return context


@contextmanager
def shared_work(items: Sequence[Example]) -> Iterator[Sequence[Example]]:
    """This process's share of the items. All processes enter the block together, and leave so."""
    accelerator = Accelerator()
    accelerator.wait_for_everyone()
    yield items[accelerator.process_index :: accelerator.num_processes]
    accelerator.wait_for_everyone()


def fastest_hardware() -> tuple[torch.device, torch.dtype]:
    device = Accelerator().device
    return device, torch.bfloat16 if _has_bfloat16(device) else torch.float32


def _optimizers(network: nn.Module, schedule: Schedule) -> list[torch.optim.Optimizer]:
    matrices = [
        layer.weight
        for layer in network.modules()
        if schedule.orthogonal and isinstance(layer, nn.Linear)
        if min(layer.weight.shape) >= _MIN_ORTHOGONAL_WIDTH
    ]
    groups, taken = defaultdict(list), set(matrices)
    for name, parameter in network.named_parameters():
        if parameter.requires_grad and parameter not in taken:
            boost = 1.0 if name.startswith("encoder.") else schedule.new_layer_boost
            groups[boost, schedule.weight_decay * (parameter.dim() > 1)].append(parameter)
    settings = [
        {"params": parameters, "peak": boost * schedule.learning_rate, "weight_decay": decay}
        for (boost, decay), parameters in groups.items()
    ]
    adam = torch.optim.AdamW(settings, schedule.learning_rate, fused=True)
    if not matrices:
        return [adam]
    muon = torch.optim.Muon(
        [{"params": matrices, "peak": schedule.learning_rate}],
        weight_decay=schedule.weight_decay,
        adjust_lr_fn="match_rms_adamw",
    )
    return [adam, muon]


def _rate_share(step: int, n_steps: int, warmup: float) -> float:
    n_rising = max(1.0, warmup * n_steps)
    return min((step + 1) / n_rising, 1.0, (n_steps - step) / max(1.0, n_steps - n_rising))


def _batches(sizes: Sequence[int], batch_size: int, rng: random.Random) -> list[list[int]]:
    """Random batches with about as many words each, of examples that are close in size."""
    order, batches = rng.sample(range(len(sizes)), len(sizes)), []
    pool_size = batch_size * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(order), pool_size):
        pool = sorted(order[start : start + pool_size], key=sizes.__getitem__)
        n_left = sum(sizes[index] for index in pool)
        for n_batches in range(math.ceil(len(pool) / batch_size), 0, -1):
            batch, goal = [], n_left - n_left / n_batches
            while n_left > goal and len(pool) >= n_batches:
                batch.append(pool.pop())
                n_left -= sizes[batch[-1]]
            batches.append(batch)
    return rng.sample(batches, len(batches))


def _has_bfloat16(device: torch.device) -> bool:
    """Emulated, it would be slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    features = torch.cpu.get_capabilities()
    return device.type == "cpu" and bool(features.get("avx512_bf16") or features.get("amx_bf16"))
