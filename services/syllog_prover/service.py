"""The prover service: formulas or readings in, verdicts out."""

import hashlib
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from syllog.errors import SyllogError
from syllog.logic.reduction import reduce
from syllog.logic.syntax import read, show
from syllog.logic.terms import Lambda, Term, subterms
from syllog.logic.types import TRUTH, check
from syllog.models.base import ErrorReply
from syllog.models.proving import (
    DecideReply,
    DecideRequest,
    Formulas,
    Problem,
    ProofOptions,
    ProveRequest,
    Verdict,
)
from syllog.models.semantics import Reading
from syllog_prover.agreement import alternatives, plausible
from syllog_prover.certificates.writing import certificates
from syllog_prover.explanation import explain, explain_core
from syllog_prover.kbc.service import Kbc
from syllog_prover.knowledge.base import KnowledgeBase
from syllog_prover.preparation import Prepared, Preparer
from syllog_prover.search.decision import Outcome, decide
from syllog_prover.task import Deadline, OutOfTime
from syllog_prover.word_entries import WordEntries


class Prover:
    def __init__(self, lexicons: Sequence[Path] = ()) -> None:
        """`lexicons` are files of axioms, such as `syllog learn` writes."""
        self._knowledge = KnowledgeBase(lexicons)
        self.kbc = Kbc(self._knowledge.model)
        self.words = WordEntries(self._knowledge.wordnet)

    @cached_property
    def version(self) -> str:
        sources = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
        return hashlib.sha256(b"".join([self._knowledge.version.encode(), *sources])).hexdigest()[:12]

    def warm(self) -> None:
        self._knowledge.warm()
        self.prove(ProveRequest(premises=["Less(1,n)", "dog(rex)"], hypothesis="cat(rex)"))

    def prove(self, request: ProveRequest) -> Verdict:
        deadline = Deadline.after(request.timeout_ms)
        premises = [_formula(text, f"premise {index}") for index, text in enumerate(request.premises)]
        knowledge = self._knowledge.about([*request.premises, request.hypothesis])
        prepared = _preparer(knowledge, request).from_formulas(
            premises, _formula(request.hypothesis, "the hypothesis")
        )
        return _verdict(prepared, self._outcome(prepared, request, deadline), request)

    def decide(self, request: DecideRequest) -> DecideReply:
        results: list[Verdict | ErrorReply] = []
        for problem in request.problems:
            try:
                results.append(self._decide(problem))
            except SyllogError as error:
                results.append(ErrorReply.of(error))
        return DecideReply(results=results)

    def _decide(self, problem: Problem) -> Verdict:
        deadline = Deadline.after(problem.timeout_ms)
        sentences = [
            plausible(readings, problem.same_scene) for readings in [*problem.premises, problem.hypothesis]
        ]
        best = [readings[0] for readings in sentences]
        preparer = _preparer(self._knowledge.about(w for r in best for w in r.parts_of_speech), problem)
        prepared = preparer.from_readings(best[:-1], best[-1])
        outcome = self._outcome(prepared, problem, deadline)
        if outcome.label == "unknown" and outcome.came_close:
            for choice in alternatives(sentences, problem.same_scene):
                other = preparer.from_readings(choice[:-1], choice[-1])
                found = self._outcome(other, problem, deadline)
                if found.label in ("entailment", "contradiction") or found.reason == "timeout":
                    return _verdict(other, found, problem)
        if outcome.reason in ("not_provable", "unparsed") and prepared.unusable:
            outcome.reason = "unparsed"
            outcome.missing = [_gap(index, best) for index in prepared.unusable] + outcome.missing
        return _verdict(prepared, outcome, problem)

    def _outcome(self, prepared: Prepared, options: ProofOptions, deadline: Deadline) -> Outcome:
        if len(prepared.premises) in prepared.unusable:
            return Outcome("unknown", "unparsed")
        if options.knowledge == "kbc":
            prepared.task.guess = partial(
                self._knowledge.abducer.guess, prepared.theory.pos, options.same_scene
            )
        try:
            return decide(prepared.task, deadline)
        except OutOfTime:
            return Outcome("unknown", "timeout")


def _preparer(knowledge: KnowledgeBase, options: ProofOptions) -> Preparer:
    return Preparer(options, knowledge.links(options), knowledge.phrases(options))


def _formula(text: str, name: str) -> Term:
    try:
        formula = read(text)
        check(formula, TRUTH)
        return reduce(formula) if any(isinstance(part, Lambda) for part in subterms(formula)) else formula
    except SyllogError as error:
        raise type(error)(error.code, f"{name}: {error.message}") from error


def _gap(index: int, readings: list[Reading]) -> str:
    name = "the hypothesis" if index == len(readings) - 1 else f"P{index}"
    lost = ", ".join(readings[index].approximations) or "what it leaves out"
    return f"{name} was not fully understood ({lost})"


def _verdict(prepared: Prepared, outcome: Outcome, options: ProofOptions) -> Verdict:
    axioms = list({(axiom.head, axiom.relation, axiom.tail): axiom for axiom in outcome.axioms}.values())
    if outcome.refutation:
        proof = explain(outcome.refutation)
    else:
        proof = explain_core(outcome.core, axioms) if outcome.core else []
    hypothesis = prepared.claim if outcome.label == "contradiction" else prepared.goal
    return Verdict(
        label=outcome.label,
        reason=outcome.reason,
        premises_used=sorted({given.premise for given in outcome.core if given.role == "premise"}),
        axioms=axioms,
        proof=proof,
        missing=outcome.missing,
        formulas=Formulas(
            premises=[show(premise) for premise in prepared.premises], hypothesis=show(hypothesis)
        ),
        certificates=certificates(options.certificates, prepared.task, outcome),
    )
