"""Turns the scores of a UD tree towards the one that agrees with a derivation."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.attachments import NO_HOST, NOUN, attachments, steps_of
from ambitree.ccg.derivation import Derivation
from ambitree.ud.decoding import Scores
from ambitree.ud.word import without_subtype

FIRM = 30.0
"""The cost of a disagreement: more than the network is ever sure of, but finite, so that a tree remains."""
GENTLE = 2.0
"""The same where the derivation is only the network's own best guess, and so may be the one that is wrong."""

_UNDER_A_CONTENT_WORD = (
    "aux",
    "cop",
    "case",
    "mark",
    "cc",
    "det",
    "punct",
    "fixed",
    "flat",
    "goeswith",
)
# One relation under a noun, and the other under a verb or an adjective
_TWINS = {
    "nmod": "obl",
    "nmod:unmarked": "obl:unmarked",
    "acl": "advcl",
    "acl:relcl": "advcl:relcl",
}


class Follower:
    def __init__(
        self,
        relations: Sequence[str],
        upos: Sequence[str],
        is_wh: Sequence[bool],
        seen_with: Mapping[str, Sequence[str]],
    ) -> None:
        """`upos` and `is_wh` describe each class of word, and `seen_with` is that of `Classes`."""
        bases = [*map(without_subtype, relations)]
        self._is_minor = np.isin(bases, _UNDER_A_CONTENT_WORD)
        self._is_mark = np.isin(bases, "punct")
        self._is_wh = np.array(is_wh)
        self._twins = [
            (relations.index(nominal), relations.index(clausal))
            for nominal, clausal in _TWINS.items()
            if nominal in relations and clausal in relations
        ]
        self._rows = {tag: row for row, tag in enumerate(seen_with, 1)}
        self._unseen_relations, self._unseen_classes = (
            np.array(
                [np.zeros(len(names)), *(~np.isin(names, seen) for seen in seen_with.values())],
                np.float32,
            )
            for names in (bases, upos)
        )

    def is_content(self, scores: Scores) -> NDArray[np.bool_]:
        """Wh-words count as function words: they take their clause in CCG, and hang from it in UD."""
        is_minor = self._is_minor[scores.relations.argmax(1)]
        is_content: NDArray[np.bool_] = ~(is_minor | self._is_wh[scores.classes.argmax(1)])
        return is_content

    def __call__(self, scores: Scores, derivations: Sequence[Derivation], cost: float) -> Scores:
        """`derivations` cover the words side by side."""
        supertags, steps = steps_of(derivations)
        rows = np.array([self._rows.get(supertag, 0) for supertag in supertags])
        relations = scores.relations - cost * self._unseen_relations[rows]
        scores = Scores(scores.heads, relations, scores.classes - cost * self._unseen_classes[rows])
        is_allowed, hosts = attachments(steps, self.is_content(scores))
        best = relations.argmax(1)
        is_allowed[self._is_mark[best]] = True
        heads = np.where(is_allowed, scores.heads, scores.heads - cost)
        # The network has scored a relation for the head that it expected.
        for word in np.flatnonzero(heads.argmax(1) != scores.heads.argmax(1)).tolist():
            for nominal, clausal in self._twins if hosts[word] != NO_HOST else ():
                wrong, right = (clausal, nominal) if hosts[word] == NOUN else (nominal, clausal)
                if best[word] == wrong:
                    relations[word, [wrong, right]] = relations[word, [right, wrong]]
        return scores._replace(heads=heads)
