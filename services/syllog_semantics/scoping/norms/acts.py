"""Takes the conditions out of the act that a norm is about, and puts what is left in one form."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from syllog.logic import times
from syllog.logic.terms import (
    TRUE,
    App,
    Const,
    Equal,
    Exists,
    Lambda,
    Not,
    Or,
    Term,
    Var,
    arguments_of,
    atom,
    children,
    conjoin,
    conjuncts,
    constants,
    name_of,
    opened,
    predicate_of,
    replace,
    source_of,
    substituted,
    subterms,
    without,
)
from syllog.logic.vocabulary import LACK_OF, NOW, OBJECT, SAME_SUBJECT, SUBJECT, number_of, numeral
from syllog.meaning.deontic import Force, Proviso
from syllog.meaning.markers import MARKERS, Amount, Marker
from syllog.meaning.times import Period
from syllog_semantics.scoping.norms.parts import (
    Phrase,
    events,
    is_bare_state,
    is_only,
    phrases,
    said_in,
    without_phrase,
)

BEFORE, SUBJECT_TO = "before", "subject_to"  # the provisos that are no plain conditions
_FAST, _HOT = Const("fast"), Const("hot")
UPPER_BOUNDS = ("at_most", "fewer_than")


class Condition(NamedTuple):
    proviso: Proviso
    formula: Term


def with_conditions_out(act: Term, subject: Term) -> tuple[Term, list[Condition], list[Term]]:
    """The act without its provisos; those, as formulas about our world; and the acts that it comes before."""
    conditions, later = [], []
    while (part := next(filter(_is_proviso, _subterms(act)), None)) is not None:
        act, phrase = without(act, part), Phrase.of(part)
        link, *clause = [phrase.relation] if phrase else conjuncts(opened(part)[1])
        word = name_of(arguments_of(link)[1])
        formula = phrase.over(TRUE) if phrase else arguments_of(clause[0])[1]
        formula = replace(formula, {Const(SAME_SUBJECT): subject})
        if word == BEFORE:
            later.append(untensed(formula))
        elif word == SUBJECT_TO:
            conditions.append(Condition(Proviso.IF, having(subject, phrase) if phrase else formula))
        else:
            timed = (inner := Phrase.of(formula)) and period_in(inner)  # "except on Sundays"
            conditions.append(Condition(Proviso(word), during(timed) if timed else formula))
    return act, conditions, later


def _subterms(act: Term) -> Iterator[Term]:
    """As `subterms`, but for those of another norm."""
    yield act
    if predicate_of(act) != Marker.NORM:
        for child in children(act):
            yield from _subterms(child)


def _is_proviso(part: Term) -> bool:
    """A proviso's word relates the act to a clause, as in "if it rains", or to a thing."""
    phrase = Phrase.of(part)
    said = conjuncts(part.body) if type(part) is Exists else [phrase.relation] if phrase else []
    return bool(said) and predicate_of(said[0]) == Marker.PROVISO


def untensed(act: Term) -> Term:
    for part in [part for part in said_in(act) if predicate_of(part) in (NOW, Marker.UNTENSED)]:
        act = without(act, part)
    return act


def having(subject: Term, phrase: Phrase) -> Term:
    event = Var(f"has_{phrase.thing.name}")
    roles = [atom(SUBJECT, event, subject), atom(OBJECT, event, phrase.thing)]
    return phrase.over(Exists((event.name,), conjoin([atom("have", event), *roles, atom(NOW, event)])))


def lacking(subject: Term, phrase: Phrase) -> Term:
    """It holds only where the premises speak of a lack, so that nobody is proved to have the thing."""
    nouns = [predicate_of(part) for part in phrase.description() if source_of(part)] or ["thing"]
    return conjoin([atom(LACK_OF, Const(nouns[-1])), Not((having(subject, phrase),))])


def with_amounts_as_things(act: Term) -> Term:
    """ "At 2 m/s" and "exceed 2 m/s" relate the act to an amount, as "carry 5 kg" does."""
    is_placed = any(map(is_bare_state, said_in(act)))
    for phrase in phrases(act):
        host = next(iter(arguments_of(phrase.relation)), None)
        said = conjoin(part for part in phrase.description() if predicate_of(part) != Marker.AMOUNT)
        if (
            phrase.is_amount
            and (
                predicate_of(phrase.relation) == Marker.SAME
                or not constants(said).isdisjoint((_FAST.name, _HOT.name))
            )
            and host
            and host in events(act)
            and not is_placed
            and (bounds := _on(phrase.thing, said, phrase.thing))
        ):
            act = substituted(act, phrase.term, _measured(host, phrase.thing, bounds))
    for event in events(act):
        thing = Var(f"amount_{name_of(event)}")
        atoms = [
            part
            for part in said_in(act)
            if type(part) in (App, Not, Equal) and predicate_of(part) not in MARKERS
        ]
        if (stated := [part for part in atoms if _on(event, part, thing)]) and (
            bounds := _on(event, conjoin(stated), thing)
        ):
            for part in (*stated[1:], Marker.AMOUNT.of(event)):
                act = without(act, part)
            act = substituted(act, stated[0], _measured(event, thing, bounds))
            for state in filter(is_bare_state, said_in(act)):
                act = substituted(act, state, atom(SUBJECT, *arguments_of(state)[:2]))
    return act


