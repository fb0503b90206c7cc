"""The supertagger: an encoder, an attentive GCN and a softmax (Tian et al. 2020)."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from ambitree.training.batching import select
from ambitree.training.parser.recipes import Recipe


class GraphLayer(nn.Module):
    """Equation 1. With attention, the weights of equation 3 stand in for the edges."""

    def __init__(self, width: int, *, attention: bool) -> None:
        super().__init__()
        self.linear = nn.Linear(width, width)
        self.norm = nn.LayerNorm(width)
        # W_left, W_self and W_right, side by side
        self.positions = nn.Linear(width, 3 * width, bias=False) if attention else None

    def forward(self, words: Tensor, adjacency: Tensor) -> Tensor:
        """[batch, word, width] and [batch, word, word], to [batch, word, width]."""
        output: Tensor = self.norm(self.edge_weights(words, adjacency) @ self.linear(words))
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


class SupertaggerNetwork(nn.Module):
    def __init__(self, encoder: PreTrainedModel, n_tags: int, recipe: Recipe) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder, self.residual, self.last_piece = encoder, recipe.residual, recipe.last_piece
        encoder.get_input_embeddings().requires_grad_(recipe.tune_embeddings)
        n_layers = 0 if recipe.graph == "none" else recipe.n_layers
        self.layers = nn.ModuleList(
            GraphLayer(width, attention=recipe.attention) for _ in range(n_layers)
        )
        self.dropout = nn.Dropout(recipe.dropout)
        self.output = nn.Linear(width, n_tags, bias=False)

    def forward(
        self,
        pieces: Tensor,  # [batch, piece]
        first_pieces: Tensor,  # [batch, word]
        last_pieces: Tensor,  # [batch, word]
        adjacency: Tensor,  # [batch, word, word]
        piece_mask: Tensor | None = None,  # [batch, piece], where there is padding
    ) -> Tensor:
        """Log-probabilities [batch, word, tag] (equation 4)."""
        hidden = self.encoder(input_ids=pieces, attention_mask=piece_mask).last_hidden_state
        words = select(hidden, first_pieces)
        if self.last_piece:
            words = (words + select(hidden, last_pieces)) / 2
        for layer in self.layers:
            update = layer(self.dropout(words), adjacency)
            words = words + update if self.residual else update
        return torch.log_softmax(self.output(self.dropout(words)).float(), -1)
