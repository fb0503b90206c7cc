"""From treebanks to all the tables that write words."""

from collections.abc import Sequence

from ambitree.morphology.morphology import Morphology
from ambitree.surface.joining import Written
from ambitree.surface.sounds import Sounds
from ambitree.surface.surface import Habits, Surface, inflected_forms, written
from ambitree.text.words import folded
from ambitree.training.morphology.examples import clipped_words, is_slip, slips_of
from ambitree.training.morphology.learn import learn_morphology
from ambitree.training.morphology.lexicon import Lexicon
from ambitree.training.splits import fingerprint
from ambitree.training.surface.agreement import learn_agreement
from ambitree.training.surface.capitals import learn_capitals
from ambitree.training.surface.joining import learn_joiner
from ambitree.training.surface.variants import Sentence, learn_variants
from ambitree.ud.description import describe
from ambitree.ud.tree import Tree

_MAX_PARSED_TREES = 50_000


def learn_surface(
    trees: Sequence[Tree],
    *,
    concatenates: bool,
    parsed: Sequence[Tree] = (),
    lexicon: Lexicon | None = None,
    sounds: Sounds | None = None,
) -> Surface:
    """`concatenates` is whether words that are merely written together make one token.

    A later copy of a sentence, as in a second release of a treebank, teaches only morphology and style.
    """
    tables, slips = learn_morphology(trees, lexicon), slips_of(trees)
    distinct: dict[str, Tree] = {}
    for tree in trees:
        distinct.setdefault(fingerprint(word.form for word in tree.words), tree)
    firsts = {*map(id, distinct.values())}
    trees, copies = [*distinct.values()], [tree for tree in trees if id(tree) not in firsts]
    morphology, agreement = Morphology(tables), learn_agreement(trees)

    def inflected(tree: Tree) -> Sentence:
        words = [*map(describe, tree.words)]
        indices = [index for index, word in enumerate(words) if word.lemma]
        forms = inflected_forms(
            morphology, tree.words, agreement(words, tree.heads), tree.heads, indices
        )
        for index in clipped_words(
            tree
        ):  # what a clitic does to its verb is a part of joining them
            words[index] = words[index]._replace(form=folded(forms[index]))
        return words, forms

    def plain(sentence: Sentence) -> Sentence:
        return sentence[0], [*map(folded, sentence[1])]

    sentences = [*map(inflected, trees)]
    parsed = parsed[:_MAX_PARSED_TREES]
    others = [*map(inflected, parsed)]
    examples = [*map(plain, [*map(inflected, copies), *others])]
    variants = learn_variants([*map(plain, sentences)], examples, slips, sounds)
    capitals = learn_capitals(
        [
            (each.upos, form, word.form)
            for word, each, form in zip(tree.words, words, forms, strict=True)
        ]
        for tree, (words, forms) in zip(trees, sentences, strict=True)
    )
    joiner = learn_joiner(
        [
            (words, tree.heads, _tokens(tree, concatenates))
            for tree, (words, _) in zip([*trees, *parsed], sentences + others, strict=True)
            if not any("CorrectSpaceAfter=" in word.misc or is_slip(word) for word in tree.words)
        ]
    )
    relations = sorted({word.relation for words, _ in sentences for word in words})
    return Surface(tables, Habits(agreement, variants, capitals, joiner, relations))


def _tokens(tree: Tree, concatenates: bool) -> list[Written]:
    return [
        token._replace(form=folded(token.form))
        for token in written(tree, concatenates=concatenates)
    ]
