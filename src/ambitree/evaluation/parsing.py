"""Tag accuracy, labelled and unlabelled dependency F-scores, and coverage."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ambitree.ccg.category import Category
from ambitree.ccg.dependencies import Dependency, dependencies
from ambitree.ccg.gold import GoldSentence
from ambitree.ccg.search import MAX_WORDS
from ambitree.errors import AmbitreeError
from ambitree.evaluation.references import Reference
from ambitree.evaluation.report import Report, f_score, percent
from ambitree.evaluation.trees import tree_scores
from ambitree.parse.parser import Parser
from ambitree.text.sentences import sentence_of_words
from ambitree.ud.tree import Tree

Given = Literal["words", "supertags", "derivations"]


class _Prediction(NamedTuple):
    tagged: Sequence[Category]
    supertags: Sequence[Category]
    dependencies: Sequence[Dependency]
    complete: bool
    ud: Tree | None = None


def evaluate_parser(
    parser: Parser, references: Sequence[Reference], given: Given = "words"
) -> Report:
    """Score the parser, started from gold words, gold supertags or gold derivations."""
    pairs = [(_predict(parser, reference.sentence, given), reference) for reference in references]
    gold_tags = [tag for reference in references for tag in reference.sentence.supertags]
    settings: dict[str, str | int] = {
        "model": parser.folder.name,
        "given": f"gold {given}",
        "sentences": len(references),
        "words": sum(len(reference.sentence.words) for reference in references),
    }
    if any(reference.converted for reference in references):
        settings["gold"] = "converted to CCGbank's conventions, as the model's training data was"

    scores = {}
    if given == "words" and gold_tags:
        predictions = [prediction for prediction, each in pairs if each.sentence.supertags]
        tagged = [tag for prediction in predictions for tag in prediction.tagged]
        searched = [tag for prediction in predictions for tag in prediction.supertags]
        scores = {
            "tag accuracy": _accuracy(tagged, gold_tags),
            "tag accuracy without [nb] and [num]": _accuracy(_coarse(tagged), _coarse(gold_tags)),
            "tag accuracy after the search": _accuracy(searched, gold_tags),
        }
    if trees := [
        (ours.ud, each.sentence.ud) for ours, each in pairs if ours.ud and each.sentence.ud
    ]:
        scores |= tree_scores(trees)
    elif given == "words" and not gold_tags:
        raise AmbitreeError(
            f"{references[0].sentence.place}: there are no supertags here, and the model predicts "
            "no UD trees. Turn the trees into derivations with `ambitree convert` first"
        )
    scores["coverage"] = percent(sum(prediction.complete for prediction, _ in pairs), len(pairs))

    scored = [(prediction, gold) for prediction, (_, gold, *_) in pairs if gold is not None]
    if scored:
        sources = dict.fromkeys(each.source for each in references if each.dependencies is not None)
        settings["dependencies"] = f"of {len(scored)} sentences, from {' and '.join(sources)}"
        scores |= _dependency_scores(scored, "")
        scores |= _dependency_scores(
            [pair for pair in scored if pair[0].complete], ", complete parses only"
        )
    return Report(settings, scores)


def _predict(parser: Parser, sentence: GoldSentence, given: Given) -> _Prediction:
    if given == "derivations":
        if sentence.derivation is None:
            raise AmbitreeError(f"{sentence.place}: there is no gold derivation to start from")
        return _Prediction(
            [], sentence.supertags, dependencies(sentence.derivation, sentence.words), True
        )
    if given == "supertags" and not sentence.supertags:
        raise AmbitreeError(f"{sentence.place}: there are no gold supertags to start from")
    if given == "supertags":
        parse = parser.parse_supertags(sentence.words, sentence.supertags)
        tagged = parse.supertags
    elif len(sentence.words) > MAX_WORDS:
        parse = parser.parse_words(sentence.words)
        tagged = parse.supertags
    else:
        scores = parser.supertagger(sentence.words)
        parse = parser.decode(sentence_of_words(sentence.words), scores)
        tagged = tuple(parser.supertagger.tags[tag] for tag in scores["tags"].argmax(1))
    return _Prediction(tagged, parse.supertags, parse.dependencies, parse.complete, parse.ud)


def _accuracy(predicted: Sequence[str], gold: Sequence[str]) -> float:
    return percent(
        sum(ours == theirs for ours, theirs in zip(predicted, gold, strict=True)), len(gold)
    )


def _coarse(tags: Sequence[str]) -> list[str]:
    return [re.sub(r"\[(nb|num)\]", "", tag) for tag in tags]


def _dependency_scores(
    pairs: Sequence[tuple[_Prediction, list[Dependency]]], suffix: str
) -> dict[str, float]:
    """Micro-averaged. An incomplete parse counts with the dependencies inside its fragments."""
    predicted = {
        (index, each) for index, (ours, _) in enumerate(pairs) for each in ours.dependencies
    }
    gold = {(index, each) for index, (_, theirs) in enumerate(pairs) for each in theirs}
    predicted_links, gold_links = (
        {(index, each.functor, each.argument) for index, each in labelled}
        for labelled in (predicted, gold)
    )
    return {
        f"LF{suffix}": f_score(len(predicted & gold), len(predicted), len(gold)),
        f"UF{suffix}": f_score(
            len(predicted_links & gold_links), len(predicted_links), len(gold_links)
        ),
    }
