"""The rewriter: a parser, edits of its trees, and a realizer."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import tee
from typing import TypedDict, Unpack, get_args

from ambitree.ccg.parse import Parse
from ambitree.ccg.search import MAX_WORDS
from ambitree.errors import AmbitreeError, quoted, suggestion
from ambitree.files import StrPath
from ambitree.parse.parser import Parser
from ambitree.realize.realizer import Realizer
from ambitree.rewrite import NotApplicable, Number, Tense, Voice, polarity
from ambitree.rewrite.nouns import replace_lemmas, set_subject_number
from ambitree.rewrite.tenses import set_tense
from ambitree.rewrite.voices import set_voice
from ambitree.ud.tree import Tree

Edit = Callable[[Tree], Tree]
"""It returns the very same tree if there is nothing to do, and may raise `NotApplicable`."""


class Options(TypedDict, total=False):
    """The standard edits, which combine."""

    tense: Tense | None
    negate: bool
    question: bool
    voice: Voice | None
    subject: Number | None
    replace: Mapping[str, str] | None


@dataclass(frozen=True, kw_only=True)
class Rewrite:
    """A text after its edits. `print` gives the text.

    Attributes:
        text: The new text.
        original: The text as it was given.

    Examples:
        >>> result = Rewriter.load()("The baby sleeps.", voice="passive")
        >>> result.changed, result.reasons
        (False, ('"sleep" has no object',))
    """

    text: str
    original: str
    reasons: tuple[str, ...] = ()
    """Why edits were not made. One that does not apply leaves its whole sentence as it was."""
    sentences: tuple["Rewrite", ...] = field(default=(), repr=False)
    """The same for each of its sentences."""
    tree: Tree | None = field(default=None, repr=False)
    """The new tree, if it is one sentence."""

    @property
    def changed(self) -> bool:
        """Whether the text differs from the original."""
        return self.text != self.original

    def as_object(self) -> dict[str, object]:
        return {
            "text": self.text,
            "original": self.original,
            "changed": self.changed,
            "reasons": self.reasons,
        }

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class _Named:
    edit: Edit
    if_needless: str

    def __call__(self, tree: Tree) -> Tree:
        return self.edit(tree)


def standard_edits(
    *,
    tense: Tense | None = None,
    negate: bool = False,
    question: bool = False,
    voice: Voice | None = None,
    subject: Number | None = None,
    replace: Mapping[str, str] | None = None,
) -> list[Edit]:
    """In an order in which each option describes the result: `subject` is that of the new voice."""
    for name, value, kind in (
        ("tense", tense, Tense),
        ("voice", voice, Voice),
        ("subject", subject, Number),
    ):
        if value is not None and value not in get_args(kind):
            raise AmbitreeError(
                f"{quoted(str(value))} is no {name}. {suggestion(str(value).lower(), get_args(kind))}"
            )
    if replace and not (
        isinstance(replace, Mapping)
        and all(old.strip() and new.strip() for old, new in replace.items())
    ):
        raise AmbitreeError("replace maps lemmas to lemmas, as in {'dog': 'cat'}")
    edits: list[Edit] = []
    if replace:
        edits.append(
            _Named(partial(replace_lemmas, replacements=replace), "it has those lemmas already")
        )
    if voice:
        edits.append(_Named(partial(set_voice, voice=voice), f"it is {voice} already"))
    if subject:
        edits.append(
            _Named(partial(set_subject_number, number=subject), f"its subject is {subject} already")
        )
    if tense:
        edits.append(_Named(partial(set_tense, tense=tense), f"it is in the {tense} already"))
    if negate:
        edits.append(_Named(polarity.negate, "it is negative already"))
    if question:
        edits.append(_Named(polarity.question, "it is a question already"))
    return edits


class Rewriter:
    """Rewrites English sentences, and keeps all else of a text as it is. Make one with `load`.

    Examples:
        >>> Rewriter.load()("The dog chases the cat.", tense="past", voice="passive").text
        'The cat was chased by the dog.'
    """

    def __init__(self, parser: Parser, realizer: Realizer) -> None:
        if not parser.supertagger.labels:
            raise AmbitreeError(
                f"the model {parser.folder.name} predicts no UD trees. Use the bundled one, or train with a CoNLL-U treebank"
            )
        self.parser, self.realizer = parser, realizer

    @classmethod
    def load(
        cls,
        model: StrPath | None = None,
        realizer: StrPath | None = None,
        *,
        threads: int | None = None,
    ) -> "Rewriter":
        """Load a parser and a realizer, by default the bundled `en` of each.

        Args:
            model: The parser, as `Parser.load` names it.
            realizer: The realizer, as `Realizer.load` names it.
            threads: How many cores `pipe` keeps busy. By default all, up to eight.
        """
        return cls(Parser.load(model, threads=threads), Realizer.load(realizer, threads=1))

    def __call__(self, text: str, *edits: Edit, **options: Unpack[Options]) -> Rewrite:
        """Edit each sentence of a text. The edits combine.

        Args:
            text: Any number of sentences.
            *edits: Functions of your own, from a `Tree` to a `Tree`. They are applied first.

        Keyword Args:
            tense (str): `past`, `present` or `future`.
            negate (bool): Whether to negate it.
            question (bool): Whether to make it a yes-no question.
            voice (str): `active` or `passive`.
            subject (str): `singular` or `plural`.
            replace (dict): New lemmas for old ones, as in `{"dog": "cat"}`.
        """
        if not isinstance(text, str):
            raise TypeError(
                "a rewriter takes one string, such as a tree's or a result's `text`. Use pipe for several"
            )
        return self._whole(text, self.parser(text), [*edits, *standard_edits(**options)])

    def pipe(
        self, texts: Iterable[str], *edits: Edit, force: bool = False, **options: Unpack[Options]
    ) -> Iterator[Rewrite]:
        """One result for each text: lazily and in order.

        Args:
            texts: Strings of running text.
            *edits: Functions of your own, from a `Tree` to a `Tree`. They are applied first.
            force: Whether to go on with text that seems to be in another language.
            **options: The keywords of a call.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts. Call the rewriter itself on one string")
        all_edits, (ours, parsers) = [*edits, *standard_edits(**options)], tee(texts)
        return map(
            partial(self._whole, edits=all_edits), ours, self.parser.pipe(parsers, force=force)
        )

    def rewrite_parse(self, parse: Parse, edits: Sequence[Edit]) -> Rewrite:
        assert parse.ud
        unchanged = partial(Rewrite, text=parse.text, original=parse.text, tree=parse.ud)
        if edits and len(parse.words) > MAX_WORDS:
            return unchanged(reasons=(f"it has over {MAX_WORDS} words",))
        tree, reasons = _with_exact_forms(parse), []
        start = tree
        for edit in edits:
            try:
                edited = edit(tree)
            except NotApplicable as reason:
                return unchanged(reasons=(str(reason),))
            if not isinstance(edited, Tree):
                raise TypeError("an edit must return a Tree")
            if edited is tree and isinstance(edit, _Named):
                reasons.append(edit.if_needless)
            tree = edited
        if tree is start:
            return unchanged(reasons=tuple(reasons))
        result = self.realizer(tree, force=True)
        return Rewrite(
            text=result.text, original=parse.text, reasons=tuple(reasons), tree=result.tree
        )

    def _whole(self, text: str, parses: Sequence[Parse], edits: Sequence[Edit]) -> Rewrite:
        sentences = tuple(self.rewrite_parse(parse, edits) for parse in parses)
        parts, end = [], 0
        for parse, sentence in zip(parses, sentences, strict=True):
            parts += [text[end : parse.offset], sentence.text]
            end = parse.offset + len(parse.text)
        return Rewrite(
            text="".join([*parts, text[end:]]),
            original=text,
            reasons=tuple(reason for sentence in sentences for reason in sentence.reasons),
            sentences=sentences,
            tree=sentences[0].tree if len(sentences) == 1 else None,
        )


def _with_exact_forms(parse: Parse) -> Tree:
    """CoNLL-U cannot hold the line end in a word that is broken over two lines, but the result must."""
    assert parse.ud
    if all(word.form == form for word, form in zip(parse.ud.words, parse.words, strict=True)):
        return parse.ud
    words = [
        word._replace(form=str(form))
        for word, form in zip(parse.ud.words, parse.words, strict=True)
    ]
    return dataclasses.replace(parse.ud, words=words)
