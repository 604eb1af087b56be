"""Reshapes an English dependency tree where CCG's phrases differ from UD's, and gives each word a role."""

from syllog.ccg.category import NP, PP, Category
from syllog_parser.treebank.phrases import ADJECTIVAL, is_nominal, is_wh_phrase
from syllog_parser.treebank.words import Role, Unconvertible, Word, in_order, root_of

_NEGATIONS = frozenset({"not", "n't", "nt", "never"})
_BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s", "s", "r", "m"})
_HAVE = frozenset({"have", "has", "had", "having", "'ve", "ve", "'d"})
_CLAUSAL = ("nsubj", "csubj", "aux", "mark", "expl", "cc", "discourse", "vocative", "punct", "parataxis")
_CLAUSE_RELATIONS = ("root", "ccomp", "xcomp", "csubj", "advcl", "acl", "conj", "parataxis", "appos")
_ROLES = {
    **dict.fromkeys(("nsubj", "csubj"), Role.SUBJECT),
    **dict.fromkeys(("obj", "iobj", "ccomp", "xcomp", "fixed"), Role.ARGUMENT),
    **dict.fromkeys(("aux", "cop"), Role.AUXILIARY),
    **dict.fromkeys(("case", "mark", "wh"), Role.MARKER),
    "conj": Role.CONJUNCT,
    "punct": Role.PUNCTUATION,
}


def rewrite(root: Word) -> Word:
    for word in root.phrase():
        if word.kind == "orphan":
            raise Unconvertible("gapping")
    words = in_order(root)
    for step in (_split_fixed, _promote_copula, _demote_subjects, _front_wh_phrase, _open_relative_gap):
        for word in words:
            step(word)
    root = root_of(root)
    _make_projective(root)
    for step in (_assign_roles, _assign_forms, _group_with_auxiliary):
        for word in list(root.phrase()):
            step(word)
    return root


def _split_fixed(word: Word) -> None:
    """In "because of", "of" makes a PP and "because" takes it. In "more than", "than" takes "more"."""
    for part in word.having("fixed"):
        if word.kind in ("case", "mark") and part.upos in ("ADP", "SCONJ", "PART"):
            part.attach(word.head, word.relation)
        elif part.lower == "than":
            part.relation = "case"
        elif part.lower in ("other", "another"):  # a determiner and a noun, however the treebank has it
            part.relation = "flat"


def _promote_copula(word: Word) -> None:
    """A copula that follows its predicate ("where is it") heads the clause."""
    copula = next((c for c in word.having("cop") if not c.precedes_head), None)
    if copula is None:
        return
    verbal = [d for d in word.having("aux", "cop", "nsubj") if not d.precedes_head]
    copula.attach(word.head, word.relation)
    for dependent in list(word.dependents):
        if dependent.kind != "case" and (
            dependent.kind in _CLAUSAL or dependent.position > verbal[0].position
        ):
            dependent.attach(copula)
    word.attach(copula, "xcomp")


def _demote_subjects(word: Word) -> None:
    """An expletive is the subject, and the notional subject a complement."""
    subjects = word.having("nsubj", "csubj")
    if expletives := word.having("expl"):
        if subjects and subjects[0].position < expletives[0].position and not is_wh_phrase(subjects[0]):
            expletives[0].relation = "obj"
            return
        for subject in subjects:
            subject.relation = "obj" if subject.kind == "nsubj" else "ccomp"
        expletives[0].relation = "nsubj"
    elif (outer := word.having("nsubj:outer", "csubj:outer")) and (copulas := word.having("cop")):
        copula = copulas[0]  # "the trouble is that it leaks"
        copula.attach(word.head, word.relation)
        for dependent in list(word.dependents):
            final = dependent.kind == "punct" and dependent is word.dependents[-1]
            if dependent.position < copula.position or final:
                dependent.attach(copula, "nsubj" if dependent in outer else None)
        word.attach(copula, "ccomp")


