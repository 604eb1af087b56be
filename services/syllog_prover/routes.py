"""The prover and its knowledge model as a service."""

from typing import TypeVar

from syllog import api
from syllog.models.base import ErrorReply
from syllog.models.proving import (
    DecideReply,
    DecideRequest,
    Finding,
    ProofOptions,
    ProveRequest,
    Sequent,
    Verdict,
)
from syllog.models.questions import Findings, SearchRequest
from syllog.serving.batching import isolated
from syllog.serving.call import current
from syllog.serving.seam import Handlers, Routes
from syllog.serving.turns import INTERPRETER
from syllog.settings import Settings
from syllog.wire import time_to_pass_on
from syllog_prover.service import Prover

Options = TypeVar("Options", bound=ProofOptions)


def build(settings: Settings) -> Routes:
    prover = Prover(lexicons=settings.lexicons)

    def prove(request: ProveRequest) -> Verdict:
        current().allow_as_asked(request)
        with INTERPRETER.take("prover"):
            return prover.prove(_with_time_left(request))

    def decide_some(problems: list[Sequent]) -> list[Finding | ErrorReply]:
        with INTERPRETER.take("prover"):
            return prover.decide(DecideRequest(problems=list(map(_with_time_left, problems)))).results

    def decide(request: DecideRequest) -> DecideReply:
        # One at a time, so that other requests get turns and each proof sees what is left of the deadline.
        return DecideReply(results=[isolated(decide_some, [problem])[0] for problem in request.problems])

    def search(request: SearchRequest) -> Findings:
        with INTERPRETER.take("prover"):
            return prover.search(request.model_copy(update={"sequent": _with_time_left(request.sequent)}))

    handlers: Handlers = {
        api.PROVE: prove,
        api.DECIDE: decide,
        api.SEARCH: search,
        api.WORDS: prover.words.look_up,
        api.KBC_SCORE: lambda request: prover.kbc.score(request),
        api.KBC_COMPLETE: lambda request: prover.kbc.complete(request),
    }
    return Routes(handlers, prover.version, prover.warm)


def _with_time_left(options: Options) -> Options:
    left = current().seconds_left("prover")
    if left is None or time_to_pass_on(left) >= options.timeout_ms:
        return options
    return options.model_copy(update={"timeout_ms": time_to_pass_on(left)})
