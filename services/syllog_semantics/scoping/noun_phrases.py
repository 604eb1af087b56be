"""Gives each noun phrase its force: a quantifier, a count, a name, a definite or a pronoun."""

from collections.abc import Iterator
from dataclasses import replace as copy_with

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
    span_of,
    subterms,
    without,
)
from syllog.logic.vocabulary import AMONG, APART, AT_LEAST, NOW, PAST, SIZE_OF, numeral, symbol_for
from syllog.meaning.markers import Amount, Marker
from syllog_semantics.scoping import counts, descriptions
from syllog_semantics.scoping.builder import Builder
from syllog_semantics.scoping.canonical import fingerprint
from syllog_semantics.scoping.drs import NOTHING, SOUGHT, Context, Drs
from syllog_semantics.scoping.generics import Generics
from syllog_semantics.scoping.phrase import WEAK, NounPhrase, opened, scope_predicate
from syllog_semantics.scoping.references import References

# Each is a share of its noun, or the denial of one.
_SHARES = {
    "most": ("most", True),
    "half": ("half", True),
    "under_half": ("half", False),
    "up_to_half": ("most", False),
}


class NounPhrases:
    def __init__(self, builder: Builder) -> None:
        self._out = builder
        self._survey = builder.survey
        self.references = References(builder)
        self._generics = Generics(builder)
        self._groups: list[tuple[Var, object, list[str], bool]] = []

    def emit(self, restrictor: Term, scope: Term, context: Context, drs: Drs) -> None:
        variable = Var(scope.variables[0]) if isinstance(scope, Lambda) else Var("unnamed")
        said = conjuncts(scope.body if isinstance(scope, Lambda) else App(scope, (variable,)))
        extras = [arguments_of(part)[0] for part in said if predicate_of(part) == Marker.ALSO]
        phrase = NounPhrase(variable, conjoin(part for part in said if predicate_of(part) != Marker.ALSO))
        phrase.span = span_of([restrictor, *extras])
        phrase.absorb(conjuncts(conjoin([*extras, opened(restrictor, variable, self._survey)])), self._survey)
        if (floated := self._survey.marked.get((Marker.FLOAT, variable))) and phrase.determiner in WEAK:
            phrase.determiner = name_of(floated[0])
        phrase.hand_modifiers_up(self._survey, self._out.licensing)
        context = self._out.qualified(self._out.licensing.of_predication(variable), context, drs)
        if raised := phrase.with_universal_raised(self._survey):
            self._out.emit(raised, context, drs)
        elif not self._distributed(phrase, context, drs):
            self._phrase(phrase, context, drs)

    def _distributed(self, phrase: NounPhrase, context: Context, drs: Drs) -> bool:
        """ "A man and woman" is "a man and a woman", and "every man or woman" is both universals."""
        pair = next((part for part in phrase.restrictor if predicate_of(part) == Marker.CONJUNCTS), None)
        if pair is None:
            return False
        connective, *sides = arguments_of(pair)
        if connective == Const("OR") and (
            Marker.COUNT in phrase.markers or phrase.determiner in ("few", *_SHARES)
        ):
            return False
        shared = phrase.parts_without(pair)
        each = tuple(phrase.quantifier(conjoin([side, *shared]), phrase.scope) for side in sides)
        is_rule = phrase.determiner in ("every", "no") or self._generics.is_rule(phrase)
        self._out.emit(And(each) if connective == Const("AND") or is_rule else Or(each), context, drs)
        return True

    def _phrase(self, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        descriptions.fold_opaque_modifiers(phrase, self._out)
        if not self._equated(phrase, context):
            descriptions.keep_to_its_time(phrase, context, self._out)
        markers = phrase.markers
        is_bare = not markers and len(phrase.restrictor) == 1 and phrase.has_noun()
        if is_bare and self._survey.has(Marker.BEING, phrase.variable):  # "Clover is a cow"
            markers[Marker.NAME] = (Const(predicate_of(phrase.restrictor.pop())),)
        elif self._generics.is_known(phrase):
            phrase.determiner = "the"
        is_one = phrase.determiner in ("", "the", "only", "every") and Marker.COUNT not in markers
        if predicate_of(phrase.scope) == Marker.SAME:
            self._silent_object(phrase, context, drs)
        elif Marker.PRONOUN in markers:
            self._individual(self.references.pronoun(phrase, context), phrase, context, drs)
        elif Marker.NAME in markers and is_one:
            self._individual(self.references.named(phrase, context), phrase, context, drs)
        elif set(markers) == {Marker.SILENT} and not phrase.has_noun():
            thing = self._equated(phrase, context) or NOTHING
            self._out.emit(
                conjoin([*phrase.restrictor, phrase.scope]), context.bind(phrase.variable, thing), drs
            )
        else:
            if Marker.NAME in markers:  # "an Italian"
                phrase.restrictor.append(atom(phrase.marker(Marker.NAME), phrase.variable))
            if Marker.AMOUNT in markers and not phrase.has_noun():
                self._out.amounts.add(phrase.variable)
            elif Marker.AMOUNT in markers and not phrase.determiner:
                self._imply_total(phrase, context, drs)
            if Marker.SUPERLATIVE in markers:
                phrase.restrictor.insert(0, _outdoing_the_rest(phrase))
            if phrase.determiner in ("every", "any", "no"):
                self._exempt(phrase, context, drs)
            self.quantified(phrase, context, drs)

    def _silent_object(self, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        """In "in front of the door", the first two words only hand the host on to the third."""
        if not {Marker.SILENT, Marker.AMOUNT} & phrase.markers.keys() or phrase.has_noun():
            self._out.lost.append("part of a fixed phrase")
        host = arguments_of(phrase.scope)[0]
        context = context.bind(
            phrase.variable, self._out.term(self._survey.subject_of(host) or host, context)
        )
        self._out.emit(replace(conjoin(phrase.restrictor), {phrase.variable: host}), context, drs)

    def _imply_total(self, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        """A jug that contains 2 litres of milk contains no other amount of it."""
        host = self._survey.hosts.get(phrase.variable)
        if host and self._survey.is_a(host, "@having") and self._survey.has(NOW, host):
            amount = [
                p for p in phrase.restrictor if any(predicate_of(s) == Amount.AMOUNT_OF for s in subterms(p))
            ]
            rest = conjoin([*(part for part in phrase.restrictor if part not in amount), phrase.scope])
            self._out.emit(
                Marker.IMPLIED.of(Forall((phrase.variable.name,), Implies((rest, conjoin(amount))))),
                context,
                drs,
            )

    def _exempt(self, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        """Takes "except the red one" and the "other" of "every other robot" out of a universal."""
        variable = phrase.variable
        other = atom("other", variable)
        if (
            other in phrase.restrictor
            and (subject := self._survey.clause_subject(variable)) in context.bindings
        ):
            assert subject is not None
            phrase.restrictor[phrase.restrictor.index(other)] = Not((Equal((variable, subject)),))
        whole = conjoin([*phrase.restrictor, phrase.scope])
        for exception in [part for part in subterms(whole) if scope_predicate(part) == Marker.EXCEPT]:
            phrase.restrictor = conjuncts(without(conjoin(phrase.restrictor), exception))
            phrase.scope = without(phrase.scope, exception)
            exempt, relation = arguments_of(exception)
            assert isinstance(relation, Lambda)
            same = Lambda(relation.variables, Equal((variable, Var(relation.variables[0]))))
            phrase.restrictor.append(Not((Marker.QUANTIFIER.of(exempt, same),)))
            if arguments_of(relation.body)[0] == NOTHING or self._survey.has(Marker.LAW, variable):
                continue  # an exception to a duty may have the duty on other grounds
            contrary = phrase.scope if phrase.determiner == "no" else Not((phrase.scope,))
            self._out.emit(
                Marker.IMPLIED.of(Marker.QUANTIFIER.of(exempt, Lambda((variable.name,), contrary))),
                context,
                drs,
            )

    def quantified(self, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        determiner, variable, restrictor = phrase.determiner, phrase.variable, conjoin(phrase.restrictor)
        if Marker.OUTNUMBERS in phrase.markers:
            self._out.postulate(counts.MANY)
            self._out.emit(counts.compared(phrase, self._survey), context, drs)
        elif determiner == "every" or (
            determiner == "any" and context.upward and self._is_free_choice(phrase)
        ):
            self._rule(restrictor, phrase.scope, phrase, context, drs)
            self._expect(phrase, context, drs)
            if (
                self._survey.tenses == {PAST}
                and context.outermost
                and (then := phrase.restrictor_in_the_past())
            ):
                rule = Forall((variable.name,), Implies((then, phrase.scope)))
                self._out.emit(Marker.IMPLIED.of(rule), context, drs)
        elif determiner == "only" and not self._equated(phrase, context):
            self._rule(phrase.scope, restrictor, phrase, context, drs)
        elif determiner == "not_every":
            denied = Drs()
            self._rule(restrictor, phrase.scope, phrase, context.inside(flips=True), denied)
            drs.conditions.append(negate(denied.closed()))
        elif determiner == "few":
            self._deny(phrase, [atom("many", variable)], context, drs)
            self._out.emit(
                Marker.IMPLIED.of(Exists((variable.name,), And((restrictor, phrase.scope)))), context, drs
            )
        elif determiner == "no":
            if sides := self._out.conditional(
                phrase.scope
            ):  # "no robot moves if ..." denies the two together
                phrase.scope = And(sides)
            self._deny(phrase, counts.size(phrase), context, drs)
            self._expect(phrase, context, drs)
        elif determiner == "the" and (constant := self.references.definite(phrase, context)):
            self._out.emit(phrase.scope, context.bind(variable, constant), drs)
            if self._generics.holds_of_each(phrase):
                self._out.emit(
                    Marker.IMPLIED.of(Forall((variable.name,), Implies((restrictor, phrase.scope)))),
                    context,
                    drs,
                )
        elif Marker.COUNT in phrase.markers:
            least, too_many = counts.bounds(phrase)
            if least and phrase.marker(Marker.COUNT) == "plain" and self._equated(phrase, context):
                least = [
                    *least,
                    Equal((atom(SIZE_OF, variable), phrase.markers[Marker.COUNT][1])),
                ]  # "is 5 lux"
            if least and Marker.SHARED in phrase.markers:
                least, reflexive = counts.shared(least, variable)
                self._out.postulate(reflexive)
            if least is not None:
                self._some(phrase, least, context._replace(upward=False), drs)
            if too_many is not None:
                self._deny(phrase, too_many, context._replace(upward=True), drs)
        elif determiner in _SHARES:
            self._share(phrase, context, drs)
        elif (
            self._generics.is_rule(phrase) and not self._out.is_in_condition
        ):  # "if doors are open": any doors
            self._rule(restrictor, phrase.scope, phrase, context, drs)
            self._expect(phrase, context, drs)
            if self._survey.has(Marker.DEFINED, variable) and not self._out.has_opaque_words:
                nouns = [part for part in phrase.restrictor if len(arguments_of(part)) == 1][-1:]
                converse = Implies((conjoin([*nouns, phrase.scope]), restrictor))
                self._out.emit(Marker.IMPLIED.of(Forall((variable.name,), converse)), context, drs)
        else:
            self._some(phrase, [], context, drs)
            if context.outermost and self._generics.conveys_rule(phrase):
                self._out.generic.add(variable)
                rule = Forall((variable.name,), Implies((restrictor, phrase.scope)))
                self._out.emit(Marker.IMPLIED.of(rule), context, drs)

    def _expect(self, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        """Who speaks of every box, or of no box, expects that there are boxes. "The" makes sure of it."""
        if phrase.determiner != "any" and context.outermost and self._survey.is_subject(phrase.variable):
            two = (
                [atom(AT_LEAST, phrase.variable, numeral(2))]
                if Marker.PAIR in phrase.markers
                else counts.size(phrase)
            )
            some = Exists((phrase.variable.name,), conjoin([*phrase.restrictor, *two]))
            if phrase.is_partitive or (two and phrase.determiner == "every"):
                self._out.emit(Marker.IMPLIED.of(some), context, drs)
            elif not self._survey.has(Marker.EPISODE, phrase.variable) or phrase.determiner == "every":
                self._out.expect(some, context)

    def _share(self, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        """Most of the boxes are a group of boxes. Nothing follows of it for other kinds."""
        word, holds = _SHARES[phrase.determiner]
        variable, described = phrase.variable, Drs()
        whole = self._out.fresh(described)
        self._out.emit(conjoin(phrase.restrictor), context.inside().bind(variable, whole), described)
        kind = Const("Among_" + fingerprint(described.closed()))
        most, half = atom("most", whole, kind), atom("half", whole, kind)
        self._out.postulate(Drs(described.variables, [*described.conditions, most]).closed())
        self._out.postulate(Forall((whole.name,), Implies((most, half))))
        (self._some if holds else self._deny)(phrase, [atom(word, variable, kind)], context, drs)

    def _is_free_choice(self, phrase: NounPhrase) -> bool:
        """Outside a negation "any" means every, but not as the object of something that happened."""
        is_compared = any(predicate_of(part) == Amount.DEGREE_OF for part in subterms(phrase.scope))
        return is_compared or not self._survey.has(PAST, self._survey.hosts.get(phrase.variable))

    def _is_sought(self, phrase: NounPhrase) -> bool:
        """What is needed, looked for, pictured or guarded against need not exist."""
        survey = self._survey
        if self._out.licensing.is_unreal(phrase.variable):
            return True
        relation = survey.relations.get(phrase.variable, "")
        hosts = self._out.grammar.tables["need_not_exist"].get(relation, "").split()
        return bool(hosts) and not {"*", *survey.words[survey.hosts[phrase.variable]]}.isdisjoint(hosts)

    def _equated(self, phrase: NounPhrase, context: Context) -> Term | None:
        """ "Is a dog" brings no new thing."""
        first = next(iter(conjuncts(phrase.scope)), None)
        if isinstance(first, Equal) and first.operands[1] == phrase.variable:
            return self._out.term(first.operands[0], context)
        return None

    def _some(self, phrase: NounPhrase, extras: list[Term], context: Context, drs: Drs) -> None:
        thing = self._equated(phrase, context)
        if thing is None:
            thing = self._out.fresh(drs)
            self.references.indefinite(thing, phrase, context)
            if context.outermost and (
                phrase.determiner == "a" or phrase.marker(Marker.COUNT) in ("plain", "exactly")
            ):
                self._keep_apart(thing, phrase, drs)
        context = context.bind(phrase.variable, thing)
        world = SOUGHT if self._is_sought(phrase) and Marker.AMOUNT not in phrase.markers else context.world
        if world == SOUGHT or (world and not context.upward):
            self._out.postulates += _real_things_count(phrase, world == SOUGHT)
        self._out.emit(conjoin([*phrase.restrictor, *extras]), context._replace(world=world), drs)
        self._out.emit(phrase.scope, context, drs)

    def _keep_apart(self, thing: Var, phrase: NounPhrase, drs: Drs) -> None:
        """ "Two forks and three spoons" are five things."""
        part = self._survey.is_subject(phrase.variable), self._survey.relations.get(phrase.variable)
        is_counted = Marker.COUNT in phrase.markers
        for other, other_part, words, was_counted in self._groups:
            if other_part == part and words != phrase.words() and (is_counted or was_counted):
                drs.conditions.append(Marker.IMPLIED.of(atom(APART, other, thing)))
        self._groups.append((thing, part, phrase.words(), is_counted))

    def _deny(self, phrase: NounPhrase, extras: list[Term], context: Context, drs: Drs) -> None:
        denied, reachable = Drs(), len(self._out.mentions)
        self._some(phrase, extras, context.inside(flips=True), denied)
        self._out.forget(reachable)
        drs.conditions.append(Not((denied.closed(),)))

    def _rule(self, condition: Term, result: Term, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        scope, reachable = Drs(), len(self._out.mentions)
        each = self._out.fresh(scope)
        self._out.generic.add(phrase.variable)
        self.references.mention(each, copy_with(phrase, markers={}))
        self.references.mention(each, copy_with(phrase, markers={Marker.PLURAL: ()}))
        self._out.rule(condition, result, context.bind(phrase.variable, each), scope, drs)
        self._out.forget(reachable)

    def _individual(self, thing: Term, phrase: NounPhrase, context: Context, drs: Drs) -> None:
        """A name or a pronoun, perhaps under a determiner: "only Ann", "none of them", "two of them"."""
        variable, said = phrase.variable, conjoin([*phrase.restrictor, phrase.scope])
        if phrase.determiner in ("", "the", "every", "only") and Marker.COUNT not in phrase.markers:
            self._out.emit(said, context.bind(variable, thing), drs)
            if phrase.determiner == "only":
                self._rule(phrase.scope, Equal((variable, thing)), phrase, context, drs)
        elif phrase.determiner == "no":
            self._out.emit(Not((said,)), context.bind(variable, thing), drs)
        else:
            phrase.restrictor.append(atom(AMONG, variable, thing))
            self.quantified(phrase, context, drs)


def _outdoing_the_rest(phrase: NounPhrase) -> Term:
    """The heaviest box is heavier than every other box. The heaviest boxes are only heavy among boxes."""
    word, outdoes = phrase.markers[Marker.SUPERLATIVE]
    kind = conjoin(phrase.restrictor)
    if Marker.PLURAL in phrase.markers or kind == TRUE or not isinstance(outdoes, Lambda):
        return Marker.RELATIVE.of(phrase.variable, word, kind)
    rival = Var(outdoes.variables[0])
    others = And((replace(kind, {phrase.variable: rival}), Not((Equal((rival, phrase.variable)),))))
    return Forall((rival.name,), Implies((others, outdoes.body)))


def _real_things_count(phrase: NounPhrase, is_sought: bool) -> Iterator[Term]:
    """Who needs the wrench needs a wrench, and who cannot lift any crate cannot lift this one."""
    for word in map(symbol_for, phrase.words(own_only=True)):
        if is_sought:
            yield read_law(f"all x.({word}(x) -> {word}(x,{SOUGHT.name}))")
        else:
            yield from (
                read_law(f"all x w.(({word}(x) & {kind}(w)) -> {word}(x,w))") for kind in ("can", "Lawful")
            )
