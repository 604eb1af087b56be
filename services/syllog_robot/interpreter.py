"""`/v1/interpret`: parses what was said, and lets the catalogue choose among the parses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from syllog import api
from syllog.ccg.tree import Token
from syllog.errors import InvalidInput, restore
from syllog.models.base import ErrorReply
from syllog.models.parsing import Constraint, Parse, ParsedSentence, ParseRequest, Sentence
from syllog.models.robot import Interpretation, InterpretRequest
from syllog.serving.call import current, within
from syllog.serving.seam import Service
from syllog_robot.catalogue.catalogue import prepare
from syllog_robot.catalogue.verbatim import word_for_word
from syllog_robot.matching.choice import Chooser
from syllog_robot.matching.knowledge import Knowledge, noun_key
from syllog_robot.planning import outcome
from syllog_robot.planning.planning import Plan, Planner, Refusal
from syllog_robot.speech import words
from syllog_robot.speech.clauses import Clause, Mood, read_clauses
from syllog_robot.speech.phrases import flatten, spelling
from syllog_robot.speech.references import Discourse
from syllog_robot.speech.speech import Speech, hear
from syllog_robot.speech.suspects import is_plausible, mistaken_verbs

# Parses within MARGIN of the best log-probability are tried, and each unit costs PARSE_WEIGHT.
NBEST, MARGIN, PARSE_WEIGHT = 6, 8.0, 0.03
# What an attempt costs for failing, for a word that was passed over, and for a missing slot.
_FAILED, _STRAY, _INCOMPLETE = 2.0, 0.5, 0.1
_VERBS = (r"(S[b]\NP)/NP", r"S[b]\NP")


@dataclass(frozen=True)
class _Attempt:
    plan: Plan
    clauses: list[Clause]
    refusal: Refusal | None
    cost: float


def interpret(services: Mapping[str, Service], request: InterpretRequest) -> Interpretation:
    if request.language != "en":
        raise InvalidInput("unsupported_language", "commands are understood in English only; use 'en'")
    if not request.text.strip():
        raise InvalidInput("empty_sentence", "the text is empty")
    catalogue, speech = prepare(request.skills), hear(request.text)
    if verbatim := word_for_word(speech, catalogue.verbatim):
        return verbatim
    with within(current()) as call:
        if request.timeout_ms:
            call.allow(request.timeout_ms)
        chooser = Chooser(speech.text, catalogue, Knowledge(services["prover"], services["embeddings"]))
        return _Reading(services["parser"], speech, chooser).read()


class _Reading:
    def __init__(self, parser: Service, speech: Speech, chooser: Chooser) -> None:
        self._parser = parser
        self._speech = speech
        self._chooser = chooser

    def read(self) -> Interpretation:
        text, knowledge = self._speech.text, self._chooser.knowledge
        sentences = (
            self._parse([self._speech.fluent], split=True) if re.search(r"\w", self._speech.fluent) else []
        )
        tokens = [token for sentence in sentences for token in sentence.tokens]
        knowledge.learn(
            (token.lemma, "v") if token.pos.startswith("VB") else noun_key(spelling(token))
            for token in tokens
            if token.word.isalpha()
        )
        plan = Plan(Discourse(knowledge))
        try:
            for sentence in sentences:
                attempt = self._best(sentence, plan)
                plan = attempt.plan
                if attempt.refusal:
                    raise attempt.refusal
            outcome.check(plan, text)
        except Refusal as refusal:
            unused = outcome.spelt(tokens, text)
            return Interpretation(
                status=refusal.status, reason=refusal.reason, unused=unused, prohibitions=plan.forbidden
            )
        result = outcome.reply(plan, text)
        result.unused[:0] = re.findall(r"\w[\w'’-]*", text[: self._speech.withdrawn])
        if self._speech.withdrawn and not sentences:
            result.reason = "it was taken back"
        return result

    def _parse(self, sentences: Sequence[str | Sentence], split: bool = False) -> list[ParsedSentence]:
        request = ParseRequest(sentences=list(sentences), nbest=NBEST, margin=MARGIN, split=split)
        results = self._parser.call(api.PARSE, request).results
        errors = [result.error for result in results if isinstance(result, ErrorReply)]
        if errors and split:
            raise restore(errors[0].code, errors[0].message)
        return [result for result in results if isinstance(result, ParsedSentence)]

    def _best(self, sentence: ParsedSentence, plan: Plan) -> _Attempt:
        top = sentence.parses[0]
        first = best = self._attempt(top, sentence.tokens, plan, 0.0)
        suspects = mistaken_verbs(sentence.tokens, first.clauses, self._chooser.catalogue)
        if suspects:
            best = replace(first, cost=first.cost + _STRAY)
        for parse, doubt in self._others(sentence, suspects):
            current().seconds_left("interpreter")
            if PARSE_WEIGHT * doubt < best.cost:
                other = self._attempt(parse, sentence.tokens, plan, PARSE_WEIGHT * doubt)
                is_better = other.cost < min(best.cost, _FAILED)
                if is_better and is_plausible(other.clauses, first.clauses, suspects, doubt):
                    best = other
        return best

    def _others(self, sentence: ParsedSentence, suspects: Sequence[Token]) -> Iterator[tuple[Parse, float]]:
        """The next-best parses, then those in which a word that the catalogue knows as a verb is made one."""
        top, tokens = sentence.parses[0].score, sentence.tokens
        yield from ((parse, top - parse.score) for parse in sentence.parses[1:])
        if not suspects:
            return
        text = " " * tokens[0].start + self._speech.fluent[tokens[0].start : tokens[-1].end]
        places = [tokens.index(token) for token in suspects[:3]]
        options = [
            [Constraint(start=at, end=at + 1, category=category) for at in chosen]
            for chosen in [[place] for place in places] + [places] * (len(places) > 1)
            for category in _VERBS
        ]
        if spelling(tokens[0]) in words.CONDITIONS:  # the condition ends where the command begins
            options += [
                [Constraint(start=0, end=at), Constraint(start=at, end=len(tokens))] for at in places if at
            ]
        sentences = [Sentence(text=text, constraints=constraints) for constraints in options]
        for result in self._parse(sentences):
            yield from (
                (parse, max(0.0, top - parse.score) / 3) for parse in result.parses[:2] if parse.complete
            )

    def _attempt(self, parse: Parse, tokens: Sequence[Token], plan: Plan, cost: float) -> _Attempt:
        clauses = read_clauses(flatten(parse.tree), asked="?" in tokens[-1].word)
        while True:
            extended, refusal = plan.copy(), None
            try:
                Planner(extended, self._chooser, self._speech.repairs).add(clauses)
                outcome.check_slots(extended)
            except Refusal as error:
                refusal = error
            if not self._chooser.knowledge.fetch_similarities():
                break
        added = [choice for choice in extended.choices if choice not in plan.choices]
        if refusal or not added:
            return _Attempt(extended, clauses, refusal, cost + _FAILED)
        is_stray = any(clause.mood is Mood.FRAGMENT for clause in clauses) or not parse.complete
        cost += max(0.0, *(choice.cost for choice in added)) + _STRAY * is_stray
        return _Attempt(extended, clauses, None, cost + _INCOMPLETE * any(one.missing for one in added))
