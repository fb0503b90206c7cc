"""From treebanks to all the tables that write words."""

from collections.abc import Sequence

from ambitree.morphology.inflection import roles_of
from ambitree.surface.surface import Surface, inflected_forms, written
from ambitree.text.words import folded
from ambitree.training.surface.capitals import learn_capitals
from ambitree.training.surface.inflection import learn_inflector
from ambitree.training.surface.joining import learn_joiner
from ambitree.training.surface.variants import learn_variants
from ambitree.ud.description import Description, describe
from ambitree.ud.tree import Tree

_MAX_PARSED_TREES = 50_000


def learn_surface(
    trees: Sequence[Tree], *, concatenates: bool, parsed: Sequence[Tree] = ()
) -> Surface:
    """`concatenates` is whether words that are merely written together make one token."""
    described = [[describe(word) for word in tree.words] for tree in trees]
    inflector = learn_inflector(
        pair
        for tree, words in zip(trees, described, strict=True)
        for pair in zip(words, roles_of(words, tree.heads), strict=True)
    )

    def inflect_all(tree: Tree, words: list[Description]) -> list[str]:
        indices = [index for index, word in enumerate(words) if word.lemma]
        return inflected_forms(inflector, tree.words, words, tree.heads, indices)

    inflected = [*map(inflect_all, trees, described)]
    others = [(tree, [*map(describe, tree.words)]) for tree in parsed[:_MAX_PARSED_TREES]]
    return Surface(
        inflector,
        learn_variants(
            [
                (words, [*map(folded, forms)])
                for words, forms in zip(described, inflected, strict=True)
            ],
            [(words, [*map(folded, inflect_all(tree, words))]) for tree, words in others],
        ),
        learn_capitals(
            [
                (each.upos, form, word.form)
                for word, each, form in zip(tree.words, words, forms, strict=True)
            ]
            for tree, words, forms in zip(trees, described, inflected, strict=True)
        ),
        learn_joiner(
            [
                (
                    words,
                    tree.heads,
                    [
                        token._replace(form=folded(token.form))
                        for token in written(tree, concatenates=concatenates)
                    ],
                )
                for tree, words in zip(trees, described, strict=True)
            ]
        ),
    )
