"""Turns a composed term into a first-order formula, by acting on the markers that `markers` lists."""

from syllog.errors import LimitExceeded
from syllog.logic.reduction import MAX_NODES
from syllog.logic.terms import (
    FALSE,
    TRUE,
    And,
    App,
    Binder,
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
    forall,
    free_variables,
    negate,
    predicate_of,
    replace,
)
from syllog.logic.vocabulary import DEGREE, FUTURE, NOW, PAST, SUBJECT, TENSES, is_reserved
from syllog.models.semantics import Referent
from syllog_semantics import degrees
from syllog_semantics.anaphora import Mention
from syllog_semantics.canonical import fingerprint
from syllog_semantics.grammar import Grammar
from syllog_semantics.markers import OF_CLAUSE, OF_NOUN_PHRASE, Survey
from syllog_semantics.noun_phrases import NounPhrases
from syllog_semantics.scopes import NOTHING, Box, Place


class Interpreter:
    """Interprets one term. What it finds besides the formula is left in its attributes."""

    def __init__(self, term: Term, grammar: Grammar) -> None:
        self.grammar = grammar
        self.survey = Survey().read(term)
        self.mentions: list[Mention] = []  # those that a pronoun could reach from here
        self.referents: list[Referent] = []
        self.presupposed: list[Term] = []
        self.postulates: list[Term] = []
        self.lost: list[str] = []
        self._variables = 0
        self._scales: set[tuple[str, str]] = set()
        self._standards: dict[Term, Term] = {}  # event -> whoever its subject is compared with
        self._noun_phrases = NounPhrases(self)
        box = Box()
        self.emit(term, Place({}), box)
        box.parts += self.presupposed
        box.parts = list(dict.fromkeys(box.parts))
        self.formula = box.closed()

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

    def emit(self, term: Term, place: Place, box: Box) -> None:
        if type(term) is App:
            self._apply(term, place, box)
        elif type(term) is And:
            for operand in term.operands:
                self.emit(operand, place, box)
        elif type(term) is Exists:
            self._exists(term, place, box)
        elif type(term) is Not:
            box.parts += conjuncts(negate(self.nested(term.operands[0], place.inside(flips=True))))
        elif type(term) is Implies:
            self.rule(term.operands[0], term.operands[1], place, Box(), box)
        elif type(term) is Forall:
            condition = Box()
            for name in term.variables:
                place = place.bind(Var(name), self.fresh(condition))
            self.rule(TRUE, term.body, place, condition, box)
        elif type(term) is Or or type(term) is Iff:
            box.parts.append(type(term)(tuple(self.nested(part, place.inside()) for part in term.operands)))
        elif type(term) is Equal:
            left, right = (self._term(operand, place) for operand in term.operands)
            if left != right and NOTHING not in (left, right):
                box.parts.append(Equal((left, right)))
        elif term == FALSE:
            box.parts.append(term)

    def rule(self, condition: Term, result: Term, place: Place, scope: Box, box: Box) -> None:
        """The indefinites of a condition hold for all, and a pronoun in the result can reach them."""
        reachable = len(self.mentions)
        self.emit(condition, place.inside(flips=True), scope)
        consequence = self.nested(result, place.inside())
        self.forget(reachable)
        body = Implies((conjoin(scope.parts), consequence)) if scope.parts else consequence
        box.parts.append(forall(scope.variables, body))

    def say(self, predicate: str, arguments: list[Term], place: Place, box: Box) -> None:
        if NOTHING in arguments:
            return
        if place.world and not is_reserved(predicate):
            arguments = [*arguments, place.world]
        box.parts.append(App(Const(predicate), tuple(arguments)))

    def _apply(self, term: App, place: Place, box: Box) -> None:
        name, arguments = predicate_of(term), term.arguments
        if name[:1].isupper() and not is_reserved(name):
            self._marker(name, arguments, place, box)
            return
        if name == "by" and self.survey.has("Passive", arguments[0]):
            name = SUBJECT
        self.say(name, [self._term(argument, place) for argument in arguments], place, box)

    def _marker(self, name: str, arguments: tuple[Term, ...], place: Place, box: Box) -> None:
        first = arguments[0]
        if name == "Q":
            self._noun_phrases.emit(first, arguments[1], place, box)
        elif name == "Also":
            self.emit(first, place, box)
        elif name == "Conjuncts":
            self.emit((And if first == Const("AND") else Or)(arguments[1:]), place, box)
        elif name == "World":
            self.emit(arguments[1], place._replace(world=self._term(first, place), outermost=False), box)
        elif name == "Presuppose":
            formula = self.nested(first, Place(place.bindings, world=place.world, outermost=False))
            (box.parts if free_variables(formula) else self.presupposed).extend(conjuncts(formula))
        elif name == "When":
            self.emit((And if PAST in self.survey.tenses else Implies)(arguments), place, box)
        elif name == "Complement":
            self._complement(first, arguments[1], place, box)
        elif name == "Untensed":
            box.parts.append(atom(PAST if self.survey.tenses == {PAST} else NOW, self._term(first, place)))
        elif name == "Relative":
            comparison_class = Const("Among_" + fingerprint(self.nested(arguments[2], place.inside())))
            self.say(_name(arguments[1]), [self._term(first, place), comparison_class], place, box)
        elif name == "Elided":
            box.parts.append(atom(name, self._term(first, place)))
        elif name in ("Lost", "Than", "Count", "Outnumbers") or (
            name == "Det" and _name(arguments[1]) not in ("a", "the")
        ):
            self.lost.append(_name(arguments[name == "Det"]) or "a quantity")
        elif name not in OF_CLAUSE | OF_NOUN_PHRASE | {"Same", "State", "Passive"}:
            self.say(name, [self._term(argument, place) for argument in arguments], place, box)

    def _complement(self, event: Term, action: Term, place: Place, box: Box) -> None:
        """Who succeeds in doing something does it, and who is prevented from doing it does not."""
        assert isinstance(action, Lambda)
        succeeds = self.survey.heads.get(event) == "succeed"
        objects = [
            thing for thing, host in self.survey.hosts.items() if host == event and thing in place.bindings
        ]
        doer = self.survey.subjects.get(event) if succeeds else next(iter(objects), None)
        if doer is None:
            self.lost.append("from")
            return
        place = place.bind(Var(action.variables[0]), self._term(doer, place))
        self.emit(action.body if succeeds else Not((action.body,)), place, box)

    def _term(self, term: Term, place: Place) -> Term:
        if type(term) is not App:
            return place.bindings.get(term) or place.bindings.get(self.survey.same(term), term)
        if predicate_of(term) == "DegreeOf":
            return self._degree(*term.arguments, place=place)
        return App(term.function, tuple(self._term(argument, place) for argument in term.arguments))

    def _degree(self, scale: Term, host: Term, who: Term, *, place: Place) -> Term:
        """An adverb has a scale for each verb: who runs faster need not swim faster."""
        is_action = host in self.survey.subjects and not self.survey.has("State", host)
        verb = self.survey.heads.get(host, "") if is_action else ""
        holder = self._term(self.survey.subjects.get(who, who), place)
        if (_name(scale), verb) not in self._scales:
            self._scales.add((_name(scale), verb))
            self.postulates += degrees.postulates(_name(scale), verb, self.grammar)
        if verb and who != host and type(who) is Var:
            self._standards[self._term(host, place)] = holder
        name = Const(f"{_name(scale)}_{verb}" if verb else _name(scale))
        return App(Const(DEGREE), (name, holder, place.world) if place.world else (name, holder))

    def _exists(self, term: Binder, place: Place, box: Box) -> None:
        start = len(box.parts)
        for name in term.variables:
            place = place.bind(Var(name), self.fresh(box))
        self.emit(term.body, place, box)
        for name in term.variables:
            source = Var(name)
            if state := self.survey.marked.get(("State", source)):
                self._finish_state(source, *state, start=start, place=place, box=box)
            elif passive := self.survey.marked.get(("Passive", source)):
                self._finish_passive(source, *passive, start=start, place=place, box=box)
            elif type(standard := self._standards.get(place.bindings[source])) is Const:
                self._presume_same_action(source, standard, start, place, box)

    def _about(self, event: Term, start: int, box: Box) -> tuple[set[str], list[Term]]:
        """The event's tenses, and whatever else has been said of it."""
        tenses, others = set(), []
        for part in box.parts[start:]:
            if predicate_of(part) in TENSES:
                tenses |= {predicate_of(part)} if arguments_of(part)[0] == event else set()
            elif event in arguments_of(part) or (
                type(part) is not App and _name(event) in free_variables(part)
            ):
                others.append(part)
        return tenses, others

    def _finish_state(
        self, source: Var, who: Term, quality: Term, *, start: int, place: Place, box: Box
    ) -> None:
        """A present state needs no variable of its own, unless it is modified: "is red" is red(x)."""
        assert isinstance(quality, Lambda)
        state, holder = place.bindings[source], self._term(who, place)
        tenses, modifiers = self._about(state, start, box)
        box.parts[start:] = [part for part in box.parts[start:] if part != atom(NOW, state)]
        is_present = not tenses & {PAST, FUTURE}
        said = Box()
        self.emit(quality.body, place.bind(Var(quality.variables[0]), holder if is_present else state), said)
        box.variables += said.variables
        if is_present and not said.parts:  # "is in the box"
            box.parts[start:] = [replace(part, {state: holder}) for part in box.parts[start:]]
        elif not is_present or modifiers:
            self.say(SUBJECT, [state, holder], place, box)
            if is_present:
                box.parts += [replace(part, {holder: state}) for part in said.parts if type(part) is App]
        box.parts += said.parts

    def _finish_passive(
        self, source: Var, who: Term, participle: Term, *, start: int, place: Place, box: Box
    ) -> None:
        """ "Is locked" and "a locked door" describe a state; "is being locked" and "is locked by" do not."""
        event = place.bindings[source]
        tenses, others = self._about(event, start, box)
        has_agent = self.survey.has(SUBJECT, source) or any(predicate_of(part) == SUBJECT for part in others)
        is_nested = any(type(part) is not App for part in others)
        is_present = tenses == {NOW} or self.survey.has("Untensed", source)
        if has_agent or is_nested or not is_present or self.survey.has("Progressive", source):
            return
        if len(others) <= 2:  # only the verb and its object
            box.parts[start:] = [part for part in box.parts[start:] if event not in arguments_of(part)]
        self.say(_name(participle), [self._term(who, place)], place, box)

    def _presume_same_action(self, source: Var, standard: Term, start: int, place: Place, box: Box) -> None:
        """ "Ann runs faster than Luis" takes it for granted that Luis runs."""
        event, subject = place.bindings[source], self._term(self.survey.subjects[source], place)
        atoms = [part for part in box.parts[start:] if event in arguments_of(part)]
        action = Exists((_name(event),), replace(conjoin(atoms), {subject: standard}))
        if not free_variables(action):
            self.postulates.append(action)


def _name(term: Term) -> str:
    return term.name if isinstance(term, Var | Const) else ""
