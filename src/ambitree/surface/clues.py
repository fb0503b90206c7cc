"""What a tree says about a word's features: its head, its subject, its auxiliaries and its markers."""

from collections.abc import Sequence

from ambitree.morphology.tags import CLOSED_CLASSES, Tag
from ambitree.ud.description import Description

_AUXILIARIES = ("aux", "cop")
_SUBJECTS = ("nsubj", "csubj")
_MAX_MARKERS = 4


class Sentence:
    """Words in order. Their `tags` are filled in as the decisions are made."""

    def __init__(
        self, words: Sequence[Description], heads: Sequence[int], tags: list[Tag], conjunction: str
    ) -> None:
        """`conjunction` is the language's word for "and"."""
        self._conjunction = conjunction
        self.words, self._heads, self._tags = words, heads, tags
        self._dependents: list[dict[str, list[int]]] = [{} for _ in words]
        for index, (word, head) in enumerate(zip(words, heads, strict=True)):
            if head >= 0:
                self._dependents[head].setdefault(word.relation, []).append(index)
        self.top_down = [heads.index(-1)]
        for head in self.top_down:  # the list grows as the loop runs
            self.top_down += sorted(
                index for own in self._dependents[head].values() for index in own
            )

    def below(self, head: int, *relations: str) -> list[int]:
        own = self._dependents[head]
        return sorted(index for relation in relations for index in own.get(relation, ()))

    def _lemma(self, index: int) -> str:
        return self.words[index].lemma or self.words[index].form

    def give_tense_to_auxiliaries(self) -> None:
        """A tense on the head of a clause is the clause's, and a bare auxiliary is where it shows."""
        for head, tag in enumerate(self._tags):
            values = tag.values
            if "tense" not in values or values.get("verbform", "fin") != "fin":
                continue
            chain = self.below(head, *_AUXILIARIES)
            if not chain or any(self._tags[each].feats or self.words[each].form for each in chain):
                continue
            finite = {
                name: values.get(name, "")
                for name in ("tense", "mood", "verbform", "person", "number")
            }
            if tag.upos != "verb":
                del finite["number"]
            outermost = max(chain, key=lambda each: abs(each - head))
            self._tags[outermost] = self._tags[outermost].with_values(finite)
            self._tags[head] = tag.with_values(dict.fromkeys(finite, ""))

    def clues(self, index: int, attribute: str, options: Sequence[Tag]) -> list[str]:
        """`options` are the tags that the word may still have."""
        word, head, lemma = self.words[index], self._heads[index], self._lemma(index)

        def value(other: int) -> str:
            return self._tags[other].values.get(attribute, "")

        settled = "|".join(
            sorted(set(options[0].feats).intersection(*(tag.feats for tag in options)))
        )
        clues = ["", place_clue(word.deprel), f"has {settled}", f"has {settled} {word.deprel}"]
        if word.upos in CLOSED_CLASSES:
            clues += [f"is {lemma}", f"is {lemma} {word.deprel}"]
        elif attribute in ("gender", "animacy", "aspect"):  # which belong to the lemma
            clues += [f"ends {lemma[-2:]}", f"ends {lemma[-3:]}"]
        if head >= 0:
            above = f"{word.deprel} {self.words[head].upos}"
            clues += [f"head {word.deprel} {value(head)}", f"head {above} {value(head)}"]
            if word.relation == "conj":
                clues.append(
                    f"conj {self.words[head].deprel} {bool(self.below(index, *_SUBJECTS))} {value(head)}"
                )
            if word.relation == "xcomp":
                clues.append(f"under {self._lemma(head)}")
        for marker in self.below(index, "case", "mark", "det", "nummod", "amod")[:_MAX_MARKERS]:
            relation = self.words[marker].relation
            clues += [f"{relation} {self._lemma(marker)}", f"{relation}={value(marker)}"]
            if relation == "nummod":
                is_one = self._lemma(marker).lstrip("0") == "1"
                clues += [
                    f"counted {is_one} {word.deprel}",
                    f"counted {lemma}",
                    f"counted {marker < index}",
                ]
        clause = head if word.relation in _AUXILIARIES and head >= 0 else index
        if word.upos in ("verb", "aux") or self.below(index, "cop"):
            of_form, of_subject = self._of_clause(index, clause, attribute)
            # Beside other clues, whose every example is a singular, a rare subject would count for little.
            agrees = (
                of_subject and attribute in ("number", "person") and word.upos in ("verb", "aux")
            )
            clues = [f"has {settled}"] if agrees else clues + of_form
            clues += of_subject
        return [f"{word.upos} {attribute} {clue}" for clue in clues]

    def _of_clause(self, index: int, clause: int, attribute: str) -> tuple[list[str], list[str]]:
        """What decides a verb's form, and what it agrees with."""
        sharing = clause  # the clause whose subject it has
        while (
            self.words[sharing].relation == "conj"
            and not self.below(sharing, *_SUBJECTS)
            and self._heads[sharing] >= 0
        ):
            sharing = self._heads[sharing]
        subjects = self.below(sharing, *_SUBJECTS) or self.below(sharing, "expl")
        governor = self._governor(index, clause)
        markers = " ".join(map(self._lemma, self.below(clause, "mark")[-1:]))
        frame = f"{governor} {bool(subjects)}"
        clues = [
            governor_clue(bool(governor)),
            f"governor {governor}",
            f"frame {frame} {self.words[clause].deprel}",
            f"frame {frame} to {markers}",
        ]
        return clues, self._of_subject(subjects[0], sharing, attribute) if subjects else []

    def _governor(self, index: int, clause: int) -> str:
        """The auxiliary next outside the word, whose lemma decides its form."""
        chain = sorted(self.below(clause, *_AUXILIARIES), key=lambda each: abs(each - clause))
        outside = chain[chain.index(index) + 1 :] if index in chain else chain
        return f"{self._lemma(outside[0])} {self.words[outside[0]].deprel}" if outside else ""

    def _of_subject(self, subject: int, clause: int, attribute: str) -> list[str]:
        tag = self._tags[subject]
        is_relative = (
            tag.upos == "pron"
            and "person" not in tag.values
            and self.words[clause].relation == "acl"
        )
        if is_relative and self._heads[clause] >= 0:
            subject = self._heads[clause]
        conjuncts = self.below(subject, "conj")
        conjunctions = [
            self._lemma(each) for conjunct in conjuncts for each in self.below(conjunct, "cc")
        ]
        if conjunctions and not is_relative and self.words[subject].upos != "verb":
            if conjunctions[-1] == self._conjunction or not self._conjunction:
                return [subject_clue("coordinated", "")]
            subject = conjuncts[-1]  # "Tom or his sisters are"
        tag = self._tags[subject]
        value = tag.values.get(attribute, "")
        clues = [subject_clue(tag.upos, value), f"subject's {value}"]
        if tag.upos != "noun":
            clues.append(
                f"subject is {self._lemma(subject)} {value}" if tag.upos != "propn" else "a name"
            )
        for whole in self.below(subject, "nmod")[-1:]:  # "a lot of dogs", "some of it"
            clues.append(
                f"part {self._lemma(subject)} {self._tags[whole].values.get(attribute, '')}"
            )
        return clues


def place_clue(deprel: str) -> str:
    return f"as {deprel}"


def governor_clue(is_governed: bool) -> str:
    return f"governed {is_governed}"


def subject_clue(upos: str, value: str) -> str:
    return f"subject {upos} {value}"
