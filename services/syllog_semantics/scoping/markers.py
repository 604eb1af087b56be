"""The markers that templates leave in a composed term for `interpretation` to act on.

| Marker | Says |
|---|---|
| Q(R, S) | A noun phrase with restrictor R and scope S; the markers in R give its force |
| Det(x, d), Count(x, bound, n), Plural(x), Pair(x) | The determiner, the numeral and the number of x |
| Shared(x) | The count of x may be the sum over several subjects |
| Name(x, c), Pronoun(x, word), Amount(x) | x is named, refers back, or is a measure |
| Outnumbers(x, how, gap, factor) | "More x than ..." |
| Than(host, y), ThanClause(F) | "... than y", and "... than F", where Gap stands for what is counted |
| Superlative(x, word, P) | P holds of everything else of x's kind |
| Except(host, y) | y is exempt from the nearest universal |
| Let(P, x) | P holds of x, even where P binds x anew |
| Also(F) | F, at the front of a scope, belongs to the restrictor |
| Conjuncts(AND or OR, F, G) | Two nouns that share a determiner |
| Silent(x), Same(x, y) | What the silent words of a phrase say of one thing, and of two |
| Float(x, d) | A determiner that has floated away from x |
| Habit(x), Episode(x), Being(x) | x is the subject of a simple present, of something passing, or of "is a" |
| Law(x), Ability(x) | x is the subject of "must", "never" or "always", or of "can" |
| State(e, x, P), Existence(e) | e is x's being P; e is what "there is" states |
| Passive(e, x, participle), Progressive(e) | Voice and aspect |
| Untensed(e), Formerly(e), Presently(e) | A tense left to the clause, and two that overrule it |
| World(e, F) | F holds in the world of the belief, wish or possibility e, and perhaps not in ours |
| Presuppose(F), Postulate(F) | F holds even if the sentence is denied; F is part of what its words mean |
| Granted(F) | F is presupposed of our world, even inside a "perhaps" |
| Implied(F), Afterwards(F) | Who asserts the sentence conveys F too; the same, if it tells of the past |
| Mentioned(F) | The names and definites of F come first, so a pronoun can reach them |
| When(F, G), While(F, G) | A rule in the present tense, and one occasion in the past or in a scene |
| Jointly(F) | F holds of the sum of the subjects' degrees |
| Complement(e, P) | What e is a success in, or a prevention from |
| Relative(x, word, R) | x is `word` for an R |
| Elided(e, x) | In e, x does what the previous sentence said |
| Lost(word) | The word's meaning found no place, so nothing may rest on the formula |
"""

from collections import defaultdict
from dataclasses import dataclass, field

from syllog.logic.terms import App, Const, Lambda, Term, Var, children, predicate_of
from syllog.logic.vocabulary import ELIDED, FUTURE, NOW, OBJECT, PAST, SUBJECT
from syllog_semantics.scoping.scopes import NOTHING

OF_NOUN_PHRASE = frozenset(
    (
        "Det",
        "Count",
        "Plural",
        "Pair",
        "Name",
        "Pronoun",
        "Silent",
        "Outnumbers",
        "Amount",
        "Superlative",
        "Shared",
    )
)
OF_CLAUSE = frozenset(("Float", "Habit", "Episode", "Progressive", "Being", "Law", "Ability", "Existence"))
_WITH_SUBJECT = (SUBJECT, "State", "Passive", ELIDED)
_SURVEYED = OF_CLAUSE | {*_WITH_SUBJECT, OBJECT, "Untensed", "Formerly", "World", NOW, PAST, FUTURE}


@dataclass
class Survey:
    """What a term says of its variables, gathered first because a marker may stand far from the binder."""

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
                if name == "State" and isinstance(quality := term.arguments[2], Lambda):
                    self.words[first].add(predicate_of(quality.body))
            elif (
                name == "Q"
                and isinstance(scope := term.arguments[1], Lambda)
                and predicate_of(scope.body) == "Q"
            ):
                self.owners.add(Var(scope.variables[0]))
            elif name == "Det":
                self.has_indefinite |= term.arguments[1] == Const("a")
            if type(first) is Var and (name == OBJECT or not name[0].isupper()):
                if len(term.arguments) == 1:
                    self.heads.setdefault(first, name)
                    self.words[first].add(name)
                elif term.arguments[1] not in self.hosts:
                    self.hosts[term.arguments[1]], self.relations[term.arguments[1]] = first, name
            elif name == "DegreeOf":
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
            if self.has("Being", thing):
                return thing
            seen.add(thing)
        return None

    def kind_tense(self) -> str | None:
        """The tense of "was a nurse" or "there will be a fire". A noun has no place for it."""
        things = [NOTHING, *(thing for marker, thing in self.marked if marker in ("Being", "Existence"))]
        tenses = [tense for tense in (FUTURE, PAST) if any(self.has(tense, thing) for thing in things)]
        return tenses[0] if tenses and NOW not in self.tenses else None

    def is_action(self, event: Term) -> bool:
        return event in self.subjects and not self.has("State", event)

    def is_subject(self, thing: Term) -> bool:
        return self.has("Being", thing) or thing in self.subjects.values()
