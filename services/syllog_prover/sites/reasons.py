"""Why a condition is true, false or open: the facts that settle it, or those that are missing."""

import calendar
from collections.abc import Iterator

from syllog.meaning import conditions as c
from syllog.meaning.conditions import OPPOSITE, Condition
from syllog.meaning.norms import DEFINED
from syllog.meaning.wording import OPERATORS, Wording, act_measure_name, indefinite, link_text, listed
from syllog_prover.sites.situation import STRANGER, Bindings, Situation, Truth

_MOST_EXAMPLES = 3


def reasons(situation: Situation, condition: Condition, bindings: Bindings) -> list[str]:
    """Clauses ("P-1 is damaged") if the condition is settled, and phrases ("the weight of P-1") if not."""
    return list(dict.fromkeys(_Reasons(situation).of(condition, bindings)))


class _Reasons:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._defining: set[tuple[str, str]] = set()

    def of(self, condition: Condition, bindings: Bindings) -> Iterator[str]:
        situation = self._situation
        if isinstance(condition, c.Not):
            yield from self.of(condition.condition, bindings)
            return
        truth = situation.truth(condition, bindings)
        match condition:
            case c.All(parts) | c.Either(parts):
                one_is_enough = truth is isinstance(condition, c.Either)
                for part in parts:
                    if situation.truth(part, bindings) is truth:
                        yield from self.of(part, bindings)
                        if one_is_enough:
                            return
            case c.Some():
                yield from self._some(condition, bindings, truth)
            case c.The(variable, description, inner):
                things = situation.meant(condition, bindings)
                if truth is None and len(things) != 1:
                    wording = Wording()
                    wording.introduce(variable, description, "thing")
                    yield f"which thing “{wording.name(variable)}” is"
                for thing in things[:_MOST_EXAMPLES] if truth is not None or len(things) == 1 else ():
                    yield from self.of(inner, {**bindings, variable: thing})
            case c.Defined():
                yield from self._defined(condition, bindings, truth)
            case _ if truth is None:
                yield from self._missing(condition, bindings)
            case _:
                yield from self._facts(condition, bindings, truth)

    def _wording(self, bindings: Bindings) -> Wording:
        return Wording({name: "another thing" if one == STRANGER else one for name, one in bindings.items()})

    def _some(self, exists: c.Some, bindings: Bindings, truth: Truth) -> Iterator[str]:
        variable, condition = exists.variable, exists.condition
        proven, open_ = self._situation.matches(variable, condition, bindings, exists.count)
        for thing in (proven if truth else open_)[: max(_MOST_EXAMPLES, exists.count * bool(truth))]:
            if thing != STRANGER and truth is not False:
                yield from self.of(condition, {**bindings, variable: thing})
        if truth is False or (truth is None and open_ == [STRANGER]):
            clause = self._wording(bindings).clause(exists, truth is None)
            yield clause if truth is False else f"whether {clause}, as the site may not hold them all"

    def _defined(self, defined: c.Defined, bindings: Bindings, truth: Truth) -> Iterator[str]:
        situation = self._situation
        thing = situation.thing(defined.thing, bindings)
        inner = {DEFINED: thing}
        found: list[str] = []
        if thing and (key := (defined.term, thing)) not in self._defining:
            self._defining.add(key)
            for definition in situation.definitions.get(defined.term, ()):
                applies = situation.truth(definition.domain, inner)
                if applies is not False and situation.truth(definition.condition, inner) is truth:
                    found += self.of(definition.condition, inner)
            self._defining.remove(key)
        if truth is None:
            yield from found or self._missing(defined, bindings)
        else:
            clause = self._wording(bindings).clause(defined, truth)
            yield f"{clause} ({'; '.join(found)})" if found else clause

    def _missing(self, atom: Condition, bindings: Bindings) -> Iterator[str]:
        situation, wording = self._situation, self._wording(bindings)
        absent = [one for one in c.referents(atom) if not situation.thing(one, bindings)]
        match atom:
            case _ if absent and not isinstance(atom, c.Compared):
                role = absent[0]
                yield "the thing that is acted on" if role == c.OBJECT else f"“{role}” what it is done"
            case c.OfKind(thing) if not situation.row(situation.thing(thing, bindings)):
                yield f"what {wording.name(thing)} is: the site has no such thing"
            case c.HasValue(thing, attribute):
                yield f"the {attribute} of {wording.name(thing)}"
            case c.Related(thing, other, forward, backward) if not atom.is_order:
                holder, attribute = (thing, forward[0]) if forward else (other, backward[0])
                yield f"the “{attribute}” of {wording.name(holder)}"
            case c.Inside() | c.HappensIn():
                is_act = isinstance(atom, c.HappensIn)
                thing = (
                    situation.scene(bindings)
                    if is_act
                    else situation.thing(next(c.referents(atom)), bindings)
                )
                unplaced = [f"where {one} is" for one in situation.places(thing)[1] if one != STRANGER]
                yield from unplaced or [f"whether {wording.clause(atom)}"]
            case c.Compared(left, _, right):
                unknown = [side for side in (left, right) if situation.measure(side, bindings) is None]
                yield from (self._amount(side, bindings) for side in unknown)
                if not unknown:
                    yield (
                        f"{self._amount(left, bindings)} in a unit that compares with {wording.amount(right)}"
                    )
            case c.During() | c.InSeason():
                yield f"whether {wording.clause(atom)}" if situation.now else "the time (now)"
            case c.Unmatched(_, words):
                yield f"what “{words}” means on this site"
            case _:
                yield f"whether {wording.clause(atom)}"

    def _amount(self, amount: c.Amount, bindings: Bindings) -> str:
        wording = self._wording(bindings)
        match amount:
            case c.ActMeasure(base_unit, otherwise):
                if otherwise and not any(one.base_unit == base_unit for one in self._situation.amounts):
                    return self._amount(otherwise, bindings)
                return f"the {act_measure_name(base_unit)}"
            case c.Measure(thing, attributes):
                one = self._situation.thing(thing, bindings)
                held = [name for name in attributes if self._situation.cell(one, name)]
                return f"the {(held or attributes)[0]} of {wording.name(thing)}"
        return wording.amount(amount)

    def _facts(self, atom: Condition, bindings: Bindings, truth: bool) -> Iterator[str]:
        situation, wording = self._situation, self._wording(bindings)
        match atom:
            case c.Among() if truth:
                return
            case c.OfKind(thing, word) if truth and (row := situation.row(situation.thing(thing, bindings))):
                if row.type != word:
                    yield f"{row.id} is {indefinite(row.type)}, and so {indefinite(word)}"
            case c.HasValue(thing, attribute) if cell := situation.cell(
                situation.thing(thing, bindings), attribute
            ):
                yield f"the {attribute} of {wording.name(thing)} is “{cell.written or 'none'}”"
            case c.Inside(thing, place):
                yield self._whereabouts(
                    situation.thing(thing, bindings), situation.thing(place, bindings), truth
                )
            case c.HappensIn(place) if situation.scene(bindings) != situation.thing(place, bindings):
                yield self._whereabouts(situation.scene(bindings), situation.thing(place, bindings), truth)
            case c.Compared(left, operator, right):
                operator = operator if truth else OPPOSITE.get(operator, operator)
                relation = "not" if operator == "=" and not truth else OPERATORS[operator]
                first, second = (situation.measure(side, bindings) for side in (left, right))
                assert first and second
                limit = wording.amount(right) + (
                    "" if isinstance(right, c.Quantity) else f" ({second.written})"
                )
                yield f"{self._amount(left, bindings)} is {first.written}, which is {relation} {limit}"
            case c.During() | c.InSeason() if now := situation.now:
                moment = f"{calendar.day_name[now.weekday()]} {now:%Y-%m-%d at %H:%M}"
                yield f"it is {moment}, so {wording.clause(atom, truth)}"
            case c.Related(_, _, (), (attribute, *_)) if truth:
                yield link_text(attribute, wording.name(atom.other), wording.name(atom.thing))
            case _:
                yield wording.clause(atom, truth)

    def _whereabouts(self, thing: str, place: str, truth: bool) -> str:
        around = self._situation.places(thing)[0]
        if truth and place in around:
            return f"{thing} is in {', which is in '.join(around[: around.index(place) + 1][:8])}"
        return f"{thing} is not in {place}" + (f" but in {listed(around[:8])}" if around else "")
