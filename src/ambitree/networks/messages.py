"""Dyer's (2019) graph network, which predicts each word's distance from its head."""

import torch
from torch import Tensor, nn

from ambitree.networks.config import OrdererConfig


class MessagePassingNetwork(nn.Module):
    """Encode, process and decode (Battaglia et al. 2018), on edges from dependent to head.

    A word has one edge out, so edges are indexed by their dependents.
    """

    def __init__(self, embeddings: Tensor, config: OrdererConfig) -> None:
        super().__init__()
        width, self.n_steps = config.width, config.n_layers
        self.embeddings = nn.Embedding.from_pretrained(embeddings)
        self.encoder = _perceptron(embeddings.shape[1], width)
        self.edge_update = _perceptron(6 * width, width)
        self.node_update = _perceptron(4 * width, width)
        self.global_update = _perceptron(3 * width, width)
        self.decoder = nn.Sequential(_perceptron(width, width), nn.Linear(width, 1))

    def forward(self, words: Tensor, heads: Tensor) -> Tensor:
        """From keys and heads [batch, word] to each word's signed distance from its head."""
        encoded = self.encoder(self.embeddings(words))
        arcs = (heads[:, :, None] == torch.arange(words.shape[1], device=words.device)).to(
            encoded.dtype
        )
        is_word, is_edge = ((heads >= least).to(encoded.dtype)[:, None] for least in (-1, 0))
        nodes, edges, whole = encoded, torch.zeros_like(encoded), torch.zeros_like(encoded[:, :1])
        for _ in range(self.n_steps):
            senders, shared = torch.cat([encoded, nodes], 2), whole.expand_as(nodes)
            edges = self.edge_update(torch.cat([edges, senders, arcs @ senders, shared], 2))
            nodes = self.node_update(torch.cat([senders, arcs.transpose(1, 2) @ edges, shared], 2))
            whole = self.global_update(torch.cat([whole, is_word @ nodes, is_edge @ edges], 2))
        distances: Tensor = self.decoder(edges)[:, :, 0]
        return distances


def _perceptron(input_width: int, width: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(input_width, width),
        nn.ReLU(),
        nn.Linear(width, width),
        nn.ReLU(),
        nn.LayerNorm(width),
    )
