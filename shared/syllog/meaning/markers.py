"""The closed set of markers: the symbols that templates leave in a composed term for scoping to act on.

A marker is its symbol, so `predicate_of(term) == Marker.NAME` tests for one. Below, x and y are things, e is
an event, F and G are formulas, and P, R and S are properties.
"""

from enum import StrEnum
from typing import Self

from syllog.logic.terms import App, Const, Term
from syllog.logic.types import ENTITY, TRUTH, Type, function_type

_ARGUMENT_TYPES = {"e": ENTITY, "t": TRUTH, "p": function_type(ENTITY, TRUTH)}


class Marker(StrEnum):
    """Each is given as its symbol and a letter for each argument: an entity, a truth value or a property."""

    type: Type | None  # None for one that may take further entities

    def __new__(cls, symbol: str, arguments: str = "") -> Self:
        marker = str.__new__(cls, symbol)
        marker._value_ = symbol
        is_open = arguments.endswith("+")
        marker.type = None if is_open else function_type(*map(_ARGUMENT_TYPES.__getitem__, arguments), TRUTH)
        return marker

    def of(self, *arguments: Term) -> App:
        return App(Const(self.value), arguments)

    # Noun phrases.
    QUANTIFIER = (
        "Q",
        "pp",
    )  # Q(R, S): a noun phrase with restrictor R and scope S; R gives its force
    DETERMINER = "Det", "ee"  # Det(x, every)
    COUNT = "Count", "eee+"  # Count(x, at_least, n), or Count(x, between, n, m)
    PLURAL = "Plural", "e"
    PAIR = "Pair", "e"  # x is "both"
    SOME = "Some", "e"  # x is "some" or "one", and so is never generic
    SHARED = "Shared", "e"  # the count of x may be the sum over several subjects
    NAME = "Name", "ee+"  # Name(x, ann), or Name(x, acme, organisation)
    PRONOUN = "Pronoun", "ee+"  # Pronoun(x, she), or Pronoun(x, her, possessive)
    AMOUNT = "Amount", "e"  # x is a measure
    OUTNUMBERS = "Outnumbers", "eeee"  # Outnumbers(x, how, gap, factor): "more x than ..."
    SUPERLATIVE = "Superlative", "eep"  # Superlative(x, word, P): P holds of everything else of x's kind
    SILENT = "Silent", "e"  # what a silent word of a fixed phrase says of one thing
    SAME = "Same", "ee"  # and of two
    THAN = "Than", "ee"  # Than(host, y): "... than y"
    THAN_CLAUSE = "ThanClause", "t"  # "... than F", where Gap stands for what is counted
    EXCEPT = "Except", "ee"  # Except(host, y): y is exempt from the nearest universal
    LET = "Let", "pe"  # Let(P, x): P holds of x, even where P binds x anew
    ALSO = "Also", "t"  # at the front of a scope, F belongs to the restrictor
    CONJUNCTS = "Conjuncts", "ett"  # Conjuncts(AND or OR, F, G): two nouns that share a determiner
    RELATIVE = "Relative", "eet"  # Relative(x, word, F): x is `word` for a thing of which F holds

    # What a clause says of its subject.
    FLOAT = "Float", "ee"  # Float(x, every): a determiner that has floated away from x
    HABIT = "Habit", "e"  # x is the subject of a simple present
    EPISODE = "Episode", "e"  # of something passing
    BEING = "Being", "e"  # of "is a"
    LAW = "Law", "e"  # of "must", "never" or "always"
    DEFINED = "Defined", "e"  # of "is considered", which holds both ways
    ABILITY = "Ability", "e"  # of "can"

    # Events and states.
    STATE = "State", "eep"  # State(e, x, P): e is x's being P
    EXISTENCE = "Existence", "e"  # e is what "there is" states
    PASSIVE = "Passive", "eee"  # Passive(e, x, participle)
    PERFECT = "Perfect", "e"
    RESULTING = "Resulting", "et"  # Resulting(e, F): if e is told in the perfect, F holds now
    PROGRESSIVE = "Progressive", "e"
    UNTENSED = "Untensed", "e"  # e takes the tense of its clause
    FORMERLY = "Formerly", "e"  # e is past, whatever the clause's tense
    PRESENTLY = "Presently", "e"  # e is present, whatever the clause's tense
    COMPLEMENT = "Complement", "ep"  # Complement(e, P): what e is a success in, or a prevention from
    ADJUNCT = "Adjunct", "eee"  # Adjunct(x, participle, e): the event e modifies x, and needs a licence
    ESTABLISHED = "Established", "et"  # Established(e, F): F holds if the check e has been made
    JOINTLY = "Jointly", "t"  # F holds of the sum of the subjects' degrees

    # Permissions, prohibitions and duties.
    NORM = "Norm", "eet"  # Norm(force, x, F): x may, must or must not see to it that F
    ACT = "Act", "e"  # e is what a norm is about
    PROVISO = (
        "Proviso",
        "eee",
    )  # Proviso(e, unless, y): the norm about e has the clause or thing y as a condition
    ONLY = "Only", "e"  # the phrase whose object is x is the only way in which the act is allowed

    # How a formula bears on the sentence.
    WORLD = "World", "et"  # World(e, F): F holds in the world of the belief, wish or possibility e
    PRESUPPOSE = "Presuppose", "t"  # F holds even if the sentence is denied
    GRANTED = "Granted", "t"  # F is presupposed of our world, even inside a "perhaps"
    POSTULATE = "Postulate", "t"  # F is part of what the sentence's words mean
    IMPLIED = "Implied", "t"  # who asserts the sentence conveys F too
    REQUIRED = "Required", "t"  # in a denial: proving the sentence takes denying only the cases with F
    AFTERWARDS = "Afterwards", "t"  # the same, if the sentence tells of the past
    MENTIONED = "Mentioned", "t"  # the names and definites of F come first, so a pronoun can reach them
    WHEN = "When", "tt"  # When(F, G): a rule in the present tense, and one occasion in the past
    WHILE = "While", "tt"  # the same, but one occasion in the description of a scene too
    LOST = "Lost", "e"  # Lost(word): the word's meaning found no place, so nothing may rest on the formula


class Amount(StrEnum):
    """The markers that stand for a number, where the others stand for a formula."""

    DEGREE_OF = "DegreeOf"  # DegreeOf(scale, host, x): x's degree, compared in the state or event `host`
    AMOUNT_OF = "AmountOf"  # AmountOf(scale, host): the measure of a state, an event or a thing


MARKERS: dict[str, Marker] = {marker.value: marker for marker in Marker}
