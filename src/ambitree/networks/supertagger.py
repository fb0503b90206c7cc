"""The parser's network: an encoder, an attentive GCN (Tian et al. 2020), and a scorer for each task."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import gelu
from transformers import PreTrainedModel

from ambitree.networks.config import SupertaggerConfig
from ambitree.networks.tensors import pad, select

_N_CASINGS = 3
_MAX_DISTANCE = 16
_IMPOSSIBLE = -1e4


class GraphLayer(nn.Module):
    """Equation 1. With attention, the weights of equation 3 stand in for the edges."""

    def __init__(self, width: int, *, attention: bool) -> None:
        super().__init__()
        self.linear = nn.Linear(width, width)
        self.norm = nn.LayerNorm(width)
        # W_left, W_self and W_right, side by side
        self.positions = nn.Linear(width, 3 * width, bias=False) if attention else None

    def forward(self, words: Tensor, weights: Tensor) -> Tensor:
        """[batch, word, width] and its `edge_weights`, to [batch, word, width]."""
        output: Tensor = self.norm(weights @ self.linear(words))
        return output.relu()

    def edge_weights(self, words: Tensor, adjacency: Tensor) -> Tensor:
        """[batch, word i, word j]: how much of j goes into i."""
        if self.positions is None:
            return adjacency.to(words.dtype)
        keys = words.transpose(1, 2) * words.shape[-1] ** -0.5
        left, own, right = (queries @ keys for queries in self.positions(words).chunk(3, -1))
        index = torch.arange(words.shape[1], device=words.device)
        scores = torch.where(
            index < index[:, None], left, torch.where(index > index[:, None], right, own)
        )
        return scores.masked_fill(~adjacency, -1e9).softmax(-1)


class PairScorer(nn.Module):
    """A biaffine score for each pair of words, plus the first word's liking for their distance."""

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(input_width, width), nn.Linear(input_width, width)
        self.query = nn.Linear(width, width)
        self.distances = nn.Linear(width, 2 * _MAX_DISTANCE + 1)

    def forward(self, firsts: Tensor, seconds: Tensor) -> Tensor:
        """Two of [batch, word, width], to [batch, first, second]."""
        firsts, seconds = gelu(self.first(firsts)), gelu(self.second(seconds))
        index = torch.arange(firsts.shape[1], device=firsts.device)
        distances = (index - index[:, None]).clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE
        scores: Tensor = (self.query(firsts) @ seconds.transpose(1, 2)).float()
        likings: Tensor = self.distances(firsts).gather(2, distances.expand_as(scores))
        return scores + likings.float()


class TreeScorer(nn.Module):
    """UD's columns. A relation is scored against the expected head, and so needs no decoding first."""

    def __init__(self, input_width: int, width: int, sizes: Mapping[str, int]) -> None:
        super().__init__()
        self.heads = PairScorer(input_width, width)
        self.as_dependent = nn.Linear(input_width, width)
        self.as_head = nn.Linear(input_width, width, bias=False)
        self.relations = nn.Linear(width, sizes["relations"])
        self.morphologies = nn.Linear(input_width, sizes["morphologies"])

    def forward(self, words: Tensor, is_padding: Tensor) -> dict[str, Tensor]:
        heads = self.heads(words, words).masked_fill(is_padding[:, None], _IMPOSSIBLE)
        heads = heads.log_softmax(-1)
        expected = heads.detach().exp().to(words.dtype) @ self.as_head(words)
        return {
            "heads": heads,
            "relations": self.relations(gelu(self.as_dependent(words) + expected)),
            "morphologies": self.morphologies(words),
        }


class SupertaggerNetwork(nn.Module):
    def __init__(
        self, encoder: PreTrainedModel, sizes: Mapping[str, int], config: SupertaggerConfig
    ) -> None:
        """`sizes` names the outputs to have, each with its number of classes."""
        super().__init__()
        width, embeddings = encoder.config.hidden_size, encoder.get_input_embeddings()
        self.encoder, self.residual, self.last_piece = encoder, config.residual, config.last_piece
        assert isinstance(embeddings, nn.Embedding)
        embeddings.requires_grad_(config.tune_embeddings)
        self.casings = None
        if config.casing:
            zeros = torch.zeros(_N_CASINGS, embeddings.embedding_dim)
            self.casings = nn.Embedding.from_pretrained(zeros, freeze=False, padding_idx=0)
        n_layers = 0 if config.graph == "none" else config.n_layers
        layers = [GraphLayer(width, attention=config.attention) for _ in range(n_layers)]
        for layer in layers if config.residual else ():
            nn.init.constant_(layer.norm.weight, 0.1)  # at first, leave the encoder's work alone
        self.layers = nn.ModuleList(layers)
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(width, sizes["tags"], bias=False)
        self.phrases = PairScorer(2 * width, config.pair_width) if "phrases" in sizes else None
        self.tree = TreeScorer(width, config.pair_width, sizes) if "relations" in sizes else None

    def forward(
        self,
        pieces: Tensor,  # [batch, piece]
        casings: Tensor,  # [batch, piece]
        first_pieces: Tensor,  # [batch, word]
        last_pieces: Tensor,  # [batch, word]
        adjacency: Tensor,  # [batch, word, word]
        piece_mask: Tensor | None = None,  # [batch, piece], where there is padding
    ) -> dict[str, Tensor]:
        """A batch of `Scores`. Those of the tags are equation 4."""
        embedded = self.encoder.get_input_embeddings()(pieces)
        if self.casings:
            embedded = embedded + self.casings(casings)
        hidden = self.encoder(inputs_embeds=embedded, attention_mask=piece_mask).last_hidden_state
        words = select(hidden, first_pieces)
        if self.last_piece:
            words = (words + select(hidden, last_pieces)) / 2
        attention = []
        for layer in self.layers:
            assert isinstance(layer, GraphLayer)
            dropped = self.dropout(words)
            attention.append(layer.edge_weights(dropped, adjacency))
            update = layer(dropped, attention[-1])
            words = words + update if self.residual else update
        words = self.dropout(words)

        scores = {"tags": torch.log_softmax(self.output(words).float(), -1)}
        if attention:
            scores["attention"] = torch.stack(attention, -1)
        if self.phrases:
            # A phrase's edge shows as much in the piece outside it as in the word inside.
            before = select(hidden, (first_pieces - 1).clamp(min=0))
            after = select(hidden, (last_pieces + 1).clamp(max=hidden.shape[1] - 1))
            scores["phrases"] = self.phrases(
                torch.cat([before, words], -1), torch.cat([words, after], -1)
            )
        if self.tree:
            scores |= self.tree(words, ~adjacency.any(-1))
        return scores


def run(
    network: nn.Module, batch: Sequence[Sequence[NDArray[Any]]], device: torch.device
) -> dict[str, Tensor]:
    """Pad each sentence's arguments of `forward` to one length, and score them."""
    mask = pad([np.ones_like(pieces) for pieces, *_ in batch], device)
    scores: dict[str, Tensor] = network(
        *(pad(column, device) for column in zip(*batch, strict=True)), mask
    )
    return scores
