"""The form of a word that is not remembered with its tag: from its lemma and its other forms."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice

from ambitree.morphology.edits import NO_EDIT, apply_edit, find_edit, only_appends
from ambitree.morphology.paradigms import Paradigms
from ambitree.morphology.rules import Rules
from ambitree.morphology.tags import Changes, Tag

_MAX_ANALOGIES, _MAX_ANALOGY_WORDS = 5, 2000
_UNLIKELY = 0.02
_ANALOGY_TRUST, _STEP_TRUST = 0.9, 1.5
_FEW_WORDS, _ENOUGH_WORDS, _MAX_STEPS = 15, 60, 3


class Guesser:
    def __init__(self, paradigms: Paradigms) -> None:
        self._paradigms = paradigms
        self._steps = lru_cache(maxsize=1000)(self._find_steps)
        self._analogy = lru_cache(maxsize=5000)(self._find_analogy)

    def appended(self, stem: str, tag: Tag) -> str:
        """The likeliest form that leaves the stem whole."""
        rules = self._paradigms.nearest(tag)[1].rules
        return _best(rules.forms(stem, filter(only_appends, rules.productive)), stem)

    def form(self, stem: str, tag: Tag) -> str:
        """The form on which all the evidence best agrees."""
        opinions = [(1.0, self._from_lemma(stem, tag))]
        # From form to form, a rare edit is no guess by ending: a word that has "blew" has "blown".
        for trust, form, rules in self._known_forms(stem, tag):
            opinions.append((trust, rules.forms(form, rules.attested)))
        for trust, other, rules in self._steps(tag):
            edit = self._paradigms.cell(other.key).edits.get(stem)
            form = apply_edit(edit, stem) if edit else _best(self._from_lemma(stem, other), stem)
            opinions.append((trust, rules.forms(form, rules.productive)))
        scores: defaultdict[str, float] = defaultdict(float)
        for trust, forms in opinions:
            for form, share in forms.items():
                scores[form] += trust * math.log1p(share / _UNLIKELY)
        return _best(scores, stem)

    def _from_lemma(self, stem: str, tag: Tag) -> dict[str, float]:
        rules = self._paradigms.nearest(tag)[1].rules
        return rules.forms(stem, rules.productive)

    def _known_forms(self, stem: str, tag: Tag) -> list[tuple[float, str, Rules]]:
        """The word's forms under other tags, each with its trust and the rules that lead from there."""
        sources: dict[str, tuple[float, str, Rules]] = {}
        for key, other in self._paradigms.tags(tag.upos).items():
            if (edit := self._paradigms.column(key).get(stem, NO_EDIT)) != NO_EDIT:
                form, changes = apply_edit(edit, stem), other.changes_to(tag)
                rules = self._analogy(tag.upos, changes)
                trust = _ANALOGY_TRUST * len(rules.edits) / (len(rules.edits) + 2)
                if form not in sources or trust > sources[form][0]:
                    sources[form] = trust, form, rules
        return sorted(sources.values(), key=lambda source: -source[0])[:_MAX_ANALOGIES]

    def _find_steps(self, tag: Tag) -> list[tuple[float, Tag, Rules]]:
        """A rare tag is reached from a common one: a plural's dative from the plural."""
        paradigms = self._paradigms
        n_own = len(paradigms.cell(tag.key).edits) if tag.key in paradigms.tags(tag.upos) else 0
        if n_own > _ENOUGH_WORDS:
            return []
        steps = []
        for key, other in paradigms.tags(tag.upos).items():
            changes, n_theirs = other.changes_to(tag), len(paradigms.cell(key).edits)
            if len(changes) == 1 and n_theirs > n_own:
                rules = self._analogy(tag.upos, changes)
                if (n_words := min(n_theirs, len(rules.edits))) > n_own:
                    need = _FEW_WORDS / (n_own + _FEW_WORDS)
                    steps.append(
                        (_STEP_TRUST * need * n_words / (n_words + _FEW_WORDS), other, rules)
                    )
        return sorted(steps, key=lambda step: -step[0])[:_MAX_STEPS]

    def _find_analogy(self, upos: str, changes: Changes) -> Rules:
        """The edits from form to form, in all words seen with two tags that differ in this way."""
        paradigms, edits = self._paradigms, dict[str, str]()
        for key, source in paradigms.tags(upos).items():
            target = source.changed(changes)
            if target is None or target.key not in paradigms.tags(upos):
                continue
            known, wanted = paradigms.cell(key).edits, paradigms.cell(target.key).edits
            shared = (
                stem for stem in min(known, wanted, key=len) if stem in known and stem in wanted
            )
            for stem in islice(shared, max(0, _MAX_ANALOGY_WORDS - len(edits))):
                old = apply_edit(known[stem], stem)
                edits[old] = find_edit(old, apply_edit(wanted[stem], stem))
        return Rules(edits, paradigms.tables.vowels)


def _best(scores: Mapping[str, float], stem: str) -> str:
    return max(scores, key=scores.__getitem__, default=stem)
