"""Turns readings, or bare formulas, into a task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from syllog.logic.terms import TRUE, App, Const, Equal, Term, atom, conjuncts, predicate_of, subterms
from syllog.models.proving import ProofOptions
from syllog.models.semantics import Reading
from syllog_prover import discourse
from syllog_prover.blocks import Statement, denied, event_variables, is_lexical, statement
from syllog_prover.knowledge.links import Links
from syllog_prover.knowledge.theory import RuleIndex, Theory
from syllog_prover.task import Given, Task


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
        readings = [*premises, hypothesis]
        tags: dict[str, str] = {}
        for reading in readings:
            for word, letters in reading.parts_of_speech.items():
                known = tags.get(word, "")
                tags[word] = known if letters in known else "".join(sorted({*known, *letters}))
        verbs = {word for word, letters in tags.items() if "v" in letters} | {"have"}

        def implies(word: str, other: str) -> bool:
            return other in self.links.implied(word, tags.get(word, "n").replace("v", "") or "v")

        def stated(formula: Term) -> Statement:
            return statement(formula, verbs, event_variables(formula))

        resolved = discourse.resolve(premises, hypothesis, self.options.same_scene, implies)
        unusable = sorted(
            resolved.unresolved | {i for i, reading in enumerate(readings) if not reading.complete}
        )
        givens = [
            Given("premise", stated(formula), index)
            for index, formula in enumerate(resolved.premises)
            if index not in unusable and premises[index].mood != "question"
        ]
        goal = stated(resolved.goal)
        claim = goal if resolved.claim == resolved.goal else stated(resolved.claim)
        words = set(claim.predicates).union(*(given.statement.predicates for given in givens))
        postulates = [stated(p) for p in dict.fromkeys(p for reading in readings for p in reading.postulates)]
        postulates = [p for p in postulates if words.issuperset(filter(is_lexical, p.predicates))]
        if "person" in words:
            people = [name for name in resolved.people if self.links.may_be_person(name)]
            postulates += [stated(atom("person", Const(name))) for name in people]
        # Taking things for granted can only help where some premise speaks of things in general.
        is_general = any(given.statement.block.denials or not given.statement.is_plain for given in givens)
        presupposed = [stated(part) for part in resolved.presuppositions if part != TRUE and is_general]
        task, theory = self._task(givens, postulates, presupposed, goal, claim, tags)
        if not all(given.statement.is_plain for given in [*givens, task.claim]):
            task.distinct = _distinct(resolved.names, resolved.premises)
        return Prepared(task, resolved.premises, resolved.goal, resolved.claim, theory, unusable)

    def _task(
        self,
        premises: list[Given],
        postulates: list[Statement],
        presupposed: list[Statement],
        goal: Statement,
        claim: Statement,
        tags: Mapping[str, str],
    ) -> tuple[Task, Theory]:
        statements = [*(given.statement for given in premises), claim, *postulates]
        theory = Theory(statements, tags, self.links, self.phrases, self.options.same_scene)
        task = Task(
            premises=premises,
            background=[*(Given("postulate", postulate) for postulate in postulates), *theory.givens],
            presuppositions=[Given("presupposition", part) for part in presupposed],
            goal=Given("goal", denied(goal)),
            claim=Given("claim", claim),
            providers=theory.providers(),
        )
        return task, theory


def _distinct(names: list[str], premises: list[Term]) -> list[str]:
    """Different ids are different things. So are different names, unless a premise says otherwise."""
    equations = [part for premise in premises for part in conjuncts(premise) if isinstance(part, Equal)]
    aliases = {
        side.name
        for equation in equations
        if all(isinstance(side, Const) and side.name in names for side in equation.operands)
        for side in equation.operands
        if isinstance(side, Const) and side.name.replace("_", "").isalpha()
    }
    return [name for name in names if name not in aliases]
