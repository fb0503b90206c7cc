"""A parser for lambeq, wherever it takes a `CCGParser`."""

from collections.abc import Iterable
from functools import lru_cache

from lambeq import CCGParser, CCGRule, CCGTree, CCGType, VerbosityLevel
from lambeq.core.utils import tokenised_batch_type_check, untokenised_batch_type_check
from tqdm.auto import tqdm

from ambitree.ccg.category import FORWARD, PUNCTUATION, Atom, Category, Conjunct, Functor
from ambitree.ccg.derivation import Node, fold
from ambitree.ccg.formats.common import conventional
from ambitree.ccg.parse import Parse
from ambitree.ccg.rule import Rule
from ambitree.errors import AmbitreeError, quoted
from ambitree.files import StrPath
from ambitree.models.folder import CPU
from ambitree.parse.parser import Parser
from ambitree.text.sentences import Sentence, sentence_of_words
from ambitree.text.words import listed, split_words

_ATOMS = {"N": "n", "NP": "np", "S": "s", "PP": "p", "conj": "conj"} | dict.fromkeys(
    PUNCTUATION, "punc"
)


class AmbitreeParser(CCGParser):  # type: ignore[misc]
    """Gives lambeq one `CCGTree` for each sentence. A sentence is never split."""

    def __init__(
        self,
        model: StrPath | None = None,
        *,
        root_cats: Iterable[str] | None = None,
        verbose: str = VerbosityLevel.SUPPRESS.value,
        device: str = CPU,
    ) -> None:
        """`root_cats`, such as `["NP"]`, are the categories that a tree may have at its root."""
        super().__init__(root_cats=root_cats and listed(root_cats), verbose=verbose)
        parser = Parser.load(model, device=device)
        self.parser = parser.with_roots(self.root_cats) if self.root_cats else parser

    def sentences2trees(
        self,
        sentences: list[str] | list[list[str]],
        tokenised: bool = False,
        suppress_exceptions: bool = False,
        verbose: str | None = None,
    ) -> list[CCGTree | None]:
        """A sentence with no derivation raises `AmbitreeError` or, if suppressed, gives None."""
        is_valid = tokenised_batch_type_check if tokenised else untokenised_batch_type_check
        if isinstance(sentences, str) or not is_valid(sentences):
            kind = "list[list[str]]" if tokenised else "list[str]"
            raise ValueError(f"`tokenised` is {tokenised}, so `sentences` must be a {kind}")
        split = [_split(sentence) for sentence in sentences]
        parses = self.parser.parse_sentences(filter(None, split))
        quiet = (verbose or self.verbose) != VerbosityLevel.PROGRESS.value
        trees = []
        for sentence in tqdm(split, desc="Parsing sentences", leave=False, disable=quiet):
            try:
                if sentence is None:
                    raise AmbitreeError(
                        "a sentence is empty. Give suppress_exceptions=True to get None"
                    )
                trees.append(to_ccg_tree(next(parses)))
            except AmbitreeError:
                if not suppress_exceptions:
                    raise
                trees.append(None)
        return trees


def _split(sentence: str | list[str]) -> Sentence | None:
    if isinstance(sentence, str):
        return Sentence(text=sentence, words=words) if (words := split_words(sentence)) else None
    forms = [word for word in sentence if word.strip()]
    return sentence_of_words(forms) if forms else None


def to_ccg_tree(parse: Parse) -> CCGTree:
    if parse.derivation is None:
        raise AmbitreeError(
            f"no derivation spans {quoted(parse.text)}, and lambeq has no rule for fragments. "
            "Give suppress_exceptions=True to get None"
        )
    return fold(
        conventional(parse.derivation),
        lambda leaf: CCGTree(parse.words[leaf.index].form, biclosed_type=_type(leaf.category)),
        _node,
    )


def _node(node: Node, children: list[CCGTree]) -> CCGTree:
    rule, wanted = node.rule, _type(node.category)
    if rule in (
        Rule.LEFT_TYPE_CHANGE,
        Rule.RIGHT_TYPE_CHANGE,
    ):  # lambeq changes the type and absorbs the comma in two steps
        side = int(rule == Rule.LEFT_TYPE_CHANGE)
        children[side] = CCGTree(
            rule=CCGRule.UNARY, biclosed_type=wanted, children=[children[side]]
        )
        rule = Rule.LEFT_PUNCTUATION if side else Rule.RIGHT_PUNCTUATION
    if rule == Rule.LEFT_PUNCTUATION and node.children[0].category == "conj":
        rule = Rule.FORWARD_APPLICATION
    name = "U" if rule == Rule.TYPE_CHANGE else rule.upper()
    if rule == Rule.TYPE_RAISING and isinstance(node.category, Functor):
        name = "FTR" if node.category.slash == FORWARD else "BTR"
    return CCGTree(rule=name, biclosed_type=wanted, children=children)


@lru_cache(maxsize=10_000)
def _type(category: Category) -> CCGType:
    if isinstance(category, Functor):
        return _type(category.result).slash(category.slash, _type(category.argument))
    if isinstance(category, Conjunct):
        return _type(category.base) >> _type(category.base)
    if not isinstance(category, Atom) or category.name not in _ATOMS:
        raise AmbitreeError(
            f"lambeq has no type for {category}. Use a model in CCGbank's conventions"
        )
    return CCGType(_ATOMS[category.name])
