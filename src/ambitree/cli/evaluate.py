"""`ambitree evaluate`"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from cyclopts import App, Parameter

from ambitree.cli.options import Encoding, Model, Output, Threads, TreeInput, refuse_unused
from ambitree.cli.outputs import check_outputs
from ambitree.cli.proving import ProverOptions
from ambitree.cli.workers import in_workers
from ambitree.destinations import format_of, open_output
from ambitree.errors import AmbitreeError
from ambitree.evaluation.report import Report

app = App(name="evaluate", help="Score a model against gold data.")

Format = Annotated[
    Literal["table", "json"] | None,
    Parameter(help="A table to read, or one JSON object. By default the output's name decides."),
]


@app.command
def parser(
    gold: list[str],
    /,
    *,
    given: Literal["words", "supertags", "derivations"] = "words",
    split: Literal["train", "dev", "test", "all"] | None = None,
    model: Model = None,
    format: Format = None,
    output: Output = "-",
    encoding: Encoding = "utf-8",
) -> None:
    """Give tag accuracy, labelled and unlabelled dependency F-scores, and coverage.

    A UD treebank gives the accuracy of tags, lemmas and trees instead.

    Parameters
    ----------
    gold
        Corpora in any format that training reads. A PARG or C&C dependency file may follow each.
    given
        The gold labels to start from. `supertags` scores the search alone, and `derivations`
        only the reading of dependencies.
    split
        The part of a corpus that has standard splits: a CCGbank folder, or the GMB. By default `dev`.
    """
    from ambitree.evaluation.parsing import evaluate_parser
    from ambitree.evaluation.references import read_references
    from ambitree.parse.parser import Parser

    format = _checked(format, output, gold)
    loaded = Parser.load(model)
    convert = loaded.config.conventions == "ccgbank"
    references = read_references(gold, split, convert=convert, encoding=encoding)
    _write(evaluate_parser(loaded, references, given), format, output)


@app.command
def realizer(
    gold: list[str],
    /,
    *,
    order_only: bool = False,
    hints: bool = False,
    projective: bool = False,
    trees: str | None = None,
    outputs: str | None = None,
    input: TreeInput = None,
    model: Model = None,
    format: Format = None,
    output: Output = "-",
    encoding: Encoding = "utf-8",
) -> None:
    """Give BLEU, NIST, DIST, exact match, Spearman's rho and projectivity.

    Parameters
    ----------
    gold
        Treebanks, whose order and forms are hidden from the model. With --trees or --outputs,
        tokenised reference sentences.
    order_only
        Give the model the forms, in lower case, and score only its order.
    hints
        Give the model the shared task's lin= hints.
    projective
        Let no arcs cross.
    trees
        Unordered trees to realize and score against the references.
    outputs
        Any system's tokenised sentences, to score against the references.
    """
    from ambitree.evaluation.realizing import evaluate_realizer
    from ambitree.evaluation.strings import read_sentences, score_sentences
    from ambitree.realize.config import PROJECTIVE
    from ambitree.realize.realizer import Realizer
    from ambitree.ud.conllu import read_conllu
    from ambitree.ud.treebank import read_treebank

    format = _checked(format, output, [*gold, trees, outputs])
    if sum(map(bool, (trees, outputs, order_only or hints))) > 1:
        raise AmbitreeError("give only one of --trees, --outputs, and --order-only or --hints")
    if outputs:
        refuse_unused("on --outputs", model=model, projective=projective, input=input)
        return _write(
            score_sentences(read_sentences(outputs, encoding), outputs, gold, encoding),
            format,
            output,
        )
    loaded = Realizer.load(model)
    if loaded.config.orderer != "families":
        refuse_unused("on Dyer's models", projective=projective)
    if projective:
        loaded = loaded.with_config(replace(loaded.config, lift_threshold=PROJECTIVE))
    if trees:
        lines = [
            " ".join(each.tokens)
            for each in loaded.pipe(read_conllu(trees, input, encoding=encoding), force=True)
        ]
        report = score_sentences(lines, f"{loaded.folder.name} on {trees}", gold, encoding)
    else:
        treebank = [tree for path in gold for tree in read_treebank(path, input, encoding)]
        report = evaluate_realizer(loaded, treebank, order_only=order_only, hints=hints)
    _write(report, format, output)


@app.command
def entailment(
    gold: list[str],
    /,
    *,
    options: ProverOptions = ProverOptions(),
    format: Format = None,
    output: Output = "-",
    encoding: Encoding = "utf-8",
    threads: Threads = None,
) -> None:
    """Give the accuracy of the prover's labels, and the precision and recall of those that are not neutral.

    Parameters
    ----------
    gold
        SICK's tables, or FraCaS in MacCartney's XML.
    """
    from ambitree.evaluation.entailment import read_problems, score_labels
    from ambitree.logic.prover import BATCH_SIZE

    format = _checked(format, output, [*gold, *options.files])
    problems = [problem for path in gold for problem in read_problems(path, encoding)]
    prover = options.load()
    results = in_workers(
        lambda batch: [
            (each.label, each.out_of_budget) for each in prover.pipe(own[:2] for _, own in batch)
        ],
        problems,
        batch_size=BATCH_SIZE,
        threads=threads,
    )
    labels, unfinished = zip(*results, strict=True)
    settings: dict[str, str | int] = {
        "model": prover.parser.folder.name,
        "logic": "one scene" if prover.same_scene else "plain",
        "out of budget": sum(unfinished),
    }
    _write(score_labels(problems, labels, settings), format, output)


def _checked(format: Format, output: str, inputs: Sequence[str | None]) -> Literal["table", "json"]:
    check_outputs({"--output": output}, inputs)
    default: Literal["table", "json"] = "table"
    return format or format_of(output, (default, "json"), default)


def _write(report: Report, format: str, output: str) -> None:
    with open_output(output) as stream:
        print(report.to_json() if format == "json" else report, file=stream)
