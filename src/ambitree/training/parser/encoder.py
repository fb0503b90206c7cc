"""A pretrained encoder, with its tokenizer."""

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
    if not recipe.encoder_dropout:
        set_dropout(encoder, 0.0)
    # RoBERTa's positions start at 2.
    n_positions = getattr(encoder.config, "max_position_embeddings", _MAX_PIECES + 2) - 2
    return (
        encoder,
        Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()),
        min(n_positions, _MAX_PIECES),
    )
