"""The markers that templates leave in a composed term for `interpretation` to act on.

| Marker | Says |
|---|---|
| Q(R, S) | A noun phrase with restrictor R and scope S; the markers in R give its force |
| Det(x, d), Count(x, bound, n), Plural(x) | The determiner, the numeral and the number of x |
| Name(x, c), Pronoun(x, word) | x is named, or refers back |
| Outnumbers(x, how, gap), Than(host, y) | "more x than y" |
| Also(F) | F, at the front of a scope, belongs to the restrictor |
| Conjuncts(AND or OR, F, G) | Two nouns that share a determiner |
| Silent(x), Same(x, y) | What the silent words of a phrase say of one thing, and of two |
| Float(x, d) | A determiner that has floated away from x |
| Habit(x), Episode(x) | x is the subject of a simple present, or of something passing |
| State(e, x, P) | e is x's being P |
| Passive(e, x, participle), Progressive(e), Untensed(e) | Voice, aspect, and a tense left to the clause |
| World(e, F) | F holds in the world of the belief, wish or possibility e, and perhaps not in ours |
| Presuppose(F) | F holds even if the sentence is denied |
| When(F, G) | A rule in the present tense, and one occasion in the past |
| Complement(e, P) | What e is a success in, or a prevention from |
| Relative(x, word, R) | x is `word` for an R |
| Elided(x) | x does what the previous sentence said |
| Lost(word) | The word's meaning found no place, so nothing may rest on the formula |
"""

from dataclasses import dataclass, field

from syllog.logic.terms import App, Const, Term, Var, children
from syllog.logic.vocabulary import NOW, PAST, SUBJECT

OF_NOUN_PHRASE = frozenset(("Det", "Count", "Plural", "Name", "Pronoun", "Silent", "Outnumbers"))
OF_CLAUSE = frozenset(("Float", "Habit", "Episode", "Progressive"))
_SURVEYED = OF_CLAUSE | {SUBJECT, "State", "Passive", "Untensed", NOW, PAST}


@dataclass
class Survey:
    """What a term says of its variables, gathered first because a marker may stand far from the binder."""

    marked: dict[tuple[str, Term], tuple[Term, ...]] = field(default_factory=dict)
    subjects: dict[Term, Term] = field(default_factory=dict)  # event -> its grammatical subject
    hosts: dict[Term, Term] = field(default_factory=dict)  # object -> the event or thing it belongs to
    heads: dict[Term, str] = field(default_factory=dict)  # event -> its verb
    tenses: set[str] = field(default_factory=set)
    aliases: dict[Term, Term] = field(default_factory=dict)  # a restrictor's variable -> its phrase's

    def read(self, term: Term) -> "Survey":
        if type(term) is App and type(term.function) is Const:
            name, first = term.function.name, term.arguments[0]
            if name in _SURVEYED:
                self.marked[name, first] = term.arguments[1:]
                if name in (NOW, PAST):
                    self.tenses.add(name)
                elif name in (SUBJECT, "State", "Passive"):
                    self.subjects.setdefault(first, term.arguments[1])
            elif type(first) is Var:
                if len(term.arguments) == 2:
                    self.hosts.setdefault(term.arguments[1], first)
                elif not name[0].isupper():
                    self.heads.setdefault(first, name)
        for child in term.arguments if type(term) is App else children(term):
            if type(child) is not Var and type(child) is not Const:
                self.read(child)
        return self

    def same(self, variable: Term) -> Term:
        while variable in self.aliases:
            variable = self.aliases[variable]
        return variable

    def subject_of(self, event: Term | None) -> Term | None:
        return self.same(self.subjects[event]) if event in self.subjects else None

    def has(self, marker: str, variable: Term) -> bool:
        return (marker, variable) in self.marked
