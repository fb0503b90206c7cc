"""How long and how fast a network is trained."""

from dataclasses import dataclass

from ambitree.errors import AmbitreeError


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """AdamW, with a rate that rises linearly over the warm-up share and then falls to zero."""

    n_epochs: int
    batch_size: int
    """Sentences in a step on average, on each device."""
    learning_rate: float
    new_layer_boost: float = 1.0
    """Layers outside a pretrained encoder learn at this multiple of the rate."""
    warmup: float = 0.1
    weight_decay: float = 0.01
    orthogonal: bool = False
    """Whether the matrices of linear layers learn by Muon (Jordan et al. 2024) instead."""
    min_steps: int = 0
    """A small corpus gets more epochs, until it has had this many steps."""
    seed: int = 42

    def __post_init__(self) -> None:
        for name in ("n_epochs", "batch_size", "learning_rate"):
            if not getattr(self, name) > 0:
                label = name.removeprefix("n_").replace("_", " ")
                raise AmbitreeError(f"{label} is {getattr(self, name)}, but must be above 0")
