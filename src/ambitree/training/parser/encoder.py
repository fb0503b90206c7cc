"""A pretrained encoder, with its tokenizer."""

import copy
from collections.abc import Mapping

import torch
import transformers
from tokenizers import Tokenizer

from ambitree.errors import AmbitreeError
from ambitree.training.loop import set_dropout
from ambitree.training.parser.recipes import Recipe

_MAX_PIECES = 512


def load_encoder(recipe: Recipe) -> tuple[transformers.PreTrainedModel, Tokenizer, int]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name = recipe.encoder
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        encoder = transformers.AutoModel.from_pretrained(
            name, attn_implementation="eager", dtype=torch.float32, trust_remote_code=False
        )
    except Exception as error:  # those of the Hub's HTTP client share no base with the others
        raise AmbitreeError(f"the encoder {name} does not load: {error}") from None
    if recipe.encoder_shape:
        encoder = _shrunk(encoder, recipe.encoder_shape)
    if not recipe.encoder_dropout:
        set_dropout(encoder, 0.0)
    # RoBERTa's positions start at 2.
    n_positions = getattr(encoder.config, "max_position_embeddings", _MAX_PIECES + 2) - 2
    return (
        encoder,
        Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()),
        min(n_positions, _MAX_PIECES),
    )


def _shrunk(
    encoder: transformers.PreTrainedModel, shape: Mapping[str, int]
) -> transformers.PreTrainedModel:
    """A smaller encoder that starts from the leading part of each weight (Xu et al. 2023)."""
    config = copy.deepcopy(encoder.config)
    config.update({name: min(size, getattr(config, name, size)) for name, size in shape.items()})
    smaller, weights = type(encoder)(config), encoder.state_dict()
    smaller.load_state_dict(
        {
            name: weights[name][tuple(map(slice, own.shape))]
            for name, own in smaller.state_dict().items()
        }
    )
    return smaller
