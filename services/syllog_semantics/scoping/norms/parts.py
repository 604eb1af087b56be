"""Finds the noun phrases and events in the act that a norm is about."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from syllog.logic.terms import (
    TRUE,
    And,
    App,
    Binder,
    Const,
    Exists,
    Lambda,
    Not,
    Or,
    Term,
    Var,
    arguments_of,
    children,
    conjoin,
    conjuncts,
    constants,
    free_variables,
    name_of,
    predicate_of,
    rebuild,
    replace,
    substituted,
    subterms,
    without,
)
from syllog.logic.vocabulary import ELIDED, OBJECT, SUBJECT
from syllog.meaning.markers import Amount, Marker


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


def said_in(act: Term) -> Iterator[Term]:
    """What the act's own clause says, outermost first. Clauses inside it are left closed."""
    yield act
    if (phrase := Phrase.of(act)) is not None:
        inner = [*phrase.description(), phrase.scope]
    else:
        is_open = type(act) in (And, Or, Exists) or predicate_of(act) == Marker.ALSO
        inner = list(arguments_of(act) or children(act)) if is_open else []
    for part in inner:
        yield from said_in(part)


def phrases(act: Term) -> Iterator[Phrase]:
    return filter(None, map(Phrase.of, said_in(act)))


def events(act: Term) -> list[Term]:
    return [arguments_of(part)[0] for part in said_in(act) if predicate_of(part) == Marker.ACT]


def is_bare_state(part: Term) -> bool:
    """As in "is in the yard", which has no adjective."""
    quality = arguments_of(part)[-1] if predicate_of(part) == Marker.STATE else None
    return isinstance(quality, Lambda) and quality.body == TRUE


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


def apart(term: Term, suffix: str) -> Term:
    """A copy whose bound variables are its own. Scoping looks variables up by name."""
    term = rebuild(term, lambda child: apart(child, suffix))
    if not isinstance(term, Binder):
        return term
    renamed: dict[Term, Term] = {Var(name): Var(name + suffix) for name in term.variables}
    return type(term)(tuple(name + suffix for name in term.variables), replace(term.body, renamed))


def is_only(phrase: Phrase) -> bool:
    return Marker.ONLY.of(phrase.thing) in conjuncts(phrase.scope)


def without_phrase(act: Term, phrase: Phrase) -> Term:
    """By its variable: inside a restrictor, the phrase is about the noun by another name."""
    found = [part for part in subterms(act) if (other := Phrase.of(part)) and other.thing == phrase.thing]
    return without(act, found[0]) if found else act


def names_an_act(part: Term) -> bool:
    return predicate_of(part) in (
        SUBJECT,
        OBJECT,
        Marker.PASSIVE,
        Marker.STATE,
        ELIDED,
        Marker.NORM,
        Marker.WORLD,
    )


def is_doer(phrase: Phrase) -> bool:
    """The "visitors" of "closed to visitors"."""
    return predicate_of(phrase.relation) == SUBJECT


def is_free_choice(phrase: Phrase) -> bool:
    if phrase.is_amount:
        return (
            phrase.marker(Marker.DETERMINER) in (None, "a") and predicate_of(phrase.relation) != Marker.SAME
        )
    return phrase.is_indefinite and any(
        predicate_of(part) == OBJECT and arguments_of(part)[1] == phrase.thing
        for part in said_in(phrase.scope)
    )


def all_but(kinds: Sequence[Phrase]) -> Phrase | None:
    """For "trained nurses and doctors": whatever is neither. None if one is a name, a definite or a count."""
    first, denials = kinds[0], []
    for phrase in kinds:
        if phrase.is_referring or phrase.marker(Marker.COUNT) is not None:
            return None
        added = (part for extra in phrase.extras for part in conjuncts(arguments_of(extra)[0]))
        kind = conjoin(
            part
            for part in (*phrase.description(), *added)
            if predicate_of(part) not in (Marker.DETERMINER, Marker.PLURAL)
        )
        denials.append(Not((_as_alternatives(replace(kind, {phrase.thing: first.thing})),)))
    return first._replace(restrictor=Lambda((first.thing.name,), conjoin(denials)), scope=first.said_of_it)


def _as_alternatives(kind: Term) -> Term:
    kind = rebuild(kind, _as_alternatives)
    return Or(arguments_of(kind)[1:]) if predicate_of(kind) == Marker.CONJUNCTS else kind
