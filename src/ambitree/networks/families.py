"""The default ordering network: a transformer whose attention is biased by relations in the tree."""

import torch
from torch import Tensor, nn

from ambitree.networks.config import OrdererConfig
from ambitree.networks.tensors import select
from ambitree.ud.geometry import MAX_LIFT, N_MEASURE_VALUES, N_MEASURES, N_RELATIONS

_N_HEADS = 4
_SELF, _CHILD, _PARENT, _SIBLING = 0, 1, 4, 5


class TreeLayer(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.attention_input = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.attention_output = nn.Sequential(nn.Linear(width, width), nn.Dropout(dropout))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 2 * width),
            nn.ReLU(),
            nn.Linear(2 * width, width),
            nn.Dropout(dropout),
        )

    def forward(self, words: Tensor, bias: Tensor) -> Tensor:
        """[batch, word, width], with a bias [batch, head, word, word]."""
        parts = self.attention_input(words).unflatten(2, (3 * _N_HEADS, -1)).transpose(1, 2)
        queries, keys, values = parts.chunk(3, 1)
        weights = (queries @ keys.transpose(2, 3) * queries.shape[-1] ** -0.5 + bias).softmax(-1)
        words = words + self.attention_output((weights @ values).transpose(1, 2).flatten(2))
        output: Tensor = words + self.feed_forward(words)
        return output


class FamilyNetwork(nn.Module):
    def __init__(self, n_features: int, config: OrdererConfig) -> None:
        super().__init__()
        width, feature_width = config.width, config.feature_width or config.width
        self.features = nn.Embedding(n_features, feature_width, padding_idx=0)
        self.measures = nn.Embedding(N_MEASURES * N_MEASURE_VALUES, feature_width)
        self.pair_relations = nn.Embedding(N_RELATIONS, width)
        for table in (self.features.weight[1:], self.measures.weight, self.pair_relations.weight):
            nn.init.normal_(table, std=0.03)
        self.embedded = nn.Sequential(nn.LayerNorm(feature_width), nn.Dropout(config.dropout))
        if feature_width != width:
            self.embedded.append(nn.Linear(feature_width, width))
        # Heads begin by looking at dependents, at the head, at siblings and at all three.
        biases = torch.zeros(N_RELATIONS, _N_HEADS)
        for head, relations in enumerate(
            [[_CHILD], [_PARENT], [_SIBLING], [_CHILD, _PARENT, _SIBLING]]
        ):
            biases[[_SELF, *relations], head] = 5.0
            biases[_SELF, head] = 3.0
        self.biases = nn.Parameter(biases.repeat(1, config.n_layers).flatten())
        self.layers = nn.ModuleList(
            TreeLayer(width, config.dropout) for _ in range(config.n_layers)
        )
        self.norm = nn.LayerNorm(width)
        self.firsts, self.seconds = nn.Linear(width, width), nn.Linear(width, width)
        self.pair_scores = nn.Sequential(
            nn.ReLU(), nn.Linear(width, width // 2), nn.ReLU(), nn.Linear(width // 2, 3)
        )
        self.lift_scores = nn.Sequential(
            nn.Linear(width, width // 2), nn.ReLU(), nn.Linear(width // 2, MAX_LIFT + 1)
        )

    def forward(
        self,
        features: Tensor,  # [batch, word, column]
        measures: Tensor,  # [batch, word, 3]
        relations: Tensor,  # [batch, word, word]
        pairs: Tensor,  # [batch, pair, 2]
        word_mask: Tensor | None = None,  # [batch, word], where there is padding
    ) -> tuple[Tensor, Tensor]:
        """Scores [batch, pair, 3], and the log-probabilities of lifts [batch, word, levels]."""
        words = self.embedded(
            self._sum(self.features, features) + self._sum(self.measures, measures)
        )
        biases = nn.functional.embedding(relations, self.biases.view(N_RELATIONS, -1)).permute(
            0, 3, 1, 2
        )
        if word_mask is not None:
            biases = biases.masked_fill(~word_mask[:, None, None], -1e4)
        for layer, bias in zip(self.layers, biases.chunk(len(self.layers), 1), strict=True):
            words = layer(words, bias)
        words = self.norm(words)
        first, second = pairs[..., 0], pairs[..., 1]
        relation = relations.flatten(1).gather(1, first * relations.shape[2] + second)
        hidden = (
            select(self.firsts(words), first)
            + select(self.seconds(words), second)
            + self.pair_relations(relation)
        )
        return self.pair_scores(hidden).float(), self.lift_scores(words).float().log_softmax(-1)

    def _sum(self, table: nn.Embedding, indices: Tensor) -> Tensor:
        if not self.training:  # a bag is quicker to train, but exports as a loop
            vectors: Tensor = table(indices)
            return vectors.sum(2)
        bags = nn.functional.embedding_bag(
            indices.flatten(0, 1), table.weight, mode="sum", padding_idx=table.padding_idx
        )
        return bags.view(*indices.shape[:2], -1)
