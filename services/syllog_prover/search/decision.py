"""From a task to what can be said of it: by the matcher where it can tell, and by Z3 otherwise."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from syllog.models.proving import Axiom, Label, Reason
from syllog_prover.blocks import Atom, Block, Statement
from syllog_prover.notation import readable, show_atom
from syllog_prover.search import counting
from syllog_prover.search.assumptions import withdraw
from syllog_prover.search.outcome import Outcome
from syllog_prover.search.relevance import is_large, relevant, things
from syllog_prover.tableau.matcher import Matcher
from syllog_prover.tableau.proofs import Refutation
from syllog_prover.task import Given, Task


def decide(task: Task) -> Outcome:
    """A rule from abduction stays in the task only if it completes a proof from the premises."""
    outcome = _under_assumptions(task)
    if not task.abduction:
        return outcome
    while misread := misread_link(outcome, task):
        del task.providers[misread[1]][misread[0]]
        task.guess = None  # or it might supply the same link
        outcome = _under_assumptions(task)
    for rule in task.abduction.rules(task) if outcome.reason == "not_provable" else ():
        widened = replace(task, background=[*task.background, rule], guess=None)
        found = _under_assumptions(widened)
        if found.label in ("entailment", "contradiction") and found.premises():
            task.background = widened.background
            return found
    return outcome


def misread_link(outcome: Outcome, task: Task) -> tuple[str, str] | None:
    """A word of the proof and the broader one that WordNet gave for it, if its sentence rules that out."""
    for step in outcome.refutation.steps() if outcome.refutation and outcome.axioms else ():
        for (wanted, _), (fact, link) in zip(step.clause.block.atoms, step.supports, strict=True):
            if link and link[0].source == "wordnet" and fact.predicate in task.providers[wanted]:
                sentence = fact.source.block.atoms
                if task.abduction and task.abduction.is_other_sense(
                    sentence, sentence[fact.position], wanted
                ):
                    return fact.predicate, wanted
    return None


def _under_assumptions(task: Task) -> Outcome:
    """Withdraws what was assumed wherever the premises go against it."""
    while True:
        outcome = _decide(task)
        if outcome.label == "inconsistent" and any(given.role == "presupposition" for given in outcome.core):
            outcome.label = "contradiction"
        if not withdraw(task, outcome):
            return outcome


def _decide(task: Task) -> Outcome:
    hypothesis = [task.goal, task.claim, *task.presuppositions]
    plain = [given for given in (*task.premises, *task.background) if given.statement.is_plain]
    matcher = _matcher(task, plain)
    if refutation := matcher.refute():
        return _matched("inconsistent", _minimal(refutation, task))
    if counts := _counts(task, matcher):
        task.background += counts
        matcher.add(counts)
        if refutation := matcher.refute():
            return _matched("inconsistent", _minimal(refutation, task))
    known = [*task.premises, *task.background]
    rest = [given for given in known if not given.statement.is_plain]
    # In a large fact base, most questions do not touch its arithmetic.
    if all(given.statement.is_plain for given in hypothesis) and (not rest or is_large(known)):
        if outcome := _match(task, matcher):
            return _clash_of_numbers(task, rest) or outcome
        if matcher.is_exhaustive and not rest:
            missing = _missing(task, matcher)
            return Outcome("unknown", "not_provable", missing=missing, came_close=matcher.came_close)
    if is_large(known) and (outcome := _clash_of_numbers(task, rest)):
        return outcome
    outcome = _solve(task, relevant(known, hypothesis, task.providers))
    if outcome.reason == "not_provable" and is_large(known) and not matcher.is_exhaustive:
        outcome.reason = "gave_up"  # Z3 saw only some of the premises, and the rest may clash
    outcome.missing = _missing(task, matcher) if outcome.label == "unknown" else []
    return outcome


def _counts(task: Task, matcher: Matcher) -> list[Given]:
    """Lemmas on the named things that make up a group, if the hypothesis holds and if it fails."""
    if not (wanted := counting.counted([*task.premises, task.goal, task.claim])):
        return []
    found = list(counting.sums(wanted, task.premises))
    for supposed in (task.goal, task.claim) if len(task.distinct) > 1 else ():
        with matcher.supposing():
            matcher.add([supposed] if supposed.statement.is_plain else [])
            matcher.refute()
            found += counting.lemmas(wanted, matcher, task.distinct)
    return found


def link_givens(task: Task, givens: Sequence[Given]) -> list[Given]:
    """The links between the predicates of `givens`, as statements of their own."""
    arities: dict[str, set[int]] = {}
    for given in givens:
        for atom in given.statement.block.all_atoms():
            arities.setdefault(atom.predicate, set()).add(len(atom.arguments))
    links = []
    for predicate, found in arities.items():
        for provider, link in task.providers[predicate].items():
            for arity in sorted(found & arities.get(provider, set())) if provider != predicate else ():
                links.append(implication(provider, predicate, arity, link))
    return links


def implication(provider: str, predicate: str, arity: int, link: tuple[Axiom, ...]) -> Given:
    variables = [f"?x{index}" for index in range(arity)]
    head = Block(atoms=[Atom(predicate, tuple(variables))])
    block = Block(denials=[Block(variables, [Atom(provider, tuple(variables))], [head])])
    return Given("axiom", Statement(block, {provider: arity, predicate: arity}, set(), True), axioms=link)


def _matcher(task: Task, givens: Sequence[Given]) -> Matcher:
    constants = task.claim.statement.constants.union(*(given.statement.constants for given in givens))
    matcher = Matcher(task.providers, constants | task.goal.statement.constants)
    matcher.add(givens)
    return matcher


def _match(task: Task, matcher: Matcher) -> Outcome | None:
    with matcher.supposing():
        if task.presuppositions:
            matcher.add(task.presuppositions)
            if refutation := matcher.refute():
                return _matched("contradiction", refutation)
        matcher.add([task.goal])
        if (refutation := matcher.refute(task.guess)) and task.goal in refutation.givens():
            return _matched("entailment", refutation)
    with matcher.supposing():
        matcher.add([task.claim])
        if (refutation := matcher.refute(task.guess)) and task.claim in refutation.givens():
            return _matched("contradiction", refutation)
    return None


def _matched(label: Label, refutation: Refutation) -> Outcome:
    return Outcome(label, core=refutation.givens(), axioms=refutation.axioms(), refutation=refutation)


def _minimal(refutation: Refutation, task: Task) -> Refutation:
    """A refutation from premises of which none can be spared."""
    background = [given for given in task.background if given.statement.is_plain]
    for spare in [given for given in refutation.givens() if given.role == "premise"]:
        needed = [given for given in refutation.givens() if given.role == "premise"]
        if spare in needed:
            others = [given for given in needed if given is not spare]
            refutation = _matcher(task, others + background).refute() or refutation
    return refutation


def _missing(task: Task, matcher: Matcher) -> list[str]:
    goal = task.goal.statement
    if goal.is_plain and (atoms := matcher.open_subgoals(task.goal, task.derivable)):
        return [show_atom(atom) for atom in atoms]
    block = goal.block.denials[0]
    return [readable().clause(denial) for denial in block.denials] or [readable().block(block)]


def _clash_of_numbers(task: Task, givens: list[Given]) -> Outcome | None:
    """Two weights for one crate make the premises inconsistent, whatever the hypothesis is about."""
    facts = [g for g in givens if not any(block.variables for block in g.statement.block.walk())]
    shared = Counter(name for given in facts for name in things(given))
    if not (facts := [given for given in facts if any(shared[name] > 1 for name in things(given))]):
        return None
    from syllog_prover.smt.solver import Solver

    core = Solver(facts, [name for name in task.distinct if name in shared]).check(facts)
    return None if isinstance(core, str) else Outcome("inconsistent", core=core)


def _solve(task: Task, known: list[Given]) -> Outcome:
    from syllog_prover.smt.solver import Solver  # most problems never need Z3, and it is slow to import

    hypothesis = [task.goal, task.claim, *task.presuppositions]
    known += link_givens(task, known + hypothesis)
    constants = set().union(*(given.statement.constants for given in known + hypothesis))
    solver = Solver(known + hypothesis, [name for name in task.distinct if name in constants])
    questions: list[tuple[Label, list[Given]]] = [
        ("entailment", [task.goal, *task.presuppositions]),
        ("contradiction", [task.claim]),
    ]
    reason: Reason = "not_provable"
    for label, supposed in questions:
        core = solver.check(known + supposed)
        if isinstance(core, str):
            reason = "gave_up" if core == "gave_up" else reason
            continue
        # Anything follows from premises that clash, so a proof counts only if they do not.
        if label == "entailment" and not isinstance(clash := solver.check(known), str):
            core = clash
        if not any(given in core for given in supposed):
            label = "inconsistent"
        elif task.goal not in core:
            label = "contradiction"
        return Outcome(label, core=core, axioms=[axiom for given in core for axiom in given.axioms])
    return Outcome("unknown", reason, came_close=True)
