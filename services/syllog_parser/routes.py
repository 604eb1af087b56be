"""The parser as a service: concurrent requests share the workers, and a large one uses every core."""

from typing import Any

from syllog import api
from syllog.models.base import ErrorReply
from syllog.models.parsing import ParsedSentence, ParseReply, ParseRequest, Sentence
from syllog.serving.batching import Batcher, isolated
from syllog.serving.seam import Routes
from syllog.settings import Settings
from syllog_parser.service import Parser

# About sixteen short sentences: enough to pay for the hand-over, and little for others to wait behind.
BATCH_CHARACTERS = 800
Results = list[ParsedSentence | ErrorReply]


def build(settings: Settings) -> Routes:
    parser = Parser(*settings.parser_models)

    def parse_batch(options: tuple[tuple[str, Any], ...], sentences: list[str | Sentence]) -> Results:
        return isolated(
            lambda some: parser.parse(ParseRequest(sentences=some, **dict(options))).results, sentences
        )

    batcher = Batcher("parser", parse_batch, _characters, BATCH_CHARACTERS, settings.threads)

    def parse(request: ParseRequest) -> ParseReply:
        if request.split:  # A text has any number of results, which could not be told from its neighbour's.
            return parser.parse(request)
        options = tuple((name, value) for name, value in request if name != "sentences")
        return ParseReply(results=batcher(options, request.sentences))

    return Routes({api.PARSE: parse}, parser.version, parser.warm)


def _characters(sentence: str | Sentence) -> int:
    return 1 + len(sentence if isinstance(sentence, str) else sentence.text or " ".join(sentence.words or []))
