"""Gives each noun phrase its force: a quantifier, a count, a name, a definite or a pronoun."""

from dataclasses import dataclass, field
from decimal import Decimal
from math import ceil, floor
from typing import TYPE_CHECKING, Literal

from syllog.logic.terms import (
    TRUE,
    And,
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
    conjoin,
    conjuncts,
    free_variables,
    negate,
    predicate_of,
    rebuild,
    replace,
    subterms,
)
from syllog.logic.vocabulary import AT_LEAST, COMPOUND_PREFIX, PLUS, number_of, numeral, word_for
from syllog.models.semantics import Referent
from syllog_semantics import anaphora
from syllog_semantics.anaphora import Mention
from syllog_semantics.canonical import fingerprint
from syllog_semantics.markers import OF_NOUN_PHRASE, Survey
from syllog_semantics.scopes import NOTHING, Box, Place

if TYPE_CHECKING:
    from syllog_semantics.interpretation import Interpreter

_WEAK = ("", "a", "the")


@dataclass
class _Phrase:
    """A noun phrase whose restrictor and scope speak of the same variable."""

    variable: Var
    scope: Term
    survey: Survey
    restrictor: list[Term] = field(default_factory=list)
    markers: dict[str, tuple[Term, ...]] = field(default_factory=dict)
    determiner: str = ""

    def marker(self, name: str, index: int = 0) -> str:
        found = self.markers[name][index] if name in self.markers else None
        return found.name if isinstance(found, Const) else ""

    def absorb(self, parts: list[Term]) -> None:
        """Outer markers outrank inner ones: "two of the dogs" counts, and "some of the dogs" is indefinite."""
        inner = []
        for part in parts:
            name, arguments = predicate_of(part), arguments_of(part)
            if name in OF_NOUN_PHRASE and arguments[0] == self.variable:
                if name == "Det" and isinstance(arguments[1], Const):
                    is_stronger = self.determiner in _WEAK and arguments[1].name not in _WEAK
                    if is_stronger or not (self.determiner or "Count" in self.markers):
                        self.determiner = arguments[1].name
                self.markers.setdefault(name, arguments[1:])
            elif name == "Q" and (whole := _identified(part, self.variable, self.survey)) is not None:
                inner += conjuncts(whole)
            else:
                self.restrictor.append(part)
        if inner:
            self.absorb(inner)


def _opened(function: Term, variable: Term, survey: Survey) -> Term:
    if isinstance(function, Lambda):
        if Var(function.variables[0]) != variable:
            survey.aliases[Var(function.variables[0])] = variable
        return replace(function.body, {Var(function.variables[0]): variable})
    return App(function, (variable,))


def _identified(phrase: Term, variable: Term, survey: Survey) -> Term | None:
    """The restrictor of `phrase` as said of `variable`, if all that its scope says is that they are one."""
    restrictor, scope = arguments_of(phrase)
    if not isinstance(scope, Lambda):
        return None
    parts = conjuncts(scope.body)
    extras = [arguments_of(part)[0] for part in parts if predicate_of(part) == "Also"]
    if parts[len(extras) :] != [atom("Same", variable, Var(scope.variables[0]))]:
        return None
    return conjoin(
        _opened(part, variable, survey) for part in (restrictor, Lambda(scope.variables, conjoin(extras)))
    )


