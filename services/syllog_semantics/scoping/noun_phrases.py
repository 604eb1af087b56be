"""Gives each noun phrase its force: a quantifier, a count, a name, a definite or a pronoun."""

from collections.abc import Iterator
from dataclasses import replace as copy_with
from typing import TYPE_CHECKING

from syllog.logic.syntax import read_law
from syllog.logic.terms import (
    TRUE,
    And,
    App,
    Const,
    Equal,
    Exists,
    Forall,
    Implies,
    Lambda,
    Not,
    Or,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    name_of,
    negate,
    predicate_of,
    replace,
    subterms,
    without,
)
from syllog.logic.vocabulary import AMONG, APART, AT_LEAST, NOW, PAST, SIZE_OF, numeral, symbol_for
from syllog_semantics.scoping import counts
from syllog_semantics.scoping.canonical import fingerprint
from syllog_semantics.scoping.phrase import WEAK, Phrase, opened, scope_predicate
from syllog_semantics.scoping.references import References
from syllog_semantics.scoping.scopes import NOTHING, Box, Place

if TYPE_CHECKING:
    from syllog_semantics.scoping.interpretation import Interpreter

# Each is a share of its noun, or the denial of one.
_SHARES = {
    "most": ("most", True),
    "half": ("half", True),
    "under_half": ("half", False),
    "up_to_half": ("most", False),
}
_SOUGHT = Const("Sought")


