"""Turns a sequent, or bare formulas, into a task."""

from collections.abc import Mapping

from syllog import deadline
from syllog.logic.memo import by_identity
from syllog.logic.terms import App, Const, Equal, Term, conjuncts, opened, predicate_of, subterms
from syllog.logic.vocabulary import is_reserved
from syllog.models.proving import ProofOptions, Sequent
from syllog_prover.blocks import Statement, denied, event_variables, is_lexical, statement
from syllog_prover.knowledge.base import Knowledge
from syllog_prover.knowledge.theory import Theory
from syllog_prover.predicates import as_verb
from syllog_prover.task import Given, Role, Task

# In place of a hypothesis that claims nothing, so that only the premises' consistency is decided.
_NO_CLAIM = Const("Unclaimed")


class Preparer:
    def __init__(self, options: ProofOptions, knowledge: Knowledge) -> None:
        self._options, self._knowledge = options, knowledge

    def from_formulas(self, premises: list[Term], hypothesis: Term) -> Task:
        """Plain logic: a predicate is a verb everywhere or nowhere, so nothing that follows is lost."""
        verbs: set[str] = set()
        for formula in [*premises, hypothesis]:
            deadline.check()
            events = event_variables(formula)
            verbs.update(
                predicate_of(part)
                for part in subterms(formula)
                if isinstance(part, App) and len(part.arguments) == 1 and part.arguments[0] in events
            )
        verbs = {verb for verb in verbs if is_lexical(verb) and self._knowledge.links.may_be_verb(verb)}
        givens = [
            Given("premise", statement(formula, verbs), index) for index, formula in enumerate(premises)
        ]
        claim = statement(hypothesis, verbs)
        return self._task(givens, [], [], claim, claim, {})

    def from_sequent(self, sequent: Sequent) -> Task:
        verbs = {word for word, letters in sequent.parts_of_speech.items() if "v" in letters} | {"have"}

        def stated(formula: Term) -> Statement:
            deadline.check()
            return statement(formula, verbs, event_variables(formula))

        givens = [
            Given("premise", _premise(premise.fact, verbs), index)
            for index, premise in enumerate(sequent.premises)
            if premise.fact is not None
        ]
        if not sequent.is_claim:
            nothing: list[Term] = []
            unclaimed = {"goal": _NO_CLAIM, "claim": _NO_CLAIM}
            sequent = sequent.model_copy(
                update=unclaimed | dict.fromkeys(("granted", "told", "presuppositions"), nothing)
            )
        goal = stated(sequent.goal)
        claim = goal if sequent.claim == sequent.goal else stated(sequent.claim)
        words = set(claim.predicates).union(*(given.statement.predicates for given in givens))

        # What only the hypothesis brings along can contradict the premises, but not make them inconsistent.
        roles: dict[Term, Role] = dict.fromkeys(sequent.granted, "presupposition")
        roles |= dict.fromkeys(sequent.postulates, "postulate")
        background = [Given(role, stated(p)) for p, role in roles.items() if _is_about(p, words)]
        background += [Given("presupposition", stated(fact)) for fact in sequent.told]
        background += [Given("postulate", stated(law)) for law in sequent.laws]
        for assumed in sequent.assumptions:
            axioms = (assumed.axiom,) if assumed.axiom else ()
            role: Role = "axiom" if axioms else "assumption"
            background.append(Given(role, stated(assumed.formula), axioms=axioms, assumption=assumed.text))
        # Taking things for granted can only help where some sentence speaks of things in general.
        is_general = any(given.statement.block.denials or not given.statement.is_plain for given in givens)
        is_general |= bool(goal.block.denials) and self._knowledge.denials_presuppose
        presupposed = list(map(stated, sequent.presuppositions)) if is_general else []
        task = self._task(givens, background, presupposed, goal, claim, sequent.parts_of_speech)
        task.names, task.distinct = sequent.names, _distinct(sequent, givens)
        task.wordings = sequent.wordings
        return task

    def _task(
        self,
        premises: list[Given],
        background: list[Given],
        presupposed: list[Statement],
        goal: Statement,
        claim: Statement,
        tags: Mapping[str, str],
    ) -> Task:
        known = [*(given.statement for given in (*premises, *background)), *presupposed]
        theory = Theory(known, goal, claim, tags, self._knowledge)
        return Task(
            premises=premises,
            background=[*background, *theory.givens],
            presuppositions=[Given("presupposition", part) for part in presupposed],
            goal=Given("goal", denied(goal)),
            claim=Given("claim", claim),
            providers=theory.providers(),
            pos=theory.pos,
            guess=self._knowledge.guesser(theory.pos) if self._options.knowledge == "kbc" else None,
            abduction=self._knowledge.abduction(theory.pos) if self._options.knowledge == "kbc" else None,
            derivable=theory.derivable,
            weak_sources=self._knowledge.weak_sources,
        )


@by_identity
def _statements(formula: Term) -> tuple[set[Term], frozenset[str], dict[frozenset[str], Statement]]:
    """Its events, the words that are said of them, and its statement for each set of those that are verbs."""
    events = event_variables(formula)
    said = (predicate_of(p) for p in subterms(formula) if type(p) is App and p.arguments[0] in events)
    return events, frozenset(said if events else ()), {}


def _premise(formula: Term, verbs: set[str]) -> Statement:
    events, words, known = _statements(formula)
    if (own := words & verbs) not in known:
        deadline.check()
        known[own] = statement(formula, own, events)
    return known[own]


def _is_about(postulate: Term, words: set[str]) -> bool:
    """Whether the problem has all its words."""
    needed = {predicate_of(part) for part in subterms(postulate)} - {""}
    return all(word in words or as_verb(word) in words or is_reserved(word) for word in needed)


def _distinct(sequent: Sequent, premises: list[Given]) -> list[str]:
    """Different names are different things, unless a premise says that they are the same."""
    aliases: set[str] = set()
    for given in premises:
        fact = sequent.premises[given.premise].fact
        for part in conjuncts(opened(fact)[1]) if fact and not given.statement.is_plain else ():
            if type(part) is Equal:
                sides = [side.name for side in part.operands if type(side) is Const]
                aliases.update(sides if len(sequent.names.keys() & sides) == 2 else ())
    return [name for name in sequent.names if name not in aliases]
