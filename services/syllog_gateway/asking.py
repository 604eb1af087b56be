"""`/v1/ask`: a question over sentences. Semantics reads it, and one search by the prover answers it."""

from collections.abc import Sequence

from syllog import api
from syllog.errors import DeadlineExceeded, restore
from syllog.models.answers import Answer, Proven, Unsettled
from syllog.models.base import ErrorReply, Language
from syllog.models.gateway import EntailRequest
from syllog.models.parsing import ParseRequest, Sentence
from syllog.models.proving import OUT_OF_TIME, Problem, ProofOptions, ResolveRequest
from syllog.models.questions import (
    AskRequest,
    Findings,
    Open,
    QuestionReading,
    ReadQuestionRequest,
    SearchRequest,
)
from syllog.models.semantics import Derivation, Reading
from syllog.serving.call import current, within
from syllog.serving.seam import Service
from syllog_gateway.consensus import live
from syllog_gateway.pipeline import MARGIN, NBEST, Pipeline

LATE = Answer(because=[OUT_OF_TIME])
_MOST_EXPLAINED = 5


class Asker:
    def __init__(self, pipeline: Pipeline, semantics: Service, prover: Service) -> None:
        self._pipeline, self._semantics, self._prover = pipeline, semantics, prover

    def ask(self, request: AskRequest) -> Answer:
        with within(current()) as call:
            call.allow_as_asked(request)
            try:
                if readings := self.read(request.question, request.language):
                    premises = self.premises(request.premises, request.language, "premises")
                    texts = [*request.premises, request.question]
                    return _answer(self.search(premises, readings, texts, request), request.question)
            except DeadlineExceeded:
                return LATE
        fields = dict(request)
        verdict = self._pipeline.entail(EntailRequest(hypothesis=fields.pop("question"), **fields))
        if verdict.label in ("unknown", "inconsistent"):
            return Answer(verdict="unknown", because=verdict.because)
        return Answer(
            verdict="yes" if verdict.label == "entailment" else "no", complete=True, because=verdict.because
        )

    def read(self, text: str, language: Language, is_phrase: bool = False) -> list[QuestionReading]:
        sentence = Sentence(text=text, root="NP") if is_phrase else text
        request = ParseRequest(sentences=[sentence], language=language, nbest=NBEST, margin=MARGIN)
        (parsed,) = self._pipeline.parse(request).results
        if isinstance(parsed, ErrorReply):
            raise restore(
                parsed.error.code, f"{'phrase' if is_phrase else 'question'}: {parsed.error.message}"
            )
        derivations = [
            Derivation(tree=one.tree, score=one.score, complete=one.complete) for one in parsed.parses
        ]
        question = ReadQuestionRequest(derivations=derivations, language=language, is_phrase=is_phrase)
        return self._semantics.call(api.READ_QUESTION, question).readings

    def premises(self, texts: Sequence[str], language: Language, field: str) -> list[list[Reading]]:
        found = []
        for index, result in enumerate(self._pipeline.readings(texts, language)):
            if isinstance(result, ErrorReply):
                raise restore(result.error.code, f"{field}[{index}]: {result.error.message}")
            found.append(result.readings)
        return found

    def search(
        self,
        premises: list[list[Reading]],
        readings: list[QuestionReading],
        texts: list[str],
        options: ProofOptions,
        candidates: list[str] | None = None,
    ) -> Findings:
        """The findings of the first reading of the question that has any answer."""
        fields = {name: getattr(options, name) for name in ProofOptions.model_fields}
        best, tried = [one[:1] for one in premises], []
        for reading in readings:
            problem = Problem(premises=best, hypothesis=[reading.claim], texts=texts, **fields)
            tried.append(found := self._search(problem, reading, candidates))
            if found.proven or found.excluded or found.conflict or found.doubt == "timeout":
                used = {index for one in (*found.proven, *found.excluded) for index in one.premises_used}
                if rivals := {
                    index: others[1:2] for index in used if len(others := live(premises[index])) > 1
                }:
                    problem.premises = [rivals.get(index, one) for index, one in enumerate(best)]
                    _keep_agreed(found, self._search(problem, reading, candidates), texts, set(rivals))
                return found
        return next((found for found in reversed(tried) if found.possible), tried[0])

    def _search(self, problem: Problem, reading: QuestionReading, candidates: list[str] | None) -> Findings:
        """Withdraws identities for as long as they make the premises conflict."""
        (sequent,) = self._semantics.call(api.RESOLVE, ResolveRequest(problems=[problem])).results
        if isinstance(sequent, ErrorReply):
            raise restore(sequent.error.code, sequent.error.message)
        request = SearchRequest(sequent=sequent, question=reading.question, candidates=candidates)
        found = self._prover.call(api.SEARCH, request)
        if doubted := [text for text in found.identities if text not in problem.withdrawn]:
            problem = problem.model_copy(update={"withdrawn": [*problem.withdrawn, *doubted]})
            return self._search(problem, reading, candidates)
        return found


def _keep_agreed(found: Findings, rival: Findings, texts: list[str], ambiguous: set[int]) -> None:
    """An answer stands only if the rival readings of its sentences give it too."""
    for settled, others in ((found.proven, rival.proven), (found.excluded, rival.excluded)):
        agreed = {(one.text, one.id) for one in others}
        for one in [one for one in settled if (one.text, one.id) not in agreed]:
            if quoted := [f"“{texts[index]}”" for index in one.premises_used if index in ambiguous]:
                settled.remove(one)
                missing = [f"Which way {text} is meant." for text in quoted]
                because = [
                    f"{text} can be read in two ways, and only one settles {one.text}." for text in quoted
                ]
                found.possible.append(Open(text=one.text, id=one.id, missing=missing, because=because))
                found.is_complete = False
                found.count = found.count and min(found.count, rival.count or 0)


def _answer(found: Findings, question: str) -> Answer:
    because = [line for one in found.proven[:_MOST_EXPLAINED] for line in one.because]
    if (more := len(found.proven) - _MOST_EXPLAINED) > 0:
        because.append(f"So it is with {more} more.")
    because += [line for one in found.possible[:_MOST_EXPLAINED] for line in one.because]
    because += found.notes
    if not (found.proven or found.conflict or found.is_complete or found.doubt == "timeout"):
        because.append(f"So nothing is known to answer “{question}”")
    return Answer(
        answers=[Proven(text=a.text, id=a.id, value=a.value, base_unit=a.base_unit) for a in found.proven],
        possible=[Unsettled(text=one.text, id=one.id, missing=one.missing) for one in found.possible],
        count=found.count,
        complete=found.is_complete,
        because=list(dict.fromkeys(because)),
    )
