"""From analyses and labelled words to a `Parse`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

from ambitree.ccg.category import Category
from ambitree.ccg.derivation import Leaf
from ambitree.ccg.parse import UNKNOWN_POS, Parse
from ambitree.ccg.search import MAX_WORDS, Analysis
from ambitree.parallel import check_cancelled
from ambitree.parse.supertagger import Supertagger
from ambitree.text.sentences import Sentence
from ambitree.ud.sentences import tree_of_sentence
from ambitree.ud.word import NONE, Word


def result(
    sentence: Sentence, analyses: Sequence[Analysis], labelled: Sequence[Sequence[Word]] = ()
) -> Parse:
    """The first analysis, with the others as its alternatives. `labelled` has each one's UD words."""
    # Each of a given parse's alternatives has its own parts of speech.
    given = sentence.alternatives if isinstance(sentence, Parse) else ()
    sources = chain([sentence], given, repeat(sentence))
    best, *others = (
        _parse(source, analysis, labelled[rank] if labelled else ())
        for rank, (source, analysis) in enumerate(zip(sources, analyses, strict=False))
    )
    return replace(best, alternatives=tuple(others)) if others else best


def _parse(sentence: Sentence, analysis: Analysis, words: Sequence[Word]) -> Parse:
    pos = sentence.pos
    if words and (not pos or UNKNOWN_POS in pos):
        pos = [word.upos if word.xpos == NONE else word.xpos for word in words]
    return Parse(
        text=sentence.text,
        words=sentence.words,
        file=sentence.file,
        line=sentence.line,
        offset=sentence.offset,
        pos=pos,
        derivation=analysis.derivations[0] if analysis.complete else None,
        fragments=() if analysis.complete else tuple(analysis.derivations),
        score=round(analysis.score, 6),  # as JSON has it
        ud=tree_of_sentence(sentence, words) if words else None,
    )


def analyses_of(parse: Parse) -> list[Analysis]:
    ranked = (parse, *parse.alternatives)
    return [Analysis([*each.trees], each.score, each.complete) for each in ranked]


def unsearched(supertags: Sequence[Category], score: float) -> Analysis:
    """Each word as a fragment of its own."""
    return Analysis(
        [Leaf(tag, index) for index, tag in enumerate(supertags)], score, complete=False
    )


def tag_in_parts(tagger: Supertagger, forms: Sequence[str]) -> tuple[Analysis, list[Word]]:
    """The best supertags of any number of words, and a UD tree in which each part hangs from the first."""
    score, root = 0.0, 0
    supertags: list[Category] = []
    words: list[Word] = []
    for start in range(0, len(forms), MAX_WORDS):
        check_cancelled()
        part = forms[start : start + MAX_WORDS]
        scores = tagger(part)
        supertags += [tagger.tags[tag] for tag in scores["tags"].argmax(1)]
        score += float(scores["tags"].max(1).sum())
        # A part is no sentence, so a search for a tree that keeps the rules would be long and vain.
        for word in tagger.labels.decode(part, scores, max_trees=0) if tagger.labels else ():
            if word.head:
                word = word._replace(head=start + word.head)
            elif root:
                word = word._replace(head=root, deprel="dep")
            else:
                root = len(words) + 1
            words.append(word)
    return unsearched(supertags, score), words
