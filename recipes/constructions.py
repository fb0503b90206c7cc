"""Fills the templates of `constructions.toml` with words, to give derivations with their UD trees."""

import random
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ambitree.ccg.category import Category
from ambitree.ccg.grammar import Grammar
from ambitree.ccg.parse import Parse
from ambitree.ccg.rules import STANDARD
from ambitree.ccg.search import Candidates, crossing_costs, search
from ambitree.text.sentences import sentence_of_words
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word, items, join_items

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
PARTS: dict[str, list[str]] = _FILE["parts"]
TEMPLATES: list[str] = [each for group in _FILE["templates"].values() for each in group]

_MIN_COUNT = 2
_TRANSITIVE_SHARE, _INTRANSITIVE_SHARE = 0.6, 0.1


class Vocabulary:
    """A treebank's words: their usual tags, and which of them can fill a slot."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self._tags: defaultdict[tuple[str, ...], Counter[tuple[str, str]]] = defaultdict(Counter)
        uses, objects, complements = Counter[str](), Counter[str](), Counter[str]()
        counts = Counter[tuple[str, str, str]]()
        for tree in trees:
            for word in tree.words:
                for key in _keys(word.form, word.xpos, word.deprel):
                    self._tags[key][word.upos, word.feats] += 1
                is_plain = word.form.istitle() if word.xpos == "NNP" else word.form.islower()
                if (
                    is_plain
                    and word.form.isalpha()
                    and "Typo" not in word.feats
                    and word.upos != "AUX"
                ):
                    counts[word.form, word.lemma, word.xpos] += 1
                uses[word.lemma] += word.upos == "VERB"
                if word.head and (word.deprel == "obj" or word.deprel == "aux:pass"):
                    objects[tree.words[word.head - 1].lemma] += 1
                elif word.head and word.deprel in ("xcomp", "ccomp", "expl"):
                    complements[tree.words[word.head - 1].lemma] += 1

        self._pools: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
        for (form, lemma, xpos), count in counts.items():
            if count < _MIN_COUNT:
                continue
            if not xpos.startswith("VB"):
                self._pools[xpos, False].append(form)
            elif objects[lemma] >= _TRANSITIVE_SHARE * uses[lemma]:
                self._pools[xpos, True].append(form)
            elif objects[lemma] + complements[lemma] <= _INTRANSITIVE_SHARE * uses[lemma]:
                self._pools[xpos, False].append(form)

    def forms(self, xpos: str, supertag: Category) -> list[str]:
        return self._pools[xpos, xpos.startswith("VB") and supertag.endswith("/NP")]

    def word(self, form: str, xpos: str, head: int, deprel: str) -> Word:
        tags = next((self._tags[key] for key in _keys(form, xpos, deprel) if self._tags[key]), None)
        upos, feats = tags.most_common(1)[0][0] if tags else ("X", "_")
        lemma = form if xpos == "NNP" or form == "I" else form.lower()
        return Word(form, lemma, upos, xpos, feats, head, deprel)


def _keys(form: str, xpos: str, deprel: str) -> list[tuple[str, ...]]:
    """From the most telling. A verb's features come from its tag, and not from its most common use."""
    if xpos.startswith("VB"):
        return [(xpos, "auxiliary" if deprel in ("aux", "cop") else "verb")]
    return [(form.lower(), xpos, deprel), (form.lower(), xpos), (xpos,)]


@dataclass
class _Draft:
    """A sentence as its template is filled, from left to right."""

    vocabulary: Vocabulary
    rng: random.Random
    forms: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    supertags: list[Category] = field(default_factory=list)
    arcs: dict[int, tuple[int, str]] = field(default_factory=dict)
    phrases: list[tuple[int, int]] = field(default_factory=list)

    def fill(self, template: str) -> int:
        """Add a template's words, and return the index of their head."""
        start = len(self.forms)
        rows = [item.partition("@") for item in template.split()]
        heads = [
            self.fill(self.rng.choice(PARTS[name])) if name in PARTS else self._add(name)
            for name, _, _ in rows
        ]
        for own, (_, _, arc) in zip(heads, rows, strict=True):
            if arc:
                number, deprel = arc.split(":", 1)
                self.arcs[own] = heads[int(number) - 1] + 1, deprel
        [head] = [own for own in heads if own not in self.arcs]
        if self.tags[head].startswith("NN"):
            self.phrases.append((start, len(self.forms)))
        return head

    def _add(self, item: str) -> int:
        forms, xpos, short = item.split("|")
        supertag = Category.parse(
            re.sub(r"<(\w+)>", r"(S[\1]\\NP)", short.replace("<>", r"(S\NP)"))
        )
        choices = self.vocabulary.forms(xpos, supertag) if forms == "*" else re.split(r"\b,", forms)
        if not choices:
            raise LookupError(item)
        self.forms.append(self.rng.choice(choices))
        self.tags.append("VBP" if xpos == "VB" and "S[dcl]" in supertag[:8] else xpos)
        self.supertags.append(supertag)
        return len(self.forms) - 1

    def tree(self) -> Tree:
        forms = [
            "an" if form == "a" and following[:1] in "aeio" else form
            for form, following in zip(self.forms, [*self.forms[1:], "."], strict=True)
        ]
        if forms[-1] in ".?":
            forms[0] = forms[0][0].upper() + forms[0][1:]
        words = [
            self.vocabulary.word(form, xpos, *self.arcs.get(index, (0, "root")))
            for index, (form, xpos) in enumerate(zip(forms, self.tags, strict=True))
        ]
        return Tree([_in_context(number, words) for number in range(1, len(words) + 1)])


def _in_context(number: int, words: Sequence[Word]) -> Word:
    """With the features that its subject, or its kind of clause, decides."""
    word = words[number - 1]
    feats = dict(item.split("=") for item in items(word.feats))
    clause = word.head if word.deprel in ("aux", "cop") else number
    if word.xpos in ("VBD", "VBP"):
        for subject in words:
            if subject.head == clause and subject.deprel == "nsubj":
                own = dict(item.split("=") for item in items(subject.feats))
                feats |= {"Number": own.get("Number", "Sing"), "Person": own.get("Person", "3")}
    if word.xpos in ("WP", "WDT"):
        feats["PronType"] = "Int" if number == 1 else "Rel"
    return word._replace(feats=join_items([f"{name}={feats[name]}" for name in sorted(feats)]))


def filled_templates(vocabulary: Vocabulary, n_each: int, seed: int) -> Iterator[Parse]:
    """A template is left out if the vocabulary has no word for one of its slots."""
    rng, drafts = random.Random(seed), []
    for template in TEMPLATES * n_each:
        draft = _Draft(vocabulary, rng)
        try:
            draft.fill(template)
        except LookupError:
            continue
        drafts.append(draft)
    grammar = Grammar.compile((tag for draft in drafts for tag in draft.supertags), STANDARD)
    for draft in drafts:
        tree = draft.tree()
        sentence = sentence_of_words([word.form for word in tree.words])
        costs = crossing_costs(len(tree), draft.phrases, cost=5.0)
        [analysis] = search(grammar, Candidates.given(draft.supertags, grammar), costs)
        if not analysis.complete:
            raise ValueError(f"the grammar has no derivation for: {sentence.text}")
        yield Parse(
            text=sentence.text,
            words=sentence.words,
            derivation=analysis.derivations[0],
            score=0.0,
            ud=tree,
        )
