"""A noun phrase, taken apart into its markers, its restrictor and its scope."""

from dataclasses import dataclass, field
from dataclasses import replace as copy_with
from itertools import chain

from syllog.logic.terms import (
    TRUE,
    App,
    Const,
    Exists,
    Lambda,
    Not,
    Or,
    Source,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    constants,
    free_variables,
    name_of,
    predicate_of,
    replace,
    substituted,
    subterms,
)
from syllog.logic.times import is_time
from syllog.logic.vocabulary import COMPOUND_PREFIX, OBJECT, PAST, SUBJECT, word_for
from syllog.meaning.markers import Amount, Marker
from syllog.meaning.predicates import Span
from syllog_semantics.composition.licences import Host
from syllog_semantics.scoping.licensing import Licensing, is_given_by
from syllog_semantics.scoping.scales import LANDMARK
from syllog_semantics.scoping.survey import OF_NOUN_PHRASE, Survey

WEAK = ("", "a", "the")
_PLACES = ("on", "in", "at", "for", "into", "onto")


@dataclass
class NounPhrase:
    """Its restrictor and its scope speak of the same variable."""

    variable: Var
    scope: Term
    restrictor: list[Term] = field(default_factory=list)
    markers: dict[str, tuple[Term, ...]] = field(default_factory=dict)
    determiner: str = ""
    is_partitive: bool = False  # as in "all the boxes", which takes it that there are some
    span: Span = (0, 0)

    def marker(self, name: str, index: int = 0) -> str:
        return name_of(self.markers[name][index]) if name in self.markers else ""

    def absorb(self, parts: list[Term], survey: Survey) -> None:
        """Outer markers outrank inner ones: "two of the dogs" counts, "some of the dogs" is indefinite."""
        inner = []
        for part in parts:
            name, arguments = predicate_of(part), arguments_of(part)
            if name in OF_NOUN_PHRASE and arguments[0] == self.variable:
                if name == Marker.DETERMINER:
                    determiner = name_of(arguments[1])
                    self.is_partitive |= determiner == "the"
                    is_stronger = self.determiner in WEAK and determiner not in WEAK
                    if is_stronger or not (self.determiner or Marker.COUNT in self.markers):
                        self.determiner = determiner
                self.markers.setdefault(name, arguments[1:])
            elif (
                name == Marker.QUANTIFIER and (whole := _identified(part, self.variable, survey)) is not None
            ):
                inner += conjuncts(whole)
            elif scope_predicate(part) == Marker.QUANTIFIER and (
                owned := _possessed(part, self.variable, survey)
            ):
                inner += owned
            else:
                self.restrictor.append(part)
        if inner:
            self.absorb(inner, survey)

    def is_plural(self) -> bool:
        return Marker.PLURAL in self.markers

    def source(self) -> Source:
        """For the constant that stands for the whole phrase."""
        return Source(*self.span, "", "")

    def has_noun(self) -> bool:
        return any(map(_is_noun, self.restrictor))

    def words(self, own_only: bool = False) -> list[str]:
        """The head noun, the words before it, and then those of any phrase or clause after it."""
        own = [predicate_of(part) for part in reversed(self.restrictor) if _is_noun(part)]
        others = () if own_only or len(own) == len(self.restrictor) else self.restrictor
        nested = [
            name_of(arguments_of(inner)[1]) if predicate_of(inner) == Marker.NAME else predicate_of(inner)
            for part in others
            if not _is_noun(part)
            for inner in subterms(part)
            if _is_noun(inner) or predicate_of(inner) == Marker.NAME
        ]
        return [word_for(word).removeprefix(COMPOUND_PREFIX) for word in own + nested]

    def details(self) -> list[str]:
        """What else tells it from another of its kind: the box under the shelf is not the box on it."""
        found = {name_of(part) for part in self.markers.get(Marker.COUNT, ()) if _is_numeral(part)}
        for part in chain.from_iterable(map(subterms, self.restrictor)):
            if type(part) is App:
                if len(part.arguments) > 1 and predicate_of(part).islower():
                    found.add(predicate_of(part))
            elif _is_numeral(part):
                found.add(name_of(part))
            elif type(part) in (Not, Or):
                found.add(type(part).__name__)
        return sorted(found | {self.marker(Marker.SUPERLATIVE)} - {""})

    def parts_without(self, unwanted: Term) -> list[Term]:
        """Its markers and restrictor, as they would be composed."""
        markers = self.markers | {Marker.DETERMINER: (Const(self.determiner),)}
        return [
            *(
                atom(name, self.variable, *values)
                for name, values in markers.items()
                if name != Marker.DETERMINER or self.determiner
            ),
            *(part for part in self.restrictor if part is not unwanted),
        ]

    def located(self) -> "NounPhrase":
        """After "there is a cup on the tray", it is the cup on the tray."""
        states = [conjuncts(part.body) for part in conjuncts(self.scope) if isinstance(part, Exists)]
        places = [
            part
            for said in states
            if any(predicate_of(marker) == Marker.STATE for marker in said)
            for part in said
            if predicate_of(part) == Marker.QUANTIFIER
        ]
        return copy_with(self, restrictor=[*self.restrictor, *places]) if places else self

    def hand_modifiers_up(self, survey: Survey, licensing: Licensing) -> None:
        """Wherever the parser hung them, "on Monday" is the verb's, and "than Bob" is the comparison's."""
        if (relation := survey.relations.get(self.variable)) is None:
            return
        event = survey.hosts[self.variable]
        role = atom(relation, event, self.variable)
        is_general = licensing.event_of(self.variable) and licensing.of_clause(event).host is not Host.EVENT
        circumstances = licensing.circumstances(self.variable) if is_general else []
        for part in list(self.restrictor):
            is_strayed = (relation == OBJECT and _is_time(part)) or (
                relation == LANDMARK and _is_standard(part)
            )
            if is_strayed or (circumstances and is_given_by(part, circumstances)):
                own = next((inner for inner in subterms(self.scope) if inner == role), None)
                if own is not None:
                    self.restrictor.remove(part)
                    moved = conjoin([own, replace(part, {self.variable: event})])
                    self.scope = substituted(self.scope, role, moved)

    def restrictor_in_the_past(self) -> Term | None:
        """ "Every wet box was removed" takes in the boxes that were wet. None if it has no such modifier."""
        nouns = [part for part in self.restrictor if _is_noun(part)]
        qualities = [part for part in nouns[:-1] if not predicate_of(part).startswith(COMPOUND_PREFIX)]
        qualities += [
            part for part in self.restrictor if scope_predicate(part) in ("in", "on", "at", "under")
        ]
        state = Var("state")
        tense = [atom(PAST, state), atom(SUBJECT, state, self.variable)]
        parts = [
            Exists((state.name,), conjoin([replace(part, {self.variable: state}), *tense]))
            if part in qualities
            else part
            for part in self.restrictor
        ]
        return conjoin(parts) if qualities else None

    def with_universal_raised(self, survey: Survey) -> Term | None:
        """ "A label on every box" is a label for each."""
        is_indefinite = self.determiner == "a" or (not self.determiner and Marker.COUNT in self.markers)
        is_agent = survey.is_subject(self.variable) and not survey.has(Marker.EPISODE, self.variable)
        if not is_indefinite or is_agent or Marker.OUTNUMBERS in self.markers:
            return None
        events = [part for part in conjuncts(self.scope) if isinstance(part, Exists)]
        said = [part for event in events for part in conjuncts(event.body)]
        if (place := next(filter(_is_every_place, [*self.restrictor, *said]), None)) is None:
            return None
        kind, relation = arguments_of(place)
        assert isinstance(relation, Lambda)
        if self.variable.name in free_variables(kind) or len(conjuncts(relation.body)) > 1:
            return None
        inner = self.quantifier(conjoin(self.parts_without(TRUE)), self.scope)
        return Marker.QUANTIFIER.of(
            kind, Lambda(relation.variables, substituted(inner, place, relation.body))
        )

    def quantifier(self, restrictor: Term, scope: Term) -> Term:
        """Another noun phrase over the same variable."""
        return Marker.QUANTIFIER.of(*(Lambda((self.variable.name,), part) for part in (restrictor, scope)))


