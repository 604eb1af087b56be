"""`/v1/interpret`: hears an utterance, lets the catalogue choose among its readings, and checks the steps."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from syllog import deadline
from syllog.errors import InvalidInput
from syllog.meaning.acts import SpeechAct
from syllog.meaning.clauses import Analysis
from syllog.meaning.phrases import Phrase, Role
from syllog.models.robot import MAX_STEPS, Context, Interpretation, InterpretRequest, Options, Slot
from syllog_robot.catalogue.catalogue import prepare
from syllog_robot.catalogue.examples import Element
from syllog_robot.matching.choice import Chooser
from syllog_robot.matching.knowledge import Knowledge, noun_key
from syllog_robot.matching.naming import Namer
from syllog_robot.matching.slots import Filler, SlotWriter
from syllog_robot.matching.verb_routes import is_reachable
from syllog_robot.matching.word_for_word import word_for_word
from syllog_robot.planning import answers, checks, dialogue, outcome, verbless
from syllog_robot.planning.context import discourse_after, recalled
from syllog_robot.planning.decisions import Decider
from syllog_robot.planning.planner import Plan, Planner, Refusal
from syllog_robot.planning.reranking import is_plausible
from syllog_robot.ports import Reader, Sentence, Site
from syllog_robot.speech.hearing import Cue, Speech, hear
from syllog_robot.speech.wholes import Setting
from syllog_robot.things.directory import Directory, directory_of
from syllog_robot.things.lookup import Lookup
from syllog_robot.things.names import Key, key_of

T = TypeVar("T")

# What each unit of log-probability costs by which a parse trails the best.
PARSE_WEIGHT = 0.03
# What an attempt costs for failing, for a word that was passed over, and for a missing slot.
_FAILED, _STRAY, _INCOMPLETE = 2.0, 0.5, 0.1


def interpret(
    request: InterpretRequest, reader: Reader, knowledge: Knowledge, site: Site | None = None
) -> Interpretation:
    if request.language != "en":
        raise InvalidInput("unsupported_language", "commands are understood in English only; use 'en'")
    if not request.text.strip():
        raise InvalidInput("empty_sentence", "the text is empty")
    catalogue = prepare(request.skills)
    directory = site.directory if site else directory_of(request.things) if request.things else None
    context = recalled(request.context, catalogue, directory)
    setting = Setting(
        is_verb=lambda word: is_reachable(word, catalogue),
        directory=directory,
        is_person=lambda noun: knowledge.is_a(noun, ["person"]),
        own_names=_own_names(request.actor, directory),
        in_dialogue=bool(context.moves),
        is_asked=context.is_pending,
    )
    speech = hear(request.text, setting)
    lookup = None
    if directory:
        said = [(one.start, directory.named(key_of(one.text))) for one in speech.wholes if one.kind]
        lookup = Lookup(directory, knowledge.is_a, site.holds if site else None, said=said)
    chooser = Chooser(
        speech.text, catalogue, knowledge, Namer(lookup, knowledge) if lookup else None, bool(request.actor)
    )
    result = _Turn(
        reader,
        speech,
        chooser,
        Context() if (speech.withdrawn or speech.cue is Cue.DISMISSAL) and context.is_pending else context,
    ).reply()
    if site and request.actor:
        Decider(site, _actor(request.actor, site.directory), request.now, catalogue).check(result)
    result.warnings = catalogue.warnings
    return result


def _own_names(actor: str | None, directory: Directory | None) -> frozenset[Key]:
    ids = directory.named(key_of(actor)) if directory and actor else []
    thing = directory.things[ids[0]] if directory and len(ids) == 1 else None
    return frozenset(
        map(key_of, [actor, *([thing.id, *(thing.aliases or ())] if thing else ())] if actor else [])
    )


def _actor(name: str, directory: Directory) -> str:
    ids = [name] if name in directory.things else directory.named(key_of(name))
    if len(ids) != 1:
        raise InvalidInput("unknown_actor", f"the site has no one thing called {name!r}; give the robot's id")
    return ids[0]


@dataclass(frozen=True)
class _Attempt:
    plan: Plan
    refusal: Refusal | None
    cost: float


class _Turn:
    def __init__(self, reader: Reader, speech: Speech, chooser: Chooser, context: Context) -> None:
        self._reader, self._speech, self._chooser, self._context = reader, speech, chooser, context
        self._start = Plan(discourse_after(context, chooser))

    def reply(self) -> Interpretation:
        speech, context = self._speech, self._context
        if moves := self._without_parsing():
            return self._with_steps(moves, context.prohibitions)
        if moves := self._settled(lambda: word_for_word(speech, self._chooser, self._reader)):
            return self._with_steps(moves, [])
        sentences = self._reader.read(speech) if re.search(r"\w", speech.fluent) else []
        words = [word for sentence in sentences for word in sentence.best.words]
        self._chooser.knowledge.learn(
            (word.lemma, "v") if word.pos.startswith("VB") else noun_key(word.kind or word.form)
            for word in words
            if word.kind or word.text.isalpha()
        )
        attempt = self._planned(sentences)
        has_failed = attempt.refusal or not attempt.plan.moves
        if has_failed and verbless.may_be(sentences, self._chooser) and (found := self._without_verb()):
            return found
        is_fragment = all(clause.act is SpeechAct.MENTION for one in sentences for clause in one.best.clauses)
        if context.is_pending and sentences and is_fragment and not attempt.plan.forbidden:
            return self._with_steps(context.moves, context.prohibitions)  # it is no answer, so ask again
        plan = attempt.plan
        if attempt.refusal:
            result = Interpretation(status=attempt.refusal.status, reason=attempt.refusal.reason)
            result.unused, result.prohibitions = outcome.spelt(words, speech.text), plan.forbidden
            is_command = any(clause.predications for one in sentences for clause in one.best.clauses)
            result.context = context if context.is_pending and not is_command else Context()
            return result
        result = self._of_plan(plan)
        result.unused[:0] = re.findall(r"\w[\w'’-]*", speech.text[: speech.withdrawn])
        if speech.withdrawn and not sentences:
            result.reason, result.context = "it was taken back", Context()
        return result

    def _without_parsing(self) -> list[Options] | None:
        context, cue = self._context, self._speech.cue
        if cue is Cue.AGAIN and not self._speech.withdrawn:
            return context.moves
        if not context.is_pending:
            return None
        if cue is Cue.YES:
            return answers.confirmed(context.moves) or context.moves
        return answers.chosen_option(context.moves, self._speech.plain)

    def _without_verb(self) -> Interpretation | None:
        sentence = self._reader.read_verbless(self._speech)
        if sentence is None:
            return None
        readings = [sentence.best, *(analysis for analysis, _ in sentence.others((), verbless.MARGIN))]
        readings = [analysis for analysis in readings if verbless.is_verbless(analysis)]
        reviser = dialogue.Reviser(self._context, self._speech.cue, self._chooser)
        for analysis in filter(verbless.is_plain, readings if self._context.moves else ()):
            if moves := self._settled(partial(reviser.revise, analysis.clauses[0].predications[0])):
                return self._with_steps(moves, self._context.prohibitions)
        for analysis in readings:
            attempt = self._checked(self._attempt(analysis, self._start, 0.0))
            if not attempt.refusal and attempt.plan.moves:
                return self._of_plan(attempt.plan)
        return None

    def _of_plan(self, plan: Plan) -> Interpretation:
        if plan.moves:
            moves, context = outcome.drafts_of(plan), self._context
            if context.is_pending or self._speech.cue is Cue.INSTEAD:
                moves = answers.with_carried_slots(moves, context, self._speech.cue, self._chooser.catalogue)
            result = self._with_steps(moves, plan.forbidden)
        else:
            result = outcome.without_steps(plan)
            result.prohibitions, result.context = plan.forbidden, self._context_after(plan)
        result.unused = outcome.spelt(plan.unused, self._speech.text)
        return result

    def _with_steps(self, moves: list[Options], prohibitions: list[str]) -> Interpretation:
        namer = self._chooser.namer
        result = outcome.reply(moves, self._chooser.catalogue, namer.lookup.directory if namer else None)
        assert result.context
        result.prohibitions = result.context.prohibitions = prohibitions
        return result

    def _context_after(self, plan: Plan) -> Context:
        """After an utterance with no steps. What it spoke of takes the place of what went before."""
        if plan.forbidden:
            return Context()
        nouns = [one.phrase for one in plan.discourse.own_mentions]
        is_stated = any(remark.act is SpeechAct.ASSERTION for remark in plan.remarks)
        if (self._context.is_pending and not is_stated) or not (nouns or self._context.is_pending):
            return self._context
        return Context(remarked=[slot for noun in nouns[:MAX_STEPS] if (slot := self._slot(noun))])

    def _slot(self, phrase: Phrase) -> Slot | None:
        chooser = self._chooser
        fillers = [Filler(phrase, Element(Role.OBJECT, slot="thing"))]
        slots, _ = SlotWriter(chooser.text, chooser.catalogue.verbless[0], {}).write(fillers) or ({}, [])
        if chooser.namer:
            chooser.namer.name(fillers, slots, moves=False)
        return slots.get("thing")

    def _planned(self, sentences: list[Sentence]) -> _Attempt:
        attempt = _Attempt(self._start, None, 0.0)
        for sentence in sentences:
            if (attempt := self._best(sentence, attempt.plan)).refusal:
                return attempt
        return self._checked(attempt)

    def _checked(self, attempt: _Attempt) -> _Attempt:
        try:
            checks.check(attempt.plan, self._speech.text)
        except Refusal as refusal:
            return replace(attempt, refusal=attempt.refusal or refusal)
        return attempt

    def _best(self, sentence: Sentence, plan: Plan) -> _Attempt:
        first = sentence.best
        best = self._attempt(first, plan, 0.0)
        suspects = [word for word in first.possible_verbs if is_reachable(word.form, self._chooser.catalogue)]
        best = replace(best, cost=best.cost + _STRAY * bool(suspects))
        for analysis, doubt in sentence.others(suspects, best.cost / PARSE_WEIGHT):
            deadline.check()
            if PARSE_WEIGHT * doubt < best.cost and is_plausible(
                analysis.clauses, first.clauses, suspects, doubt
            ):
                other = self._attempt(analysis, plan, PARSE_WEIGHT * doubt)
                if other.cost < min(best.cost, _FAILED):
                    best = other
        return best

    def _attempt(self, analysis: Analysis, plan: Plan, cost: float) -> _Attempt:
        def extend() -> tuple[Plan, Refusal | None]:
            extended = plan.copy()
            try:
                Planner(extended, self._chooser).add(analysis.clauses)
                checks.check_slots(extended)
                checks.check_nothing_lost(extended)
            except Refusal as refusal:
                return extended, refusal
            return extended, None

        extended, refusal = self._settled(extend)
        added = [choice for choice in extended.choices if all(choice is not one for one in plan.choices)]
        if refusal or not added:
            return _Attempt(extended, refusal, cost + _FAILED)
        is_stray = (
            any(clause.act is SpeechAct.MENTION for clause in analysis.clauses) or not analysis.is_complete
        )
        cost += max(0.0, *(choice.cost for choice in added)) + _STRAY * is_stray
        return _Attempt(extended, None, cost + _INCOMPLETE * any(one.missing for one in added))

    def _settled(self, work: Callable[[], T]) -> T:
        """Work notes the similarities that it lacks, and is done again once they have been fetched."""
        while True:
            result = work()
            if not self._chooser.knowledge.fetch_similarities():
                return result
