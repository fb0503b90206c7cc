"""Derivations as Prolog terms: Boxer's, which LangPro reads too, and for reading also the PMB's."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ambitree.ccg.category import Atom, Category, Functor
from ambitree.ccg.derivation import Derivation, Leaf, Node, fold, infer_node, leaves
from ambitree.ccg.formats.common import FRAGMENTS, QUANTIFYING, conventional, lemmas_and_tags
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.parse import UNKNOWN_POS, Parse
from ambitree.ccg.rule import Rule
from ambitree.errors import AmbitreeError, quoted
from ambitree.files import Line, Place

START = r""":- encoding(utf8).
:- op(601, xfx, (/)).
:- op(601, xfx, (\)).
:- multifile ccg/2, id/2, ccg_alternative/3.
:- discontiguous ccg/2, id/2, ccg_alternative/3.

"""

_FRAGMENTS = FRAGMENTS.lower()
_ALTERNATIVE = "ccg_alternative("
_NAMES = {".": "period", ",": "comma", ":": "colon", ";": "semicolon"}
_MARKS = {name: Atom(mark) for mark, name in _NAMES.items()}
_RULES = {
    Rule.FORWARD_CROSSED: "fxc",
    Rule.BACKWARD_CROSSED: "bxc",
    Rule.GENERAL_FORWARD_CROSSED: "gfxc",
    Rule.GENERAL_BACKWARD_CROSSED: "gbxc",
    Rule.TYPE_CHANGE: "lx",
}
_ESCAPE = r"\\(?:x([0-9a-f]{1,4})\\|(.))"
_QUOTED = r"'(?:[^'\\]|\\x[0-9a-f]{1,4}\\|\\.)*+'"
_CATEGORY = r"(?:[\w:/\\().;]++|,(?=\s*,))"
_PIECE = re.compile(
    rf"""[\s,]*+(?:
        t\(\s*(?P<supertag>{_CATEGORY})\s*,\s*(?P<word>{_QUOTED})
           (?:\s*,\s*{_QUOTED}\s*,\s*(?P<pos>{_QUOTED}))? (?:{_QUOTED}|[^'()])*+\)
      | (?P<rule>\w+)\(\s*(?P<category>{_CATEGORY})\s*,(?:\s*(?!\w+\(){_CATEGORY}\s*,)?
      | \) )""",
    re.VERBOSE,
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_SENTENCE_START = re.compile(r"\s*ccg(?:_alternative)?\(\s*(\w+)\s*,(?:\s*\d+\s*,)?")


def read(lines: Iterable[Line]) -> Iterator[GoldSentence]:
    """Terms `ccg(N, Tree).`, each beginning a line."""
    term: list[Line] = []
    for line in lines:
        if _SENTENCE_START.match(line.text) and term:
            yield _read_term(term)
            term = []
        if line.text.strip() and not line.text.lstrip().startswith((":-", "%", "id(")):
            term.append(line)
    if term:
        yield _read_term(term)


def _read_term(lines: list[Line]) -> GoldSentence:
    text = "\n".join(line.text for line in lines)

    def place_of(position: int) -> Place:
        return lines[text.count("\n", 0, len(text) - len(text[position:].lstrip(" \t\n,")))].place

    start = _SENTENCE_START.match(text)
    position = start.end() if start else 0
    words: list[str] = []
    pos: list[str] = []
    open_nodes: list[tuple[Category, list[Derivation]]] = []
    try:
        while start and (match := _PIECE.match(text, position)):
            if match["rule"]:
                open_nodes.append((_read_category(match["category"]), []))
                position = match.end()
                continue
            if match["word"]:
                finished: Derivation = Leaf(_read_category(match["supertag"]), len(words))
                words.append(_unquoted(match["word"]))
                if not words[-1].strip() or _SURROGATE.search(words[-1]):
                    raise AmbitreeError("a word is blank, or has half a character. Give its text")
                pos += [_unquoted(match["pos"])] if match["pos"] else []
            elif open_nodes and open_nodes[-1][1]:
                finished = infer_node(*open_nodes.pop())
            else:
                break
            position = match.end()
            if open_nodes:
                open_nodes[-1][1].append(finished)
            elif "".join(text[position:].split()) != ").":
                break
            else:
                return GoldSentence(
                    words=words,
                    supertags=[leaf.category for leaf in leaves(finished)],
                    pos=pos if len(pos) == len(words) else [UNKNOWN_POS] * len(words),
                    place=lines[0].place,
                    derivation=None if finished.category == _FRAGMENTS else finished,
                    name=start[1],
                    scheme=None if pos else "pmb",
                )
        raise AmbitreeError(
            f"the derivation breaks off at {quoted(text[position:].strip().partition(chr(10))[0])}. "
            "A sentence is ccg(N, Tree). and a leaf is t(Cat, 'Word', [...])"
        )
    except AmbitreeError as error:
        raise AmbitreeError(f"{place_of(position)}: {error}") from None


def _read_category(text: str) -> Category:
    return Category.parse(text).rewrite(lambda part: _MARKS.get(part, part))


def _unquoted(atom: str) -> str:
    return re.sub(_ESCAPE, lambda match: match[2] or chr(int(match[1], 16)), atom[1:-1])


def write(parse: Parse, number: int) -> str:
    """Alternatives have a predicate of their own, since LangPro takes a repeated number for another premise."""
    comment = f"% {parse.place}\n" if parse.place else ""
    alternatives = (
        f"{_ALTERNATIVE}{number}, {rank},\n{_term(each)}).\n\n"
        for rank, each in enumerate(parse.alternatives, 2)
    )
    return f"{comment}ccg({number},\n{_term(parse)}).\n\n{''.join(alternatives)}"


def _term(parse: Parse) -> str:
    annotations = [
        (lemma, "DT" if word.lower() in QUANTIFYING else tag)
        for word, (lemma, tag) in zip(parse.words, lemmas_and_tags(parse), strict=True)
    ]

    def at_leaf(leaf: Leaf) -> str:
        fields = map(_quote, (parse.words[leaf.index], *annotations[leaf.index], "O", "O"))
        return f" t({_spell(leaf.category)}, {', '.join(fields)})"

    def at_node(node: Node, children: list[str]) -> str:
        categories = [node.category]
        if node.rule in (Rule.TYPE_CHANGE, Rule.CONJUNCTION):
            categories.append(node.children[-1].category)
        body = ",\n".join(children).replace("\n", "\n ")
        return (
            f" {_RULES.get(node.rule, node.rule)}({', '.join(map(_spell, categories))},\n {body})"
        )

    *others, last = [
        fold(conventional(tree, parse.words), at_leaf, at_node) for tree in parse.trees
    ]
    if parse.complete:
        return last
    opening = f" {_FRAGMENTS}({_FRAGMENTS},\n"
    if not others:
        return f"{opening}{last})"
    return "".join(f"{opening}{tree},\n" for tree in others) + last + ")" * len(others)


@lru_cache(maxsize=30_000)
def _spell(category: Category) -> str:
    if isinstance(category, Functor):
        result, argument = (
            f"({_spell(part)})" if isinstance(part, Functor) else _spell(part)
            for part in (category.result, category.argument)
        )
        return result + category.slash + argument
    if not isinstance(category, Atom):  # a given supertag that ends in [conj]
        return _quote(category)
    parts = filter(None, (_NAMES.get(category.name, category.name.lower()), category.feature))
    return ":".join(
        part if re.fullmatch("[a-z][a-z0-9_]*", part) else _quote(part) for part in parts
    )


@lru_cache(maxsize=30_000)
def _quote(text: str) -> str:
    escaped = re.sub(r"['\\]", r"\\\g<0>", text)
    return (
        "'"
        + re.sub(
            "[\0-\x1f\x7f-\x9f\u2028\u2029]", lambda match: rf"\x{ord(match[0]):x}" + "\\", escaped
        )
        + "'"
    )