def _on(host: Term, said: Term, thing: Term) -> Term | None:
    """What is said of the host's amount, as said of the thing. None if nothing is."""
    for own in subterms(said):
        is_its_amount = predicate_of(own) == Amount.AMOUNT_OF and arguments_of(own)[1:] == (host,)
        if is_its_amount or own == atom(Amount.DEGREE_OF, _FAST, host, host):
            return substituted(said, own, atom(Amount.AMOUNT_OF, arguments_of(own)[0], thing))
    return None


def _measured(event: Term, thing: Var, bounds: Term) -> Term:
    amount = Lambda((thing.name,), conjoin([Marker.AMOUNT.of(thing), bounds]))
    return Marker.QUANTIFIER.of(amount, Lambda((thing.name,), atom("by", event, thing)))


def period_in(phrase: Phrase) -> Period | None:
    """The period that a phrase such as "at 23:15" or "after 22:00" names."""
    symbol = phrase.marker(Marker.NAME)
    return times.period_named(predicate_of(phrase.relation), symbol) if symbol else None


def during(period: Period) -> Term:
    return atom(times.DURING, Const(times.symbol_of(period)))


def plain(act: Term, force: Force) -> Term:
    """With no tense of its own. Who may carry up to three boxes may carry three."""
    for event in events(act):
        act = without(act, atom(NOW, event))
    for part in list(subterms(act)) if force is Force.PERMITTED else ():
        if predicate_of(part) == Marker.COUNT and name_of(arguments_of(part)[1]) in UPPER_BOUNDS:
            thing, bound, limit = arguments_of(part)
            most = ceil(number_of(limit) or 0) - (bound == Const("fewer_than"))
            act = substituted(act, part, Marker.COUNT.of(thing, Const("plain"), numeral(most)))
    return with_amounts_as_things(_with_company_on_the_act(act, force))


def _with_company_on_the_act(act: Term, force: Force) -> Term:
    """In "may use the ramp with a guide", the guide is not the ramp's, however it was parsed."""
    for noun in list(phrases(act)) if len(events(act)) == 1 else ():
        own = conjoin([*noun.description(), *noun.extras])
        for phrase in (one for one in phrases(own) if arguments_of(one.relation)[:1] == (noun.thing,)):
            is_company = (
                force is Force.PERMITTED and noun.is_referring and predicate_of(phrase.relation) == "with"
            )
            if is_company or is_only(phrase):
                act = done_so(without_phrase(act, phrase), replace(phrase.term, {noun.thing: events(act)[0]}))
    return act


def done(act: Term, tense: Marker) -> Term:
    for event in events(act):
        act = substituted(act, Marker.ACT.of(event), tense.of(event))
    return act


def about_to(subject: Term, act: Term) -> Condition:
    plan = Var("plan")
    said = [atom("about_to", plan), atom(SUBJECT, plan, subject), Marker.WORLD.of(plan, act)]
    return Condition(Proviso.IF, Exists((plan.name,), conjoin(said)))


def unmarked(act: Term) -> Term:
    for mark in [part for part in subterms(act) if predicate_of(part) == Marker.ACT]:
        act = without(act, mark)
    return act


def others_of_their_kind(places: Sequence[Phrase]) -> Term | None:
    """For "in bay 2 or bay 3": in any other bay. A place of another kind may be a part of those."""
    first = places[0]
    kinds = [part for part in first.description() if source_of(part) and len(arguments_of(part)) == 1]
    if len(kinds) != 1 or not all(place.marker(Marker.NAME) for place in places):
        return None
    other = Var(f"other_{first.thing.name}")
    is_other = [Not((place.over(Equal((other, place.thing))),)) for place in places]
    kind = Lambda((other.name,), conjoin([replace(kinds[0], {first.thing: other}), *is_other]))
    return Marker.QUANTIFIER.of(kind, Lambda((other.name,), replace(first.relation, {first.thing: other})))


def with_only_out(act: Term) -> tuple[Term, list[Phrase]]:
    """The act without the phrase that "only" bears on, and that phrase, or each of its alternatives."""
    marked = list(filter(is_only, phrases(act)))
    for part in [part for part in said_in(act) if type(part) is Or]:
        if all(Phrase.of(operand) in marked for operand in children(part)):
            act = without(act, part)
    for phrase in marked:
        act = without(act, phrase.term)
    return act, list(
        filter(None, (Phrase.of(without(one.term, Marker.ONLY.of(one.thing))) for one in marked))
    )


def done_so(act: Term, *said: Term) -> Term:
    """The act, with more said of its one event."""
    mark = Marker.ACT.of(events(act)[0])
    return substituted(act, mark, conjoin([*said, mark]))
