"""Turns a composed term into a first-order formula, by acting on its markers."""

from syllog.logic.terms import (
    FALSE,
    TRUE,
    And,
    App,
    Const,
    Equal,
    Exists,
    Forall,
    Iff,
    Implies,
    Lambda,
    Not,
    Or,
    Term,
    Var,
    arguments_of,
    atom,
    conjuncts,
    free_variables,
    name_of,
    negate,
    predicate_of,
    source_of,
    substituted,
    subterms,
)
from syllog.logic.times import ALL_FROM, AT_TIME, EVER_SINCE, THROUGHOUT, is_period, is_time
from syllog.logic.vocabulary import DEGREE, FUTURE, NOW, OBJECT, OPAQUE_JOINT, PAST, PLUS, SUBJECT
from syllog.meaning.markers import MARKERS, Marker
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.scoping.builder import Builder
from syllog_semantics.scoping.canonical import fingerprint
from syllog_semantics.scoping.drs import NOTHING, Context, Drs
from syllog_semantics.scoping.events import Events
from syllog_semantics.scoping.implications import plain
from syllog_semantics.scoping.noun_phrases import NounPhrases
from syllog_semantics.scoping.survey import OF_CLAUSE, OF_NOUN_PHRASE

# These mean something only inside a noun phrase that can make use of them.
_STRANDED: dict[str, str] = {
    Marker.THAN: "than", Marker.THAN_CLAUSE: "than", Marker.EXCEPT: "except",
    Marker.COUNT: "a quantity", Marker.OUTNUMBERS: "a comparison of amounts",
}  # fmt: skip
_MUTE = OF_CLAUSE | OF_NOUN_PHRASE | {Marker.ADJUNCT, Marker.SAME, Marker.STATE, Marker.PASSIVE}


