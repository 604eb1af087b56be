"""Text to verdict: one call to each of parser, semantics and prover, with a cache in front of each result."""

from collections.abc import Sequence
from typing import TypeVar

from syllog import api, deadline
from syllog.ccg.auto import read_auto
from syllog.ccg.tree import Tree, is_complete
from syllog.errors import DeadlineExceeded, SyllogError, restore
from syllog.limits import MAX_ITEMS
from syllog.models.base import ErrorReply, Language
from syllog.models.gateway import ComposeRequest, EntailBatchReply, EntailBatchRequest, EntailRequest
from syllog.models.kbc import KbcScoreReply, KbcScoreRequest
from syllog.models.parsing import ParsedSentence, ParseReply, ParseRequest
from syllog.models.proving import OUT_OF_TIME, Formulas, Problem, ProofOptions, ProveRequest, Verdict
from syllog.models.semantics import (
    ComposeOptions,
    ComposeReply,
    Derivation,
    DerivationsRequest,
    Reading,
    Readings,
)
from syllog.serving.batching import in_parallel, slices
from syllog.serving.cache import Store, cached
from syllog.serving.call import current, within
from syllog.serving.seam import Local, Service
from syllog.wire import encode
from syllog_gateway import consensus
from syllog_gateway.remembered import KBC_SCORES, PARSES, READINGS, VERDICTS

# The prover chooses among this many parses, those within this log-probability of the best.
NBEST = 4
MARGIN = 3.0
FORMULAS_ONLY = ComposeOptions()

# The most text in one call to a service, which bounds the memory that its trees take.
CALL_CHARACTERS = 20_000
# In one process a call costs nothing, and short runs let one be parsed while another is being proved.
LOCAL_RUN_CHARACTERS = 1_500

Result = TypeVar("Result")
Outcome = Verdict | ErrorReply


class Pipeline:
    def __init__(
        self, parser: Service, semantics: Service, prover: Service, store: Store, threads: int
    ) -> None:
        self._parser = parser
        self._semantics = semantics
        self._prover = prover
        self._store = store
        self._threads = threads + 1
        self.is_local = all(isinstance(part, Local) for part in (parser, semantics, prover))
        self._run_characters = LOCAL_RUN_CHARACTERS if self.is_local else CALL_CHARACTERS

    def entail(self, request: EntailRequest) -> Verdict:
        return _or_raise(self.entail_batch(EntailBatchRequest(problems=[request])).results[0])

    def entail_batch(self, request: EntailBatchRequest) -> EntailBatchReply:
        scope = ["text", *self._reading_scope(), self._prover.version]
        keys = [_question(problem) for problem in request.problems]
        # Of problems that differ in their timeout alone, the most patient is the one to run.
        by_key = dict(sorted(zip(keys, request.problems, strict=True), key=lambda pair: pair[1].timeout_ms))

        def decide(missing: list[str]) -> list[Outcome]:
            runs = list(slices([by_key[key] for key in missing], _characters, self._run_characters))
            return in_parallel(self._decide_in_time, runs, self._threads)

        with within(current()) as call:
            if request.timeout_ms:
                call.allow(request.timeout_ms)
            else:
                call.allow_as_asked(*request.problems)
            return EntailBatchReply(results=_counted(cached(self._store, VERDICTS, scope, keys, decide)))

    def prove(self, request: ProveRequest) -> Verdict:
        def prove(_: list[str]) -> list[Outcome]:
            try:
                return [self._prover.call(api.PROVE, request)]
            except DeadlineExceeded as error:
                return [timed_out(error.message)]

        scope = ["formulas", self._prover.version]
        with within(current()) as call:
            call.allow_as_asked(request)
            return _or_raise(_counted(cached(self._store, VERDICTS, scope, [_question(request)], prove))[0])

    def parse(self, request: ParseRequest) -> ParseReply:
        if request.split:  # Its results don't pair up with its texts.
            return self._parser.call(api.PARSE, request)
        keys = [encode(sentence).decode() for sentence in request.sentences]
        by_key = dict(zip(keys, request.sentences, strict=True))

        def parse(missing: list[str]) -> list[ParsedSentence | ErrorReply]:
            rest = request.model_copy(update={"sentences": [by_key[key] for key in missing]})
            return self._parser.call(api.PARSE, rest).results

        scope = [self._parser.version, request.model_dump_json(exclude={"sentences"})]
        return ParseReply(results=cached(self._store, PARSES, scope, keys, parse))

    def compose(self, request: ComposeRequest) -> ComposeReply:
        options = ComposeOptions(formats=request.formats, terms=request.terms)
        if request.trees is None:
            return ComposeReply(results=self.readings(request.sentences or [], request.language, options))
        derivations = list(map(_as_derivations, request.trees))
        return ComposeReply(results=self._compose(derivations, request.language, options))

    def score(self, request: KbcScoreRequest) -> KbcScoreReply:
        if len(request.triples) > MAX_ITEMS:  # A bulk job would flush the cache, and is quicker without it.
            return self._prover.call(api.KBC_SCORE, request)
        keys = [triple.model_dump_json() for triple in request.triples]
        by_key = dict(zip(keys, request.triples, strict=True))

        def score(missing: list[str]) -> list[float | None]:
            return self._prover.call(
                api.KBC_SCORE, KbcScoreRequest(triples=[by_key[k] for k in missing])
            ).scores

        return KbcScoreReply(scores=cached(self._store, KBC_SCORES, [self._prover.version], keys, score))

    def readings(
        self, sentences: Sequence[str], language: Language = "en", options: ComposeOptions = FORMULAS_ONLY
    ) -> list[Readings | ErrorReply]:
        def read_run(run: list[str]) -> list[Readings | ErrorReply]:
            request = ParseRequest(
                sentences=list(run), language=language, nbest=NBEST, margin=MARGIN, write_out=True
            )
            results = self._parser.call(api.PARSE, request).results
            return self._compose(list(map(_parses_as_derivations, results)), language, options)

        def read(missing: list[str]) -> list[Readings | ErrorReply]:
            runs = list(slices(missing, _sentence_size, self._run_characters))
            return in_parallel(read_run, runs, self._threads)

        scope = [*self._reading_scope(), language, options.model_dump_json()]
        return cached(self._store, READINGS, scope, sentences, read)

    def problems(self, requests: Sequence[EntailRequest]) -> list[Problem | ErrorReply]:
        """Each request with readings in place of its sentences, or the error of one that has none."""
        found: dict[Language, dict[str, Readings | ErrorReply]] = {}
        for language in dict.fromkeys(request.language for request in requests):
            texts = [text for one in requests if one.language == language for text in _sentences(one)]
            found[language] = dict(zip(texts, self.readings(texts, language), strict=True))
        return [_problem(request, found[request.language]) for request in requests]

    def decide(self, problems: Sequence[Problem | ErrorReply]) -> list[Outcome]:
        sound = [problem for problem in problems if isinstance(problem, Problem)]
        verdicts = consensus.decide(self._semantics, self._prover, sound)
        return [_as_outcome(result) for result in _among_errors(problems, verdicts)]

    def _decide_in_time(self, requests: list[EntailRequest]) -> list[Outcome]:
        try:
            current().seconds_left("earlier problems")
            return self.decide(self.problems(requests))
        except DeadlineExceeded as error:
            return [timed_out(error.message)] * len(requests)

    def _compose(
        self, sentences: list[list[Derivation] | ErrorReply], language: Language, options: ComposeOptions
    ) -> list[Readings | ErrorReply]:
        request = DerivationsRequest(
            sentences=[s for s in sentences if isinstance(s, list)], language=language, **dict(options)
        )
        composed = self._semantics.call(api.DERIVATIONS, request).results if request.sentences else []
        return _among_errors(sentences, composed)

    def _reading_scope(self) -> list[str | None]:
        return [self._parser.version, self._semantics.version]


