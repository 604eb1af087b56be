"""Takes what was said through the parser and semantics, for the robot package to fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from syllog import api
from syllog.errors import restore
from syllog.meaning.clauses import Analysis
from syllog.meaning.phrases import Word
from syllog.models.base import ErrorReply
from syllog.models.clauses import ClausesRequest
from syllog.models.parsing import Constraint, Parse, ParsedSentence, ParseRequest, Sentence
from syllog.models.semantics import Derivation
from syllog.serving.seam import Callee
from syllog_robot import ports
from syllog_robot.speech.hearing import Speech

# Parses within MARGIN of the best log-probability are kept.
NBEST, MARGIN = 6, 8.0
_VERBS = (r"(S[b]\NP)/NP", r"S[b]\NP")
# With it before them, phrases that have no verb are parsed as a verb's arguments.
_CARRIER = "get "


@dataclass(frozen=True)
class CommandReader:
    parser: Callee
    semantics: Callee

    def read(self, speech: Speech) -> list[ports.Sentence]:
        results = self.parse([speech.fluent], split=True)
        for result in results:
            if isinstance(result, ErrorReply):
                raise restore(result.error.code, result.error.message)
        return [_Parsed(self, speech, one) for one in results if isinstance(one, ParsedSentence)]

    def read_verbless(self, speech: Speech) -> ports.Sentence | None:
        (result,) = self.parse([Sentence(text=_CARRIER + speech.fluent, root=_VERBS[1])])
        return _Parsed(self, speech, result, len(_CARRIER)) if isinstance(result, ParsedSentence) else None

    def parse(
        self, texts: Sequence[str | Sentence], split: bool = False
    ) -> list[ParsedSentence | ErrorReply]:
        request = ParseRequest(sentences=list(texts), nbest=NBEST, margin=MARGIN, split=split)
        return self.parser.call(api.PARSE, request).results


@dataclass
class _Parsed:
    reader: CommandReader
    speech: Speech
    sentence: ParsedSentence
    shift: int = 0
    _best: Analysis | None = None

    @property
    def best(self) -> Analysis:
        """Not a `cached_property`: in Python 3.11 that holds one lock for all instances during the call."""
        self._best = self._best or self._analyse(self.sentence.parses[0])
        return self._best

    def others(self, verbs: Sequence[Word], within: float) -> Iterator[tuple[Analysis, float]]:
        top = self.sentence.parses[0].score
        for parse in self.sentence.parses[1:]:
            if top - parse.score < within:
                yield self._analyse(parse), top - parse.score
        for result in self.reader.parse(self._with_verbs(verbs)) if verbs and not self.shift else ():
            for parse in result.parses[:2] if isinstance(result, ParsedSentence) else ():
                if parse.complete and (doubt := max(0.0, top - parse.score) / 3) < within:
                    yield self._analyse(parse), doubt

    def _with_verbs(self, verbs: Sequence[Word]) -> list[Sentence]:
        tokens = self.sentence.tokens
        text = " " * tokens[0].start + self.speech.fluent[tokens[0].start : tokens[-1].end]
        starts = [verb.start for verb in verbs[:3]]
        places = [index for index, token in enumerate(tokens) if token.start in starts]
        options = [
            [Constraint(start=at, end=at + 1, category=category) for at in chosen]
            for chosen in [[place] for place in places] + [places] * (len(places) > 1)
            for category in _VERBS
        ]
        if self.best.opens_with_condition:  # it ends where the command begins
            options += [
                [Constraint(start=0, end=at), Constraint(start=at, end=len(tokens))] for at in places if at
            ]
        return [Sentence(text=text, constraints=constraints) for constraints in options]

    def _analyse(self, parse: Parse) -> Analysis:
        request = ClausesRequest(
            derivations=[Derivation(tree=parse.tree, complete=parse.complete)],
            wholes=list(self.speech.wholes),
            corrections=list(self.speech.corrections),
            shift=self.shift,
        )
        return self.reader.semantics.call(api.CLAUSES, request).analyses[0]
