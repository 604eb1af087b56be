"""The public operations. A new one is declared in `syllog.api` and given its handler here."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from syllog import api
from syllog.api import Q, R
from syllog.models.gateway import EntailBatchReply, EntailBatchRequest, EntailRequest
from syllog.models.robot import InterpretRequest
from syllog.serving.call import current
from syllog.serving.seam import Handlers, Routes, Service
from syllog_gateway import asking
from syllog_gateway.asking import Asker
from syllog_gateway.grounding import ground
from syllog_gateway.pipeline import Pipeline, timed_out
from syllog_gateway.sites.service import Sites
from syllog_gateway.web import page

PASSED_ON: dict[str, list[api.Operation[Any, Any]]] = {
    "prover": [api.KBC_COMPLETE],
    "embeddings": [
        api.ANALOGY,
        api.CHOOSE,
        api.OFFSETS,
        api.SIMILARITY,
        api.NEIGHBOURS,
        api.RELATION,
        api.AFFORDANCE,
        api.PUT_SPACE,
        api.GET_SPACE,
        api.DELETE_SPACE,
    ],
}
LATE = timed_out("the deadline passed; allow more time")


def _or_late(handler: Callable[[Q], R], late_reply: Callable[[Q], R]) -> Callable[[Q], R]:
    def handle(request: Q) -> R:
        current().late_reply = late_reply(request)
        return handler(request)

    return handle


def _all_late(request: EntailBatchRequest) -> EntailBatchReply:
    return EntailBatchReply(results=[LATE] * len(request.problems))


def _lazily(module: str) -> ModuleType:
    """Imported on first use, so that other commands do not wait for its word lists."""
    return import_module(module)


def build(pipeline: Pipeline, parts: Mapping[str, Service], sites: Sites, version: str) -> Routes:
    asker = Asker(pipeline, parts["semantics"], parts["prover"])
    handlers: Handlers = {
        api.ASK: _or_late(asker.ask, lambda _: asking.LATE),
        api.ENTAIL: _or_late(pipeline.entail, lambda _: LATE),
        api.ENTAIL_BATCH: _or_late(pipeline.entail_batch, _all_late),
        api.PARSE: pipeline.parse,
        api.COMPOSE: pipeline.compose,
        api.PROVE: _or_late(pipeline.prove, lambda _: LATE),
        api.KBC_SCORE: pipeline.score,
        api.INTERPRET: lambda request: _lazily("syllog_gateway.interpreting").interpret(
            parts, sites, request
        ),
        api.GROUND: partial(ground, asker),
        **{
            operation: partial(parts[name].call, operation)
            for name, operations in PASSED_ON.items()
            for operation in operations
        },
        api.PUT_RULES: sites.put_rules,
        api.PATCH_FACTS: sites.patch_facts,
        api.ASK_SITE: sites.ask,
        api.DECIDE_SITE: sites.decide,
        api.GET_SITE: sites.get,
        api.LIST_SITES: sites.names,
        api.DELETE_SITE: sites.delete,
        api.INDEX: lambda _: page(),
    }

    def warm() -> None:
        for part in parts.values():
            part.start()
        sites.warm()
        _lazily("syllog_gateway.interpreting")
        if pipeline.is_local:
            pipeline.entail(EntailRequest.model_validate(api.ENTAIL.example))
            handlers[api.INTERPRET](InterpretRequest.model_validate(api.INTERPRET.example))

    def close() -> None:
        for part in parts.values():
            part.close()

    return Routes(handlers, version, warm, close, parts, held=sites.held)
