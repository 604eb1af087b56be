"""Turns readings, or bare formulas, into a task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from syllog.logic.terms import (
    TRUE,
    App,
    Const,
    Equal,
    Term,
    atom,
    conjuncts,
    constants,
    opened,
    predicate_of,
    subterms,
)
from syllog.logic.vocabulary import is_reserved
from syllog.models.proving import ProofOptions
from syllog.models.semantics import Reading
from syllog_prover import discourse, plurals, single_events, standards, timeline
from syllog_prover.blocks import VERB, Statement, denied, event_variables, is_lexical, statement
from syllog_prover.knowledge.links import Links
from syllog_prover.knowledge.rules import RuleIndex
from syllog_prover.knowledge.theory import Theory
from syllog_prover.task import Given, Role, Task


@dataclass
class Prepared:
    task: Task
    premises: list[Term]
    goal: Term
    claim: Term
    theory: Theory
    unusable: list[int]  # sentences that nothing may rest on; the hypothesis comes after the premises


@dataclass
class Preparer:
    options: ProofOptions
    links: Links
    phrases: RuleIndex

    def from_formulas(self, premises: list[Term], hypothesis: Term) -> Prepared:
        """Plain logic: a predicate is a verb everywhere or nowhere, so nothing that follows is lost."""
        verbs: set[str] = set()
        for formula in [*premises, hypothesis]:
            events = event_variables(formula)
            verbs.update(
                predicate_of(part)
                for part in subterms(formula)
                if isinstance(part, App) and len(part.arguments) == 1 and part.arguments[0] in events
            )
        verbs = {verb for verb in verbs if is_lexical(verb) and self.links.may_be_verb(verb)}
        givens = [
            Given("premise", statement(formula, verbs), index) for index, formula in enumerate(premises)
        ]
        claim = statement(hypothesis, verbs)
        task, theory = self._task(givens, [], [], claim, claim, {})
        return Prepared(task, premises, hypothesis, hypothesis, theory, [])

    def from_readings(self, premises: Sequence[Reading], hypothesis: Reading) -> Prepared:
        same_scene = self.options.same_scene
        readings = plurals.as_groups([*premises, hypothesis], same_scene)
        tags = _tags(readings)
        verbs = {word for word, letters in tags.items() if "v" in letters} | {"have"}

        def implies(word: str, other: str) -> bool:
            return other in self.links.implied(word, tags.get(word, "n").replace("v", "") or "v")

        def stated(formula: Term) -> Statement:
            return statement(formula, verbs, event_variables(formula))

        # One picture has no history, and its captions are not about degrees.
        symbols = set() if same_scene else set().union(*(constants(reading.formula) for reading in readings))
        *premises, hypothesis = readings = standards.settled(readings, symbols) if symbols else readings
        resolved = discourse.resolve(premises, hypothesis, same_scene, implies)
        laws = timeline.arrange(resolved, symbols, implies)
        unusable = sorted(
            resolved.unresolved | {i for i, reading in enumerate(readings) if not reading.complete}
        )
        givens = [
            Given("premise", stated(formula), index)
            for index, formula in enumerate(resolved.premises)
            if index not in unusable and _may_bear_on(premises[index], hypothesis)
        ]
        goal = stated(resolved.goal)
        claim = goal if resolved.claim == resolved.goal else stated(resolved.claim)
        words = set(claim.predicates).union(*(given.statement.predicates for given in givens))

        # What only the hypothesis brings along can contradict the premises, but not make them inconsistent.
        roles: dict[Term, Role] = dict.fromkeys([] if same_scene else resolved.granted, "presupposition")
        roles |= dict.fromkeys([] if same_scene else resolved.postulates, "postulate")
        background = [Given(role, stated(p)) for p, role in roles.items() if _is_about(p, words)]
        background += [Given("presupposition", stated(fact)) for fact in resolved.facts]
        background += [Given("postulate", stated(law)) for law in laws]
        if not same_scene:
            once = single_events.assumptions(resolved.premises, resolved.claim)
            background += [Given("axiom", stated(rule), axioms=(axiom,)) for rule, axiom in once]
        if "person" in words:
            people = [
                name for name, is_sure in resolved.people.items() if is_sure or self.links.may_be_person(name)
            ]
            background += [Given("postulate", stated(atom("person", Const(name)))) for name in people]
        # Taking things for granted can only help where some premise speaks of things in general.
        is_general = any(given.statement.block.denials or not given.statement.is_plain for given in givens)
        is_general |= bool(goal.block.denials) and not same_scene
        presupposed = [stated(part) for part in resolved.presuppositions if part != TRUE and is_general]
        task, theory = self._task(givens, background, presupposed, goal, claim, tags, resolved.is_assumed)
        task.distinct = _distinct(resolved.names, resolved.premises)
        return Prepared(task, resolved.premises, resolved.goal, resolved.claim, theory, unusable)

    def _task(
        self,
        premises: list[Given],
        background: list[Given],
        presupposed: list[Statement],
        goal: Statement,
        claim: Statement,
        tags: Mapping[str, str],
        is_identity_assumed: bool = False,
    ) -> tuple[Task, Theory]:
        known = [*(given.statement for given in (*premises, *background)), *presupposed]
        theory = Theory(known, goal, claim, tags, self.links, self.phrases, self.options, is_identity_assumed)
        task = Task(
            premises=premises,
            background=[*background, *theory.givens],
            presuppositions=[Given("presupposition", part) for part in presupposed],
            goal=Given("goal", denied(goal)),
            claim=Given("claim", claim),
            providers=theory.providers(),
            derivable=theory.derivable,
        )
        return task, theory


def _tags(readings: Sequence[Reading]) -> dict[str, str]:
    tags: dict[str, str] = {}
    for reading in readings:
        for word, letters in reading.parts_of_speech.items():
            known = tags.get(word, "")
            tags[word] = known if letters in known else "".join(sorted({*known, *letters}))
    return tags


def _may_bear_on(premise: Reading, hypothesis: Reading) -> bool:
    """A question claims nothing. Nouns have no tense, so "was a manager" must not speak of the present."""
    if premise.kind_tense not in (None, hypothesis.kind_tense):
        return premise.kind_tense in constants(hypothesis.formula)
    return premise.mood != "question"


def _is_about(postulate: Term, words: set[str]) -> bool:
    """Whether the problem has all its words."""
    needed = {predicate_of(part) for part in subterms(postulate)} - {""}
    return all(word in words or word + VERB in words or is_reserved(word) for word in needed)


def _distinct(names: list[str], premises: list[Term]) -> list[str]:
    """Different names are different things, unless a premise says that they are the same."""
    known = set(map(Const, names))
    equations = [
        part for premise in premises for part in conjuncts(opened(premise)[1]) if isinstance(part, Equal)
    ]
    aliases = {
        side for equation in equations if known.issuperset(equation.operands) for side in equation.operands
    }
    return [name for name in names if Const(name) not in aliases]
