"""Runs `ambitree reorder` in workers, and adds up their measures."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TextIO

from ambitree.cli.realizations import Entry, document, entry
from ambitree.cli.trees import Item, TreeSource
from ambitree.cli.workers import in_workers
from ambitree.evaluation.word_order import OrderChange
from ambitree.files import Line
from ambitree.reorder.reorderer import Reorderer
from ambitree.surface import Format

_BATCH_SIZE = 128


@dataclass(frozen=True)
class Reordering:
    reorderer: Reorderer
    source: TreeSource
    format: Format
    mapped: bool
    named: set[str]
    """The relations that options name."""

    def run(
        self, sources: Iterable[Iterator[Line]], stream: TextIO, threads: int | None
    ) -> OrderChange:

        def entries() -> Iterator[Entry]:
            items = self.source.items(sources)
            for result in in_workers(self._work, items, batch_size=_BATCH_SIZE, threads=threads):
                if isinstance(result, Entry):
                    yield result
                else:
                    change.merge(result)

        change = OrderChange()
        stream.writelines(document(entries(), self.format, named=self.named))
        stream.flush()
        return change

    def _work(self, batch: list[tuple[int, Item]]) -> Iterator[Entry | OrderChange]:
        """An entry for each tree, and then the batch's measures."""

        change, mapped = OrderChange(), self.mapped or self.format == "conllu"
        results = self.reorderer.pipe(self.source.trees([item for _, item in batch]))
        for number, result in enumerate(results, batch[0][0]):
            change.add(result)
            yield entry(result, number, self.format, named=self.named, mapped=mapped)
        yield change
