"""Runs `ambitree reorder` in workers, and adds up their measures."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TextIO

from ambitree.cli.outputs import watched
from ambitree.cli.realizations import Entry, entry, write
from ambitree.cli.sources import Sources
from ambitree.cli.trees import Item, TreeSource
from ambitree.cli.workers import in_workers
from ambitree.evaluation.word_order import OrderChange, dependency_length, random_projective_length
from ambitree.reorder.reorderer import Reorderer
from ambitree.surface import Format
from ambitree.surface.realization import Realization

_BATCH_SIZE = 128


@dataclass(frozen=True)
class Reordering:
    reorderer: Reorderer
    source: TreeSource
    format: Format
    mapped: bool
    named: set[str]
    """The relations that options name."""
    lengths: TextIO | None = None
    """Where each sentence's dependency lengths go."""

    def run(self, sources: Sources, stream: TextIO, threads: int | None) -> OrderChange:
        def entries() -> Iterator[Entry]:
            items = self.source.items(sources, keeps_blanks=self.format in ("text", "tokens"))
            for result in in_workers(
                self._work, items, batch_size=_BATCH_SIZE, threads=threads, is_idle=sources.is_idle
            ):
                if isinstance(result, Entry):
                    yield result
                elif isinstance(result, OrderChange):
                    change.merge(result)
                elif self.lengths:
                    self.lengths.write(result)

        change = OrderChange()
        if self.lengths:
            self.lengths.write("sentence\twords\tbefore\tafter\trandom\n")
        write(
            stream, watched(entries(), stream, sources, "sentences"), self.format, named=self.named
        )
        stream.flush()
        return change

    def _work(self, batch: list[tuple[int, Item]]) -> Iterator[Entry | str | OrderChange]:
        """An entry and any row of lengths for each tree, and then the batch's measures."""

        change, mapped = OrderChange(), self.mapped or self.format == "conllu"
        for number, tree in enumerate(self.source.trees([item for _, item in batch]), batch[0][0]):
            if tree is None:
                yield Entry(["\n"], None, set())
            else:
                change.add(result := self.reorderer(tree))
                yield entry(result, number, self.format, named=self.named, mapped=mapped)
                if self.lengths and result.complete:
                    yield _row_of_lengths(result, number)
        yield change


def _row_of_lengths(result: Realization, number: int) -> str:
    tree = result.source
    name = " ".join((tree.name or str(number)).split())
    n_words = sum(word.deprel != "punct" for word in tree.words)
    before, after = (dependency_length(tree, order) for order in (range(len(tree)), result.order))
    return f"{name}\t{n_words}\t{before}\t{after}\t{random_projective_length(tree):.2f}\n"
