"""The assumption that a problem's mentions of an event are all of one event.

"Before the truck arrived" speaks of its one arrival, and "waited for an hour" of one wait. The assumption is
listed among a verdict's axioms, and is given up if the premises speak against it.
"""

from collections.abc import Iterator

from syllog.logic import times
from syllog.logic.terms import (
    Const,
    Equal,
    Forall,
    Implies,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    constants,
    name_of,
    opened,
    predicate_of,
    replace,
    subterms,
)
from syllog.logic.vocabulary import DEGREE, OBJECT, SUBJECT, TENSES
from syllog.models.proving import HAPPENS_ONCE, Assumption, Axiom
from syllog_semantics.discourse.symbols import symbols_of

# Of a given thing, one speaks of the time when it did these. It rings or charges many times.
_UNREPEATED = frozenset((
    "arrive", "come", "depart", "leave", "start", "begin", "end", "finish", "complete", "expire", "die",
    "build", "manufacture", "write", "found", "deliver", "install", "discover", "dock", "land",
    "到着", "出発", "始まる", "終わる", "完成", "死ぬ", "建てる", "製造", "書く", "設立", "設置", "発見",
))  # fmt: skip
_CUES = {DEGREE, times.AT_TIME, *times.ORDERS}
_EVENT, _TWIN, _ONE, _OTHER = map(Var, "efyz")


def assumptions(premises: list[Term], claim: Term) -> Iterator[Assumption]:
    is_dated = any(map(times.is_time, constants(claim)))
    seen: set[Term] = set()
    for formula in premises:
        parts = conjuncts(opened(formula)[1]) if not _CUES.isdisjoint(symbols_of(formula)) else []
        if all(predicate_of(part) not in TENSES for part in parts):
            continue
        amounts = {
            arguments_of(p)[-1]: arguments_of(p)[0] for p in subterms(formula) if predicate_of(p) == DEGREE
        }
        for part in parts:
            is_measured = (
                len(arguments_of(part)) == 2
                and isinstance(arguments_of(part)[1], Var)
                and arguments_of(part)[1] in amounts
            )
            for event in arguments_of(part) if is_measured or is_temporal(part) else ():
                said = _definite_description(event, parts)
                verbs = [
                    predicate_of(p)
                    for p in said
                    if len(arguments_of(p)) == 1 and not predicate_of(p)[0].isupper()
                ]
                if not verbs or (is_dated and not is_measured and _UNREPEATED.isdisjoint(verbs)):
                    continue
                head = " ".join([*verbs, *(name_of(thing) for p in said for thing in arguments_of(p)[1:])])
                axiom = Axiom(head=head, relation=HAPPENS_ONCE, tail=head, score=0.9, source="grammar")
                words = head.replace("_", " ")
                both = [*said, *(replace(p, {_EVENT: _TWIN}) for p in said)]
                rules = (
                    [_same_amount(both, predicate_of(part), amounts[arguments_of(part)[1]])]
                    if is_measured
                    else _same_time(both)
                )
                text = f'Each mention of "{words}" is of one event.'
                yield from (Assumption(formula=r, text=text, axiom=axiom) for r in rules if r not in seen)
                seen.update(rules)


def is_temporal(part: Term) -> bool:
    return predicate_of(part) in times.ORDERS or any(map(times.is_time, map(name_of, arguments_of(part))))


def description(event: Term, parts: list[Term]) -> list[Term]:
    """What is said of an event, apart from when it was."""
    return [part for part in parts if arguments_of(part)[:1] == (event,) and not is_temporal(part)]


def _definite_description(event: Term, parts: list[Term]) -> list[Term]:
    """Nothing, unless the event has a tense and its subject and object are particular things."""
    if any(event in arguments_of(part)[1:] and not is_temporal(part) for part in parts):
        return []  # "took an hour to dock": the clause tells which taking it was
    said = [replace(part, {event: _EVENT}) for part in description(event, parts)]
    vague = [part for part in said if not all(isinstance(thing, Const) for thing in arguments_of(part)[1:])]
    roles = {predicate_of(part) for part in said}
    if any(predicate_of(part) in (SUBJECT, OBJECT) for part in vague) or roles.isdisjoint(TENSES):
        return []
    return [part for part in said if part not in vague] if roles & {SUBJECT, OBJECT} else []


def _same_time(both: list[Term]) -> list[Term]:
    orders = [[atom("before", *(event, _ONE)[::step]) for event in (_EVENT, _TWIN)] for step in (1, -1)]
    return [Forall(tuple("efy"), Implies((conjoin([*both, known]), follows))) for known, follows in orders]


def _same_amount(both: list[Term], preposition: str, scale: Term) -> Term:
    measured = [atom(preposition, _EVENT, _ONE), atom(preposition, _TWIN, _OTHER)]
    equal = Equal((atom(DEGREE, scale, _ONE), atom(DEGREE, scale, _OTHER)))
    return Forall(tuple("efyz"), Implies((conjoin([*both, *measured]), equal)))
