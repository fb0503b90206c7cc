"""All that a parser learns by counting: its tags, n-grams, grammar and UD classes."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from tokenizers import Tokenizer

from ambitree.ccg.category import OPEN, Category
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.grammar import Grammar
from ambitree.morphology.tables import Tables
from ambitree.parse.config import ParserConfig
from ambitree.parse.encoding import SentenceEncoder
from ambitree.parse.grammar_files import save_grammar
from ambitree.parse.labels import Labels
from ambitree.parse.supertagger import write_inventories
from ambitree.text.words import plain_forms
from ambitree.training.parser.examples import Example, make_examples, restyled
from ambitree.training.parser.induction import induce_grammar
from ambitree.training.parser.labels import learn_classes
from ambitree.training.parser.lexicon import learn_lexicon
from ambitree.training.parser.recipes import Recipe

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Inventories:
    config: ParserConfig
    tags: list[Category]
    encoder: SentenceEncoder
    grammar: Grammar
    labels: Labels | None

    def examples(self, sentences: Iterable[GoldSentence]) -> Iterator[Example]:
        return make_examples(sentences, self.encoder, self.tags, self.labels)

    def save(self, folder: Path) -> None:
        write_inventories(folder, self.tags, self.encoder, self.labels)
        save_grammar(self.grammar, folder)


def learn_inventories(
    train: Sequence[GoldSentence],
    text: Iterable[Sequence[str]],
    morphology: Tables | None,
    recipe: Recipe,
    tokenizer: Tokenizer,
    max_pieces: int,
) -> Inventories:
    """`text` has the words of any further sentences, which only the n-grams are learnt from."""
    counts = Counter(tag for sentence in train for tag in sentence.supertags if tag != OPEN)
    tags = [tag for tag, _ in counts.most_common(recipe.n_tags)]
    all_text = chain((sentence.words for sentence in train), text)
    lexicon = learn_lexicon(() if recipe.graph == "none" else map(plain_forms, all_text))
    grammar = induce_grammar([sentence for sentence in train if sentence.supertags], tags)
    styled = restyled(train, recipe.restyled_share, recipe.schedule.seed)
    labels = Labels(learn_classes([*styled]), morphology) if morphology else None
    outputs = {"tags": len(tags)} | (labels.sizes if labels else {})
    if recipe.phrase_weight and any(sentence.derivation for sentence in train):
        outputs["phrases"] = 1
    config = ParserConfig(
        language=recipe.language,
        conventions="ccgbank" if recipe.to_ccgbank else None,
        edges="chunk" if recipe.graph == "none" else recipe.graph,
        max_pieces=max_pieces,
        max_tags=recipe.max_tags,
        min_probability=recipe.min_probability,
        phrase_weight=recipe.phrase_weight,
        outputs=outputs,
    )
    encoder = SentenceEncoder(tokenizer, lexicon, config.edges, max_pieces)
    return Inventories(config=config, tags=tags, encoder=encoder, grammar=grammar, labels=labels)