class NounPhrases:
    def __init__(self, interpreter: "Interpreter") -> None:
        self._out = interpreter
        self._survey = interpreter.survey
        self.references = References(interpreter)
        self._groups: list[tuple[Var, object, list[str], bool]] = []

    def emit(self, restrictor: Term, scope: Term, place: Place, box: Box) -> None:
        variable = Var(scope.variables[0]) if isinstance(scope, Lambda) else Var("unnamed")
        said = conjuncts(scope.body if isinstance(scope, Lambda) else App(scope, (variable,)))
        extras = [arguments_of(part)[0] for part in said if predicate_of(part) == "Also"]
        phrase = Phrase(variable, conjoin(part for part in said if predicate_of(part) != "Also"))
        phrase.absorb(conjuncts(conjoin([*extras, opened(restrictor, variable, self._survey)])), self._survey)
        if (floated := self._survey.marked.get(("Float", variable))) and phrase.determiner in WEAK:
            phrase.determiner = name_of(floated[0])
        phrase.hand_modifiers_up(self._survey)
        if raised := phrase.with_universal_raised(self._survey):
            self._out.emit(raised, place, box)
        elif not self._distributed(phrase, place, box):
            self._phrase(phrase, place, box)

    def _distributed(self, phrase: Phrase, place: Place, box: Box) -> bool:
        """ "A man and woman" is "a man and a woman", and "every man or woman" is both universals."""
        pair = next((part for part in phrase.restrictor if predicate_of(part) == "Conjuncts"), None)
        if pair is None:
            return False
        connective, *sides = arguments_of(pair)
        if connective == Const("OR") and (
            "Count" in phrase.markers or phrase.determiner in ("few", *_SHARES)
        ):
            return False
        shared = phrase.parts_without(pair)
        each = tuple(phrase.quantifier(conjoin([side, *shared]), phrase.scope) for side in sides)
        is_rule = phrase.determiner in ("every", "no") or self._is_generic(phrase)
        self._out.emit(And(each) if connective == Const("AND") or is_rule else Or(each), place, box)
        return True

    def _phrase(self, phrase: Phrase, place: Place, box: Box) -> None:
        markers = phrase.markers
        is_bare = not markers and len(phrase.restrictor) == 1 and phrase.has_noun()
        if is_bare and self._survey.has("Being", phrase.variable):  # "Clover is a cow"
            markers["Name"] = (Const(predicate_of(phrase.restrictor.pop())),)
        is_one = phrase.determiner in ("", "the", "only", "every") and "Count" not in markers
        if predicate_of(phrase.scope) == "Same":
            self._silent_object(phrase, place, box)
        elif "Pronoun" in markers:
            self._individual(self.references.pronoun(phrase, place), phrase, place, box)
        elif "Name" in markers and is_one:
            self._individual(self.references.named(phrase, place), phrase, place, box)
        elif set(markers) == {"Silent"} and not phrase.has_noun():
            thing = self._equated(phrase, place) or NOTHING
            self._out.emit(
                conjoin([*phrase.restrictor, phrase.scope]), place.bind(phrase.variable, thing), box
            )
        else:
            if "Name" in markers:  # "an Italian"
                phrase.restrictor.append(atom(phrase.marker("Name"), phrase.variable))
            if "Amount" in markers and not phrase.has_noun():
                self._out.amounts.add(phrase.variable)
            elif "Amount" in markers and not phrase.determiner:
                self._imply_total(phrase, place, box)
            if "Superlative" in markers:
                phrase.restrictor.insert(0, _outdoing_the_rest(phrase))
            if phrase.determiner in ("every", "any", "no"):
                self._exempt(phrase, place, box)
            self.quantified(phrase, place, box)

    def _silent_object(self, phrase: Phrase, place: Place, box: Box) -> None:
        """In "in front of the door", the first two words only hand the host on to the third."""
        if not {"Silent", "Amount"} & phrase.markers.keys() or phrase.has_noun():
            self._out.lost.append("part of a fixed phrase")
        host = arguments_of(phrase.scope)[0]
        place = place.bind(phrase.variable, self._out.term(self._survey.subject_of(host) or host, place))
        self._out.emit(replace(conjoin(phrase.restrictor), {phrase.variable: host}), place, box)

    def _imply_total(self, phrase: Phrase, place: Place, box: Box) -> None:
        """A jug that contains 2 litres of milk contains no other amount of it."""
        host = self._survey.hosts.get(phrase.variable)
        if host and self._out.events.is_a(host, "@having") and self._survey.has(NOW, host):
            amount = [p for p in phrase.restrictor if any(predicate_of(s) == "AmountOf" for s in subterms(p))]
            rest = conjoin([*(part for part in phrase.restrictor if part not in amount), phrase.scope])
            self._out.emit(
                atom("Implied", Forall((phrase.variable.name,), Implies((rest, conjoin(amount))))), place, box
            )

    def _exempt(self, phrase: Phrase, place: Place, box: Box) -> None:
        """Takes "except the red one" and the "other" of "every other robot" out of a universal."""
        variable = phrase.variable
        other = atom("other", variable)
        if (
            other in phrase.restrictor
            and (subject := self._survey.clause_subject(variable)) in place.bindings
        ):
            assert subject is not None
            phrase.restrictor[phrase.restrictor.index(other)] = Not((Equal((variable, subject)),))
        whole = conjoin([*phrase.restrictor, phrase.scope])
        for exception in [part for part in subterms(whole) if scope_predicate(part) == "Except"]:
            phrase.restrictor = conjuncts(without(conjoin(phrase.restrictor), exception))
            phrase.scope = without(phrase.scope, exception)
            exempt, relation = arguments_of(exception)
            assert isinstance(relation, Lambda)
            same = Lambda(relation.variables, Equal((variable, Var(relation.variables[0]))))
            phrase.restrictor.append(Not((atom("Q", exempt, same),)))
            contrary = phrase.scope if phrase.determiner == "no" else Not((phrase.scope,))
            self._out.emit(atom("Implied", atom("Q", exempt, Lambda((variable.name,), contrary))), place, box)

    def quantified(self, phrase: Phrase, place: Place, box: Box) -> None:
        determiner, variable, restrictor = phrase.determiner, phrase.variable, conjoin(phrase.restrictor)
        if "Outnumbers" in phrase.markers:
            self._out.postulate(counts.MANY)
            self._out.emit(counts.compared(phrase, self._survey), place, box)
        elif determiner == "every" or (determiner == "any" and place.upward and self._is_free_choice(phrase)):
            self._rule(restrictor, phrase.scope, phrase, place, box)
            self._expect(phrase, place, box)
            if (
                self._survey.tenses == {PAST}
                and place.outermost
                and (then := phrase.restrictor_in_the_past())
            ):
                rule = Forall((variable.name,), Implies((then, phrase.scope)))
                self._out.emit(atom("Implied", rule), place, box)
        elif determiner == "only" and not self._equated(phrase, place):
            self._rule(phrase.scope, restrictor, phrase, place, box)
        elif determiner == "not_every":
            denied = Box()
            self._rule(restrictor, phrase.scope, phrase, place.inside(flips=True), denied)
            box.parts.append(negate(denied.closed()))
        elif determiner == "few":
            self._deny(phrase, [atom("many", variable)], place, box)
            self._out.emit(
                atom("Implied", Exists((variable.name,), And((restrictor, phrase.scope)))), place, box
            )
        elif determiner == "no":
            if sides := self._out.conditional(
                phrase.scope
            ):  # "no robot moves if ..." denies the two together
                phrase.scope = And(sides)
            self._deny(phrase, counts.size(phrase), place, box)
            self._expect(phrase, place, box)
        elif determiner == "the" and (constant := self.references.definite(phrase, place)):
            self._out.emit(phrase.scope, place.bind(variable, constant), box)
            if self._holds_of_each(phrase):
                self._out.emit(
                    atom("Implied", Forall((variable.name,), Implies((restrictor, phrase.scope)))), place, box
                )
        elif "Count" in phrase.markers:
            least, too_many = counts.bounds(phrase)
            if least and phrase.marker("Count") == "plain" and self._equated(phrase, place):
                least = [*least, Equal((atom(SIZE_OF, variable), phrase.markers["Count"][1]))]  # "is 5 lux"
            if least and "Shared" in phrase.markers:
                least, reflexive = counts.shared(least, variable)
                self._out.postulate(reflexive)
            if least is not None:
                self._some(phrase, least, place._replace(upward=False), box)
            if too_many is not None:
                self._deny(phrase, too_many, place._replace(upward=True), box)
        elif determiner in _SHARES:
            self._share(phrase, place, box)
        elif self._is_generic(phrase):
            self._rule(restrictor, phrase.scope, phrase, place, box)
            self._expect(phrase, place, box)
        else:
            self._some(phrase, [], place, box)

    def _expect(self, phrase: Phrase, place: Place, box: Box) -> None:
        """Who speaks of every box, or of no box, expects that there are boxes. "The" makes sure of it."""
        if phrase.determiner != "any" and place.outermost and self._survey.is_subject(phrase.variable):
            two = [atom(AT_LEAST, phrase.variable, numeral(2))] if "Pair" in phrase.markers else []
            some = Exists((phrase.variable.name,), conjoin([*phrase.restrictor, *two]))
            if phrase.is_partitive:
                self._out.emit(atom("Implied", some), place, box)
            elif not self._survey.has("Episode", phrase.variable) or phrase.determiner == "every":
                self._out.expect(some, place)

    def _share(self, phrase: Phrase, place: Place, box: Box) -> None:
        """Most of the boxes are a group of boxes. Nothing follows of it for other kinds."""
        word, holds = _SHARES[phrase.determiner]
        variable, described = phrase.variable, Box()
        whole = self._out.fresh(described)
        self._out.emit(conjoin(phrase.restrictor), place.inside().bind(variable, whole), described)
        kind = Const("Among_" + fingerprint(described.closed()))
        most, half = atom("most", whole, kind), atom("half", whole, kind)
        self._out.postulate(Box(described.variables, [*described.parts, most]).closed())
        self._out.postulate(Forall((whole.name,), Implies((most, half))))
        (self._some if holds else self._deny)(phrase, [atom(word, variable, kind)], place, box)

    def _is_generic(self, phrase: Phrase) -> bool:
        """A bare plural subject of a simple present states a rule: "wet things are slippery"."""
        if phrase.determiner == "a" and not phrase.markers.keys() & {"Count", "Plural"}:
            if self._out.conditional(phrase.scope) and not self._survey.has("Episode", phrase.variable):
                return True
            # "A damaged tote is never shipped" and "a robot that is charging cannot move" are rules too.
            if self._survey.has("Law", phrase.variable) and self._survey.has("Habit", phrase.variable):
                return len(phrase.restrictor) > 1
            has_clause = any(isinstance(part, Exists | Not) for part in phrase.restrictor)
            return has_clause and self._survey.has("Ability", phrase.variable)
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

    def _holds_of_each(self, phrase: Phrase) -> bool:
        """ "The boxes are wet" says that each is. "The boxes weigh 9 kg" may speak of them together."""
        return (
            "Plural" in phrase.markers
            and "Count" not in phrase.markers
            and self._survey.has("Habit", phrase.variable)
            and not any(
                predicate_of(part) in ("DegreeOf", "Count", "together") for part in subterms(phrase.scope)
            )
        )

    def _is_free_choice(self, phrase: Phrase) -> bool:
        """Outside a negation "any" means every, but not as the object of something that happened."""
        is_compared = any(predicate_of(part) == "DegreeOf" for part in subterms(phrase.scope))
        return is_compared or not self._survey.has("Past", self._survey.hosts.get(phrase.variable))

    def _is_sought(self, phrase: Phrase) -> bool:
        """What is needed, looked for, pictured or guarded against need not exist."""
        survey = self._survey
        relation = survey.relations.get(phrase.variable, "")
        hosts = self._out.grammar.tables["need_not_exist"].get(relation, "").split()
        return bool(hosts) and not {"*", *survey.words[survey.hosts[phrase.variable]]}.isdisjoint(hosts)

    def _equated(self, phrase: Phrase, place: Place) -> Term | None:
        """ "Is a dog" brings no new thing."""
        first = next(iter(conjuncts(phrase.scope)), None)
        if isinstance(first, Equal) and first.operands[1] == phrase.variable:
            return self._out.term(first.operands[0], place)
        return None

    def _some(self, phrase: Phrase, extras: list[Term], place: Place, box: Box) -> None:
        thing = self._equated(phrase, place)
        if thing is None:
            thing = self._out.fresh(box)
            self.references.indefinite(thing, phrase, place)
            if place.outermost and (
                phrase.determiner == "a" or phrase.marker("Count") in ("plain", "exactly")
            ):
                self._keep_apart(thing, phrase, box)
        place = place.bind(phrase.variable, thing)
        world = _SOUGHT if self._is_sought(phrase) and "Amount" not in phrase.markers else place.world
        if world == _SOUGHT or (world and not place.upward):
            self._out.postulates += _real_things_count(phrase, world == _SOUGHT)
        self._out.emit(conjoin([*phrase.restrictor, *extras]), place._replace(world=world), box)
        self._out.emit(phrase.scope, place, box)

    def _keep_apart(self, thing: Var, phrase: Phrase, box: Box) -> None:
        """ "Two forks and three spoons" are five things."""
        part = self._survey.is_subject(phrase.variable), self._survey.relations.get(phrase.variable)
        is_counted = "Count" in phrase.markers
        for other, other_part, words, was_counted in self._groups:
            if other_part == part and words != phrase.words() and (is_counted or was_counted):
                box.parts.append(atom("Implied", atom(APART, other, thing)))
        self._groups.append((thing, part, phrase.words(), is_counted))

    def _deny(self, phrase: Phrase, extras: list[Term], place: Place, box: Box) -> None:
        denied, reachable = Box(), len(self._out.mentions)
        self._some(phrase, extras, place.inside(flips=True), denied)
        self._out.forget(reachable)
        box.parts.append(Not((denied.closed(),)))

    def _rule(self, condition: Term, result: Term, phrase: Phrase, place: Place, box: Box) -> None:
        scope, reachable = Box(), len(self._out.mentions)
        each = self._out.fresh(scope)
        self.references.mention(each, copy_with(phrase, markers={}))
        self.references.mention(each, copy_with(phrase, markers={"Plural": ()}))
        self._out.rule(condition, result, place.bind(phrase.variable, each), scope, box)
        self._out.forget(reachable)

    def _individual(self, thing: Term, phrase: Phrase, place: Place, box: Box) -> None:
        """A name or a pronoun, perhaps under a determiner: "only Ann", "none of them", "two of them"."""
        variable, said = phrase.variable, conjoin([*phrase.restrictor, phrase.scope])
        if phrase.determiner in ("", "the", "every", "only") and "Count" not in phrase.markers:
            self._out.emit(said, place.bind(variable, thing), box)
            if phrase.determiner == "only":
                self._rule(phrase.scope, Equal((variable, thing)), phrase, place, box)
        elif phrase.determiner == "no":
            self._out.emit(Not((said,)), place.bind(variable, thing), box)
        else:
            phrase.restrictor.append(atom(AMONG, variable, thing))
            self.quantified(phrase, place, box)


def _outdoing_the_rest(phrase: Phrase) -> Term:
    """The heaviest box is heavier than every other box. The heaviest boxes are only heavy among boxes."""
    word, outdoes = phrase.markers["Superlative"]
    kind = conjoin(phrase.restrictor)
    if "Plural" in phrase.markers or kind == TRUE or not isinstance(outdoes, Lambda):
        return atom("Relative", phrase.variable, word, kind)
    rival = Var(outdoes.variables[0])
    others = And((replace(kind, {phrase.variable: rival}), Not((Equal((rival, phrase.variable)),))))
    return Forall((rival.name,), Implies((others, outdoes.body)))


def _real_things_count(phrase: Phrase, is_sought: bool) -> Iterator[Term]:
    """Who needs the wrench needs a wrench, and who cannot lift any crate cannot lift this one."""
    for word in map(symbol_for, phrase.words(own_only=True)):
        if is_sought:
            yield read_law(f"all x.({word}(x) -> {word}(x,{_SOUGHT.name}))")
        else:
            yield from (
                read_law(f"all x w.(({word}(x) & {kind}(w)) -> {word}(x,w))") for kind in ("can", "Lawful")
            )
