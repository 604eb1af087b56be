"""An index of the words that a composed term says of each thing and event."""

from collections import defaultdict
from typing import NamedTuple

from syllog.logic.terms import (
    App,
    Const,
    Equal,
    Forall,
    Lambda,
    Source,
    Term,
    Var,
    children,
    conjuncts,
    name_of,
    predicate_of,
    source_of,
)
from syllog.logic.vocabulary import SUBJECT
from syllog.meaning.markers import Marker


class Word(NamedTuple):
    """A predicate, as said of something. `object` is the thing or clause that it relates that to."""

    symbol: str
    source: Source
    object: Term | None = None


def predication_of(noun: Term) -> Var:
    """The state of being such a noun: it is what "on Mondays" modifies in "is a nurse on Mondays"."""
    return Var(name_of(noun) + "'")


class Modifiers:
    """All variables are those of the noun phrases' scopes, whatever their restrictors call them."""

    def __init__(self, term: Term) -> None:
        self.words: dict[Term, list[Word]] = defaultdict(list)  # in the term's order, so a verb comes first
        self.qualities: dict[Term, Word] = {}  # state -> its adjective
        self.restrictors: dict[Term, Term] = {}
        self.markers: dict[Term, dict[str, str]] = defaultdict(dict)  # thing -> Det, Name, Pronoun ...
        self.worlds: dict[Term, tuple[Term, ...]] = {}  # event -> the worlds that it is in, outermost first
        self.clauses: dict[Term, Term] = {}  # world -> what holds in it
        self.numbers: set[Term] = set()  # the things that a bare numeral names, as in "from 9 to 5"
        self.universal: set[Term] = set()
        self._same: dict[Term, Term] = {}
        self._bearers: set[Term] = set()
        self._read(term, ())
        for silent in self.words.keys() & self._same.keys():  # as "front" is in "in front of the door"
            self.words[self._resolved(silent)] += self.words.pop(silent)

    def _resolved(self, variable: Term) -> Term:
        while variable in self._same:
            variable = self._same[variable]
        return variable

    def _read(self, term: Term, worlds: tuple[Term, ...]) -> None:
        if type(term) is not App:
            if type(term) is Forall:
                self.universal.update(map(Var, term.variables))
            for child in children(term):
                self._read(child, worlds)
            return
        symbol, arguments = term.function, term.arguments
        if type(symbol) is Const and type(arguments[0]) is Var and symbol.source:
            self._note(arguments[0], Word(symbol.name, symbol.source, *arguments[1:2]))
            return
        name = name_of(symbol)
        if name in _NOTED and self._marker(name, arguments, worlds):
            return
        for argument in arguments:
            if type(argument) is not Var and type(argument) is not Const:
                self._read(argument, worlds)

    def _note(self, about: Term, word: Word) -> None:
        if about in self._bearers:
            self._bearers.remove(about)
            self.qualities[self._resolved(about)] = word
        elif word not in (said := self.words[self._resolved(about)]):
            said.append(word)

    def _marker(self, name: str, arguments: tuple[Term, ...], worlds: tuple[Term, ...]) -> bool:
        """Whether it has read the marker's arguments too."""
        first = arguments[0]
        if name == Marker.QUANTIFIER:
            self._noun_phrase(first, arguments[1], worlds)
            return True
        if name == Marker.WORLD:
            self.clauses[first] = arguments[1]
            self._read(arguments[1], (*worlds, first))
            return True
        if name in (SUBJECT, Marker.PASSIVE, Marker.STATE):
            self.worlds.setdefault(first, worlds)
            if isinstance(quality := arguments[-1], Lambda):
                self._same[bearer := Var(quality.variables[0])] = first
                self._bearers.add(bearer)
        elif name == Marker.SAME:
            if (host := self._resolved(first)) != arguments[1]:
                self._same[arguments[1]] = host
        elif name == Marker.ADJUNCT:
            if type(kind := arguments[1]) is Const and kind.source:
                self._note(first, Word(kind.name, kind.source, arguments[2]))
        else:
            self.markers[self._resolved(first)].setdefault(name, name_of(arguments[-1]))
            if name == Marker.NAME:
                self.markers[self._resolved(first)][name] = name_of(arguments[1])
                if (source := source_of(arguments[1])) and source.tag == "CD":
                    self.numbers.add(self._resolved(first))
        return False

    def _noun_phrase(self, restrictor: Term, scope: Term, worlds: tuple[Term, ...]) -> None:
        if not isinstance(scope, Lambda):
            self._read(restrictor, worlds)
            return
        thing = Var(scope.variables[0])
        if isinstance(restrictor, Lambda):
            self.restrictors[thing] = restrictor.body
            if (own := Var(restrictor.variables[0])) != thing:
                self._same[own] = thing
        elif type(restrictor) is Const and restrictor.source:
            self._note(thing, Word(restrictor.name, restrictor.source))
        self._read(restrictor, worlds)
        said = conjuncts(scope.body)
        being = next((part for part in said if predicate_of(part) == Marker.BEING), None)
        subject = next((part.operands[0] for part in said if type(part) is Equal), None) if being else None
        if subject is None or subject in self._same:
            self._read(scope.body, worlds)
            return
        self._same[subject] = predication_of(thing)
        self.worlds[predication_of(thing)] = worlds
        self._read(scope.body, worlds)
        del self._same[subject]


_NOTED = frozenset(
    (
        SUBJECT, Marker.QUANTIFIER, Marker.WORLD, Marker.PASSIVE, Marker.STATE, Marker.SAME, Marker.ADJUNCT,
        Marker.DETERMINER, Marker.NAME, Marker.PRONOUN, Marker.AMOUNT, Marker.COUNT, Marker.SILENT,
    )
)  # fmt: skip
