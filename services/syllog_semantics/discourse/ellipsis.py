"""Fills what a sentence leaves out from the one before it: "Bob did too", "On Friday", "a blue one"."""

from syllog.logic.terms import (
    Const,
    Exists,
    Not,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    constants,
    exists,
    free_variables,
    opened,
    predicate_of,
    primed,
    rebuild,
    replace,
)
from syllog.logic.times import is_clock
from syllog.logic.vocabulary import AT_LEAST, ELIDED, NOW, OBJECT, SAME_SUBJECT, SUBJECT, TENSES
from syllog.meaning.referents import Referent
from syllog.models.semantics import Reading
from syllog_semantics.discourse.naming import renamed

Mentions = list[tuple[Referent, Const | None]]  # with the constant that each stands for
_SUFFIX = "0"


class _NoFit(Exception):
    pass


def with_noun_for_one(reading: Reading, earlier: list[Referent]) -> Reading:
    """A subject "one" repeats the earlier subject's noun, and an object the earlier object's."""
    one = next(referent for referent in reading.referents if referent.words[:1] == ["one"])
    nouns = [referent for referent in earlier if referent.words and referent.kind != "name"]
    parallel = {r.words[0] for r in nouns if (r.is_subject, r.role) == (one.is_subject, one.role)}
    if len(choices := parallel or {referent.words[0] for referent in nouns}) != 1:
        return reading
    noun = choices.pop()
    names = {r.name: r.name.replace("_one", f"_{noun}") for r in reading.referents if r.words[:1] == ["one"]}
    changes: dict[Term, Term] = {Const(old): Const(new) for old, new in (names | {"one": noun}).items()}
    referents = [
        r.model_copy(
            update={"name": names.get(r.name, r.name), "words": [noun if w == "one" else w for w in r.words]}
        )
        for r in reading.referents
    ]
    return renamed(reading, referents, changes)


def _antecedent(previous: Term, mentions: Mentions) -> tuple[Term, Term, set[Term]] | None:
    """The previous formula, its subject, and the parts of it that only describe what it mentions."""
    if (found := next((mention for mention in mentions if mention[0].is_subject), None)) is None:
        return None
    subject = Var(found[0].name) if found[0].kind == "indefinite" or not found[1] else found[1]
    described: set[Term] = {atom(word, subject) for word in found[0].words}
    for referent, constant in mentions:
        if referent.description and constant:
            parts = conjuncts(replace(referent.description, {Const(referent.name): constant}))
            if atom("of", constant, subject) in parts:  # "Ann fed her cat. Bob did too": he fed his own
                variables, body = opened(previous)
                own = Var(f"x{len(variables) + 1}9")
                previous = Exists((*variables, own.name), replace(body, {constant: own}))
            else:
                described.update(parts)
    return previous, subject, described


def filled(formula: Term, previous: Term, mentions: Mentions) -> Term | None:
    """None if the two sentences do not fit together."""
    if (found := _antecedent(previous, mentions)) is None:
        return None
    previous, subject, described = found
    variables, body = opened(previous)
    whole = conjuncts(body)
    said = [
        p
        for p in whole
        if p not in described and not (predicate_of(p) == AT_LEAST and subject in arguments_of(p))
    ]
    denial = conjoin(said)
    if isinstance(denial, Not):
        inner, body = opened(denial.operands[0])
        variables, said = (*variables, *inner), conjuncts(body)
    names = [name + _SUFFIX for name in variables]

    def visit(term: Term) -> Term:
        own, parts = opened(term)[0], conjuncts(opened(term)[1])
        gap = next((part for part in parts if predicate_of(part) == ELIDED), None)
        if gap is None or not isinstance(term, Exists):
            return rebuild(term, visit)
        goes_on = arguments_of(gap)[1] == Const(SAME_SUBJECT)
        if goes_on and isinstance(denial, Not):
            raise _NoFit
        source = [primed(part, _SUFFIX) for part in (whole if goes_on else said)]
        merged = conjoin(
            _merged(gap, [visit(p) for p in parts if p is not gap], source, primed(subject, _SUFFIX))
        )
        return exists([name for name in (*own, *names) if name in free_variables(merged)], merged)

    try:
        result = visit(formula)
    except _NoFit:
        return None
    return None if ELIDED in constants(result) else result


def _merged(gap: Term, own: list[Term], source: list[Term], subject: Term) -> list[Term]:
    """The source said of the gap's subject. The gap's own tense, time or place replaces the source's."""
    event, who, *world = arguments_of(gap)
    changes: dict[Term, Term] = {} if who == Const(SAME_SUBJECT) else {subject: who}
    modifiers = [part for part in own if arguments_of(part)[:1] == (event,)]
    events = {
        arguments_of(p)[0]
        for p in source
        if predicate_of(p) in (SUBJECT, OBJECT) and arguments_of(p)[1] == subject
    }
    if world:
        modals = [arguments_of(part)[0] for part in source if predicate_of(part) == "can"]
        if len(modals) != 1:
            raise _NoFit
        changes[modals[0]] = world[0]
    if len(events) == 1:
        old = events.pop()
        changes[old] = event
        tenses = {
            predicate_of(p)
            for p in source + modifiers
            if _kind(p) == "tense" and arguments_of(p)[0] in (old, event)
        }
        if len(tenses) > 1 and not _acts(old, source):
            raise _NoFit
        overruled = {_kind(part) for part in modifiers}
        source = [p for p in source if arguments_of(p)[:1] != (old,) or _kind(p) not in overruled]
        anchors = {subject, old}
    elif all(predicate_of(part) in (TENSES if events else (NOW,)) for part in modifiers):
        own, anchors = [part for part in own if part not in modifiers], {subject}
    else:
        raise _NoFit
    if not (kept := _connected(source, anchors)):
        raise _NoFit
    return list(dict.fromkeys([*own, *(replace(part, changes) for part in kept)]))


def _acts(event: Term, parts: list[Term]) -> bool:
    """A past state has a shape of its own, so its tense cannot simply be changed."""
    roles = {predicate_of(part) for part in parts if arguments_of(part)[:1] == (event,)}
    return {SUBJECT, OBJECT} <= roles or NOW in roles


def _kind(modifier: Term) -> str:
    if predicate_of(modifier) in TENSES:
        return "tense"
    last = arguments_of(modifier)[-1:]
    return (
        "clock" if last and isinstance(last[0], Const) and is_clock(last[0].name) else predicate_of(modifier)
    )


def _connected(parts: list[Term], anchors: set[Term]) -> list[Term]:
    """The parts that speak of an anchor, or of a variable that such a part brings in."""
    mentions = {part: {*map(Var, free_variables(part)), *map(Const, constants(part))} for part in parts}
    reached = set(anchors)
    while True:
        kept = [part for part in parts if mentions[part] & reached]
        if reached >= (found := {Var(name) for part in kept for name in free_variables(part)}):
            return kept
        reached |= found
