"""The prover service: formulas or sequents in, verdicts out."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from syllog import deadline
from syllog.errors import SyllogError
from syllog.lexical.taxonomy import japanese
from syllog.logic.reduction import reduce
from syllog.logic.syntax import read
from syllog.logic.terms import Lambda, Term, subterms
from syllog.logic.types import TRUTH, check
from syllog.models.base import ErrorReply, Language
from syllog.models.proving import (
    OUT_OF_TIME,
    DecideReply,
    DecideRequest,
    Finding,
    Formulas,
    ProofOptions,
    ProveRequest,
    Verdict,
)
from syllog.models.questions import Findings, SearchRequest
from syllog_prover.answering.search import search
from syllog_prover.because.reasons import of_formulas
from syllog_prover.captions.knowledge import CaptionKnowledge
from syllog_prover.kbc.service import Kbc
from syllog_prover.knowledge.base import Knowledge, KnowledgeBase
from syllog_prover.preparation import Preparer
from syllog_prover.search.decision import decide
from syllog_prover.verdicts import finding, verdict_of
from syllog_prover.word_entries import WordEntries

_NO_FORMULAS = Formulas(premises=[], hypothesis="")
_TIMED_OUT = Verdict(label="unknown", reason="timeout", because=[OUT_OF_TIME], formulas=_NO_FORMULAS)


class Prover:
    def __init__(self, lexicons: Sequence[Path] = ()) -> None:
        """`lexicons` are files of axioms, such as `syllog learn` writes."""
        self._knowledge = KnowledgeBase(lexicons)
        self.kbc = Kbc(self._knowledge.model)
        self.words = WordEntries(self._knowledge.wordnet)

    @cached_property
    def version(self) -> str:
        paths = [
            p
            for pattern in ("*.py", "phrases.txt", "outcomes.txt", "*.tsv")
            for p in Path(__file__).parent.rglob(pattern)
        ]
        sources = [path.read_bytes() for path in sorted(paths)]
        return hashlib.sha256(b"".join([self._knowledge.version.encode(), *sources])).hexdigest()[:12]

    def warm(self) -> None:
        self._knowledge.warm()
        self.prove(ProveRequest(premises=["Less(1,n)", "dog(rex)"], hypothesis="cat(rex)"))

    def prove(self, request: ProveRequest) -> Verdict:
        is_japanese = japanese.is_among([*request.premises, request.hypothesis])
        try:
            with deadline.limit(request.timeout_ms):
                premises = [_formula(text, f"premise {index}") for index, text in enumerate(request.premises)]
                hypothesis = _formula(request.hypothesis, "the hypothesis")
                task = self.preparer(request, "ja" if is_japanese else "en").from_formulas(
                    premises, hypothesis
                )
                verdict = verdict_of(task, outcome := decide(task), request, premises, hypothesis)
                verdict.because = of_formulas(outcome)
                return verdict
        except deadline.OutOfTime:
            return _TIMED_OUT

    def decide(self, request: DecideRequest) -> DecideReply:
        results: list[Finding | ErrorReply] = []
        for sequent in request.problems:
            try:
                with deadline.limit(sequent.timeout_ms):
                    preparer = self.preparer(sequent, sequent.language, sequent.has_merged_indefinites)
                    results.append(finding(sequent, preparer.from_sequent(sequent)))
            except deadline.OutOfTime:
                results.append(Finding(verdict=_TIMED_OUT))
            except SyllogError as error:
                results.append(ErrorReply.of(error))
        return DecideReply(results=results)

    def search(self, request: SearchRequest) -> Findings:
        sequent = request.sequent
        try:
            with deadline.limit(sequent.timeout_ms):
                preparer = self.preparer(sequent, sequent.language, sequent.has_merged_indefinites)
                return search(request, preparer.from_sequent, self._knowledge.taxonomy.for_request(sequent))
        except deadline.OutOfTime:
            return Findings(notes=[OUT_OF_TIME], doubt="timeout")

    def preparer(self, options: ProofOptions, language: Language, has_merged: bool = False) -> Preparer:
        base = self._knowledge.of(language)
        return Preparer(
            options,
            CaptionKnowledge(base, options, has_merged) if options.same_scene else Knowledge(base, options),
        )


def _formula(text: str, name: str) -> Term:
    deadline.check()
    try:
        formula = read(text)
        check(formula, TRUTH)
        return reduce(formula) if any(isinstance(part, Lambda) for part in subterms(formula)) else formula
    except SyllogError as error:
        raise type(error)(error.code, f"{name}: {error.message}") from error