class NounPhrases:
    def __init__(self, interpreter: "Interpreter") -> None:
        self._out = interpreter
        self._survey = interpreter.survey

    def emit(self, restrictor: Term, scope: Term, place: Place, box: Box) -> None:
        variable = Var(scope.variables[0]) if isinstance(scope, Lambda) else Var("unnamed")
        said = conjuncts(scope.body if isinstance(scope, Lambda) else App(scope, (variable,)))
        extras = [arguments_of(part)[0] for part in said if predicate_of(part) == "Also"]
        rest = conjoin(part for part in said if predicate_of(part) != "Also")
        self._distribute(
            conjuncts(conjoin([*extras, _opened(restrictor, variable, self._survey)])),
            variable,
            rest,
            place,
            box,
        )

    def _distribute(self, parts: list[Term], variable: Var, scope: Term, place: Place, box: Box) -> None:
        """ "A man and woman" is "a man and a woman", and "every man or woman" is both universals."""
        phrase = _Phrase(variable, scope, self._survey)
        phrase.absorb(parts)
        if floated := self._survey.marked.get(("Float", variable)):
            phrase.determiner = phrase.determiner if phrase.determiner not in _WEAK else _symbol(floated[0])
        pair = next((part for part in phrase.restrictor if predicate_of(part) == "Conjuncts"), None)
        if pair is None:
            self._phrase(phrase, place, box)
            return
        connective, *sides = arguments_of(pair)
        if connective == Const("OR") and ("Count" in phrase.markers or phrase.determiner in ("few", "most")):
            self._phrase(phrase, place, box)
            return
        shared = [atom(name, variable, *values) for name, values in phrase.markers.items() if name != "Det"]
        shared += [part for part in phrase.restrictor if part is not pair]
        if phrase.determiner:
            shared.insert(0, atom("Det", variable, Const(phrase.determiner)))
        name = (variable.name,)
        each = tuple(atom("Q", Lambda(name, conjoin([side, *shared])), Lambda(name, scope)) for side in sides)
        is_rule = phrase.determiner in ("every", "no") or self._is_generic(phrase)
        self._out.emit(And(each) if connective == Const("AND") or is_rule else Or(each), place, box)

    def _phrase(self, phrase: _Phrase, place: Place, box: Box) -> None:
        markers, determiner = phrase.markers, phrase.determiner
        if predicate_of(phrase.scope) == "Same":
            self._silent_object(phrase, place, box)
        elif "Pronoun" in markers:
            self._individual(self._pronoun(phrase, place), phrase, place, box)
        elif "Name" in markers and determiner in ("", "the", "only", "every") and "Count" not in markers:
            self._individual(self._named(phrase, place), phrase, place, box)
        elif set(markers) == {"Silent"} and not any(map(_is_noun, phrase.restrictor)):
            self._out.emit(
                conjoin([*phrase.restrictor, phrase.scope]), place.bind(phrase.variable, NOTHING), box
            )
        else:
            if "Name" in markers:  # "an Italian"
                phrase.restrictor.append(atom(phrase.marker("Name"), phrase.variable))
            self._quantified(phrase, place, box)

    def _silent_object(self, phrase: _Phrase, place: Place, box: Box) -> None:
        """In "in front of the door", the first two words only hand the host on to the third."""
        if "Silent" not in phrase.markers or any(map(_is_noun, phrase.restrictor)):
            self._out.lost.append("part of a fixed phrase")
        host = arguments_of(phrase.scope)[0]
        self._out.emit(replace(conjoin(phrase.restrictor), {phrase.variable: host}), place, box)

    def _quantified(self, phrase: _Phrase, place: Place, box: Box) -> None:
        determiner, variable = phrase.determiner, phrase.variable
        if "Outnumbers" in phrase.markers:
            self._compare_counts(phrase, place, box)
        elif determiner == "every" or (
            determiner == "any" and place.upward and self._is_subject_or_free(phrase)
        ):
            self._rule(conjoin(phrase.restrictor), phrase.scope, phrase, place, box)
        elif determiner == "only":
            self._rule(phrase.scope, conjoin(phrase.restrictor), phrase, place, box)
        elif determiner == "not_every":
            denied = Box()
            self._rule(conjoin(phrase.restrictor), phrase.scope, phrase, place.inside(flips=True), denied)
            box.parts.append(negate(denied.closed()))
        elif determiner == "few":
            self._deny(phrase, [atom("many", variable)], place, box)
        elif determiner == "no":
            self._deny(phrase, self._size(phrase), place, box)
        elif determiner == "the" and (constant := self._definite(phrase, place)):
            self._out.emit(phrase.scope, place.bind(variable, constant), box)
        elif "Count" in phrase.markers:
            self._count(phrase, place, box)
        elif determiner == "most":
            group = Const("Among_" + self._key(phrase, place))
            self._some(phrase, [atom("most", variable, group)], place, box)
        elif self._is_generic(phrase):
            self._rule(conjoin(phrase.restrictor), phrase.scope, phrase, place, box)
        else:
            self._some(phrase, [], place, box)

    def _is_generic(self, phrase: _Phrase) -> bool:
        """A bare plural subject of a simple present states a rule: "wet things are slippery"."""
        is_plural = "Plural" in phrase.markers or any(
            predicate_of(part) == "Conjuncts" and atom("Plural", phrase.variable) in subterms(part)
            for part in phrase.restrictor
        )
        return (
            is_plural
            and not phrase.determiner
            and "Count" not in phrase.markers
            and self._survey.has("Habit", phrase.variable)
            and not self._survey.has("Episode", phrase.variable)
        )

    def _is_subject_or_free(self, phrase: _Phrase) -> bool:
        """Outside a negation "any" means every, but not as the object of something that happened."""
        host = self._survey.hosts.get(phrase.variable)
        is_compared = any(predicate_of(part) == "DegreeOf" for part in subterms(phrase.scope))
        return host is None or is_compared or not self._survey.has("Past", host)

    def _mention(self, term: Term, phrase: _Phrase) -> tuple[str, ...]:
        words = _words(phrase)
        is_name = "Name" in phrase.markers and not words
        head = word_for(phrase.marker("Name")) if is_name else words[0] if words else ""
        pronouns = anaphora.pronouns_for(head, "Plural" in phrase.markers, is_name, self._out.grammar)
        self._out.mentions.append(Mention(term, pronouns, phrase.variable in self._survey.subjects.values()))
        return pronouns

    def _refer(
        self,
        term: Var | Const,
        kind: Literal["name", "definite", "indefinite"],
        phrase: _Phrase,
        said: Term | None,
    ) -> None:
        pronouns = list(self._mention(term, phrase))
        referent = Referent(
            name=term.name, kind=kind, words=_words(phrase), pronouns=pronouns, description=said
        )
        if referent not in self._out.referents:
            self._out.referents.append(referent)
            self._out.presupposed += conjuncts(said or TRUE)

    def _some(self, phrase: _Phrase, extras: list[Term], place: Place, box: Box) -> None:
        first = next(iter(conjuncts(phrase.scope)), None)
        if isinstance(first, Equal) and first.operands[1] == phrase.variable and not extras:
            thing = place.bindings.get(first.operands[0], first.operands[0])  # "is a dog" brings no new thing
        else:
            thing = self._out.fresh(box)
            if place.outermost:
                self._refer(thing, "indefinite", phrase, None)
            else:
                self._mention(thing, phrase)
        self._out.emit(
            conjoin([*phrase.restrictor, *extras, phrase.scope]), place.bind(phrase.variable, thing), box
        )

    def _deny(self, phrase: _Phrase, extras: list[Term], place: Place, box: Box) -> None:
        denied, reachable = Box(), len(self._out.mentions)
        self._some(phrase, extras, place.inside(flips=True), denied)
        self._out.forget(reachable)
        box.parts.append(Not((denied.closed(),)))

    def _rule(self, condition: Term, result: Term, phrase: _Phrase, place: Place, box: Box) -> None:
        scope, reachable = Box(), len(self._out.mentions)
        each = self._out.fresh(scope)
        self._mention(each, phrase)
        self._out.rule(condition, result, place.bind(phrase.variable, each), scope, box)
        self._out.forget(reachable)

    def _size(self, phrase: _Phrase) -> list[Term]:
        size = number_of(phrase.markers["Count"][1]) if "Count" in phrase.markers else None
        return _at_least(phrase.variable, ceil(size)) if size else []

    def _count(self, phrase: _Phrase, place: Place, box: Box) -> None:
        """A plural is one group with a size. "At most n" denies that a larger group fits."""
        bound, variable = phrase.marker("Count"), phrase.variable
        size = number_of(phrase.markers["Count"][1])
        if size is None or bound == "about" or (size.denominator > 1 and bound in ("plain", "exactly")):
            self._some(phrase, [atom(bound + "_number", variable, phrase.markers["Count"][1])], place, box)
            return
        least = {"more_than": floor(size) + 1, "at_most": 0, "fewer_than": 0}.get(bound, ceil(size))
        too_many = {"exactly": floor(size) + 1, "at_most": floor(size) + 1, "fewer_than": ceil(size)}.get(
            bound
        )
        if least:
            self._some(phrase, _at_least(variable, least), place._replace(upward=False), box)
        if too_many is not None or (bound == "plain" and not size):
            self._deny(phrase, _at_least(variable, too_many or 1), place._replace(upward=True), box)

    def _compare_counts(self, phrase: _Phrase, place: Place, box: Box) -> None:
        """ "A won more orders than B": for some n, A won n orders and B did not."""
        whole = conjoin([*phrase.restrictor, phrase.scope])
        than = next((part for part in subterms(whole) if _is_standard(part)), None)
        host = self._survey.hosts.get(phrase.variable)
        subject = self._survey.subject_of(host)
        if than is None or subject not in place.bindings:
            self._out.lost.append("a comparison of amounts")
            return

        def without_standard(term: Term) -> Term:
            return TRUE if term is than else rebuild(term, without_standard)

        assert subject is not None
        size, rival, name = Var("size"), Var("rival"), (phrase.variable.name,)
        body = without_standard(whole)

        def reaches(who: Term, amount: Term) -> Term:
            group = Lambda(
                name,
                conjoin([atom("Det", phrase.variable, Const("a")), atom(AT_LEAST, phrase.variable, amount)]),
            )
            return atom("Q", group, Lambda(name, replace(body, {subject: who})))

        how, gap = phrase.marker("Outnumbers"), phrase.markers["Outnumbers"][1]
        ahead, behind = (subject, rival) if how == "more" else (rival, subject)
        claim: Term = And((reaches(ahead, size), Not((reaches(behind, size),))))
        if number_of(gap):
            less, one = (lambda n: atom("Minus", size, n)), numeral(1)
            exact = (Not((reaches(ahead, atom(PLUS, size, one)),)), reaches(behind, less(gap)))
            claim = And((reaches(ahead, size), *exact, Not((reaches(behind, atom(PLUS, less(gap), one)),))))
        claim = Exists((size.name,), claim)
        claim = Not((claim,)) if how == "as_many" else claim
        self._out.emit(atom("Q", arguments_of(than)[0], Lambda((rival.name,), claim)), place, box)

    def _key(self, phrase: _Phrase, place: Place) -> str:
        box = Box()
        self._out.emit(
            conjoin(phrase.restrictor), place.inside().bind(phrase.variable, self._out.fresh(box)), box
        )
        return fingerprint(box.closed())

    def _described(self, phrase: _Phrase, thing: Term, place: Place) -> Term | None:
        """The restrictor as a closed formula, or None if it depends on a variable from outside."""
        restrictor = conjoin([*phrase.restrictor, *self._size(phrase)])
        outside = free_variables(restrictor) - {phrase.variable.name}
        if any(type(place.bindings.get(Var(name))) is not Const for name in outside):
            return None
        mentions = self._out.mentions
        self._out.mentions = [mention for mention in mentions if type(mention.term) is Const]
        described = self._out.nested(
            restrictor, Place({**place.bindings, phrase.variable: thing}, outermost=False)
        )
        self._out.mentions = mentions
        return described

    def _definite(self, phrase: _Phrase, place: Place) -> Const | None:
        """The same description gives the same constant in every sentence."""
        if any(map(_is_part_of_indefinite, phrase.restrictor)):
            return None  # "the mouth of a dog" is no more definite than the dog
        placeholder = Const("Definite")
        if (described := self._described(phrase, placeholder, place)) is None:
            return None
        words = _words(phrase)
        own = [p for p in conjuncts(described) if arguments_of(p) == (placeholder,)]
        head, *modifiers = words[: len(own)] or ["one"]
        name = "_".join(["the", *sorted(modifiers), head + "s" * ("Plural" in phrase.markers)])
        if len(own) < len(conjuncts(described)):
            name += "_" + fingerprint(described)
        constant = Const(name)
        self._refer(constant, "definite", phrase, replace(described, {placeholder: constant}))
        return constant

    def _named(self, phrase: _Phrase, place: Place) -> Const:
        constant = Const(phrase.marker("Name"))
        described = self._described(phrase, constant, place)
        self._refer(constant, "name", phrase, described)
        if described is not None:
            phrase.restrictor = []
        return constant

    def _pronoun(self, phrase: _Phrase, place: Place) -> Term:
        word, case = self._out.grammar.tables["pronouns"][word_for(phrase.marker("Pronoun"))].split()
        case = "possessive" if len(phrase.markers["Pronoun"]) > 1 else case
        host = self._survey.hosts.get(phrase.variable)
        subject = self._survey.subject_of(host)
        clause_subject = place.bindings.get(subject) if subject and subject != phrase.variable else None
        if antecedent := anaphora.resolve(word, case, self._out.mentions, clause_subject):
            return antecedent
        referent = Referent(name=word, kind="pronoun", words=[], pronouns=[word])
        if referent not in self._out.referents:
            self._out.referents.append(referent)
        return Const(word)

    def _individual(self, thing: Term, phrase: _Phrase, place: Place, box: Box) -> None:
        """A name or a pronoun, perhaps under a determiner: "only Ann", "none of them", "two of them"."""
        variable = phrase.variable
        if phrase.determiner in ("", "the", "every", "only") and "Count" not in phrase.markers:
            self._out.emit(conjoin([*phrase.restrictor, phrase.scope]), place.bind(variable, thing), box)
            if phrase.determiner == "only":
                self._rule(phrase.scope, Equal((variable, thing)), phrase, place, box)
        elif phrase.determiner == "no":
            self._out.emit(
                Not((conjoin([*phrase.restrictor, phrase.scope]),)), place.bind(variable, thing), box
            )
        else:
            phrase.restrictor.append(atom("among", variable, thing))
            self._quantified(phrase, place, box)


