"""Answers to which, where, how many, how much and yes/no: one search finds them all."""

import itertools
import re
from collections.abc import Iterator
from datetime import timedelta

from syllog.meaning import conditions as c
from syllog.meaning.conditions import Condition
from syllog.meaning.queries import SOUGHT, Whether, Which
from syllog.meaning.times import DAY, Period, Weekday, Window
from syllog.meaning.wording import amount_text, indefinite, listed, period_text, sentence
from syllog.models.answers import Answer, Proven, Unsettled
from syllog_prover.sites.book import Book
from syllog_prover.sites.cells import Cell
from syllog_prover.sites.deciding import Decider
from syllog_prover.sites.reasons import reasons
from syllog_prover.sites.situation import STRANGER, Bindings, Situation
from syllog_prover.sites.supposing import MONDAY

MOST_POSSIBLE = 100
_MOST_EXPLAINED = 5
_DIGITS = re.compile(r"\d+")


def answer(situation: Situation, query: Whether | Which) -> Answer:
    if isinstance(query, Whether):
        return _whether(situation, query.condition)
    proven, open_ = situation.matches(SOUGHT, query.condition, {})
    proven = _in_order(proven)
    reply = Answer(complete=not open_)
    reply.possible = [
        Unsettled(text=thing, id=thing, missing=reasons(situation, query.condition, {SOUGHT: thing}))
        for thing in _in_order([thing for thing in open_ if thing != STRANGER])[:MOST_POSSIBLE]
    ]
    if query.wanted in ("things", "count"):
        reply.answers = [Proven(text=thing, id=thing) for thing in proven]
        reply.count = len(proven) if query.wanted == "count" else None
        reply.because = list(_why_these(situation, query.condition, proven))
    elif query.wanted == "kinds":
        kinds = {thing: row.type for thing in proven if (row := situation.row(thing))}
        reply.answers = [Proven(text=kind) for kind in dict.fromkeys(kinds.values())]
        reply.because = [
            f"The type of {thing} is “{kinds[thing]}”." for thing in list(kinds)[:_MOST_EXPLAINED]
        ]
    elif query.wanted == "places":
        _add_places(situation, proven, reply)
    else:
        _add_values(situation, query, proven, reply)
    if reply.possible:
        unsettled = [f"{one.text} ({listed(one.missing)})" for one in reply.possible[:_MOST_EXPLAINED]]
        reply.because.append(f"It is not settled for {listed(unsettled)}.")
    if STRANGER in open_:
        reply.because.append("There may be more, which the site does not hold.")
    return reply


def _in_order(things: list[str]) -> list[str]:
    """P-9 before P-10."""
    return sorted(things, key=lambda thing: _DIGITS.sub(lambda digits: digits[0].zfill(12), thing))


def _whether(situation: Situation, condition: Condition) -> Answer:
    truth, why = situation.truth(condition, {}), reasons(situation, condition, {})
    if truth is None:
        return Answer(verdict="unknown", because=[f"That turns on {listed(why)}."])
    because = [sentence(reason) for reason in why] or ["The site's rows say so."]
    return Answer(verdict="yes" if truth else "no", complete=True, because=because)


def _why_these(situation: Situation, condition: Condition, proven: list[str]) -> Iterator[str]:
    for thing in proven[:_MOST_EXPLAINED]:
        if why := reasons(situation, condition, {SOUGHT: thing}):
            yield sentence("; ".join(why))
        elif row := situation.row(thing):
            yield f"{thing} is {indefinite(row.type)}."
    if len(proven) > _MOST_EXPLAINED:
        yield f"So it is with {len(proven) - _MOST_EXPLAINED} more."
    elif not proven:
        yield "No thing is known to fit."


def _add_places(situation: Situation, things: list[str], reply: Answer) -> None:
    found: dict[str, None] = {}
    for thing in things:
        around, unplaced = situation.places(thing)
        found |= dict.fromkeys(around)
        reply.complete &= not unplaced
        if not around and unplaced:
            reply.possible.append(Unsettled(text=thing, id=thing, missing=[f"where {thing} is"]))
        elif len(reply.because) < _MOST_EXPLAINED:
            reply.because.append(f"{thing} is in {', which is in '.join(around) or 'no other place'}.")
    reply.answers = [Proven(text=place, id=place) for place in found]


def _add_values(situation: Situation, query: Which, things: list[str], reply: Answer) -> None:
    cells: list[tuple[str, Cell]] = []
    for thing in things:
        held = [(name, cell) for name in query.attributes if (cell := situation.cell(thing, name))]
        if not held:
            reply.complete = False
            missing = [f"the {query.attributes[0]} of {thing}"]
            reply.possible += [Unsettled(text=thing, id=thing, missing=missing)][
                : MOST_POSSIBLE - len(reply.possible)
            ]
            continue
        cells.append((thing, held[0][1]))
        if len(reply.because) < _MOST_EXPLAINED:
            reply.because.append(f"The {held[0][0]} of {thing} is {held[0][1].written or 'none'}.")
    if query.wanted == "values":
        reply.answers = [
            one for thing, cell in cells for one in _told(situation, thing, cell, len(things) > 1)
        ]
    elif len({(cell.sort, cell.base_unit) for _, cell in cells}) == 1 and cells[0][1].sort == "measure":
        if reply.possible:
            return  # a part of a total is no answer
        value = sum(cell.value for _, cell in cells) / (len(cells) if query.wanted == "mean" else 1)
        unit = cells[0][1].base_unit or None
        reply.answers = [Proven(text=amount_text(value, unit), value=round(value, 9), base_unit=unit)]


def _told(situation: Situation, thing: str, cell: Cell, is_one_of_many: bool) -> list[Proven]:
    if cell.sort == "measure":
        owner = thing if is_one_of_many else None
        return [Proven(text=cell.written, id=owner, value=cell.value, base_unit=cell.base_unit or None)]
    texts = (cell.written,) if cell.texts is None else cell.texts
    return [Proven(text=text, id=situation.rows.resolve(text)) for text in texts]


def permitted_times(
    situation: Situation, book: Book, decider: Decider, act: c.Act, bindings: Bindings
) -> Answer:
    """A decision can change only where one of the rule book's windows opens or closes."""
    conditions = [entry.norm.condition for entries in book.norms.values() for entry in entries]
    conditions += [one.condition for definitions in book.definitions.values() for one in definitions]
    periods = [part.period for one in conditions for part in c.within(one) if isinstance(part, c.During)]
    edges = sorted({0, DAY, *(edge for one in periods for w in one.windows for edge in (w.start, w.end))})
    days_by_hours: dict[tuple[Window, ...], set[Weekday]] = {}
    reply = Answer(complete=True)
    for day in Weekday:
        windows: list[Window] = []
        for start, end in itertools.pairwise(edges):
            situation.moments = [MONDAY + timedelta(days=day, minutes=start)]
            decision = decider.decide(act, bindings)
            reply.complete &= decision.decision != "undetermined"
            reply.because += [line for line in decision.because if line.startswith(("Rule", "That"))]
            if decision.decision == "permit":
                windows.append(
                    Window(windows.pop().start if windows and windows[-1].end == start else start, end)
                )
        if windows:
            days_by_hours.setdefault(() if windows == [Window(0, DAY)] else tuple(windows), set()).add(day)
    reply.answers = [
        Proven(text=period_text(Period(w, frozenset(days)))) for w, days in days_by_hours.items()
    ]
    reply.because = list(dict.fromkeys(reply.because))
    return reply
