"""What the gateway caches. Errors and timeouts never are."""

from syllog.models.base import ErrorReply
from syllog.models.parsing import ParsedSentence
from syllog.models.proving import Verdict
from syllog.models.semantics import Readings
from syllog.serving.cache import Kind
from syllog.wire import encode

# Bytes in memory, as measured with tracemalloc on captions.
PARSE_BYTES_A_TOKEN = 300
READING_BYTES_A_PREDICATE = 1_000
TERM_BYTES_A_CHARACTER = 20
VERDICT_BYTES = 1_500


def _parse_weight(result: ParsedSentence | ErrorReply) -> int:
    assert isinstance(result, ParsedSentence)
    rendered = sum(len(parse.rendered or "") for parse in result.parses)
    words = sum(len(token.word) for token in result.tokens)
    return PARSE_BYTES_A_TOKEN * len(result.tokens) * (1 + len(result.parses)) + rendered + 2 * words


def _readings_weight(result: Readings | ErrorReply) -> int:
    assert isinstance(result, Readings)
    predicates = [name for reading in result.readings for name in ("", "", *reading.parts_of_speech)]
    extras = (
        extra for reading in result.readings for extra in (reading.derivation, reading.rendered) if extra
    )
    extra_bytes = TERM_BYTES_A_CHARACTER * sum(len(encode(extra)) for extra in extras)
    return READING_BYTES_A_PREDICATE * len(predicates) + sum(map(len, predicates)) + extra_bytes


def _verdict_weight(result: Verdict | ErrorReply) -> int:
    return VERDICT_BYTES + 2 * len(result.model_dump_json())


def _is_answer(result: object) -> bool:
    return not isinstance(result, ErrorReply) and not (
        isinstance(result, Verdict) and result.reason == "timeout"
    )


PARSES: Kind[ParsedSentence | ErrorReply] = Kind(
    "parse", ParsedSentence.model_validate, _parse_weight, _is_answer
)
READINGS: Kind[Readings | ErrorReply] = Kind("reading", Readings.model_validate, _readings_weight, _is_answer)
VERDICTS: Kind[Verdict | ErrorReply] = Kind("verdict", Verdict.model_validate, _verdict_weight, _is_answer)
KBC_SCORES: Kind[float | None] = Kind("kbc", lambda score: score, lambda _: 0)
