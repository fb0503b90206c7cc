"""One morphology for both directions: memory first, then compounds, then productive rules."""

from functools import lru_cache

from ambitree.morphology.edits import NO_EDIT, apply_edit, ending_of, find_edit, only_appends
from ambitree.morphology.guesser import Guesser
from ambitree.morphology.paradigms import Paradigms
from ambitree.morphology.stems import has_own_capitals, is_code, key_of, respelled, stem_of
from ambitree.morphology.tables import Cell, Tables
from ambitree.morphology.tags import Tag

MAX_LENGTH = 100
"""A longer word is left as it is."""

LONGEST_ACRONYM = 4

_NAMING = frozenset({"noun", "propn", "num", "sym", "x"})
_INFLECTING, _MAX_TAGS_TRIED = ("noun", "verb", "adj"), 40
_MIN_HEAD_LENGTH, _MIN_MODIFIER_LENGTH = 3, 4
_NAMES_APPEND_FROM, _LONGEST_SURNAME = 0.85, 7
_SAME_FORMS_FROM = 0.8


class Morphology:
    def __init__(self, tables: Tables) -> None:
        self.tables, self.paradigms = tables, Paradigms(tables)
        self._guesser = Guesser(self.paradigms)
        self._capitalised = {lemma.lower(): lemma for lemma in tables.capitalised}
        self.inflect = lru_cache(maxsize=30_000)(self._inflect)
        self.lemmatize = lru_cache(maxsize=30_000)(self._lemmatize)
        self.helpers = lru_cache(maxsize=1000)(self._find_helpers)
        self._keys_within = lru_cache(maxsize=1000)(self._find_keys_within)

    def _inflect(self, lemma: str, tag: Tag) -> str:
        written, known = stem_of(lemma, self.tables.separators), self.paradigms.tags(tag.upos)
        is_unspecified = not tag.feats and not tag.xpos and tag.key not in known
        if not known or is_unspecified or len(written) > MAX_LENGTH:
            return lemma
        stem, (likeness, cell) = key_of(written), self.paradigms.nearest(tag)
        is_opaque = is_code(written) or (tag.upos in _NAMING and has_own_capitals(written))
        edit = None
        if likeness > _SAME_FORMS_FROM:
            edit = cell.edits.get(stem)
            if edit is None and not is_opaque and tag.upos in ("noun", "verb"):
                edit = self._edit_of_head(stem, cell)
        if edit is not None and (not is_opaque or only_appends(edit)):
            form = apply_edit(edit, stem)
        elif (last := stem.rpartition("-")[2]) != stem and last in cell.edits and not is_opaque:
            form = stem.removesuffix(last) + apply_edit(cell.edits[last], last)
        elif cell.is_plain or (not is_opaque and self._is_already_inflected(stem, tag)):
            form = stem
        elif is_opaque:
            form = self._guesser.appended(stem, tag)
        elif tag.upos == "propn" and cell.rules.appending_share >= _NAMES_APPEND_FROM:
            form = self._name(stem, tag)
        else:
            form = self._guesser.form(stem, tag)
        if form == stem and written == stem_of(lemma):
            return lemma
        form = respelled(form, stem, written)
        return form.upper() if written.isupper() and len(written) > 1 and not is_opaque else form

    def _find_helpers(self, tag: Tag) -> set[str]:
        """The words that stand before a lemma in place of an ending, as "more" does."""
        edits = self.paradigms.nearest(tag)[1].rules.productive
        return {form.split()[0] for edit in edits if (form := apply_edit(edit, "x")).endswith(" x")}

    def _is_already_inflected(self, stem: str, tag: Tag) -> bool:
        """Whether a form was given for a lemma, as "closest" is in some treebanks."""
        return stem not in self.paradigms.lemmas(tag.upos) and bool(
            self._remembered_stem(stem, tag.key)
        )

    def _name(self, stem: str, tag: Tag) -> str:
        """It may be an ordinary word ("Libraries"), but a short irregular one is a surname ("Wolfs")."""
        noun, last = tag._replace(upos="noun"), stem.rpartition("-")[2]
        cell = self.paradigms.cell(noun.key)
        if (edit := cell.edits.get(last)) and (
            edit in cell.rules.productive or len(last) > _LONGEST_SURNAME
        ):
            return stem.removesuffix(last) + apply_edit(edit, last)
        form = self._guesser.appended(stem, tag)
        if (
            form == stem
            and cell.rules.productive
            and not stem.endswith(ending_of(cell.rules.productive[0]))
        ):
            return self._guesser.appended(stem, noun)
        return form

    def _edit_of_head(self, stem: str, cell: Cell) -> str | None:
        """A compound is as irregular as its last part: "rebuild", "bookshelf"."""
        for start in range(1, len(stem) - 1):
            first, head = stem[:start], stem[start:]
            if (edit := cell.edits.get(head)) is None or edit in cell.rules.productive:
                continue
            is_joint = len(head) >= _MIN_HEAD_LENGTH and (
                first in self.tables.prefixes
                or (start >= _MIN_MODIFIER_LENGTH and self.paradigms.knows(first))
            )
            if is_joint or first[-1] in "- ":
                return find_edit(stem, first + apply_edit(edit, head))
        return None

    def _lemmatize(self, form: str, tag: Tag, keeps_capital: bool | None = None) -> str:
        """The tag may leave features out. `keeps_capital` says whether an opening one is the word's own."""
        written = stem_of(form)
        if len(written) > MAX_LENGTH or not form.strip("-–—…") or not (plain := key_of(form)):
            return form
        stem = self._stem_of(plain, tag)
        is_known = tag.upos != "propn" and stem in self.paradigms.lemmas(tag.upos)
        is_shouted = (
            written.isupper()
            and len(written) > 1
            and is_known
            and written != self._capitalised.get(plain)
            and not (keeps_capital and len(written) <= LONGEST_ACRONYM and tag.upos in _NAMING)
        )
        if is_code(written) or (
            has_own_capitals(written) and tag.upos in _NAMING and not is_shouted
        ):
            # "DNA" and "AIDS" stay, and "CDs" loses only what is in lower case.
            is_ending = plain.startswith(stem) and written[len(stem) :].islower()
            return respelled(stem, plain, written) if is_ending else form
        if keeps_capital is None:
            keeps_capital = tag.upos == "propn" or (
                not is_known and tag.upos in ("noun", "adj", "x")
            )
        lemma = respelled(stem, stem, stem)
        if tag.upos != "propn" and lemma in self._capitalised:
            return self._capitalised[lemma]
        return respelled(stem, plain, written) if keeps_capital and not is_shouted else lemma

    def has_form(self, form: str) -> bool:
        """Whether it is the key of a word that is known, and no name."""
        if len(form) > MAX_LENGTH:
            return False
        keys = (
            key for upos in _INFLECTING for key in [*self.paradigms.tags(upos)][:_MAX_TAGS_TRIED]
        )
        return self.paradigms.knows(form) or any(self._remembered_stem(form, key) for key in keys)

    def _stem_of(self, form: str, tag: Tag) -> str:
        keys = self._keys_within(tag)
        is_listed = any(self.paradigms.cell(key).edits for key in keys)
        if is_listed and tag.upos != "propn" and form not in self.paradigms.lemmas(tag.upos):
            remembering = [*keys, *self.paradigms.tags(tag.upos)]  # the tag may be the wrong one
        else:
            remembering = keys
        for key in remembering:
            if stem := self._remembered_stem(form, key):
                return stem
        first, hyphen, last = form.rpartition("-")
        for key in keys if first else ():
            if stem := self._remembered_stem(last, key):
                return first + hyphen + stem
        guesses = (self._guessed_stem(form, self.paradigms.cell(key), tag.upos) for key in keys)
        return next((stem for stem in guesses if stem != form), form)

    def _find_keys_within(self, tag: Tag) -> list[str]:
        """Its own key or, if the data had no such tag, those that say all that it does."""
        known = self.paradigms.tags(tag.upos)
        if tag.key in known and (tag.feats or tag.xpos):
            return [tag.key]
        fuller = [key for key, each in known.items() if set(tag.feats) <= set(each.feats)]
        return fuller or sorted(known, key=lambda key: len(tag.changes_to(known[key])))[:1]

    def _remembered_stem(self, form: str, key: str) -> str | None:
        for column in self.paradigms.columns_of(key):
            if stem := self.tables.readings.get(column, {}).get(form):
                return stem
        cell = self.paradigms.cell(key)
        return next(
            (stem for stem, edit in cell.analyses(form) if cell.edits.get(stem) == edit), None
        )

    def _guessed_stem(self, form: str, cell: Cell, upos: str) -> str:
        analyses, productive = [*cell.analyses(form)], cell.rules.productive
        for stem, edit in analyses:
            is_irregular = edit not in productive and edit != NO_EDIT and upos in ("noun", "verb")
            if is_irregular and self._edit_of_head(stem, cell) == edit:
                return stem
        # A stem that the cell has is known to have another form.
        stems = {
            edit: stem
            for stem, edit in analyses
            if edit in productive and len(stem) > 1 and (stem not in cell.edits or edit == NO_EDIT)
        }
        lemmas = self.paradigms.lemmas(upos)
        stems = {
            edit: stem for edit, stem in stems.items() if edit != NO_EDIT and stem in lemmas
        } or stems
        if len(stems) < 2:  # most cells then never need their backward rules
            return next(iter(stems.values()), form)
        shares = cell.backward_rules.probabilities(form, [*stems])
        return max(zip(shares, stems.values(), strict=True))[1]