def _sentences(request: EntailRequest) -> list[str]:
    return [*request.premises, request.hypothesis]


def _sentence_size(text: str) -> int:
    """Never so small that a call could hold more sentences than the parser takes."""
    return max(len(text), CALL_CHARACTERS // MAX_ITEMS)


def _characters(request: EntailRequest) -> int:
    deadline.check()
    return sum(map(_sentence_size, _sentences(request)))


def _question(request: ProofOptions) -> str:
    return request.model_dump_json(exclude={"timeout_ms"})


def _as_derivations(tree: Tree | str) -> list[Derivation] | ErrorReply:
    deadline.check()
    try:
        tree = read_auto(tree) if isinstance(tree, str) else tree
    except SyllogError as error:
        return ErrorReply.of(error)
    return [Derivation(tree=tree, complete=is_complete(tree))]


def _parses_as_derivations(result: ParsedSentence | ErrorReply) -> list[Derivation] | ErrorReply:
    if isinstance(result, ErrorReply):
        return result
    return [
        Derivation(tree=parse.tree, score=parse.score, complete=parse.complete) for parse in result.parses
    ]


def _problem(request: EntailRequest, found: dict[str, Readings | ErrorReply]) -> Problem | ErrorReply:
    sentences: list[list[Reading]] = []
    for index, text in enumerate(_sentences(request)):
        if isinstance(result := found[text], ErrorReply):
            place = f"premises[{index}]" if index < len(request.premises) else "hypothesis"
            return ErrorReply.of(SyllogError(result.error.code, f"{place}: {result.error.message}"))
        sentences.append(result.readings)
    options = {name: getattr(request, name) for name in ProofOptions.model_fields}
    return Problem(premises=sentences[:-1], hypothesis=sentences[-1], texts=_sentences(request), **options)


def _among_errors(inputs: Sequence[object], outputs: Sequence[Result]) -> list[Result | ErrorReply]:
    """Puts the outputs of the sound inputs back among the errors of the others."""
    remaining = iter(outputs)
    return [item if isinstance(item, ErrorReply) else next(remaining) for item in inputs]


def _as_outcome(result: Outcome) -> Outcome:
    if isinstance(result, ErrorReply) and result.error.code == DeadlineExceeded.CODE:
        return timed_out(result.error.message)
    return result


def timed_out(cause: str) -> Verdict:
    return Verdict(
        label="unknown",
        reason="timeout",
        missing=[cause],
        because=[OUT_OF_TIME],
        formulas=Formulas(premises=[], hypothesis=""),
    )


def _counted(outcomes: list[Outcome]) -> list[Outcome]:
    call = current()
    for outcome in outcomes:
        if isinstance(outcome, Verdict):
            call.count("verdicts", outcome.label, outcome.reason)
    return outcomes


def _or_raise(outcome: Outcome) -> Verdict:
    if isinstance(outcome, ErrorReply):
        raise restore(outcome.error.code, outcome.error.message)
    return outcome
