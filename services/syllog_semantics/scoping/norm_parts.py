"""Takes apart the act that a norm is about: its conditions, its times, and the noun phrases in it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from syllog.logic import times
from syllog.logic.terms import (
    TRUE,
    And,
    App,
    Binder,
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
    free_variables,
    name_of,
    opened,
    predicate_of,
    rebuild,
    replace,
    source_of,
    substituted,
    subterms,
    without,
)
from syllog.logic.vocabulary import LACK_OF, NOW, OBJECT, SAME_SUBJECT, SUBJECT
from syllog.meaning.deontic import Proviso
from syllog.meaning.markers import MARKERS, Amount, Marker
from syllog.meaning.times import Period

BEFORE, SUBJECT_TO = "before", "subject_to"  # the provisos that are no plain conditions
_FAST, _HOT = Const("fast"), Const("hot")


class Phrase(NamedTuple):
    """A noun phrase as it was composed: Q(restrictor, \\thing.scope)."""

    term: Term
    restrictor: Term
    thing: Var
    scope: Term

    @classmethod
    def of(cls, term: Term) -> "Phrase | None":
        if predicate_of(term) == Marker.QUANTIFIER and isinstance(scope := arguments_of(term)[1], Lambda):
            return cls(term, arguments_of(term)[0], Var(scope.variables[0]), scope.body)
        return None

    def marker(self, marker: Marker) -> str | None:
        """The value of one of its own markers: "" if that has none, and None if it lacks the marker."""
        added = [part for extra in self.extras for part in conjuncts(arguments_of(extra)[0])]
        found = [part for part in (*added, *self.description()) if predicate_of(part) == marker]
        values = [name_of(arguments_of(part)[1]) if arguments_of(part)[1:] else "" for part in found]
        return next((value for value in values if value != "the"), values[0]) if values else None

    @property
    def is_referring(self) -> bool:
        is_named = self.marker(Marker.NAME) is not None or self.marker(Marker.PRONOUN) is not None
        return is_named or self.marker(Marker.DETERMINER) == "the"

    @property
    def is_indefinite(self) -> bool:
        """ "A pallet" or "pallets", but not "two pallets" or "5 kg"."""
        is_measured = any(
            self.marker(one) is not None for one in (Marker.COUNT, Marker.AMOUNT, Marker.SILENT)
        )
        return self.marker(Marker.DETERMINER) in (None, "a") and not is_measured and not self.is_referring

    @property
    def is_amount(self) -> bool:
        return self.marker(Marker.AMOUNT) is not None

    @property
    def is_measured(self) -> bool:
        """ "5 kg", or "boxes under 5 kg"."""
        return not constants(conjoin([self.restrictor, *self.extras])).isdisjoint(Amount)

    @property
    def relation(self) -> Term:
        """What its scope says of it, for the object of a preposition."""
        said = [
            part for part in conjuncts(self.scope) if predicate_of(part) not in (Marker.ALSO, Marker.ONLY)
        ]
        return said[0] if len(said) == 1 else TRUE

    def over(self, scope: Term, determiner: str = "") -> Term:
        """The phrase, with what modifies its noun, round another scope."""
        restrictor = self.restrictor
        if determiner:
            kept = [part for part in self.description() if predicate_of(part) != Marker.DETERMINER]
            force = Marker.DETERMINER.of(self.thing, Const(determiner))
            restrictor = Lambda((self.thing.name,), conjoin([force, *kept]))
        return Marker.QUANTIFIER.of(restrictor, Lambda((self.thing.name,), conjoin([*self.extras, scope])))

    @property
    def extras(self) -> list[Term]:
        return [part for part in conjuncts(self.scope) if predicate_of(part) == Marker.ALSO]

    @property
    def said_of_it(self) -> Term:
        return conjoin(part for part in conjuncts(self.scope) if predicate_of(part) != Marker.ALSO)

    def description(self) -> list[Term]:
        if isinstance(self.restrictor, Lambda):
            return conjuncts(replace(self.restrictor.body, {Var(self.restrictor.variables[0]): self.thing}))
        return [App(self.restrictor, (self.thing,))]


class Condition(NamedTuple):
    proviso: Proviso
    formula: Term


def parts(act: Term) -> Iterator[Term]:
    """What the act's own clause says, outermost first. Clauses inside it are left closed."""
    yield act
    if (phrase := Phrase.of(act)) is not None:
        inner = [*phrase.description(), phrase.scope]
    else:
        is_open = type(act) in (And, Or, Exists) or predicate_of(act) == Marker.ALSO
        inner = list(arguments_of(act) or children(act)) if is_open else []
    for part in inner:
        yield from parts(part)


