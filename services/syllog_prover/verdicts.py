"""What a verdict says of an outcome, and when text that was not understood keeps it from standing."""

from collections.abc import Sequence
from operator import attrgetter

from syllog import deadline
from syllog.logic.memo import by_identity
from syllog.logic.syntax import show
from syllog.logic.terms import Term
from syllog.models.proving import Finding, Formulas, Ignored, ProofOptions, Sequent, Verdict
from syllog_prover.because.reasons import because
from syllog_prover.blocks import is_lexical
from syllog_prover.certificates.writing import certificates
from syllog_prover.explanation import explain, explain_core
from syllog_prover.search.assumptions import assumed
from syllog_prover.search.decision import decide
from syllog_prover.search.outcome import Outcome
from syllog_prover.search.relevance import things
from syllog_prover.task import Given, Task


def finding(sequent: Sequent, task: Task) -> Finding:
    while (misread := _misread(outcome := _outcome(sequent, task))) is not None:
        sequent = _without(misread, sequent, task)
    outcome = _unless_in_doubt(sequent, outcome)
    shown = sequent.claim if outcome.label == "contradiction" else sequent.goal
    verdict = verdict_of(task, outcome, sequent, [premise.formula for premise in sequent.premises], shown)
    verdict.ignored_premises = [i.sentence for i in sequent.ignored if i.sentence < len(sequent.premises)]
    if outcome.label != "unknown" and outcome.restated is None:
        identities = [text for index in verdict.premises_used for text in sequent.premises[index].identities]
        identities += sequent.identities if outcome.label != "inconsistent" else []
        identities += sequent.claim_identities if outcome.label == "contradiction" else []
        verdict.assumptions = list(dict.fromkeys([*identities, *verdict.assumptions]))
    verdict.because = because(sequent, task, outcome, verdict.assumptions)
    return Finding(verdict=verdict, is_near_miss=outcome.came_close, is_restated=sequent.restates is not None)


def verdict_of(
    task: Task, outcome: Outcome, options: ProofOptions, premises: Sequence[Term], hypothesis: Term
) -> Verdict:
    axioms = list({(axiom.head, axiom.relation, axiom.tail): axiom for axiom in outcome.axioms}.values())
    if outcome.restated is not None:
        proof = [f"P{outcome.restated} says so in the same words."]
    elif outcome.refutation:
        proof = explain(outcome.refutation)
    else:
        proof = explain_core(outcome.core, axioms) if outcome.core else []
    return Verdict(
        label=outcome.label,
        reason=outcome.reason,
        premises_used=outcome.premises(),
        axioms=axioms,
        assumptions=list(dict.fromkeys(assumed(task, outcome))),
        ignored_premises=[],
        proof=proof,
        missing=outcome.missing,
        formulas=Formulas(premises=list(map(_shown, premises)), hypothesis=show(hypothesis)),
        certificates=certificates(options.certificates, task, outcome) if outcome.restated is None else {},
    )


def _outcome(sequent: Sequent, task: Task) -> Outcome:
    if sequent.restates is not None:
        outcome = decide(task)
        is_settled = outcome.label in ("entailment", "inconsistent")
        return outcome if is_settled else Outcome("entailment", restated=sequent.restates)
    if sequent.is_claim:
        return decide(task)
    is_understood = all(ignored.sentence < len(sequent.premises) for ignored in sequent.ignored)
    return Outcome("unknown", "not_provable", missing=["the hypothesis states no fact"] * is_understood)


def _misread(outcome: Outcome) -> Given | None:
    """A premise whose numbers or names clash with one another, which is likelier our fault than its own."""
    premises = [given for given in outcome.core if given.role == "premise"]
    is_self_clash = outcome.label == "inconsistent" and len(premises) == 1
    return premises[0] if is_self_clash and not premises[0].statement.is_plain else None


def _without(misread: Given, sequent: Sequent, task: Task) -> Sequent:
    def topics(given: Given) -> set[str]:
        return things(given) | {
            word for word, arity in given.statement.predicates.items() if arity == 1 and is_lexical(word)
        }

    task.premises.remove(misread)
    own = topics(misread)
    sentences = [*((given.premise, given) for given in task.premises), (len(sequent.premises), task.claim)]
    bears_on = [index for index, given in sentences if not own.isdisjoint(topics(given))]
    ignored = Ignored(sentence=misread.premise, cause="it clashes with itself, as read", bears_on=bears_on)
    return sequent.model_copy(
        update={"ignored": sorted([*sequent.ignored, ignored], key=attrgetter("sentence"))}
    )


def _unless_in_doubt(sequent: Sequent, outcome: Outcome) -> Outcome:
    if not sequent.ignored:
        return outcome
    if outcome.label == "unknown":
        if outcome.reason == "not_provable":
            outcome.reason = "unparsed"
            outcome.missing[:0] = [_gap(ignored, sequent) for ignored in sequent.ignored]
        return outcome
    used = {*outcome.premises(), *([] if outcome.label == "inconsistent" else [len(sequent.premises)])}
    doubts = [i for i in sequent.ignored if i.sentence not in used and not used.isdisjoint(i.bears_on)]
    missing = [f"{_gap(ignored, sequent)}, and may qualify the other premises" for ignored in doubts]
    return Outcome("unknown", "unparsed", missing=missing, is_in_doubt=True) if doubts else outcome


def _gap(ignored: Ignored, sequent: Sequent) -> str:
    name = "the hypothesis" if ignored.sentence == len(sequent.premises) else f"P{ignored.sentence}"
    return f"{name} was not fully understood ({ignored.cause})"


@by_identity
def _shown(formula: Term) -> str:
    deadline.check()
    return show(formula)
