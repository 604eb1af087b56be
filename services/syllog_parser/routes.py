"""The parser as a service: concurrent requests share a model batch, and a large one uses every core."""

from syllog import api
from syllog.models.base import ErrorReply
from syllog.models.parsing import ParsedSentence, ParseReply, ParseRequest, Sentence
from syllog.serving.batching import Batcher, isolated
from syllog.serving.seam import Routes
from syllog.settings import Settings
from syllog_parser.service import Parser

# About sixteen short sentences: enough to fill the model's batch, and little for others to wait behind.
BATCH_CHARACTERS = 800
Results = list[ParsedSentence | ErrorReply]


def build(settings: Settings) -> Routes:
    parser = Parser()

    def parse_batch(
        options: tuple[tuple[str, object], ...], sentences: list[str | Sentence]
    ) -> list[Results]:
        def parse_some(some: list[str | Sentence]) -> Results:
            return parser.parse(ParseRequest.model_validate({**dict(options), "sentences": some})).results

        if dict(options)[
            "split"
        ]:  # A text has any number of results, so it can't be told from its neighbour's.
            return [isolated(parse_some, [text]) for text in sentences]
        return [[result] for result in isolated(parse_some, sentences)]

    batcher = Batcher("parser", parse_batch, _characters, BATCH_CHARACTERS, settings.threads)

    def parse(request: ParseRequest) -> ParseReply:
        options = tuple((name, value) for name, value in request if name != "sentences")
        return ParseReply(results=[one for results in batcher(options, request.sentences) for one in results])

    return Routes({api.PARSE: parse}, parser.version, parser.warm)


def _characters(sentence: str | Sentence) -> int:
    return 1 + len(sentence if isinstance(sentence, str) else sentence.text or " ".join(sentence.words or []))
