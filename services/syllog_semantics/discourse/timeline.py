"""Puts a problem's events and times in order."""

from collections.abc import Callable, Iterator
from itertools import permutations

from syllog.logic import times
from syllog.logic.syntax import read_law
from syllog.logic.terms import (
    Const,
    Equal,
    Exists,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    constants,
    instantiated,
    name_of,
    opened,
    predicate_of,
    rebuild,
    replace,
    subterms,
)
from syllog.logic.vocabulary import LASTING, OBJECT, SUBJECT, TENSES
from syllog_semantics.discourse import durations
from syllog_semantics.discourse.coreference import Discourse
from syllog_semantics.discourse.single_events import description

# In "A arrived before B", A and B are each one of these. Not so in "A stopped before the door".
_MOVERS = ("person", "vehicle", "machine", "animal", "container")
_FEW_TIMES = 12
_LAWS = (
    "all x t y.((at_time(x,t) & before(t,y)) -> before(x,y))",
    "all x t y.((before(x,t) & at_time(y,t)) -> before(x,y))",
)
_LAWS_OF_DEADLINES = (
    "all x t.(at_time(x,t) -> no_later_than(x,t))",
    "all x t.(before(x,t) -> no_later_than(x,t))",
    "all x t y.((no_later_than(x,t) & before(t,y)) -> before(x,y))",
)
_LAWS_OF_SPANS = {
    "between": (
        "all x s t y.((between(x,s) & between(x,t) & before(s,t) & before(t,y)) -> before(x,y))",
        "all x s t y.((between(x,s) & between(x,t) & before(s,t) & before(y,s)) -> before(y,x))",
    ),
    times.ALL_FROM: ("all x s t y.((all_from(x,s) & to(x,t) & before(s,y) & before(y,t)) -> at_time(x,y))",),
}


def arrange(discourse: Discourse, words: set[str], implies: Callable[[str, str], bool]) -> list[Term]:
    """Rewrites the formulas, whose symbols are `words`, and returns the laws of time that they need."""
    moments = sorted(filter(times.is_time, words))
    if "today" in words and (days := _days_named(discourse.premises)):
        discourse.rewrite(lambda formula: replace(formula, days))
        moments = sorted({name_of(days.get(Const(moment), Const(moment))) for moment in moments})
    if "then" in words:
        _sequence(discourse)
    elif not words & times.ORDERS and not moments:
        return []

    def are_alike(one: Term, other: Term) -> bool:
        things = [discourse.things.get(c.name) for c in (one, other) if isinstance(c, Const)]
        kinds = [(thing.words or ["person"])[0] for thing in things if thing]
        if len(kinds) < 2 or {name_of(one), name_of(other)} & {*moments}:
            return False
        return kinds[0] == kinds[1] or all(any(implies(noun, kind) for kind in _MOVERS) for noun in kinds)

    discourse.rewrite(lambda formula: _spelt_out(formula, are_alike))
    formulas = [*discourse.premises, discourse.claim]
    ends = dict(durations.endings(discourse.premises)) if LASTING in words else {}
    return [*ends.values(), *_order_of(sorted({*moments, *ends}), formulas, words)]


def _days_named(premises: list[Term]) -> dict[Term, Term]:
    """If today is Thursday, tomorrow is Friday."""
    for part in (part for premise in premises for part in conjuncts(premise) if isinstance(part, Equal)):
        today, other = sorted(map(name_of, part.operands), key=lambda name: name != "today")
        if today == "today" and other in times.WEEKDAYS:
            week = times.WEEKDAYS.index(other) - 1
            return {
                Const(day): Const(times.WEEKDAYS[(week + step) % 7])
                for step, day in enumerate(times.RELATIVE_DAYS)
            }
        if today == "today" and times.is_time(other):
            return {Const(today): Const(other)}
    return {}


def _order_of(moments: list[str], formulas: list[Term], words: set[str]) -> Iterator[Term]:
    if len([moment for moment in moments if not times.is_clock(moment)]) > 1:
        moments = [moment for moment in moments if not times.is_clock(moment)]  # 9:00 may be the next day's
    for one, other in _worth_comparing(moments, formulas):
        order = times.order(one, other)
        if times.MIDNIGHT in moments and times.is_small_hour(one) and not times.is_small_hour(other):
            continue  # 01:00 comes after midnight, and so may come after 23:00
        if order == "before":
            yield atom("before", Const(one), Const(other))
        elif order == "within":
            yield read_law(f"all x.(at_time(x,{one}) -> at_time(x,{other}))")
    yield from _spans(moments, formulas, words)
    yield from (read_law(law) for word, laws in _LAWS_OF_SPANS.items() if word in words for law in laws)
    yield from map(read_law, _LAWS if len(moments) > 1 or words & times.ORDERS else ())
    yield from map(read_law, _LAWS_OF_DEADLINES if times.NO_LATER_THAN in words else ())


