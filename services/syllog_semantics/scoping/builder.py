"""The state that all constructions share while a formula is built, and the steps that they all take."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from syllog.errors import LimitExceeded
from syllog.logic.reduction import MAX_NODES
from syllog.logic.terms import (
    TRUE,
    App,
    Const,
    Implies,
    Source,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    forall,
    free_variables,
    name_of,
    predicate_of,
    subterms,
)
from syllog.logic.vocabulary import (
    DEGREE,
    NOW,
    OBJECT,
    OPAQUE_JOINT,
    PAST,
    PRESENT_TENSES,
    SUBJECT,
    is_reserved,
)
from syllog.meaning.markers import Amount, Marker
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.discourse.pronouns import Mention
from syllog_semantics.scoping import scales
from syllog_semantics.scoping.drs import NOTHING, Context, Drs
from syllog_semantics.scoping.implications import plain
from syllog_semantics.scoping.licensing import Licensing
from syllog_semantics.scoping.modifiers import Word
from syllog_semantics.scoping.scales import Manner
from syllog_semantics.scoping.survey import Survey


class Builder(ABC):
    def __init__(self, term: Term, grammar: Grammar) -> None:
        self.grammar = grammar
        self.survey = Survey(grammar).read(term)
        self.licensing = Licensing(term, self.survey)
        self.generic: set[Term] = set()  # the things that a rule speaks of
        self.mentions: list[Mention] = []  # those that a pronoun could reach from here
        self.amounts: set[Term] = set()
        self.presupposed: list[Term] = []
        self.postulates: list[Term] = []
        self.expected: list[Term] = []
        self.lost: list[str] = []
        self.present = NOW  # the tense that the present tense stands for
        self.has_opaque_words = False
        self.has_rule_about_actions = False
        self.is_in_condition = False
        self.standards: dict[Term, list[Term]] = {}  # event -> who else is taken to do the same
        self._variables = 0

    @abstractmethod
    def emit(self, term: Term, context: Context, drs: Drs) -> None:
        """Adds what a part of the composed term says to the DRS."""

    def fresh(self, drs: Drs) -> Var:
        self._variables += 1
        if self._variables > MAX_NODES // 4:
            raise LimitExceeded("formula_too_large", "the sentence has too many combinations; split it")
        drs.variables.append(f"v{self._variables}")
        return Var(drs.variables[-1])

    def nested(self, term: Term, context: Context) -> Term:
        """A subformula whose indefinites are out of reach afterwards."""
        drs, reachable = Drs(), len(self.mentions)
        self.emit(term, context, drs)
        self.forget(reachable)
        return drs.closed()

    def forget(self, reachable: int) -> None:
        self.mentions[reachable:] = [m for m in self.mentions[reachable:] if type(m.term) is Const]

    def postulate(self, formula: Term) -> None:
        if not free_variables(formula):
            self.postulates.append(plain(formula))

    def expect(self, term: Term, context: Context) -> None:
        if not free_variables(formula := self.nested(term, context.inside())):
            self.expected.append(plain(formula))

    def qualified(self, opaque: Sequence[Word], context: Context, drs: Drs) -> Context:
        """The context in which a claim holds whose opaque modifiers these are."""
        if not opaque:
            return context
        world = self.fresh(drs)
        self.has_opaque_words = True
        self.say(f"qualified{OPAQUE_JOINT}{self.licensing.signature(opaque)}", [world], context, drs)
        return context._replace(world=world, outermost=False)

    def conditional(self, term: Term) -> tuple[Term, ...] | None:
        """The condition and the result, if the term is a rule."""
        if type(term) is Implies:
            return term.operands
        if predicate_of(term) == Marker.WHILE and not _is_habitual(arguments_of(term)[1], self.survey):
            return None
        is_rule = predicate_of(term) in (Marker.WHEN, Marker.WHILE) and PAST not in self.survey.tenses
        return arguments_of(term) if is_rule else None

    def rule(self, condition: Term, result: Term, context: Context, scope: Drs, drs: Drs) -> None:
        """The indefinites of a condition hold for all, and a pronoun in the result can reach them."""
        reachable = len(self.mentions)
        was_in_condition, self.is_in_condition = self.is_in_condition, True
        self.emit(condition, context.inside(flips=True), scope)
        self.is_in_condition = was_in_condition
        consequence = self.nested(result, context.inside())
        if self.present == PAST and all(predicate_of(part) != SUBJECT for part in subterms(result)):
            self.present = NOW  # "Vans that fail the test are withdrawn": one that failed is so now
            is_own = any(
                name_of(self.term(who, context)) in scope.variables for who in self.survey.subjects.values()
            )
            consequence = (
                conjoin([consequence, self.nested(result, context.inside())]) if is_own else consequence
            )
            self.present = PAST
        self.forget(reachable)
        if consequence == TRUE:
            self.lost.append("a rule that says nothing")
        if context.outermost and any(predicate_of(part) in PRESENT_TENSES for part in scope.conditions):
            self.has_rule_about_actions |= not any(
                predicate_of(p) == Marker.PROGRESSIVE for p in subterms(condition)
            )
        body = Implies((conjoin(scope.conditions), consequence)) if scope.conditions else consequence
        drs.conditions.append(forall(scope.variables, body))

    def say(
        self, predicate: str, arguments: list[Term], context: Context, drs: Drs, source: Source | None = None
    ) -> None:
        if NOTHING in arguments:
            if arguments[0] == NOTHING != arguments[-1] and predicate.islower() and predicate != "at":
                self.lost.append(predicate)
            return
        if context.world and not is_reserved(predicate):
            arguments = [*arguments, context.world]
        drs.conditions.append(App(Const(predicate, source), tuple(arguments)))

    def term(self, term: Term, context: Context) -> Term:
        if type(term) is not App:
            return context.bindings.get(term) or context.bindings.get(self.survey.same(term), term)
        if predicate_of(term) == Amount.DEGREE_OF:
            return self._degree(*term.arguments, context=context)
        if predicate_of(term) == Amount.AMOUNT_OF:
            return self._amount(term.arguments[0], term.arguments[1], term.arguments[2:], context)
        return App(term.function, tuple(self.term(argument, context) for argument in term.arguments))

    def _degree(self, scale: Term, host: Term, who: Term, *, context: Context) -> Term:
        survey = self.survey
        manner = self.manner(host, context) if survey.is_action(host) else Manner()
        holder = self.term(survey.subject_of(who) or who, context)
        self.postulates += scales.thresholds(name_of(scale), manner, self.grammar)
        if manner.verb:
            compared = self.term(survey.subjects[host], context) if who == host else holder
            if who != host or not context.upward:
                self.standards.setdefault(self.term(host, context), []).append(compared)
        return _graded(Const(manner.scale(name_of(scale))), [holder], context)

    def _amount(self, scale: Term, host: Term, others: tuple[Term, ...], context: Context) -> Term:
        """A state's amount is its subject's. An action has its own: a robot moves many distances."""
        owner = host if self.survey.is_action(host) else self.survey.subject_of(host) or host
        self.postulates += scales.thresholds(name_of(scale), Manner(), self.grammar)
        return _graded(scale, [self.term(thing, context) for thing in (owner, *others)], context)

    def manner(self, event: Term, context: Context) -> Manner:
        patient = self.term(self.survey.marked.get((OBJECT, event), (TRUE,))[0], context)
        is_named = type(patient) is Const and patient != TRUE and not self.survey.has(Marker.PASSIVE, event)
        return Manner(self.survey.heads.get(event, ""), name_of(patient) if is_named else "")


def _graded(scale: Term, things: list[Term], context: Context) -> Term:
    return atom(DEGREE, scale, *things, *([context.world] if context.world else []))


def _is_habitual(clause: Term, survey: Survey) -> bool:
    """ "The robot waits while the door is open" is a rule. "A man sings while a girl dances" is a scene."""
    markers = {predicate_of(part) for part in subterms(clause)}
    return Marker.LAW in markers or not (Marker.PROGRESSIVE in markers or survey.has_indefinite)
