"""Says which periods the present falls in, and which the time that a hypothesis asks about falls in."""

from collections.abc import Iterator

from syllog.logic import times
from syllog.logic.syntax import read_law
from syllog.logic.terms import (
    Const,
    Equal,
    Implies,
    Not,
    Term,
    arguments_of,
    atom,
    conjuncts,
    constants,
    name_of,
    opened,
    predicate_of,
    subterms,
)
from syllog.logic.vocabulary import LAWFUL
from syllog.meaning.times import Period, inside
from syllog_semantics.discourse.coreference import Discourse


def laws(discourse: Discourse, words: set[str]) -> Iterator[Term]:
    """ "May it enter at 23:15?" is decided for that time, and "May it enter?" for the time that it now is."""
    if words.isdisjoint((LAWFUL, times.CURRENT, times.THROUGHOUT)):
        return
    words = words.union(*map(constants, discourse.premises))
    periods = {word: period for word in sorted(words) if (period := times.period_named("at", word))}
    present = _present(discourse.premises)
    asked = [part for part in subterms(discourse.goal) if predicate_of(part) == times.DURING]
    rules = [conjuncts(part.operands[0]) for part in subterms(discourse.goal) if isinstance(part, Implies)]
    is_one_time = all({*asked} <= {*rule} or {*asked}.isdisjoint(rule) for rule in rules)
    if not is_one_time or any(Not((part,)) in subterms(discourse.goal) for part in asked):
        occasion = []  # the hypothesis is about several times
    else:
        occasion = [periods[name_of(arguments_of(part)[0])] for part in asked] or present
    for predicate, known in ((times.DURING, occasion), (times.CURRENT, present)):
        for symbol, period in periods.items() if known and predicate in words else ():
            is_wanted = predicate == times.CURRENT or times.is_period(symbol)
            is_stated = atom(predicate, Const(symbol)) in discourse.premises  # an earlier line of a log
            if is_wanted and not is_stated and (holds := inside(known, period)) is not None:
                said = atom(predicate, Const(symbol))
                yield said if holds else Not((said,))
    for whole in filter(times.is_period, periods) if times.THROUGHOUT in words else ():
        for part in (symbol for symbol, period in periods.items() if inside([period], periods[whole])):
            for predicate in (times.AT_TIME, *[times.THROUGHOUT] * (times.is_period(part) and part != whole)):
                yield read_law(f"all x.({times.THROUGHOUT}(x,{whole}) -> {predicate}(x,{part}))")


def _present(premises: list[Term]) -> list[Period]:
    """The clock time and the day that were stated last."""
    latest: dict[bool, Period] = {}
    for part in (part for premise in premises for part in conjuncts(opened(premise)[1])):
        names = [*map(name_of, arguments_of(part))] if predicate_of(part) == times.CURRENT else []
        if isinstance(part, Equal) and Const("today") in part.operands:
            names = [*map(name_of, part.operands)]
        for period in filter(None, (times.period_named("at", name) for name in names)):
            latest[bool(period.windows)] = period
    return list(latest.values())