class Interpreter(Builder):
    """Interprets one term. What it finds besides the formula is left in its attributes."""

    def __init__(self, term: Term, grammar: Grammar, present: str = NOW) -> None:
        """With PAST as `present`, a rule in the present tense is read as speaking of the past."""
        super().__init__(term, grammar)
        self.events = Events(self)
        self.noun_phrases = NounPhrases(self)
        self.referents = self.noun_phrases.references.referents
        self.present = present
        self._total: tuple[Term, Term] | None = None  # what is said of a sum, and the sum so far
        drs = Drs()
        self.emit(term, Context({}), drs)
        del self.events, self.noun_phrases  # They point back here, and only the collector frees a cycle.
        drs.conditions = list(dict.fromkeys(drs.conditions + self.presupposed))
        self.formula = drs.closed()
        if all(part == TRUE for part in subterms(self.formula) if type(part) is Const):
            self.lost.append("a sentence that says nothing")
        equated = [side for part in drs.conditions if type(part) is Equal for side in _names_in(part)]
        if len(equated) > len(set(equated)):  # "our depots, Leeds, York and Hull" are not each the three
            self.lost.append("a list in apposition")
        if stray := sorted(free_variables(self.formula)):
            self.lost.append("a phrase outside the reach of what it modifies")
            self.formula = Exists(tuple(stray), self.formula)

    def emit(self, term: Term, context: Context, drs: Drs) -> None:
        if type(term) is App:
            self._apply(term, context, drs)
        elif type(term) is And:
            for operand in term.operands:
                self.emit(operand, context, drs)
        elif type(term) is Exists:
            self.events.emit(term, context, drs)
        elif type(term) is Not and (sides := self.conditional(term.operands[0])):
            self.rule(sides[0], Not((sides[1],)), context, Drs(), drs)  # "does not move if the door is open"
        elif type(term) is Not:
            denied = self.nested(term.operands[0], context.inside(flips=True))
            if denied == TRUE:
                self.lost.append("not")
            drs.conditions += conjuncts(negate(denied))
        elif type(term) is Implies:
            self.rule(term.operands[0], term.operands[1], context._replace(is_consequent=True), Drs(), drs)
        elif type(term) is Forall:
            condition = Drs()
            for name in term.variables:
                context = context.bind(Var(name), self.fresh(condition))
            sides = term.body.operands if type(term.body) is Implies else (TRUE, term.body)
            self.rule(sides[0], sides[1], context, condition, drs)
        elif type(term) is Or:
            drs.conditions.append(Or(tuple(self.nested(part, context.inside()) for part in term.operands)))
        elif type(term) is Iff:
            self.emit(And((Implies(term.operands), Implies(term.operands[::-1]))), context, drs)
        elif type(term) is Equal:
            left, right = (self.term(operand, context) for operand in term.operands)
            if left != right and NOTHING not in (left, right):
                drs.conditions.append(Equal((left, right)))
        elif type(term) is Const and term.name == FALSE.name:
            drs.conditions.append(term)

    def _apply(self, term: App, context: Context, drs: Drs) -> None:
        name, arguments = predicate_of(term), term.arguments
        if name in MARKERS:
            self._marker(name, arguments, context, drs)
            return
        if name in (NOW, PAST) and self.survey.has(Marker.BEING, arguments[0]):
            return
        if name == NOW:
            name = self.present
        elif name == "by" and self.survey.has(Marker.PASSIVE, arguments[0]):
            name = SUBJECT if arguments[-1] not in self.amounts else name
        elif name in (OBJECT, "at") and arguments[-1] in self.amounts:
            name = "by"  # "moved 3 m" and "moved by 3 m"
        elif name in ("before", "after") and all(map(self.survey.is_unbounded, arguments)):
            name = f"partly_{name}"
        elif name == "since" and self.survey.is_unbounded(arguments[0]):
            name = EVER_SINCE
        things = [self.term(argument, context) for argument in arguments]
        if name in ("at", THROUGHOUT) and is_time(name_of(things[-1])):
            goes_on = name == THROUGHOUT or (
                self.survey.has(Marker.PROGRESSIVE, arguments[0])
                and not self.survey.has(Marker.PASSIVE, arguments[0])
            )
            name = THROUGHOUT if goes_on and context.upward and is_period(name_of(things[-1])) else AT_TIME
        elif name == "from" and is_time(name_of(things[-1])) and self.survey.is_unbounded(arguments[0]):
            name = ALL_FROM
        elif (
            name in ("in", "on", "at", "to", "for", "with")
            and arguments[-1] not in self.amounts
            and self.survey.is_a(arguments[0], "@having")
        ):
            # Who has a factory in Leeds need not be there: the factory is.
            things[0] = self.term(self.survey.marked.get((OBJECT, arguments[0]), arguments)[0], context)
        self.say(name, things, context, drs, source_of(term))

    def _marker(self, name: str, arguments: tuple[Term, ...], context: Context, drs: Drs) -> None:
        first, is_past = arguments[0], self.survey.tenses == {PAST}
        match name:
            case Marker.QUANTIFIER:
                self.noun_phrases.emit(first, arguments[1], context, drs)
            case Marker.ALSO:
                self.emit(first, context, drs)
            case Marker.LET if isinstance(first, Lambda):
                self.emit(
                    first.body, context.bind(Var(first.variables[0]), self.term(arguments[1], context)), drs
                )
            case Marker.CONJUNCTS:
                self.emit((And if first == Const("AND") else Or)(arguments[1:]), context, drs)
            case Marker.WORLD:
                self._world(first, arguments[1], context, drs)
            case Marker.RESULTING:
                if self.survey.has(Marker.PERFECT, first) and not context.world:
                    self._imply(arguments[1], context, drs)
            case Marker.ESTABLISHED:
                if self.survey.has(PAST, first) and not self.survey.has(Marker.PROGRESSIVE, first):
                    self.emit(arguments[1], context, drs)
            case Marker.PRESUPPOSE | Marker.GRANTED:
                world = context.world if name == Marker.PRESUPPOSE else None
                formula = self.nested(first, Context(context.bindings, world=world, outermost=False))
                (drs.conditions if free_variables(formula) else self.presupposed).extend(conjuncts(formula))
            case Marker.MENTIONED:
                self.nested(first, context.inside())
            case Marker.POSTULATE:
                self.postulate(self.nested(first, Context(context.bindings, outermost=False)))
            case Marker.IMPLIED | Marker.AFTERWARDS:
                if name == Marker.IMPLIED or is_past:
                    self._imply(first, context, drs)
            case Marker.WHEN | Marker.WHILE:
                self.emit(
                    (Implies if self.conditional(atom(name, *arguments)) else And)(arguments), context, drs
                )
            case Marker.JOINTLY:
                self._add_to_total(self.nested(first, context), drs)
            case Marker.COMPLEMENT:
                self._complement(first, arguments[1], context, drs)
            case Marker.UNTENSED | Marker.FORMERLY | Marker.PRESENTLY:
                is_past = name == Marker.FORMERLY or (is_past and name == Marker.UNTENSED)
                tense = FUTURE if context.is_future and name == Marker.UNTENSED else self.present
                self.say(PAST if is_past else tense, [self.term(first, context)], context, drs)
            case Marker.RELATIVE | Marker.SUPERLATIVE:
                kind = self.nested(arguments[2], context.inside()) if name == Marker.RELATIVE else TRUE
                among = Const("Among_" + fingerprint(plain(kind)))
                self.say(name_of(arguments[1]), [self.term(first, context), among], context, drs)
            case Marker.SAME if self.survey.has(Marker.WORLD, arguments[1]):
                self.lost.append("part of a fixed phrase")
            case Marker.LOST:
                self.lost.append(name_of(first))
            case Marker.DETERMINER if name_of(arguments[1]) not in ("a", "the"):
                self.lost.append(name_of(arguments[1]))
            case _ if name in _STRANDED:
                self.lost.append(_STRANDED[name])
            case _ if name not in _MUTE:
                self.say(name, [self.term(argument, context) for argument in arguments], context, drs)

    def _world(self, holder: Term, clause: Term, context: Context, drs: Drs) -> None:
        world = self.term(holder, context)
        if type(holder) is Var and self.licensing.is_sealed(holder):
            self.say(
                f"about{OPAQUE_JOINT}{self.licensing.signature_of_clause(clause)}", [world], context, drs
            )
        self.emit(clause, context._replace(world=world, outermost=False), drs)

    def _imply(self, term: Term, context: Context, drs: Drs) -> None:
        """A noun has no tense, so nothing is implied of what something once was."""
        markers = {predicate_of(part) for part in subterms(term)}
        if context.upward and not {Marker.BEING, Marker.FORMERLY} <= markers:
            lost, mentions = list(self.lost), list(self.mentions)
            implied = self.nested(term, context.inside())
            if self.lost == lost:
                drs.conditions.append(Marker.IMPLIED.of(implied))
            self.lost, self.mentions = lost, mentions

    def _add_to_total(self, said: Term, drs: Drs) -> None:
        """ "A and B weigh 9 kg together" is composed once for each, and speaks of their sum."""
        amount = next((part for part in subterms(said) if predicate_of(part) == DEGREE), TRUE)
        group = self.referents.get(name_of((*arguments_of(amount), TRUE, TRUE)[1]))
        if group and group.number == "plural":  # its total is not the amount of each of its members
            said = substituted(said, amount, atom(DEGREE, *arguments_of(amount), Const("In_total")))
        if self._total:
            earlier, so_far = self._total
            if earlier in drs.conditions and earlier == substituted(said, amount, so_far):
                drs.conditions.remove(earlier)
                said, amount = substituted(said, amount, total := atom(PLUS, so_far, amount)), total
            else:
                self.lost.append("together")
        self._total = said, amount
        drs.conditions.append(said)

    def _complement(self, event: Term, action: Term, context: Context, drs: Drs) -> None:
        """Who succeeds in doing something does it, and who is prevented from doing it does not."""
        assert isinstance(action, Lambda)
        succeeds = self.survey.heads.get(event) == "succeed"
        patient = self.survey.marked.get((OBJECT, event), (None,))[0]
        if (doer := self.survey.subjects.get(event) if succeeds else patient) is None:
            self.lost.append("from")
            return
        context = context.bind(Var(action.variables[0]), self.term(doer, context))
        self.emit(action.body if succeeds else Not((action.body,)), context, drs)


def _names_in(equation: Equal) -> tuple[Term, ...]:
    return equation.operands if all(type(side) is Const for side in equation.operands) else ()