def phrases(act: Term) -> Iterator[Phrase]:
    return filter(None, map(Phrase.of, parts(act)))


def events(act: Term) -> list[Term]:
    return [arguments_of(part)[0] for part in parts(act) if predicate_of(part) == Marker.ACT]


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
    for part in [part for part in parts(act) if predicate_of(part) in (NOW, Marker.UNTENSED)]:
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
    is_placed = any(map(is_bare_state, parts(act)))
    for phrase in phrases(act):
        host = next(iter(arguments_of(phrase.relation)), None)
        said = conjoin(part for part in phrase.description() if predicate_of(part) != Marker.AMOUNT)
        if (
            phrase.is_amount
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
            for part in parts(act)
            if type(part) in (App, Not, Equal) and predicate_of(part) not in MARKERS
        ]
        if (stated := [part for part in atoms if _on(event, part, thing)]) and (
            bounds := _on(event, conjoin(stated), thing)
        ):
            for part in (*stated[1:], Marker.AMOUNT.of(event)):
                act = without(act, part)
            act = substituted(act, stated[0], _measured(event, thing, bounds))
            for state in filter(is_bare_state, parts(act)):
                act = substituted(act, state, atom(SUBJECT, *arguments_of(state)[:2]))
    return act


def _on(host: Term, said: Term, thing: Term) -> Term | None:
    """What is said of the host's speed or temperature, as said of the thing. None if nothing is."""
    for own in (atom(Amount.DEGREE_OF, _FAST, host, host), atom(Amount.AMOUNT_OF, _HOT, host)):
        if own in subterms(said):
            return substituted(said, own, atom(Amount.AMOUNT_OF, arguments_of(own)[0], thing))
    return None


def _measured(event: Term, thing: Var, bounds: Term) -> Term:
    amount = Lambda((thing.name,), conjoin([Marker.AMOUNT.of(thing), bounds]))
    return Marker.QUANTIFIER.of(amount, Lambda((thing.name,), atom("by", event, thing)))


def is_bare_state(part: Term) -> bool:
    """As in "is in the yard", which has no adjective."""
    quality = arguments_of(part)[-1] if predicate_of(part) == Marker.STATE else None
    return isinstance(quality, Lambda) and quality.body == TRUE


def period_in(phrase: Phrase) -> Period | None:
    """The period that a phrase such as "at 23:15" or "after 22:00" names."""
    symbol = phrase.marker(Marker.NAME)
    return times.period_named(predicate_of(phrase.relation), symbol) if symbol else None


def during(period: Period) -> Term:
    return atom(times.DURING, Const(times.symbol_of(period)))


def hoisted(act: Term, is_wanted: Callable[[Phrase], bool]) -> tuple[Phrase, Term] | None:
    """A noun phrase of the clause itself that can stand outside it, and the act without that."""
    bound = {name for part in subterms(act) if isinstance(part, Binder) for name in part.variables}
    for phrase in _of_the_clause(act):
        own = free_variables(conjoin([phrase.restrictor, *phrase.extras])) - {phrase.thing.name}
        if own.isdisjoint(bound) and is_wanted(phrase):
            return phrase, substituted(act, phrase.term, phrase.said_of_it)
    return None


def _of_the_clause(act: Term) -> Iterator[Phrase]:
    if (phrase := Phrase.of(act)) is not None:
        yield phrase
        yield from _of_the_clause(phrase.said_of_it)
    elif type(act) in (And, Exists):
        for part in children(act):
            yield from _of_the_clause(part)


def denied(act: Term, phrase: Phrase) -> Term:
    """The act done otherwise than the phrase says."""
    return substituted(act, phrase.term, Not((phrase.term,)))


def apart(term: Term, suffix: str) -> Term:
    """A copy whose bound variables are its own. Scoping looks variables up by name."""
    term = rebuild(term, lambda child: apart(child, suffix))
    if not isinstance(term, Binder):
        return term
    renamed: dict[Term, Term] = {Var(name): Var(name + suffix) for name in term.variables}
    return type(term)(tuple(name + suffix for name in term.variables), replace(term.body, renamed))