def _front_wh_phrase(word: Word) -> None:
    """A fronted wh-phrase takes the rest of its clause, leaving a trace if it was an argument."""
    governor = word.head
    if not (
        governor and word.precedes_head and word.kind in ("nsubj", "obj", "iobj", "obl", "advmod", "xcomp")
    ):
        return
    is_clause = governor.upos in ("VERB", "AUX") or governor.having("cop", "nsubj")
    if not (is_clause and is_wh_phrase(word)) or any(w.precedes_head for w in governor.having("wh")):
        return
    if word.kind == "advmod" and governor.upos == "ADJ" and word.position + 1 == governor.position:
        return
    clause = governor
    while clause.head and clause.kind in ("xcomp", "ccomp") and clause.head.position > word.position:
        clause = clause.head
    if word.kind == "nsubj" and clause is not governor:
        raise Unconvertible("subject extracted from a complement")
    stranded = [case for case in word.having("case") if case.position > governor.position]
    if stranded:
        stranded[0].attach(governor, "xcomp")
        word.binds_gap = _leave_trace(stranded[0], NP)
    elif word.kind in ("obj", "iobj", "xcomp"):
        adverbial = PP if word.lower == "where" else ADJECTIVAL
        word.binds_gap = _leave_trace(governor, NP if is_nominal(word) else adverbial)
    word.attach(clause, f"wh:{word.kind}")


def _open_relative_gap(clause: Word) -> None:
    """Finds the gap of a relative clause that has no relative pronoun."""
    if not (clause.head and clause.relation.endswith(":relcl")) or clause.having("wh"):
        return
    chain = [clause]
    while complements := [c for c in chain[-1].having("xcomp", "ccomp") if c.upos == "VERB"]:
        chain.append(complements[-1])
    stranded = [d for verb in chain for d in verb.having("obl") if d.upos == "ADP" and not d.dependents]
    links = clause.head.enhanced
    objects = [verb for verb, relation in links if verb in chain and relation in ("obj", "iobj")]
    if (
        not any(verb in chain for verb, _ in links)
        and chain[-1].upos == "VERB"
        and not chain[-1].having("obj")
    ):
        objects = chain[-1:] if clause.having("nsubj") and is_nominal(clause.head) else []
    if stranded:
        stranded[0].relation = "xcomp"
        clause.binds_gap = _leave_trace(stranded[0], NP)
    elif objects:
        clause.binds_gap = _leave_trace(objects[0], NP)
    if clause.head.tag in ("WP", "WDT", "WRB"):  # "what she said"
        clause.relation = "ccomp"


def _leave_trace(governor: Word, category: Category) -> bool:
    """After the last complement, so that the gap is at the phrase's edge, where composition reaches."""
    last = max(
        word.position for word in [governor, *governor.having("obj", "iobj", "xcomp", "ccomp", "nsubj")]
    )
    Word("", "PRP", "PRON", position=last + 0.5, depth=1000, trace=category).attach(governor, "obj")
    return True


def _make_projective(root: Word) -> None:
    """Lifts an extraposed modifier ("more cups than plates") to the phrase it stands in."""
    words = [word for word in in_order(root) if not word.trace]
    index = {word: number for number, word in enumerate(words)}
    for word in sorted(words, key=lambda word: (word.kind != "punct", -word.depth)):
        while word.head:
            low, high = sorted((index[word], index[word.head]))
            if high - low == 1 or set(words[low:high]) <= set(word.head.phrase()):
                break
            if word.kind not in (
                "punct",
                "obl",
                "nmod",
                "advcl",
                "acl",
                "advmod",
                "appos",
                "parataxis",
                "conj",
            ):
                raise Unconvertible("crossing dependencies")
            word.attach(word.head.head)


def _assign_roles(word: Word) -> None:
    nominal = is_nominal(word)
    for dependent in word.dependents:
        dependent.role = _role(word, dependent, nominal)
    determiners = [d for d in word.dependents if d.precedes_head and _can_determine(d)]
    if determiners and word.kind not in ("compound", "amod", "nummod"):
        first, *rest = determiners
        (rest[0] if rest and first.lower in ("all", "both", "half", "such") else first).role = Role.DETERMINER
    if word.role is Role.CONJUNCT:
        before = [d for d in word.dependents if d.precedes_head]
        separators = [d for d in before if d.relation == "cc"] or [
            d for d in before[:1] if d.kind == "punct" and d.text in (",", ";", "/")
        ]
        for separator in separators[:1]:
            separator.role = Role.CONJUNCTION


