"""What `ambitree entail` and `ambitree evaluate entailment` share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cyclopts import Parameter

from ambitree.cli.options import EntryFiles, Flag, Model

if TYPE_CHECKING:
    from ambitree.logic.prover import Prover


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ProverOptions:
    """How to prove.

    Parameters
    ----------
    same_scene
        Take all sentences to describe one picture, as SICK does. By default it is plain logic.
    axioms
        A file of your own axioms, one a line, as in `all x.(corgi(x) -> dog(x))`.
    max_steps
        The budget of each search, in z3's steps.
    """

    same_scene: Flag = False
    axioms: list[str] | None = None
    entries: EntryFiles = None
    max_steps: int | None = None
    model: Model = None

    @property
    def files(self) -> list[str]:
        return [*(self.axioms or ()), *(self.entries or ())]

    def load(self) -> "Prover":
        from ambitree.logic.entries import Entries
        from ambitree.logic.prover import MAX_STEPS, Prover, read_axioms

        return Prover.load(
            self.model,
            axioms=[axiom for file in self.axioms or () for axiom in read_axioms(file)],
            entries=Entries.load(*self.entries or ()),
            same_scene=self.same_scene,
            max_steps=MAX_STEPS if self.max_steps is None else self.max_steps,
        )
