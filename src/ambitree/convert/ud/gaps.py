"""The gaps in questions and relative clauses. `wh_words` puts back what is taken out here."""

from ambitree.convert.ud.lexicon import ADVERBIAL_NOUNS, TOUGH_ADJECTIVES, WH_ADVERBS, WH_WORDS
from ambitree.convert.ud.phrase import ADJECTIVE, NP, PP, Phrase, Role, gap

_NOMINAL_RELATIONS = ("nsubj", "obj", "iobj", "obl", "nmod")


def leave_gaps(root: Phrase) -> None:
    """Take each fronted phrase out of its clause. Outer clauses go first."""
    for parent in root.walk():
        for clause in [root, *parent.children] if parent is root else [*parent.children]:
            if not clause.is_verb or clause.fronted:
                continue
            verb_position = min(each.position for each in (clause, *clause.having("aux")))
            if path := _path_to_wh(clause, clause, verb_position):
                _take_fronted(path, verb_position)
                continue
            if clause.is_relative:
                _place_unmarked_gap(clause, parent)
            if _is_under_tough_adjective(clause, parent):
                _place_tough_gap(clause)
            elif clause.base == "acl" and _is_infinitive_with_room(clause):
                missing = gap(clause, "obj")
                missing.is_loose = True  # UD does not tell "work to do" from "a wish to leave"
                clause.add(missing)


def _path_to_wh(phrase: Phrase, clause: Phrase, verb_position: float) -> list[Phrase]:
    """From a phrase down to a wh-word before the verb, avoiding any clause that it could open."""
    for child in phrase.children:
        is_early = child.position < verb_position
        if is_early and _is_wh(child, clause):
            return [phrase, child]
        if not (is_early and child.is_verb) and (path := _path_to_wh(child, clause, verb_position)):
            return [phrase, *path]
    return []


def _is_wh(word: Phrase, clause: Phrase) -> bool:
    if any(child.is_relative for child in word.children):
        return False  # it heads a free relative
    if word.form == "that" and word.base in _NOMINAL_RELATIONS and word.upos in ("PRON", "DET"):
        return clause.is_relative or "prontype=rel" in word.feats
    return word.form in WH_WORDS


def _take_fronted(path: list[Phrase], verb_position: float) -> None:
    """The fronted phrase is the largest one around the wh-word that stands before the verb."""
    depth = next(at for at, each in enumerate(path) if at and each.position < verb_position)
    clause, holder, fronted = path[0], path[depth - 1], path[depth]
    [clause.fronted] = holder.take(fronted)
    left_behind = [child for child in fronted.after() if child.position > verb_position]
    holder.add(*fronted.take(*left_behind))

    if preposition := next((child for child in left_behind if child.base == "case"), None):
        _strand(preposition, fronted.relation)
        clause.gap = NP
    elif fronted.base in ("nsubj", "csubj") and holder is not clause:
        # "who he said left": the verb above takes the missing subject as an object.
        path[depth - 2].add(gap(holder, "obj"))
        clause.gap = NP
    elif fronted.base in ("obj", "iobj", "xcomp", "ccomp"):
        clause.gap = PP if fronted.having("case") else ADJECTIVE if fronted.upos == "ADJ" else NP
        holder.add(gap(holder, "obj", clause.gap))


def _strand(preposition: Phrase, relation: str) -> None:
    """A verb's stranded preposition has to be a complement, for composition to reach its gap."""
    preposition.add(gap(preposition, "argument"), role=Role.ARGUMENT)
    preposition.upos = "ADP"
    preposition.relation = "xcomp" if relation.startswith(("obl", "case")) else relation


def _place_unmarked_gap(clause: Phrase, noun: Phrase) -> None:
    """As in "the book she read", where no pronoun shows what is missing."""
    if not clause.having("nsubj", "csubj", "expl"):
        return
    if preposition := _stranded_preposition(clause):
        _strand(preposition, preposition.relation)
        clause.gap = NP
    elif holder := _verb_lacking(noun, clause):
        holder.add(gap(holder, "obj"))
        clause.gap = NP


def _stranded_preposition(clause: Phrase) -> Phrase | None:
    for child in (child for holder in clause.walk() for child in holder.after()):
        is_bare_preposition = child.upos == "ADP" and not child.children
        if is_bare_preposition and child.base in ("obl", "nmod", "xcomp", "case"):
            return child
    return None


def _is_under_tough_adjective(clause: Phrase, parent: Phrase) -> bool:
    is_tough = parent.upos == "ADJ" and parent.lemma in TOUGH_ADJECTIVES
    is_complement = clause.base in ("advcl", "ccomp", "xcomp") and parent.precedes(clause)
    return is_tough and is_complement and _is_infinitive_with_room(clause)


def _place_tough_gap(clause: Phrase) -> None:
    """As in "hard to read" and "easy to work with"."""
    if preposition := _stranded_preposition(clause):
        _strand(preposition, preposition.relation)
    else:
        clause.add(gap(clause, "obj"))
    clause.gap = NP


def _verb_lacking(noun: Phrase, clause: Phrase) -> Phrase | None:
    """The verb that the enhanced graph names, or else the lowest one, if it has room."""
    chain = [clause]
    while lower := [
        each for each in chain[-1].having("xcomp", "ccomp") if each.upos in ("VERB", "ADJ")
    ]:
        chain.append(lower[-1])
    verb, relation = next((edge for edge in noun.enhanced if edge[0] in chain), (chain[-1], ""))
    if relation.startswith("nsubj") and verb is not clause and not verb.having("nsubj"):
        return chain[chain.index(verb) - 1]
    is_adjunct = noun.lemma in ADVERBIAL_NOUNS or noun.form in WH_ADVERBS
    is_full = verb.having("obj", "xcomp:pred", "aux:pass") or verb.upos == "ADJ"
    if is_adjunct or relation.startswith(("obl", "advmod")) or (is_full and not relation):
        return None
    return verb


def _is_infinitive_with_room(clause: Phrase) -> bool:
    has_room = not clause.having("obj", "xcomp", "ccomp", "nsubj", "aux")
    return has_room and any(each.form == "to" for each in clause.having("mark"))
