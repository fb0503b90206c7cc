"""One analysis under both conventions: hyphenated words whole, as in CCGbank, or split, as in UD."""

from dataclasses import replace

from ambitree.ccg.category import FORWARD, Atom, Category, Functor, is_modifier
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold
from ambitree.ccg.parse import Parse
from ambitree.ccg.rule import Rule
from ambitree.convert.ud.phrase import ADJECTIVE, VP
from ambitree.convert.ud.tokens import Tokens
from ambitree.text.sentences import sentence_of_words
from ambitree.ud.tree import Tree, ancestors
from ambitree.ud.word import NONE, Word


def joined_tree(tree: Tree, tokens: Tokens) -> Tree:
    """The tree over CCGbank's tokens. Each has the labels of the word that heads it."""
    owners = [number for number, span in enumerate(tokens.alignment, 1) for _ in span]
    heads, words = tree.heads, []
    for number, (form, span, index) in enumerate(
        zip(tokens.forms, tokens.alignment, tokens.heads, strict=True), 1
    ):
        above = (at for at in ancestors(heads, index) if at == tokens.heads[owners[at] - 1])
        head = next((owners[at] for at in above if owners[at] != number), 0)
        word = tree.words[index]._replace(form=form, head=head, deps=NONE, misc=NONE)
        if len(span) > 1 and word.deprel == "amod":
            word = Word(form, form.lower(), "ADJ", "JJ", "Degree=Pos", head, "amod")
        elif "-" in form and len(span) > 1:
            parts = (word.lemma if at == index else tree.words[at].form for at in span)
            word = word._replace(lemma="".join(parts))
        words.append(word)
    return Tree(words, place=tree.place)


def split_parse(parse: Parse, tree: Tree, tokens: Tokens) -> Parse:
    """The derivation over UD's words. A token's last part keeps its supertag; others modify it."""

    def at_leaf(leaf: Leaf) -> Derivation:
        *others, last = tokens.alignment[leaf.index]
        modifier, rule = _modifier_of(leaf.category)
        built: Derivation = Leaf(leaf.category, last)
        for index in reversed([at for at in others if tree.words[at].form != "-"]):
            part: Derivation = Leaf(modifier, index)
            if index + 1 < last and tree.words[index + 1].form == "-":
                part = Node(modifier, Rule.RIGHT_PUNCTUATION, (part, Leaf(Atom(":"), index + 1)))
            built = Node(leaf.category, rule, (part, built))
        return built

    assert parse.derivation
    sentence = sentence_of_words([word.form for word in tree.words])
    derivation = fold(parse.derivation, at_leaf, lambda node, own: replace(node, children=(*own,)))
    return replace(
        parse, text=sentence.text, words=sentence.words, pos=None, derivation=derivation, ud=tree
    )


def _modifier_of(category: Category) -> tuple[Category, Rule]:
    """A modifier that can stand before the category, and the rule that joins them."""
    if is_modifier(category) or category == ADJECTIVE:
        return Functor(category, FORWARD, category), Rule.FORWARD_APPLICATION
    shapes = [part.shape for part in category.spine()]
    host = VP if VP in shapes else Category.parse(shapes[0])
    return Functor(host, FORWARD, host), Rule.FORWARD_APPLICATION if host == shapes[
        0
    ] else Rule.FORWARD_COMPOSITION
