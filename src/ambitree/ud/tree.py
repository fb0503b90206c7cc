"""A Universal Dependencies tree, with CoNLL-U's columns and numbering."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ambitree.errors import AmbitreeError
from ambitree.files import Place
from ambitree.ud import marks
from ambitree.ud.respacing import respaced
from ambitree.ud.spacing import space_after, with_space
from ambitree.ud.word import (
    NONE,
    EmptyNode,
    MultiwordToken,
    Word,
    check_features,
    join_items,
    word_of,
)

INPUT_COMMENT = "# input = "
"""Begins the comment that names the file and line which a result came from."""
TEXT_COMMENT = re.compile(r"#\s*text\s*=")
SENTENCE_ID = re.compile(r"#\s*sent_id\s*=\s*(.*)")


class TreeError(AmbitreeError):
    """The words are not a tree. `index` is that of the word at fault, from 0."""

    def __init__(self, message: str, index: int = 0) -> None:
        super().__init__(message)
        self.index = index


@dataclass(frozen=True)
class Tree:
    """A Universal Dependencies tree: words with one root and no cycle.

    It is immutable. The methods that edit it take indices into `words`, and return a new tree, of
    which a realizer keeps all that they did not touch. In any other tree, it ignores the order.

    Attributes:
        words: The words, whose heads count them from 1.
        multiword_tokens: Tokens such as French "du", which stand for several words.
        empty_nodes: Those of the enhanced graph.
        place: The file and line that it was read from, if any.

    Examples:
        >>> tree = Tree([Word("Dogs", head=2, deprel="nsubj"), Word("bark", head=0, deprel="root")])
        >>> tree.text, tree.heads
        ('Dogs bark', [1, -1])
    """

    words: Sequence[Word]
    comments: Sequence[str] = ()
    """Whole lines, each beginning with `#`."""
    multiword_tokens: Sequence[MultiwordToken] = ()
    empty_nodes: Sequence[EmptyNode] = ()
    place: Place | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.comments, str):
            object.__setattr__(self, "comments", self.comments.splitlines())
        for name in ("words", "comments", "multiword_tokens", "empty_nodes"):
            object.__setattr__(self, name, tuple(getattr(self, name)))  # the caller's may change
        _check_heads([word.head for word in self.words])
        for index, word in enumerate(self.words):
            form, lemma, upos, xpos, feats, _, deprel, _, _ = word
            if not (
                form and lemma and upos and xpos and deprel and isinstance(feats, str) and feats
            ):
                raise TreeError(
                    f"word {index + 1} is {word}. Give each column as text, such as "
                    "feats='Number=Sing|Person=3', and leave out what is unknown or write '_'",
                    index,
                )

    def __len__(self) -> int:
        return len(self.words)

    @property
    def name(self) -> str | None:
        """The `sent_id` in its comments."""
        matches = (SENTENCE_ID.fullmatch(comment) for comment in self.comments)
        return next((match[1] for match in matches if match), None)

    @property
    def heads(self) -> list[int]:
        """Each word's head as an index into `words`, or -1."""
        return [word.head - 1 for word in self.words]

    @property
    def text(self) -> str:
        """The forms from left to right, with the multiword tokens and the spacing in MISC."""
        *others, last = self.surface()
        return "".join([token.form + space_after(token.misc) for token in others]) + last.form

    def surface(self) -> list[MultiwordToken]:
        """Every surface token, including those of one word."""
        starting = {token.first: token for token in self.multiword_tokens}
        tokens: list[MultiwordToken] = []
        for number, word in enumerate(self.words, 1):
            if not tokens or tokens[-1].last < number:
                tokens.append(
                    starting.get(number)
                    or MultiwordToken(number, number, word.form, misc=word.misc)
                )
        return tokens

    def spaces(self) -> list[str]:
        """What follows each word. Inside a token such as "du", which is not its words joined, it is a space."""
        spaces = [space_after(word.misc) for word in self.words]
        for first, last, form, _, misc in self.multiword_tokens:
            is_joined = form == "".join(word.form for word in self.words[first - 1 : last])
            spaces[first - 1 : last] = [
                *["" if is_joined else " "] * (last - first),
                space_after(misc),
            ]
        return spaces

    @classmethod
    def of(
        cls,
        lemma: str,
        upos: str,
        feats: str = NONE,
        *,
        form: str = NONE,
        **parts: "Tree | Sequence[Tree] | str",
    ) -> "Tree":
        """Build a tree by hand.

        Args:
            lemma: That of its root.
            upos: The root's part of speech.
            feats: Its features, as in `Number=Sing|Person=3`.
            form: Its spelling, if the realizer is not to inflect it.
            **parts: A tree, or a list of them, for each relation. Write `_` for a relation's colon. A
                keyword with a capital is one more feature, as in `Tense="Past"`.

        Examples:
            >>> dog = Tree.of("dog", "NOUN", "Number=Plur", det=Tree.of("the", "DET"))
            >>> Tree.of("bark", "VERB", "Tense=Past", nsubj=dog).heads
            [-1, 0, 1]
        """
        if not isinstance(lemma, str) or not lemma.strip():
            raise AmbitreeError(f"the lemma is {lemma!r}. Give a word, as text")
        check_features(feats)
        words = [Word(form, lemma, upos, feats=feats, deprel="root")]
        for name, part in parts.items():
            if name[0].isupper() and isinstance(part, str):
                words[0] = words[0].with_features({name: part})
                continue
            for dependent in part if isinstance(part, Iterable) else [part]:
                if not isinstance(dependent, Tree):
                    raise TypeError(
                        f"{name} is {part!r}. Give a tree, such as Tree.of('dog', 'NOUN'), or a list of them"
                    )
                words += dependent._hung(len(words), 0, name.replace("_", ":"))
        return cls(words, [marks.BY_HAND] if len(words) > 1 else [])

    def find(
        self,
        *,
        form: str | None = None,
        lemma: str | None = None,
        upos: str | None = None,
        deprel: str | None = None,
        under: int | None = None,
        **features: str,
    ) -> list[int]:
        """The indices of the words that match in every way given.

        Args:
            form: A form, in any capitals.
            lemma: A lemma, in any capitals.
            upos: A part of speech.
            deprel: A relation, which includes its subtypes.
            under: The index of the head.
            **features: Features, as in `Number="Plur"`.

        Examples:
            >>> Tree.of("bark", "VERB", nsubj=Tree.of("dog", "NOUN")).find(deprel="nsubj", under=0)
            [1]
        """
        return [
            index
            for index, word in enumerate(self.words)
            if (under is None or word.head == under + 1)
            and (deprel is None or deprel.lower() in (word.deprel, word.relation))
            and (upos is None or word.upos == upos.upper())
            and (form is None or word.form.lower() == form.lower())
            and (lemma is None or word.lemma.lower() == lemma.lower())
            and (not features or features.items() <= word.features.items())
        ]

    @property
    def root(self) -> int:
        """The index of the word that has no head."""
        return self.heads.index(-1)

    def phrase(self, index: int) -> list[int]:
        """The indices of a word and of all that hangs from it, from left to right.

        Args:
            index: The word's.
        """
        dependents: list[list[int]] = [[] for _ in range(len(self) + 1)]
        for dependent, word in enumerate(self.words):
            dependents[word.head].append(dependent)
        found = [self._checked(index)]
        for head in found:  # the list grows as the loop runs
            found += dependents[head + 1]
        return sorted(found)

    def change(
        self,
        index: int,
        *,
        form: str | None = None,
        lemma: str | None = None,
        upos: str | None = None,
        deprel: str | None = None,
        **features: str | None,
    ) -> "Tree":
        """Change a word. With a new lemma or new features and no `form`, the realizer inflects it anew.

        Args:
            index: The word's.
            form: A new spelling.
            lemma: A new lemma.
            upos: A new part of speech.
            deprel: A new relation.
            **features: New values, as in `Tense="Past"`. None removes a feature.

        Examples:
            >>> Tree.of("bark", "VERB").change(0, Tense="Past").words[0].feats
            'Tense=Past'
        """
        old = self.words[self._checked(index)]
        if strange := [name for name in features if not name[0].isupper()]:
            raise TypeError(f"{strange[0]} is no feature, such as Number, and no column to change")
        new = old.with_features(features) if features else old
        new = new._replace(lemma=lemma or old.lemma, upos=upos or old.upos)
        if new != old:
            new = new._replace(form=NONE, xpos=NONE)
        new = new._replace(form=form or new.form, deprel=deprel or old.deprel)
        if new == old:
            return self
        words = self._words_to_edit()
        misc = words[index].misc
        if old.form not in (NONE, new.form) and not marks.former_form(misc):
            misc = self._marked(misc, marks.WAS + re.sub(r"[|\s]", "", old.form))
        words[index] = new._replace(misc=self._marked(misc, marks.EDITED), deps=NONE)
        return self._edited(words, range(len(words)))

    def attach(
        self,
        dependent: "Word | Tree",
        head: int,
        deprel: str,
        *,
        before: int | None = None,
        after: int | None = None,
    ) -> "Tree":
        """Add a word or a phrase.

        Without `before` or `after`, the realizer places it. Until then it has the last rows, so
        that other indices stay as they are.

        Args:
            dependent: The word or the tree to add.
            head: The index of the word that it hangs from.
            deprel: Its relation to that word.
            before: The index of the word that it precedes.
            after: The index of the word that it follows.
        """
        if isinstance(dependent, Word):
            dependent = Tree([dependent._replace(head=0)])
        new = dependent._hung(len(self), self._checked(head), deprel)
        for index, word in enumerate(new):
            is_top = word.head == head + 1
            is_placed = (before, after) != (None, None) if is_top else dependent._is_ordered
            added = [marks.EDITED] if is_top else []
            new[index] = word._replace(
                misc=self._marked(word.misc, *added, *([] if is_placed else [marks.UNPLACED]))
            )
        words = self._words_to_edit(head if deprel == "conj" else None) + new
        order = self._with_block(range(len(self)), range(len(self), len(words)), before, after)
        return self._edited(words, order, dependent)

    def remove(self, index: int) -> "Tree":
        """Take out a word with all that hangs from it. The words after it get lower indices.

        Args:
            index: The word's.
        """
        word, gone = self.words[self._checked(index)], set(self.phrase(index))
        if not word.head:
            raise AmbitreeError(
                f"word {index} is the root, and a tree needs one. Change it instead"
            )
        words = self._words_to_edit(word.head - 1 if word.deprel == "conj" else None)
        return self._edited(words, [each for each in range(len(self)) if each not in gone])

    def move(
        self,
        index: int,
        head: int | None = None,
        deprel: str | None = None,
        *,
        before: int | None = None,
        after: int | None = None,
        alone: bool = False,
    ) -> "Tree":
        """Give a word another head, relation or place.

        Without `before` or `after`, the realizer places it, and all indices stay as they are.

        Args:
            index: The word's.
            head: The index of its new head.
            deprel: Its new relation.
            before: The index of the word that it is to precede.
            after: The index of the word that it is to follow.
            alone: Whether what hangs from it stays behind.
        """
        phrase, words = self.phrase(index), self._words_to_edit()
        block = [index] if alone else phrase
        if head in phrase or before in block or after in block:
            raise AmbitreeError(
                f"word {index} cannot move into its own phrase. Name a word outside it"
            )
        word, is_placed = words[index], (before, after) != (None, None)
        words[index] = word._replace(
            head=word.head if head is None else self._checked(head) + 1,
            deprel=deprel or word.deprel,
            misc=self._marked(
                word.misc,
                *([marks.EDITED] if deprel else []),
                *([] if is_placed else [marks.UNPLACED]),
            ),
        )
        if not is_placed:
            return self._edited(words, range(len(self)))
        others = sorted({*range(len(self))}.difference(block))
        return self._edited(words, self._with_block(others, block, before, after))

    @property
    def edited_from(self) -> str | None:
        """The sentence that it was, if it has been edited since."""
        found = (each for each in self.comments if each.startswith(marks.EDITED_FROM.rstrip()))
        return next((comment[len(marks.EDITED_FROM) :] for comment in found), None)

    @property
    def _is_ordered(self) -> bool:
        """A tree with no forms never was a sentence, so edits have no order to keep."""
        return self.edited_from is not None or any(word.form != NONE for word in self.words)

    def _checked(self, index: int) -> int:
        if not isinstance(index, int):
            raise TypeError(
                f"{index!r} is no index of a word. `find` gives a list: take one of its items"
            )
        if not 0 <= index < len(self):
            raise AmbitreeError(
                f"there is no word {index}. Give an index from 0 to {len(self) - 1}"
            )
        return index

    def _marked(self, misc: str, *added: str) -> str:
        return marks.marked(misc, *added) if self._is_ordered else misc

    def _words_to_edit(self, touched: int | None = None) -> list[Word]:
        """Without the enhanced graph, which an edit would falsify."""
        words = [word if word.deps == NONE else word._replace(deps=NONE) for word in self.words]
        opener = next(
            (at for at, word in enumerate(words) if any(map(str.isalnum, word.form))), None
        )
        for index, mark in (
            (None if self.edited_from else opener, marks.OPENED),
            (touched, marks.EDITED),
        ):
            if index is not None:
                words[index] = words[index]._replace(misc=self._marked(words[index].misc, mark))
        return words

    def _hung(self, offset: int, head: int, deprel: str) -> list[Word]:
        """Its words, numbered to follow `offset` others, with its root under one of those."""
        return [
            word._replace(head=word.head + offset)
            if word.head
            else word._replace(head=head + 1, deprel=deprel)
            for word in (self._words_to_edit() if len(self) > 1 else self.words)
        ]

    def _with_block(
        self, others: Sequence[int], block: Sequence[int], before: int | None, after: int | None
    ) -> list[int]:
        if before is not None and after is not None:
            raise AmbitreeError("give either before or after, not both")
        place = len(others)
        if before is not None:
            place = others.index(self._checked(before))
        elif after is not None:
            place = others.index(self._checked(after)) + 1
        return [*others[:place], *block, *others[place:]]

    def _edited(
        self, words: Sequence[Word], order: Sequence[int], added: "Tree | None" = None
    ) -> "Tree":
        """`words` are the tree's own, changed or not, and then those of an `added` tree."""
        comments = [comment for comment in self.comments if not TEXT_COMMENT.match(comment)]
        if self._is_ordered and self.edited_from is None:
            comments.append(marks.EDITED_FROM + " ".join(self.text.split()))
        spaces = [*self.spaces()[:-1], None, *([*added.spaces()[:-1], None] if added else [])]
        changed = replace(
            self,
            words=words,
            comments=comments,
            empty_nodes=(),
            multiword_tokens=self._intact(words),
        )
        return changed.respaced(order, spaces)

    def _intact(self, words: Sequence[Word]) -> list[MultiwordToken]:
        return [
            token
            for token in self.multiword_tokens
            if all(
                words[at].form == self.words[at].form for at in range(token.first - 1, token.last)
            )
        ]

    def respaced(self, order: Sequence[int], spaces: Sequence[str | None] | None = None) -> "Tree":
        """The words at these indices. Those that stay together keep their spacing and their token."""
        forms = [
            word.form if word.form != NONE else marks.former_form(word.misc) or word.lemma
            for word in self.words
        ]
        new_spaces = respaced(forms, spaces or [*self.spaces()[:-1], None], order)
        tokens = []
        for token in self.multiword_tokens:
            span = [*range(token.first - 1, token.last)]
            start = order.index(span[0]) if span[0] in order else 0
            if [*order[start : start + len(span)]] == span:
                misc = with_space(token.misc, new_spaces[start + len(span) - 1])
                tokens.append(token._replace(first=start + 1, last=start + len(span), misc=misc))
                new_spaces[start : start + len(span)] = " " * len(span)
        words = (
            self.words[index]._replace(misc=with_space(self.words[index].misc, space))
            for index, space in zip(order, new_spaces, strict=True)
        )
        return self.reordered(order, words, multiword_tokens=sorted(tokens))

    def reordered(
        self,
        order: Sequence[int],
        words: Iterable[Word] | None = None,
        comments: Sequence[str] | None = None,
        multiword_tokens: Sequence[MultiwordToken] = (),
    ) -> "Tree":
        """The words at these indices, renumbered, each followed by its empty nodes.

        The other arguments replace what the tree has; `words` are in the new order, with their old
        heads. The old multiword tokens belong to the old order, and are dropped.
        """
        numbers = [0] * (len(self.words) + 1)
        for number, index in enumerate(order, 1):
            numbers[index + 1] = number

        def renumbered(word: Word) -> Word:
            form, lemma, upos, xpos, feats, head, deprel, deps, misc = word
            if deps != NONE:
                edges = sorted(
                    [
                        (numbers[old], *rest)
                        for old, *rest in _edges(deps)
                        if numbers[old] or not old
                    ]
                )
                deps = join_items([f"{number}{rest}" for number, _, rest in edges])
            return word_of((form, lemma, upos, xpos, feats, numbers[head], deprel, deps, misc))

        nodes = [
            EmptyNode(numbers[after], number, renumbered(word))
            for after, number, word in self.empty_nodes
        ]
        return Tree(
            [*map(renumbered, words or (self.words[index] for index in order))],
            self.comments if comments is None else comments,
            multiword_tokens,
            tuple(sorted(nodes)),
            self.place,
        )