def _symbol(term: Term) -> str:
    return term.name if isinstance(term, Const) else ""


def _at_least(variable: Var, size: int) -> list[Term]:
    return [atom(AT_LEAST, variable, numeral(Decimal(size)))] if size > 1 else []


def _is_noun(part: Term) -> bool:
    return len(arguments_of(part)) == 1 and not predicate_of(part)[:1].isupper()


def _is_standard(part: Term) -> bool:
    scope = arguments_of(part)[1] if predicate_of(part) == "Q" else None
    return isinstance(scope, Lambda) and predicate_of(scope.body) == "Than"


def _is_part_of_indefinite(part: Term) -> bool:
    if predicate_of(part) != "Q":
        return False
    owner, scope = arguments_of(part)
    if not (isinstance(scope, Lambda) and predicate_of(scope.body) == "of" and isinstance(owner, Lambda)):
        return False
    return any(predicate_of(p) == "Det" and arguments_of(p)[1] != Const("the") for p in conjuncts(owner.body))


def _words(phrase: _Phrase) -> list[str]:
    """The head noun, the words before it, and then those of any phrase or clause after it."""
    own = [predicate_of(part) for part in reversed(phrase.restrictor) if _is_noun(part)]
    nested = [
        _symbol(arguments_of(inner)[1]) if predicate_of(inner) == "Name" else predicate_of(inner)
        for part in phrase.restrictor
        if not _is_noun(part)
        for inner in subterms(part)
        if _is_noun(inner) or predicate_of(inner) == "Name"
    ]
    return [word_for(word).removeprefix(COMPOUND_PREFIX) for word in own + nested]
