"""The parser as a service. A request's sentences are spread over the cores while those are idle."""

from syllog import api, deadline
from syllog.models.base import ErrorReply
from syllog.models.parsing import ParsedSentence, ParseReply, ParseRequest, Sentence
from syllog.serving.batching import in_parallel, isolated, slices
from syllog.serving.call import current
from syllog.serving.seam import Routes
from syllog.settings import Settings
from syllog_parser.service import RUN, Parser

Results = list[ParsedSentence | ErrorReply]


def build(settings: Settings) -> Routes:
    parser = Parser(*settings.parser_models)

    def parse(request: ParseRequest) -> ParseReply:
        if request.split:  # The limit on its sentences is for all of its texts together.
            return parser.parse(request)

        def parse_some(sentences: list[str | Sentence]) -> Results:
            return parser.parse(request.model_copy(update={"sentences": sentences})).results

        def parse_in_time(sentences: list[str | Sentence]) -> Results:
            results = isolated(parse_some, sentences)
            deadline.check()
            return results

        threads = settings.threads if current().spare_cores else 1
        runs = list(slices(request.sentences, lambda _: 1, RUN if threads == 1 else 1))
        return ParseReply(results=in_parallel(parse_in_time, runs, threads))

    return Routes({api.PARSE: parse}, parser.version, parser.warm)