@lru_cache(maxsize=10_000)
def _edges(deps: str) -> list[tuple[int, int, str]]:
    """For each edge in DEPS, the two numbers of its head, and all that follows the first."""
    edges = []
    for edge in deps.split("|"):
        whole, _, part = edge.partition(":")[0].partition(".")
        edges.append((int(whole), int(part or 0), edge[len(whole) :]))
    return edges


def ancestors(heads: Sequence[int], word: int) -> list[int]:
    """A word's head, that word's head, and so on to the root, given `Tree.heads`."""
    found = []
    while (word := heads[word]) >= 0:
        found.append(word)
    return found


def _check_heads(heads: list[int]) -> None:
    if not heads:
        raise TreeError("a tree needs at least one word")
    root = None
    for index, head in enumerate(heads):
        if not 0 <= head <= len(heads):
            raise TreeError(
                f"the head of word {index + 1} is {head}, but the sentence has no such word. "
                f"Give a number from 1 to {len(heads)}, or 0 for the root",
                index,
            )
        if head == 0:
            if root is not None:
                raise TreeError(
                    f"word {index + 1} is a second root, after word {root + 1}. "
                    "Attach one to the other, or part two sentences with a blank line",
                    index,
                )
            root = index
    first_visitor = [-1] + [0] * len(heads)
    for start in range(1, len(heads) + 1):
        number = start
        while not first_visitor[number]:
            first_visitor[number], number = start, heads[number - 1]
        if first_visitor[number] == start:
            raise TreeError(
                f"word {number} is its own ancestor, so the heads form a cycle. "
                "Give heads that lead from every word to one root, whose head is 0",
                number - 1,
            )
