"""Skip-gram with negative sampling."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_N_NEGATIVES = 5


class SkipGram(nn.Module):
    def __init__(self, n_words: int, context_counts: Sequence[int], width: int) -> None:
        super().__init__()
        self.words, self.contexts = (
            nn.Embedding(n_words, width),
            nn.Embedding(len(context_counts), width),
        )
        nn.init.uniform_(self.words.weight, -0.5 / width, 0.5 / width)
        nn.init.zeros_(self.contexts.weight)
        self.noise = torch.tensor(context_counts) ** 0.75

    def forward(self, pairs: Tensor) -> Tensor:
        """The summed loss of (word, context) pairs [pair, 2]."""
        negatives = torch.multinomial(self.noise, len(pairs) * _N_NEGATIVES, replacement=True)
        contexts = torch.cat([pairs[:, 1:], negatives.view(len(pairs), -1).to(pairs.device)], 1)
        scores = (self.contexts(contexts) * self.words(pairs[:, :1])).sum(2)
        return nn.functional.softplus(torch.cat([-scores[:, :1], scores[:, 1:]], 1)).sum()
