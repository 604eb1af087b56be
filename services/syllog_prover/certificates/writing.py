"""Chooses what goes into each kind of certificate."""

from collections.abc import Sequence

from syllog.models.proving import CertificateFormat
from syllog_prover.certificates import coq, tptp
from syllog_prover.search.decision import implication, link_givens
from syllog_prover.search.outcome import Outcome
from syllog_prover.smt import smtlib
from syllog_prover.task import Given, Task


def certificates(formats: Sequence[CertificateFormat], task: Task, outcome: Outcome) -> dict[str, str]:
    written = {}
    if "coq" in formats and outcome.refutation:
        written["coq"] = coq.script(outcome.refutation)
    if "tptp" in formats and (laws := _laws_of_numbers(task, outcome)) is not None:
        written["tptp"] = tptp.script([*laws, *_problem(task, outcome)], task.distinct)
    if "smtlib" in formats:
        written["smtlib"] = smtlib.script(_problem(task, outcome), task.distinct)
    return written


def _laws_of_numbers(task: Task, outcome: Outcome) -> list[Given] | None:
    """None for a proof that no first-order prover could check."""
    if outcome.refutation or not outcome.core:
        return []
    from syllog_prover.certificates.arithmetic import needed_laws  # Z3 is slow to import

    return needed_laws(outcome.core, task.distinct)


def _problem(task: Task, outcome: Outcome) -> list[Given]:
    """The statements that cannot all hold if the verdict is right. For unknown, those of an entailment."""
    supposed = {"inconsistent": [], "contradiction": [task.claim, *task.presuppositions]}
    givens = [
        *task.premises,
        *task.background,
        *supposed.get(outcome.label, [*task.presuppositions, task.goal]),
    ]
    guessed = [
        implication(provider, predicate, arity, link)
        for (provider, predicate, arity), link in (
            outcome.refutation.links() if outcome.refutation else {}
        ).items()
        if provider not in task.providers[predicate]
    ]
    return [*link_givens(task, givens), *guessed, *givens]
