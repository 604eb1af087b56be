"""Turns a composed term into a first-order formula, by acting on the markers that `markers` lists."""

from syllog.errors import LimitExceeded
from syllog.logic.reduction import MAX_NODES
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
    conjoin,
    conjuncts,
    constants,
    forall,
    free_variables,
    name_of,
    negate,
    predicate_of,
    substituted,
    subterms,
)
from syllog.logic.times import ALL_FROM, AT_TIME, EVER_SINCE, is_time
from syllog.logic.vocabulary import DEGREE, NOW, OBJECT, PAST, PLUS, SUBJECT, is_reserved
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.scoping.anaphora import Mention
from syllog_semantics.scoping.canonical import fingerprint
from syllog_semantics.scoping.events import Events
from syllog_semantics.scoping.implications import IMPLIED, plain
from syllog_semantics.scoping.markers import OF_CLAUSE, OF_NOUN_PHRASE, Survey
from syllog_semantics.scoping.noun_phrases import NounPhrases
from syllog_semantics.scoping.scopes import NOTHING, Box, Place

# These mean something only inside a noun phrase that can make use of them.
_STRANDED = {
    "Than": "than", "ThanClause": "than", "Except": "except",
    "Count": "a quantity", "Outnumbers": "a comparison of amounts",
}  # fmt: skip
_MUTE = OF_CLAUSE | OF_NOUN_PHRASE | {"Same", "State", "Passive"}


