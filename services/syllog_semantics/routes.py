"""Semantics as a service."""

from syllog import api
from syllog.models.base import ErrorReply
from syllog.models.semantics import ComposeReply, Derivation, DerivationsRequest, Readings
from syllog.serving.batching import isolated
from syllog.serving.seam import Routes
from syllog.serving.turns import INTERPRETER
from syllog.settings import Settings
from syllog_semantics.service import Semantics

SENTENCES_A_TURN = 4


def build(settings: Settings) -> Routes:
    semantics = Semantics(templates=settings.templates)

    def compose(request: DerivationsRequest) -> ComposeReply:
        def compose_some(some: list[list[Derivation]]) -> list[Readings | ErrorReply]:
            return semantics.compose(request.model_copy(update={"sentences": some})).results

        results: list[Readings | ErrorReply] = []
        for start in range(0, len(request.sentences), SENTENCES_A_TURN):
            with INTERPRETER.take("semantics"):
                results += isolated(compose_some, request.sentences[start : start + SENTENCES_A_TURN])
        return ComposeReply(results=results)

    return Routes({api.DERIVATIONS: compose}, semantics.version)
