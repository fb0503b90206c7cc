"""`ambitree evaluate`"""

from typing import Annotated, Literal

from cyclopts import App, Parameter

from ambitree.cli.options import Encoding, Model, Output
from ambitree.evaluation.report import Report
from ambitree.files import open_output

app = App(name="evaluate", help="Score a model against gold data.")

Format = Annotated[Literal["table", "json"], Parameter(help="A table to read, or one JSON object.")]


@app.command
def parser(
    gold: list[str],
    /,
    *,
    given: Literal["words", "supertags", "derivations"] = "words",
    split: Literal["train", "dev", "test", "all"] = "dev",
    model: Model = "en",
    format: Format = "table",
    output: Output = "-",
    encoding: Encoding = "utf-8",
) -> None:
    """Give tag accuracy, labelled and unlabelled dependency F-scores, and coverage.

    Parameters
    ----------
    gold
        Corpora in any format that training reads. A PARG or C&C dependency file may follow each.
    given
        The gold labels to start from. `supertags` scores the search alone, and `derivations`
        only the reading of dependencies.
    split
        The part of a corpus that has standard splits: a CCGbank folder, or the GMB.
    """
    from ambitree.ccg.parser import Parser
    from ambitree.evaluation.parsing import evaluate_parser
    from ambitree.evaluation.references import read_references

    loaded = Parser.load(model)
    convert = loaded.folder.config.get("conventions") == "ccgbank"
    references = read_references(gold, split, convert=convert, encoding=encoding)
    _write(evaluate_parser(loaded, references, given), format, output)


def _write(report: Report, format: str, output: str) -> None:
    with open_output(output) as stream:
        print(report.to_json() if format == "json" else report, file=stream)
