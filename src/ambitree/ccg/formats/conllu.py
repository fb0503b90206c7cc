"""CoNLL-U, with each word's supertag in MISC. To train on, a comment can hold the derivation."""

from collections.abc import Iterable, Iterator

from ambitree.ccg.category import Category
from ambitree.ccg.formats import auto
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import Parse
from ambitree.errors import AmbitreeError, located
from ambitree.files import Line
from ambitree.ud import conllu
from ambitree.ud.sentences import text_comment
from ambitree.ud.spacing import NO_SPACE_AFTER, has_space_after
from ambitree.ud.tree import INPUT_COMMENT, TEXT_COMMENT, Tree
from ambitree.ud.word import items, join_items

_SUPERTAG, _DERIVATION = "Supertag=", "# derivation = "


def read(lines: Iterable[Line]) -> Iterator[GoldSentence]:
    """A tree that lacks supertags gives a sentence with none."""
    for tree in conllu.read(lines, "conllu"):
        assert tree.place
        tags = [
            item.removeprefix(_SUPERTAG)
            for word in tree.words
            for item in items(word.misc)
            if item.startswith(_SUPERTAG)
        ]
        derivations = auto.read(
            Line(comment.removeprefix(_DERIVATION), tree.place)
            for comment in tree.comments
            if comment.startswith(_DERIVATION)
        )
        derived = next(derivations, None)
        with located(tree.place):
            if len(tags) not in (0, len(tree)) or (derived and len(derived.words) != len(tags)):
                raise AmbitreeError(
                    f"{len(tags)} of {len(tree)} words have a supertag. Give each word one, or "
                    "give no supertag and no derivation"
                )
            supertags = [Category.parse(tag) for tag in tags]
        yield GoldSentence(
            words=[word.form for word in tree.words],
            supertags=supertags,
            pos=[word.xpos for word in tree.words],
            place=tree.place,
            derivation=derived.derivation if derived else None,
            name=tree.name or "",
            ud=tree,
        )


def write(parse: Parse, number: int, *, with_derivation: bool = False) -> str:
    """The parse's UD tree. Like its `# text`, it has one space wherever the text has any."""
    if (tree := parse.ud) is None:
        raise AmbitreeError(
            "this model predicts no UD trees. Use the bundled one, or train with a CoNLL-U treebank"
        )
    words = [
        word._replace(misc=join_items([*_glue(word.misc), _SUPERTAG + tag]))
        for word, tag in zip(tree.words, parse.supertags, strict=True)
    ]
    tokens = [token._replace(misc=join_items(_glue(token.misc))) for token in tree.multiword_tokens]
    comments = [
        comment for comment in tree.comments if not comment.startswith((_DERIVATION, INPUT_COMMENT))
    ]
    if not any(map(TEXT_COMMENT.match, comments)):
        comments.append(text_comment(tree.text))
    if tree.name is None:
        comments.insert(0, f"# sent_id = {number}")
    if parse.place:
        comments.append(f"{INPUT_COMMENT}{parse.place}")
    if with_derivation:
        comments.append(_DERIVATION + auto.write_tree(parse))
    return conllu.write(Tree(words, comments, tokens))


def _glue(misc: str) -> list[str]:
    return [] if has_space_after(misc) else [NO_SPACE_AFTER]