class Interpreter:
    """Interprets one term. What it finds besides the formula is left in its attributes."""

    def __init__(self, term: Term, grammar: Grammar, present: str = NOW) -> None:
        """With PAST as `present`, a rule in the present tense is read as speaking of the past."""
        self.grammar = grammar
        self.survey = Survey().read(term)
        self.mentions: list[Mention] = []  # those that a pronoun could reach from here
        self.amounts: set[Term] = set()
        self.presupposed: list[Term] = []
        self.postulates: list[Term] = []
        self.expected: list[Term] = []
        self.lost: list[str] = []
        self.has_rule_about_actions = False
        self.events = Events(self)
        self.noun_phrases = NounPhrases(self)
        self._present = present
        self._variables = 0
        self._total: tuple[Term, Term] | None = None  # what is said of a sum, and the sum so far
        box = Box()
        self.emit(term, Place({}), box)
        box.parts = list(dict.fromkeys(box.parts + self.presupposed))
        self.formula = box.closed()
        if not constants(self.formula) - {TRUE.name}:
            self.lost.append("a sentence that says nothing")
        if stray := sorted(free_variables(self.formula)):
            self.lost.append("a phrase outside the reach of what it modifies")
            self.formula = Exists(tuple(stray), self.formula)

    def fresh(self, box: Box) -> Var:
        self._variables += 1
        if self._variables > MAX_NODES // 4:
            raise LimitExceeded("formula_too_large", "the sentence has too many combinations; split it")
        box.variables.append(f"v{self._variables}")
        return Var(box.variables[-1])

    def nested(self, term: Term, place: Place) -> Term:
        """A subformula whose indefinites are out of reach afterwards."""
        box, reachable = Box(), len(self.mentions)
        self.emit(term, place, box)
        self.forget(reachable)
        return box.closed()

    def forget(self, reachable: int) -> None:
        self.mentions[reachable:] = [m for m in self.mentions[reachable:] if type(m.term) is Const]

    def postulate(self, formula: Term) -> None:
        if not free_variables(formula):
            self.postulates.append(plain(formula))

    def expect(self, term: Term, place: Place) -> None:
        if not free_variables(formula := self.nested(term, place.inside())):
            self.expected.append(plain(formula))

    def emit(self, term: Term, place: Place, box: Box) -> None:
        if type(term) is App:
            self._apply(term, place, box)
        elif type(term) is And:
            for operand in term.operands:
                self.emit(operand, place, box)
        elif type(term) is Exists:
            self.events.emit(term, place, box)
        elif type(term) is Not and (sides := self.conditional(term.operands[0])):
            self.rule(sides[0], Not((sides[1],)), place, Box(), box)  # "does not move if the door is open"
        elif type(term) is Not:
            denied = self.nested(term.operands[0], place.inside(flips=True))
            if denied == TRUE:
                self.lost.append("not")
            box.parts += conjuncts(negate(denied))
        elif type(term) is Implies:
            self.rule(term.operands[0], term.operands[1], place, Box(), box)
        elif type(term) is Forall:
            condition = Box()
            for name in term.variables:
                place = place.bind(Var(name), self.fresh(condition))
            sides = term.body.operands if type(term.body) is Implies else (TRUE, term.body)
            self.rule(sides[0], sides[1], place, condition, box)
        elif type(term) is Or:
            box.parts.append(Or(tuple(self.nested(part, place.inside()) for part in term.operands)))
        elif type(term) is Iff:
            self.emit(And((Implies(term.operands), Implies(term.operands[::-1]))), place, box)
        elif type(term) is Equal:
            left, right = (self.term(operand, place) for operand in term.operands)
            if left != right and NOTHING not in (left, right):
                box.parts.append(Equal((left, right)))
        elif type(term) is Const and term.name == FALSE.name:
            box.parts.append(term)

    def conditional(self, term: Term) -> tuple[Term, ...] | None:
        """The condition and the result, if the term is a rule."""
        if type(term) is Implies:
            return term.operands
        if predicate_of(term) == "While" and not _is_habitual(arguments_of(term)[1], self.survey):
            return None
        is_rule = predicate_of(term) in ("When", "While") and PAST not in self.survey.tenses
        return arguments_of(term) if is_rule else None

    def rule(self, condition: Term, result: Term, place: Place, scope: Box, box: Box) -> None:
        """The indefinites of a condition hold for all, and a pronoun in the result can reach them."""
        reachable = len(self.mentions)
        self.emit(condition, place.inside(flips=True), scope)
        consequence = self.nested(result, place.inside())
        self.forget(reachable)
        if consequence == TRUE:
            self.lost.append("a rule that says nothing")
        if place.outermost and any(predicate_of(part) == NOW for part in scope.parts):
            self.has_rule_about_actions |= not any(
                predicate_of(p) == "Progressive" for p in subterms(condition)
            )
        body = Implies((conjoin(scope.parts), consequence)) if scope.parts else consequence
        box.parts.append(forall(scope.variables, body))

    def say(self, predicate: str, arguments: list[Term], place: Place, box: Box) -> None:
        if NOTHING in arguments:
            if arguments[0] == NOTHING != arguments[-1] and predicate.islower() and predicate != "at":
                self.lost.append(predicate)
            return
        if place.world and not is_reserved(predicate):
            arguments = [*arguments, place.world]
        box.parts.append(App(Const(predicate), tuple(arguments)))

    def term(self, term: Term, place: Place) -> Term:
        if type(term) is not App:
            return place.bindings.get(term) or place.bindings.get(self.survey.same(term), term)
        if predicate_of(term) == "DegreeOf":
            return self.events.degree(*term.arguments, place=place)
        if predicate_of(term) == "AmountOf":
            return self.events.amount(term.arguments[0], term.arguments[1], term.arguments[2:], place)
        return App(term.function, tuple(self.term(argument, place) for argument in term.arguments))

    def _apply(self, term: App, place: Place, box: Box) -> None:
        name, arguments = predicate_of(term), term.arguments
        if name[:1].isupper() and not is_reserved(name):
            self._marker(name, arguments, place, box)
            return
        if name in (NOW, PAST) and self.survey.has("Being", arguments[0]):
            return
        if name == NOW:
            name = self._present
        elif name == "by" and self.survey.has("Passive", arguments[0]):
            name = SUBJECT if arguments[-1] not in self.amounts else name
        elif name in (OBJECT, "at") and arguments[-1] in self.amounts:
            name = "by"  # "moved 3 m" and "moved by 3 m"
        elif name in ("before", "after") and all(map(self.events.is_unbounded, arguments)):
            name = f"partly_{name}"
        elif name == "since" and self.events.is_unbounded(arguments[0]):
            name = EVER_SINCE
        things = [self.term(argument, place) for argument in arguments]
        if name == "at" and is_time(name_of(things[-1])):
            name = AT_TIME
        elif name == "from" and is_time(name_of(things[-1])) and self.events.is_unbounded(arguments[0]):
            name = ALL_FROM
        elif (
            name in ("in", "on", "at", "to", "for", "with")
            and arguments[-1] not in self.amounts
            and self.events.is_a(arguments[0], "@having")
        ):
            # Who has a factory in Leeds need not be there: the factory is.
            things[0] = self.term(self.survey.marked.get((OBJECT, arguments[0]), arguments)[0], place)
        self.say(name, things, place, box)

    def _marker(self, name: str, arguments: tuple[Term, ...], place: Place, box: Box) -> None:
        first, is_past = arguments[0], self.survey.tenses == {PAST}
        match name:
            case "Q":
                self.noun_phrases.emit(first, arguments[1], place, box)
            case "Also":
                self.emit(first, place, box)
            case "Let" if isinstance(first, Lambda):
                self.emit(
                    first.body, place.bind(Var(first.variables[0]), self.term(arguments[1], place)), box
                )
            case "Conjuncts":
                self.emit((And if first == Const("AND") else Or)(arguments[1:]), place, box)
            case "World":
                self.emit(arguments[1], place._replace(world=self.term(first, place), outermost=False), box)
            case "Presuppose" | "Granted":
                world = place.world if name == "Presuppose" else None
                formula = self.nested(first, Place(place.bindings, world=world, outermost=False))
                (box.parts if free_variables(formula) else self.presupposed).extend(conjuncts(formula))
            case "Mentioned":
                self.nested(first, place.inside())
            case "Postulate":
                self.postulate(self.nested(first, Place(place.bindings, outermost=False)))
            case "Implied" | "Afterwards":
                if name == IMPLIED or is_past:
                    self._imply(first, place, box)
            case "When" | "While":
                self.emit(
                    (Implies if self.conditional(atom(name, *arguments)) else And)(arguments), place, box
                )
            case "Jointly":
                self._add_to_total(self.nested(first, place), box)
            case "Complement":
                self._complement(first, arguments[1], place, box)
            case "Untensed" | "Formerly" | "Presently":
                is_past = name == "Formerly" or (is_past and name == "Untensed")
                self.say(PAST if is_past else self._present, [self.term(first, place)], place, box)
            case "Relative" | "Superlative":
                kind = self.nested(arguments[2], place.inside()) if name == "Relative" else TRUE
                among = Const("Among_" + fingerprint(plain(kind)))
                self.say(name_of(arguments[1]), [self.term(first, place), among], place, box)
            case "Lost":
                self.lost.append(name_of(first))
            case "Det" if name_of(arguments[1]) not in ("a", "the"):
                self.lost.append(name_of(arguments[1]))
            case _ if name in _STRANDED:
                self.lost.append(_STRANDED[name])
            case _ if name not in _MUTE:
                self.say(name, [self.term(argument, place) for argument in arguments], place, box)

    def _imply(self, term: Term, place: Place, box: Box) -> None:
        """A noun has no tense, so nothing is implied of what something once was."""
        markers = {predicate_of(part) for part in subterms(term)}
        if place.upward and not {"Being", "Formerly"} <= markers:
            lost, mentions = list(self.lost), list(self.mentions)
            implied = self.nested(term, place.inside())
            if self.lost == lost:
                box.parts.append(atom(IMPLIED, implied))
            self.lost, self.mentions = lost, mentions

    def _add_to_total(self, said: Term, box: Box) -> None:
        """ "A and B weigh 9 kg together" is composed once for each, and speaks of their sum."""
        amount = next((part for part in subterms(said) if predicate_of(part) == DEGREE), TRUE)
        if self._total:
            earlier, so_far = self._total
            if earlier in box.parts and earlier == substituted(said, amount, so_far):
                box.parts.remove(earlier)
                said, amount = substituted(said, amount, total := atom(PLUS, so_far, amount)), total
            else:
                self.lost.append("together")
        self._total = said, amount
        box.parts.append(said)

    def _complement(self, event: Term, action: Term, place: Place, box: Box) -> None:
        """Who succeeds in doing something does it, and who is prevented from doing it does not."""
        assert isinstance(action, Lambda)
        succeeds = self.survey.heads.get(event) == "succeed"
        patient = self.survey.marked.get((OBJECT, event), (None,))[0]
        if (doer := self.survey.subjects.get(event) if succeeds else patient) is None:
            self.lost.append("from")
            return
        place = place.bind(Var(action.variables[0]), self.term(doer, place))
        self.emit(action.body if succeeds else Not((action.body,)), place, box)


def _is_habitual(clause: Term, survey: Survey) -> bool:
    """ "The robot waits while the door is open" is a rule. "A man sings while a girl dances" is a scene."""
    markers = {predicate_of(part) for part in subterms(clause)}
    return "Law" in markers or not ("Progressive" in markers or survey.has_indefinite)
