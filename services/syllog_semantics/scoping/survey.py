"""An index of what a composed term says of each variable."""

from collections import defaultdict
from dataclasses import dataclass, field

from syllog.logic.terms import App, Const, Lambda, Term, Var, children, predicate_of
from syllog.logic.vocabulary import ELIDED, FUTURE, NOW, OBJECT, PAST, SUBJECT
from syllog.meaning.markers import Amount, Marker
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.scoping.drs import NOTHING

OF_NOUN_PHRASE = frozenset(
    (
        Marker.DETERMINER,
        Marker.COUNT,
        Marker.PLURAL,
        Marker.PAIR,
        Marker.SOME,
        Marker.NAME,
        Marker.PRONOUN,
        Marker.SILENT,
        Marker.OUTNUMBERS,
        Marker.AMOUNT,
        Marker.SUPERLATIVE,
        Marker.SHARED,
    )
)
OF_CLAUSE = frozenset(
    (
        Marker.FLOAT,
        Marker.HABIT,
        Marker.EPISODE,
        Marker.PROGRESSIVE,
        Marker.PERFECT,
        Marker.BEING,
        Marker.LAW,
        Marker.DEFINED,
        Marker.ABILITY,
        Marker.EXISTENCE,
    )
)
_WITH_SUBJECT = (SUBJECT, Marker.STATE, Marker.PASSIVE, ELIDED)
_SURVEYED = OF_CLAUSE | {
    *_WITH_SUBJECT,
    OBJECT,
    Marker.UNTENSED,
    Marker.FORMERLY,
    Marker.WORLD,
    NOW,
    PAST,
    FUTURE,
}


@dataclass
class Survey:
    """What a term says of its variables, gathered first because a marker may stand far from the binder."""

    grammar: Grammar
    marked: dict[tuple[str, Term], tuple[Term, ...]] = field(default_factory=dict)
    subjects: dict[Term, Term] = field(default_factory=dict)  # event -> its grammatical subject
    hosts: dict[Term, Term] = field(default_factory=dict)  # object -> the event or thing it belongs to
    relations: dict[Term, str] = field(default_factory=dict)  # object -> its role or preposition
    heads: dict[Term, str] = field(default_factory=dict)  # event -> its verb
    words: dict[Term, set[str]] = field(default_factory=lambda: defaultdict(set))  # all that is said of it
    tenses: set[str] = field(default_factory=set)
    owners: set[Term] = field(default_factory=set)  # whose scope is another noun phrase, as with "Ann's"
    has_indefinite: bool = False
    aliases: dict[Term, Term] = field(default_factory=dict)  # a restrictor's variable -> its phrase's

    def read(self, term: Term) -> "Survey":
        if type(term) is App and type(term.function) is Const:
            name, first = term.function.name, term.arguments[0]
            if name in _SURVEYED:
                self.marked[name, first] = term.arguments[1:]
                if name in (NOW, PAST):
                    self.tenses.add(name)
                elif name in _WITH_SUBJECT:
                    self.subjects.setdefault(first, term.arguments[1])
                if name == Marker.STATE and isinstance(quality := term.arguments[2], Lambda):
                    self.words[first].add(predicate_of(quality.body))
            elif (
                name == Marker.QUANTIFIER
                and isinstance(scope := term.arguments[1], Lambda)
                and predicate_of(scope.body) == Marker.QUANTIFIER
            ):
                self.owners.add(Var(scope.variables[0]))
            elif name == Marker.DETERMINER:
                self.has_indefinite |= term.arguments[1] == Const("a")
            if type(first) is Var and (name == OBJECT or not name[0].isupper()):
                if len(term.arguments) == 1:
                    self.heads.setdefault(first, name)
                    self.words[first].add(name)
                elif term.arguments[1] not in self.hosts:
                    self.hosts[term.arguments[1]], self.relations[term.arguments[1]] = first, name
            elif name == Amount.DEGREE_OF:
                self.hosts.setdefault(term.arguments[2], term.arguments[1])
        for child in term.arguments if type(term) is App else children(term):
            if type(child) is not Var and type(child) is not Const:
                self.read(child)
        return self

    def has(self, marker: str, variable: Term | None) -> bool:
        return (marker, variable) in self.marked

    def same(self, variable: Term) -> Term:
        while variable in self.aliases:
            variable = self.aliases[variable]
        return variable

    def subject_of(self, event: Term | None) -> Term | None:
        return self.same(self.subjects[event]) if event in self.subjects else None

    def clause_subject(self, thing: Term) -> Term | None:
        """The subject of the clause in which `thing` is an object, or part of one."""
        seen = {thing}
        while (host := self.hosts.get(thing)) and (thing := self.same(host)) not in seen:
            if thing in self.subjects:
                return self.subject_of(thing)
            if self.has(Marker.BEING, thing):
                return thing
            seen.add(thing)
        return None

    def kind_tense(self) -> str | None:
        """The tense of "was a nurse" or "there will be a fire". A noun has no place for it."""
        things = [
            NOTHING,
            *(thing for marker, thing in self.marked if marker in (Marker.BEING, Marker.EXISTENCE)),
        ]
        tenses = [tense for tense in (FUTURE, PAST) if any(self.has(tense, thing) for thing in things)]
        return tenses[0] if tenses and NOW not in self.tenses else None

    def is_action(self, event: Term) -> bool:
        return event in self.subjects and not self.has(Marker.STATE, event)

    def is_subject(self, thing: Term) -> bool:
        return self.has(Marker.BEING, thing) or thing in self.subjects.values()

    def happens_to_subject(self, event: Term) -> bool:
        """A door that opens is what gets opened. So who stops a belt does not thereby stop."""
        is_bare = not self.has(OBJECT, event) and not self.has(Marker.WORLD, event)
        return is_bare and self.is_a(event, "@change_of_state")

    def is_unbounded(self, event: Term) -> bool:
        """States and activities may overlap, so that one is both before and after another."""
        if self.has(Marker.STATE, event) or self.has(Marker.PROGRESSIVE, event):
            return True
        return self.is_a(event, "@activity") and not any(
            host == event and self.relations.get(thing) in (OBJECT, "to")
            for thing, host in self.hosts.items()
        )

    def is_a(self, event: Term, word_class: str) -> bool:
        return word_class in self.grammar.classes.get(self.heads.get(event, ""), ())
