"""The Python client of a running server."""

from collections.abc import Sequence
from types import TracebackType
from typing import Any, Self

import httpx

from syllog import api, wire
from syllog.addresses import is_loopback
from syllog.api import Operation, Q, R
from syllog.errors import InvalidInput, Unavailable
from syllog.limits import MAX_TIMEOUT_MS
from syllog.models.answers import Answer
from syllog.models.embeddings import AffordanceReply, AnalogyReply
from syllog.models.gateway import EntailBatchReply, EntailRequest
from syllog.models.parsing import ParseReply
from syllog.models.proving import Verdict
from syllog.models.robot import Grounding, Interpretation, Skill
from syllog.models.semantics import ComposeReply
from syllog.models.sites import Decision, FactsReply, RulesReply, Thing

CONNECT_SECONDS = 3.0


class Client:
    """A refusal is raised as the `SyllogError` that caused it. Safe to share between threads.

    `timeout` is in seconds. Without one, a call waits as long as a server may take over its largest request.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        api_key: str | None = None,
        timeout: float | None = None,
        use_cache: bool = True,
    ) -> None:
        headers = {"content-type": "application/json"}
        if api_key:
            headers["authorization"] = f"Bearer {api_key}"
        if not use_cache:
            headers["cache-control"] = "no-cache"
        if timeout:
            headers[wire.TIMEOUT] = str(wire.time_to_pass_on(timeout))
        seconds = timeout or MAX_TIMEOUT_MS / 1000 + CONNECT_SECONDS
        try:
            address = httpx.URL(url if "://" in url else f"http://{url}")
            is_local = is_loopback(address.host) or address.host in ("0.0.0.0", "::")
            self._http = httpx.Client(
                base_url=address,
                # A client with its own transport ignores `http_proxy`, which would see key and sentences.
                transport=httpx.HTTPTransport() if is_local else None,
                headers=headers,
                timeout=httpx.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)),
            )
        except httpx.InvalidURL as error:
            raise InvalidInput("bad_url", f"{url!r} is not a URL: {error}") from error

    def entail(self, premises: Sequence[str], hypothesis: str, **options: Any) -> Verdict:
        return self.ask(api.ENTAIL, premises=premises, hypothesis=hypothesis, **options)

    def answer(self, premises: Sequence[str], question: str, **options: Any) -> Answer:
        return self.ask(api.ASK, premises=premises, question=question, **options)

    def entail_batch(
        self, problems: Sequence[EntailRequest | dict[str, Any]], **options: Any
    ) -> EntailBatchReply:
        return self.ask(api.ENTAIL_BATCH, problems=problems, **options)

    def prove(self, premises: Sequence[str], hypothesis: str, **options: Any) -> Verdict:
        return self.ask(api.PROVE, premises=premises, hypothesis=hypothesis, **options)

    def parse(self, sentences: Sequence[str], **options: Any) -> ParseReply:
        return self.ask(api.PARSE, sentences=sentences, **options)

    def compose(self, sentences: Sequence[str] | None = None, **options: Any) -> ComposeReply:
        return self.ask(api.COMPOSE, sentences=sentences, **options)

    def analogy(self, a: str, b: str, c: str, **options: Any) -> AnalogyReply:
        return self.ask(api.ANALOGY, a=a, b=b, c=c, **options)

    def affordance(self, known: Sequence[tuple[str, str]], target: str, **options: Any) -> AffordanceReply:
        return self.ask(api.AFFORDANCE, known=known, target=target, **options)

    def interpret(
        self, text: str, skills: Sequence[Skill | dict[str, Any]], **options: Any
    ) -> Interpretation:
        return self.ask(api.INTERPRET, text=text, skills=skills, **options)

    def ground(
        self, phrase: str, facts: Sequence[str], candidates: Sequence[str], **options: Any
    ) -> Grounding:
        return self.ask(api.GROUND, phrase=phrase, facts=facts, candidates=candidates, **options)

    def put_rules(self, site: str, document: str, **options: Any) -> RulesReply:
        return self.ask(api.PUT_RULES, name=site, document=document, **options)

    def patch_facts(
        self, site: str, upsert: Sequence[Thing | dict[str, Any]] = (), **options: Any
    ) -> FactsReply:
        return self.ask(api.PATCH_FACTS, name=site, upsert=upsert, **options)

    def ask_site(self, site: str, question: str, **options: Any) -> Answer:
        return self.ask(api.ASK_SITE, name=site, question=question, **options)

    def decide(self, site: str, question: str, **options: Any) -> Decision:
        return self.ask(api.DECIDE_SITE, name=site, question=question, **options)

    def ask(self, operation: Operation[Any, R], **fields: Any) -> R:
        """Any operation of `syllog.api`, by its request's fields and, for a site or space, its `name`."""
        path = {key: fields.pop(key) for key in operation.path_names if key in fields}
        return self.call(operation, operation.request and wire.validate(operation.request, fields), **path)

    def call(self, operation: Operation[Q, R], request: Q, **path: str) -> R:
        return self.timed_call(operation, request, **path)[0]

    def timed_call(self, operation: Operation[Q, R], request: Q, **path: str) -> tuple[R, dict[str, float]]:
        """The reply, and the server's seconds by stage."""
        body = None if request is None else wire.encode(request.model_dump(mode="json", exclude_unset=True))
        server = f"the server at {self._http.base_url.netloc.decode()}"
        try:
            response = self._http.request(operation.method, operation.url(**path), content=body)
        except httpx.HTTPError as error:
            raise Unavailable("unreachable", f"{server} did not answer ({error}); is it running?") from error
        reply = wire.read_reply(operation.reply, response.status_code, response.content, server)
        return reply, wire.read_timing(response.headers.get(wire.TIMING, ""))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
