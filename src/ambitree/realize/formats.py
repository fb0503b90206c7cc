"""Realizations as lines of text or tokens, as CoNLL-U, or as one SVG."""

from collections.abc import Iterable, Iterator

from ambitree.drawing import captioned, svg_document
from ambitree.realize import Format
from ambitree.realize.picture import draw
from ambitree.realize.realization import Realization
from ambitree.ud import conllu
from ambitree.ud.tree import SENTENCE_ID

_OUR_COMMENTS = ("# rank = ", "# score = ", "# unordered = ")


def write(
    results: Iterable[Realization], format: Format, *, ranked: bool = False, mapped: bool = False
) -> Iterator[str]:
    """The parts of one document. `ranked` adds the alternatives, and `mapped` the old positions."""
    entries = (
        (result, number, rank if ranked else 0)
        for number, best in enumerate(results, 1)
        for rank, result in enumerate([best, *best.alternatives], 1)
    )
    if format == "svg":
        yield svg_document(
            captioned(f"order {rank}, score {each.score:.3f}", draw(each)) if rank else draw(each)
            for each, _, rank in entries
        )
        return
    for result, number, rank in entries:
        if format == "conllu":
            comments = _comments(result, number, rank)
            yield conllu.write(result.as_tree(comments, old_ids=mapped))
            continue
        fields = [str(number), str(rank), f"{result.score:.4f}"] if rank else []
        if format == "text":
            fields.append(result.text)
        else:  # a map has one number for each word
            fields.append(
                " ".join(
                    ["_".join(form.split()) for form in result.forms] if mapped else result.tokens
                )
            )
        if mapped:
            fields.append(" ".join([str(index + 1) for index in result.order]))
        yield "\t".join(fields) + "\n"


def _comments(result: Realization, number: int, rank: int) -> list[str]:
    comments = [each for each in result.source.comments if not each.startswith(_OUR_COMMENTS)]
    if result.source.name is None:
        comments.insert(0, f"# sent_id = {number}")
    if rank:
        suffix = f"-{rank}" if rank > 1 else ""  # identifiers must be unique
        comments = [each + suffix if SENTENCE_ID.match(each) else each for each in comments]
        comments += [f"# rank = {rank}", f"# score = {result.score:.4f}"]
    if not result.complete:
        comments.append("# unordered = yes")
    return comments