def _role(head: Word, word: Word, nominal_head: bool) -> Role:
    if word.kind == "mark" and word.tag == "TO":
        return Role.AUXILIARY
    if word.lower == "how" and word.precedes_head and head.kind in ("wh", "amod") and not is_nominal(head):
        return Role.MARKER  # it takes "many" or "tall", and gives the wh-phrase's category
    if word.kind == "flat":
        is_id = word.upos == "NUM" or any(map(str.isdigit, word.text)) or len(word.text) == 1
        return Role.NAME if nominal_head and not (is_id and head.upos != "NUM") else Role.MODIFIER
    if word.kind in ("ccomp", "xcomp") and nominal_head and not head.tag.startswith("W"):
        return Role.MODIFIER
    if head.upos == "ADV" and not word.precedes_head and word.kind in ("obl", "nmod", "advcl"):
        first = next(d for d in head.dependents if not d.precedes_head)
        if word is first and word.having("case", "mark") and not head.having("case"):  # "next to the door"
            return Role.ARGUMENT
    if word.kind in ("parataxis", "list") and not word.precedes_head and _are_alike(head, word):
        return Role.CONJUNCT
    return _ROLES.get(word.kind, Role.MODIFIER)


def _are_alike(one: Word, other: Word) -> bool:
    if one.having("nsubj") or other.having("nsubj"):
        return bool(one.having("nsubj") and other.having("nsubj") and not one.having("mark", "wh"))
    return one.tag == other.tag == "VB"


def _can_determine(word: Word) -> bool:
    if word.relation == "nmod:poss":
        return word.upos == "PRON" or bool(word.having("case"))
    return word.relation == "det" or (word.kind == "amod" and is_wh_phrase(word))  # "how many"


def _assign_forms(word: Word) -> None:
    verbs = [*word.playing(Role.AUXILIARY), word]
    subjects = word.playing(Role.SUBJECT)
    previous = None
    for verb in verbs if word.role is not Role.AUXILIARY else ():
        verb.form = _form(verb, previous, has_subject=bool(subjects or word.having("wh:nsubj")))
        previous = verb
    if (
        word.role is Role.CONJUNCT
        and word.head
        and len(verbs) == 1
        and not subjects
        and word.tag == word.head.tag
    ):
        word.form = word.head.form if word.head.form != "q" else word.form
    if subjects and verbs[0].position < subjects[0].position and verbs[0].form == "dcl":
        fronted = [d for d in word.having("obj", "xcomp", "ccomp", "obl", "advmod") if d.precedes_head]
        if len(verbs) > 1 or (not fronted and (word.lower in _BE or word.upos == "AUX")):
            verbs[0].form = "q"


def _form(verb: Word, previous: Word | None, has_subject: bool) -> str:
    if verb.tag == "TO":
        return "to"
    if verb.tag == "VBG":
        return "ng"
    if previous is None:
        if verb.tag == "VB":
            return "dcl" if has_subject else "b"
        return "pss" if verb.tag == "VBN" else "dcl"
    if verb.tag not in ("VBN", "VBD"):
        return "b"
    perfect = previous.lower in _HAVE or (previous.relation == "aux" and previous.lower in ("'s", "s"))
    return "pt" if perfect or verb.lower == "been" else "pss"


def _group_with_auxiliary(word: Word) -> None:
    """An auxiliary forms a phrase with a negation or an inverted subject that follows it."""
    auxiliary = None
    for dependent in [d for d in word.dependents if d.precedes_head]:
        if auxiliary and dependent.role is Role.SUBJECT and auxiliary.form == "q":
            dependent.attach(auxiliary)
            auxiliary = None
        elif (
            auxiliary
            and dependent.kind == "advmod"
            and dependent.lower in _NEGATIONS
            and auxiliary.tag != "TO"
        ):
            dependent.attach(auxiliary)
        else:
            auxiliary = dependent if dependent.role is Role.AUXILIARY else None
