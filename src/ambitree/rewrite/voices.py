"""The active and the passive."""

from contextlib import suppress

from ambitree.rewrite import NotApplicable, Voice
from ambitree.rewrite.clauses import BARE, PASSIVE, Clause, inflected, inflection_of, main_clauses
from ambitree.rewrite.pronouns import in_case
from ambitree.ud.tree import Tree
from ambitree.ud.word import Word

_NO_PASSIVE = frozenset(
    [
        "be",
        "become",
        "cost",
        "equal",
        "fit",
        "get",
        "have",
        "lack",
        "last",
        "let",
        "measure",
        "resemble",
        "suit",
        "total",
        "weigh",
    ]
)
_OF_GOALS = frozenset({"to", "into", "onto", "from", "as", "of", "out", "off"})
_LONGEST_COMPLEMENT = 8
_PLACING = frozenset(["put", "place", "lay", "set", "hang", "keep", "leave", "store"])


def set_voice(tree: Tree, voice: Voice) -> Tree:
    """Change the first clause, and any beside it that allow it."""
    edit = _passive if voice == "passive" else _active
    if (changed := edit(Clause(tree, tree.root))) is tree:
        return tree
    tree = changed
    for rank in range(1, len(main_clauses(tree))):
        with suppress(NotApplicable):
            tree = edit(main_clauses(tree)[rank])
    return _with_commas_mended(tree)


def _passive(clause: Clause) -> Tree:
    if clause.under("aux:pass"):
        return clause.tree
    verb, finite, objects = clause.word(clause.head), clause.tensed, clause.under("iobj", "obj")
    conjuncts = clause.sharing
    if verb.upos != "VERB" or verb.lemma in _NO_PASSIVE:
        raise NotApplicable(f'"{clause.word(clause.verbs[-1]).lemma}" has no passive')
    are_adjacent = (
        not any(
            clause.head < each < conjuncts[0].head
            for each in clause.under("obl", "xcomp", "ccomp", "advcl")
        )
        if conjuncts
        else False
    )
    if (
        are_adjacent and not objects and (shared := conjuncts[-1].under("obj"))
    ):  # "washed and dried it"
        start = clause.tree.phrase(shared[0])[0]
        return _passive(
            Clause(clause.tree.move(shared[0], clause.head, after=start - 1), clause.head)
        )
    if not objects:
        raise NotApplicable(f'"{verb.lemma}" has no object')
    _check_swap(clause, objects[0], conjuncts)
    if any(
        not clause.tree.find(deprel="mark", under=each)
        for each in clause.under("xcomp")
        if clause.word(each).features.get("VerbForm") == "Inf"
    ):
        raise NotApplicable("its object is the subject of a bare infinitive")
    tree = clause.tree
    for each in [clause, *conjuncts]:
        tree = inflected(tree, each.head, PASSIVE)
    if finite != clause.head and clause.word(finite).lemma == "do":
        tree = tree.change(finite, lemma="be", deprel="aux:pass")
        return _demoted(Clause(tree, clause.head))
    be = Word(lemma="be", upos="AUX").with_features(inflection_of(verb) | {"Voice": None})
    place = clause.start_of_verbs if finite == clause.head else clause.head
    return _demoted(Clause(tree.attach(be, clause.head, "aux:pass", before=place), clause.head + 1))


def _check_swap(clause: Clause, other: int, conjuncts: list[Clause]) -> None:
    """Whether the subject can change places with another phrase."""
    if clause.subject is None or clause.word(clause.subject).relation != "nsubj":
        raise NotApplicable("its subject is no noun phrase")
    if other < clause.head or clause.subject > clause.head:
        raise NotApplicable("its words are not in their plain order")
    if any(
        clause.word(each).features.get("PronType") == "Int"
        for each in clause.tree.phrase(clause.subject)[:1]
    ):
        raise NotApplicable("it asks about its subject")
    if clause.word(other).features.get("Reflex") or clause.word(other).lemma in ("other", "each"):
        raise NotApplicable("its object is reflexive")
    if any(each.head > other or each.verbs != [each.head] for each in conjuncts):
        raise NotApplicable("its verbs share the subject, but not the object")


