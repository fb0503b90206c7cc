"""The realizer: an ordering model, and the tables that write its words."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeGuard

import numpy as np

from ambitree.errors import AmbitreeError, checked_nbest, located, needing_extra, quoted, suggestion
from ambitree.files import StrPath
from ambitree.models.folder import CPU, ModelFolder
from ambitree.models.runtime import Run, Runtime
from ambitree.morphology.tags import lone_word
from ambitree.parallel import Outcome, count_threads, map_batches
from ambitree.realize.checks import Checks
from ambitree.realize.config import RealizerConfig
from ambitree.realize.distance_orderers import AverageOrderer, MessagePassingOrderer
from ambitree.realize.family_orderer import FamilyOrderer
from ambitree.realize.problem import Order, Problem
from ambitree.samples import judged
from ambitree.surface.realization import Realization
from ambitree.surface.revision import merged_order, revise, unplaced_words
from ambitree.surface.surface import Surface
from ambitree.text.words import listed
from ambitree.ud.description import Description, describe
from ambitree.ud.limits import fits
from ambitree.ud.tree import Tree
from ambitree.ud.word import NONE, without_subtype

Orderer = Callable[[Sequence[Problem], int], list[list[Order]]]

BATCH_SIZE = 512
"""The window in which the network looks for trees of one size."""


class Realizer:
    """Turns unordered dependency trees into sentences.

    Make one with `load`, and keep it. It may be called from several threads, and pickled.

    Examples:
        >>> owl = Tree.of("owl", "NOUN", "Number=Sing", det=Tree.of("a", "DET"))
        >>> tree = Tree.of("hoot", "VERB", "Tense=Past", nsubj=owl, punct=Tree.of(".", "PUNCT"))
        >>> Realizer.load("en")(tree).text
        'An owl hooted.'
    """

    def __init__(
        self,
        folder: ModelFolder,
        threads: int | None = None,
        device: str = CPU,
        config: RealizerConfig | None = None,
    ) -> None:
        self.folder, self._threads, self._device = folder, threads, device
        self.config = config or folder.read_config(RealizerConfig)
        self.orderer = _load_orderer(folder, self.config, device)
        self.surface = Surface.load(folder)
        self.checks = Checks(self.surface, folder.name, self.config.language)
        self._n_threads = count_threads(threads)

    @classmethod
    def load(
        cls, model: StrPath | None = None, *, threads: int | None = None, device: str = CPU
    ) -> "Realizer":
        """Load a model.

        Args:
            model: A bundled model (`en`, the default, or `pt`), a folder that training wrote, or
                `owner/name` on Hugging Face.
            threads: How many cores `pipe` keeps busy. By default all, up to eight.
            device: `cpu`, or a torch device such as `cuda`, which needs the `train` extra.
        """
        return cls(ModelFolder(model, "realizer", with_weights=device != CPU), threads, device)

    def with_config(self, config: RealizerConfig) -> "Realizer":
        """The same model under other settings."""
        return Realizer(self.folder, self._threads, self._device, config)

    def __reduce__(self) -> tuple[object, ...]:
        """A model travels as its name and settings."""
        folder = self.folder
        return _loaded, (
            folder.address,
            folder.written_at,
            self._threads,
            self._device,
            self.config,
        )

    def __call__(
        self, tree: Tree, *, nbest: int = 1, keep_order: Collection[str] = (), force: bool = False
    ) -> Realization:
        """Order, inflect and space a tree's words. Of an edited tree, only what the edits require changes.

        Args:
            tree: The tree.
            nbest: How many orders to find. All but the best are its `alternatives`.
            keep_order: Relations whose dependents stay in the order of their rows, among themselves
                and, unless `Tree.of` built the tree, with their head. A relation includes its subtypes.
            force: Whether to pass over features that the model cannot express.
        """
        return next(self.realize_all([tree], nbest=nbest, keep_order=keep_order, force=force))

    def pipe(
        self,
        trees: Iterable[Tree],
        *,
        nbest: int = 1,
        keep_order: Collection[str] = (),
        force: bool = False,
    ) -> Iterator[Realization]:
        """One realization for each tree: lazily, in parallel and in order.

        Args:
            trees: The trees.
            nbest: How many orders to find. All but the best are its `alternatives`.
            keep_order: Relations whose dependents stay in the order of their rows, among themselves
                and, unless `Tree.of` built the tree, with their head. A relation includes its subtypes.
            force: Whether to go on with trees in another language or other labels, and with
                features that the model cannot express.
        """
        checked = trees if force else judged(map(_as_tree, trees), self.checks.check_sample)
        return self.realize_all(checked, nbest=nbest, keep_order=keep_order, force=force)

    def realize_all(
        self,
        trees: Iterable[Tree],
        *,
        nbest: int = 1,
        keep_order: Collection[str] = (),
        force: bool = False,
    ) -> Iterator[Realization]:
        """`pipe`, for a part of an input that has been judged as a whole."""
        settings = checked_nbest(nbest), self.checked_relations(keep_order), force
        return map_batches(
            lambda batch: self._realize(batch, *settings),
            trees,
            batch_size=BATCH_SIZE,
            n_threads=self._n_threads,
        )

    def inflect(self, lemma: str, upos: str, feats: str = NONE) -> str:
        """A lemma's form.

        Args:
            lemma: The dictionary form.
            upos: Its part of speech, such as `VERB`.
            feats: The features to show. What they leave open is as in a main clause.

        Examples:
            >>> Realizer.load("en").inflect("wave", "VERB", "Tense=Past")
            'waved'
        """
        word = lone_word(NONE, lemma, upos, feats)
        self.checks.check_word(word)
        return self.surface.inflect(word)

    def checked_relations(self, names: Collection[str]) -> frozenset[str]:
        """The relations in a list or a string, unless one of them can only be a slip."""
        relations = frozenset(name.lower() for name in listed(names))
        for name in sorted(relations):
            if without_subtype(name) not in self.checks.relations:
                raise AmbitreeError(
                    f"{quoted(name)} is not a relation, so its order cannot be kept. "
                    f"{suggestion(name, self.checks.relations)}"
                )
        return relations

    def _realize(
        self, trees: list[Tree], nbest: int, keep_order: frozenset[str], force: bool
    ) -> Iterator[Realization]:
        """Stage by stage, so that each stage's tables stay in the processor's cache."""
        posed = Outcome.of(lambda own: (self._pose(tree, keep_order, force) for tree in own), trees)
        found = iter(self.orderer([each for each in posed.results if _has_choice(each)], nbest))
        for tree, problem in zip(trees, posed.results, strict=False):
            yield self._result(tree, problem, next(found) if _has_choice(problem) else None)
        posed.raise_failure()

    def _pose(self, tree: Tree, keep_order: frozenset[str], force: bool) -> Problem | None:
        with located(_as_tree(tree).place or "the tree"):
            if not force:
                self.checks.check_tree(tree)
            is_settled = tree.edited_from is not None and not unplaced_words(tree)
            return Problem.of(tree, keep_order) if fits(tree) and not is_settled else None

    def _result(
        self, tree: Tree, problem: Problem | None, orders: list[Order] | None
    ) -> Realization:
        if tree.edited_from is not None:
            return self._revised(tree, problem, orders)
        if not problem:
            with located(tree.place or "the tree"):
                described = [*map(describe, tree.words)]
            return replace(self._write(tree, [*range(len(tree))], described, 0.0), complete=False)
        results = []
        for words, score, offsets in orders or [Order(problem.rows, 0.0)]:
            described = [problem.descriptions[word] for word in words.tolist()]
            result = self._write(tree, problem.rows[words].tolist(), described, score)
            if offsets:
                result = replace(
                    result, offsets=tuple(np.array(offsets)[problem.rows.argsort()].tolist())
                )
            results.append(result)
        return replace(results[0], alternatives=tuple(results[1:])) if results[1:] else results[0]

    def _revised(
        self, tree: Tree, problem: Problem | None, orders: list[Order] | None
    ) -> Realization:
        language = self.config.language
        if not problem or not orders:
            result = revise(self.surface, tree, range(len(tree)), language)
            return replace(result, complete=fits(tree) or not unplaced_words(tree))
        best, *others = (
            replace(
                revise(
                    self.surface, tree, merged_order(tree, problem.rows[words].tolist()), language
                ),
                score=score,
            )
            for words, score, _ in orders
        )
        return replace(best, alternatives=tuple(others))

    def _write(
        self, tree: Tree, order: list[int], described: list[Description], score: float
    ) -> Realization:
        words = [tree.words[index] for index in order]
        places = {index + 1: place for place, index in enumerate(order)}
        forms, tokens, text = self.surface.write(
            words, described, [places.get(word.head, -1) for word in words]
        )
        return Realization(
            text=text,
            order=tuple(order),
            forms=tuple(forms),
            score=score,
            source=tree,
            written=tuple(tokens),
        )


@lru_cache(maxsize=4)
def _loaded(
    address: StrPath | None,
    written_at: int,
    threads: int | None,
    device: str,
    config: RealizerConfig,
) -> Realizer:
    """A pool sends the realizer again with each task, but a worker loads it once."""
    folder = ModelFolder(address, "realizer", with_weights=device != CPU)
    return Realizer(folder, threads, device, config)


def _load_orderer(folder: ModelFolder, config: RealizerConfig, device: str) -> Orderer:
    if config.orderer == "averages":
        if device != CPU:
            raise AmbitreeError(f"the model {folder.name} has no network. Leave out the device")
        return AverageOrderer(folder)
    runtime: Run
    if device == CPU:
        runtime = Runtime(folder)
    else:
        with needing_extra("train", f"the device {device}"):
            from ambitree.models.torch_runtime import TorchOrderer
        runtime = TorchOrderer(folder, device)
    if config.orderer == "families":
        return FamilyOrderer(folder, config, runtime)
    return MessagePassingOrderer(folder, runtime)


def _as_tree(tree: object) -> Tree:
    if not isinstance(tree, Tree):
        raise TypeError("a realizer takes one Tree. Use pipe for several")
    return tree


def _has_choice(problem: Problem | None) -> TypeGuard[Problem]:
    return problem is not None and len(problem.rows) > 1