def opened(function: Term, variable: Term, survey: Survey) -> Term:
    if not isinstance(function, Lambda):
        return App(function, (variable,))
    own = Var(function.variables[0])
    if own != variable:
        survey.aliases[own] = variable
    return replace(function.body, {own: variable})


def scope_predicate(part: Term) -> str:
    """For Q(R, S), the predicate that S consists of."""
    scope = arguments_of(part)[1] if predicate_of(part) == Marker.QUANTIFIER else None
    return predicate_of(scope.body) if isinstance(scope, Lambda) else ""


def _identified(phrase: Term, variable: Term, survey: Survey) -> Term | None:
    """The restrictor of `phrase` as said of `variable`, if all that its scope says is that they are one."""
    restrictor, scope = arguments_of(phrase)
    if not isinstance(scope, Lambda):
        return None
    parts = conjuncts(scope.body)
    extras = [arguments_of(part)[0] for part in parts if predicate_of(part) == Marker.ALSO]
    if parts[len(extras) :] != [Marker.SAME.of(variable, Var(scope.variables[0]))]:
        return None
    return conjoin(
        opened(part, variable, survey) for part in (restrictor, Lambda(scope.variables, conjoin(extras)))
    )


def _possessed(owner: Term, variable: Term, survey: Survey) -> list[Term]:
    """As `_identified`, for "one of Ann's samples", where the owner's phrase stands around the samples'."""
    restrictor, scope = arguments_of(owner)
    assert isinstance(scope, Lambda)
    if (whole := _identified(scope.body, variable, survey)) is None:
        return []
    ties = [part for part in conjuncts(whole) if scope.variables[0] in free_variables(part)]
    return [
        *(part for part in conjuncts(whole) if part not in ties),
        Marker.QUANTIFIER.of(restrictor, Lambda(scope.variables, conjoin(ties))),
    ]


def _is_time(part: Term) -> bool:
    if scope_predicate(part) == "at":
        return any(map(is_time, constants(arguments_of(part)[0])))
    return scope_predicate(part) == "on" and "time" in constants(arguments_of(part)[0])


def _is_standard(part: Term) -> bool:
    return Amount.DEGREE_OF in constants(part)


def _is_every_place(part: Term) -> bool:
    kind = arguments_of(part)[0] if scope_predicate(part) in _PLACES else None
    return isinstance(kind, Lambda) and Marker.DETERMINER.of(
        Var(kind.variables[0]), Const("every")
    ) in conjuncts(kind.body)


def _is_numeral(part: Term) -> bool:
    return type(part) is Const and part.name[0].isdigit()


def _is_noun(part: Term) -> bool:
    return type(part) is App and len(part.arguments) == 1 and not predicate_of(part)[:1].isupper()