def _demoted(clause: Clause) -> Tree:
    """The subject goes after "by", and the first object takes its place."""
    assert clause.subject is not None
    old, new = clause.subject, clause.under("iobj", "obj")[0]
    tree = in_case(in_case(clause.tree, old, "Acc"), new, "Nom")
    tree = tree.change(old, deprel="obl:agent").move(
        new, deprel="nsubj:pass", before=tree.phrase(old)[0]
    )
    head = clause.head + len(clause.tree.phrase(new))
    agent = tree.find(deprel="obl:agent", under=head)[0]
    tree = tree.attach(Word("by", "by", "ADP", "IN"), agent, "case", before=tree.phrase(agent)[0])
    return tree.move(agent + 1, after=_end_of_complements(Clause(tree, head + 1)))


def _end_of_complements(clause: Clause) -> int:
    """The last word that must stay with the verb, before any agent."""
    end = clause.head
    for each in clause.tree.find(under=clause.head):
        word, phrase = clause.word(each), clause.tree.phrase(each)
        if each < clause.head:
            continue
        prepositions = {clause.word(at).lemma for at in clause.tree.find(deprel="case", under=each)}
        is_goal = (
            word.relation == "obl"
            and prepositions
            and (prepositions & _OF_GOALS or clause.word(clause.head).lemma in _PLACING)
        )
        is_predicate = word.relation == "xcomp" and not clause.tree.find(deprel="mark", under=each)
        is_bound = word.relation in ("obj", "compound", "conj") and (
            word.relation != "conj" or Clause(clause.tree, each).subject is None
        )
        if (
            phrase[0] != end + 1
            or not (is_goal or is_predicate or is_bound)
            or len(phrase) > _LONGEST_COMPLEMENT
        ):
            break
        end = phrase[-1]
    return end


def _active(clause: Clause) -> Tree:
    if not clause.under("aux:pass"):
        return clause.tree
    tree, conjuncts = clause.tree, clause.sharing
    holders = [clause, *conjuncts[-1:]]
    agents = [each for holder in holders for each in holder.under("obl:agent")]
    if not agents:
        raise NotApplicable('it does not say "by" whom')
    _check_swap(clause, agents[0], conjuncts)
    assert clause.subject is not None
    tree = in_case(in_case(tree, clause.subject, "Acc"), agents[0], "Nom")
    be = clause.under("aux:pass")[-1]
    needs_do = be == clause.finite and clause.end_of_subject != be
    for each in [clause, *conjuncts]:
        tree = inflected(tree, each.head, BARE if needs_do else inflection_of(clause.word(be)))
    if needs_do:
        tree = tree.change(be, lemma="do", deprel="aux")

    old, size = clause.subject, len(tree.phrase(agents[0]))
    deprel = "iobj" if clause.under("obj") else "obj"
    tree = tree.change(old, deprel=deprel).move(
        agents[0], clause.head, "nsubj", before=tree.phrase(old)[0]
    )
    head, last_verb, old = (each + size for each in (clause.head, holders[-1].head, old))
    particles = tree.find(deprel="compound:prt", under=last_verb)
    end = particles[-1] if particles and tree.words[old].upos != "PRON" else last_verb
    tree, head = tree.move(old, after=end), head - len(tree.phrase(old))
    if not needs_do:
        tree, head = tree.remove(tree.find(deprel="aux:pass", under=head)[-1]), head - 1
    [subject] = tree.find(deprel="nsubj", under=head)
    return tree.remove(tree.find(deprel="case", under=subject)[0])


def _with_commas_mended(tree: Tree) -> Tree:
    """A phrase that commas set off needs its closing one before the verb, and none before another mark."""
    for index in reversed(tree.find(form=",")):
        if index + 1 < len(tree) and tree.words[index + 1].form in (".", ",", ";", ":", "?", "!"):
            tree = tree.remove(index)
    clause = Clause(tree, tree.root)
    if clause.subject is not None:
        phrase = tree.phrase(clause.subject)
        for aside in Clause(tree, clause.subject).under("appos", "acl"):
            own = tree.phrase(aside)
            is_set_off = "," in (tree.words[own[0]].form, tree.words[own[0] - 1].form)
            is_closed = "," in [word.form for word in tree.words[own[-1] : own[-1] + 2]]
            if is_set_off and own[-1] == phrase[-1] and not is_closed:
                return tree.attach(Word(",", ",", "PUNCT", ","), aside, "punct", after=own[-1])
    return tree