def _worth_comparing(moments: list[str], formulas: list[Term]) -> list[tuple[str, str]]:
    """Among many, the times that are asked about against all, and those of the hypothesis's things."""
    if len(moments) <= _FEW_TIMES:
        return list(permutations(moments, 2))
    ordering = [part for f in formulas for part in subterms(f) if predicate_of(part) in times.ORDERS]
    asked = constants(formulas[-1]).union(*map(constants, ordering)).intersection(moments)
    things = {name_of(a) for part in subterms(formulas[-1]) for a in arguments_of(part) if type(a) is Const}
    related = {name for f in formulas if things & constants(f) for name in constants(f)}.intersection(moments)
    pairs = {pair for one in asked for other in moments for pair in ((one, other), (other, one))}
    return sorted(pairs.union(permutations(sorted(related)[:_FEW_TIMES], 2)))


def _spans(moments: list[str], formulas: list[Term], words: set[str]) -> Iterator[Term]:
    """What holds "every day", or has held "since 1992", holds at the time that the hypothesis picks."""
    equated = [
        side for f in formulas for part in conjuncts(f) if isinstance(part, Equal) for side in part.operands
    ]
    for moment in sorted(constants(formulas[-1]).intersection(moments)):
        others = [other for other in moments if other != moment]
        if times.unit_of(moment) in words and all(times.order(moment, other) == "within" for other in others):
            yield atom(times.unit_of(moment), Const(moment))
            for word in sorted(words & {"at", "in", "on"}):
                yield read_law(f"all x.({word}(x,{moment}) -> at_time(x,{moment}))")
        if times.EVER_SINCE in words and any(
            times.order(moment, name_of(now)) == "before" for now in equated
        ):
            for start in [other for other in others if times.order(other, moment) == "before"]:
                yield read_law(f"all x.({times.EVER_SINCE}(x,{start}) -> at_time(x,{moment}))")


def _sequence(discourse: Discourse) -> None:
    """What happened "then" came after the other event of its sentence, or of the sentence before."""
    for index, formula in enumerate(discourse.premises):
        ordered = _after_sibling(formula, [])
        if ordered is formula and index and len(earlier := _events(discourse.premises[index - 1])) == 1:
            name = Const(f"event_{index - 1}")
            if (ordered := _after_sibling(formula, [name])) is not formula:
                discourse.premises[index - 1] = instantiated(
                    discourse.premises[index - 1], {earlier[0]: name}
                )
        discourse.premises[index] = ordered
    discourse.goal, discourse.claim = _after_sibling(discourse.goal, []), _after_sibling(discourse.claim, [])


def _after_sibling(formula: Term, earlier: list[Term]) -> Term:
    variables, body = opened(formula)
    later = [part for part in conjuncts(body) if predicate_of(part) == "then"]
    if len(later) != 1:
        return formula
    event = arguments_of(later[0])[0]
    if len(others := [other for other in _events(formula) if other != event] or earlier) != 1:
        return formula
    parts = [atom("before", others[0], event) if part is later[0] else part for part in conjuncts(body)]
    return Exists(variables, conjoin(parts))


def _events(formula: Term) -> list[Term]:
    tensed = [arguments_of(part)[0] for part in conjuncts(opened(formula)[1]) if predicate_of(part) in TENSES]
    return [event for event in dict.fromkeys(tensed) if isinstance(event, Var)]


def _spelt_out(term: Term, are_alike: Callable[[Term, Term], bool]) -> Term:
    """ "A arrived before B" is "before B arrived", and "scanned A before B" is "before it scanned B"."""
    term = rebuild(term, lambda child: _spelt_out(child, are_alike))
    if not isinstance(term, Exists):
        return term
    variables, parts = list(term.variables), conjuncts(term.body)
    for index, part in enumerate(list(parts)):
        if predicate_of(part) not in ("before", "after") or len(arguments_of(part)) != 2:
            continue
        event, rival = arguments_of(part)
        said = description(event, parts)
        roles = [arguments_of(p)[1] for role in (SUBJECT, OBJECT) for p in said if predicate_of(p) == role]
        if parallel := next((thing for thing in roles if are_alike(thing, rival)), None):
            variables.append(other := f"{name_of(event)}{index}0")
            parts[index] = atom(predicate_of(part), event, Var(other))
            parts += [replace(one, {event: Var(other), parallel: rival}) for one in said]
    return Exists(tuple(variables), conjoin(parts))
