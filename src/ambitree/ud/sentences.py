"""Between a sentence, whose words are offsets into its text, and a tree that keeps that spacing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ambitree.files import file_of
from ambitree.text.damage import on_one_line
from ambitree.text.sentences import Sentence
from ambitree.text.words import Token
from ambitree.ud.spacing import misc_of, space_after
from ambitree.ud.tree import Tree
from ambitree.ud.treebank import check_forms
from ambitree.ud.word import MultiwordToken, Word, word_of

_CLITIC = re.compile(r"n['’´ʼ`]t|['’´ʼ`](s|re|ve|ll|d|m)|not|na|ta", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class TreebankSentence(Sentence):
    """The words of a treebank's sentence, with what its new tree is to keep."""

    comments: Sequence[str]
    multiword_tokens: Sequence[MultiwordToken]


def sentence_of_tree(tree: Tree) -> TreebankSentence:
    """Its text is the tree's, except that a token such as "du" is spelt out as "de le"."""
    check_forms(tree)
    parts, words, start = [], [], 0
    for token in tree.surface():
        forms = [word.form for word in tree.words[token.first - 1 : token.last]]
        inner = "" if "".join(forms) == token.form else " "
        for form, space in zip(
            forms, [*[inner] * (len(forms) - 1), space_after(token.misc)], strict=True
        ):
            words.append(Token(form, start))
            parts += [form, space]
            start += len(form) + len(space)
    return TreebankSentence(
        text="".join(parts[:-1]),
        words=words,
        line=tree.place.line if tree.place else 1,
        file=tree.place and file_of(tree.place),
        comments=tree.comments,
        multiword_tokens=tree.multiword_tokens,
    )


def tree_of_sentence(sentence: Sentence, words: Sequence[Word]) -> Tree:
    """The tree of the sentence's labelled words, with its spacing, multiword tokens and `# text`."""
    text = sentence.text
    spaces = [
        text[left.start + len(left) : right.start] for left, right in pairwise(sentence.words)
    ] + [" "]
    if isinstance(sentence, TreebankSentence):
        comments, tokens = sentence.comments, sentence.multiword_tokens
    else:
        comments, tokens = [text_comment(text)], contractions(sentence, words)
    tokens = [token._replace(misc=misc_of(spaces[token.last - 1])) for token in tokens]
    for first, last, *_ in tokens:
        spaces[first - 1 : last] = " " * (last - first + 1)
    spaced = [
        word if space == " " else word_of((*word[:-1], misc_of(space)))
        for word, space in zip(words, spaces, strict=True)
    ]
    return Tree(spaced, comments, tokens)


def text_comment(text: str) -> str:
    return f"# text = {on_one_line(text)}"


def contractions(sentence: Sentence, words: Sequence[Word]) -> list[MultiwordToken]:
    """A token for each word with its clitics, as English-EWT has them."""
    tokens: list[MultiwordToken] = []
    for index, (left, right) in enumerate(pairwise(sentence.words), 1):
        if left.start + len(left) < right.start or not left[-1].isalnum():
            continue
        host, word = words[index - 1].form, words[index]
        if word.xpos == "POS" or _CLITIC.fullmatch(word.form):
            first = index
            if tokens and tokens[-1].last == index:
                first, _, host, *_ = tokens.pop()
            tokens.append(MultiwordToken(first, index + 1, host + word.form))
    return tokens
