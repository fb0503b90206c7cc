"""Realizations as lines of text or tokens, as CoNLL-U, or as one SVG."""

from ambitree.drawing import Part, captioned, titled
from ambitree.surface import Format
from ambitree.surface.realization import Realization
from ambitree.ud import conllu
from ambitree.ud.tree import INPUT_COMMENT, SENTENCE_ID

_OUR_COMMENTS = ("# rank = ", "# score = ", "# unordered = ", INPUT_COMMENT)


def parts(
    best: Realization, number: int, format: Format, *, ranked: bool = False, mapped: bool = False
) -> list[Part]:
    """A tree's parts of a document. `ranked` adds the alternatives, and `mapped` the old positions."""
    results = enumerate([best, *best.alternatives], 1) if ranked else [(0, best)]
    return [_part(result, number, rank, format, mapped) for rank, result in results]


def _part(result: Realization, number: int, rank: int, format: Format, mapped: bool) -> Part:
    if format == "svg":
        picture = titled(result.source.place, result.picture())
        return captioned(f"order {rank}, score {result.score:.3f}", picture) if rank else picture
    if format == "conllu":
        return conllu.write(result.as_tree(_comments(result, number, rank), old_ids=mapped))
    fields = [str(number), str(rank), f"{result.score:.4f}"] if rank else []
    if format == "text":
        fields.append(result.text)
    elif mapped:  # a map has one number for each word
        fields.append(" ".join(["_".join(form.split()) for form in result.forms]))
    else:
        fields.append(" ".join(result.tokens))
    if mapped:
        fields.append(" ".join([str(index + 1) for index in result.order]))
    return "\t".join(fields) + "\n"


def _comments(result: Realization, number: int, rank: int) -> list[str]:
    comments = [each for each in result.source.comments if not each.startswith(_OUR_COMMENTS)]
    if result.source.name is None:
        comments.insert(0, f"# sent_id = {number}")
    if result.source.place:
        comments.append(f"{INPUT_COMMENT}{result.source.place}")
    if rank:
        suffix = f"-{rank}" if rank > 1 else ""  # identifiers must be unique
        comments = [each + suffix if SENTENCE_ID.match(each) else each for each in comments]
        comments += [f"# rank = {rank}", f"# score = {result.score:.4f}"]
    if not result.complete:
        comments.append("# unordered = yes")
    return comments
