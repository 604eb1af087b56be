"""Turns the readings of a problem's sentences into logic that needs no language to decide."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from syllog import deadline
from syllog.errors import InvalidInput, SyllogError
from syllog.lexical.taxonomy.links import Taxonomy, load_taxonomy
from syllog.logic import times
from syllog.logic.terms import TRUE, Const, Term, atom, constants
from syllog.logic.vocabulary import ELIDED, LAWFUL, word_for
from syllog.meaning.acts import SpeechAct
from syllog.meaning.referents import Referent
from syllog.models.base import ErrorReply
from syllog.models.proving import (
    Assumption,
    Name,
    Premise,
    Problem,
    ProofOptions,
    ResolveReply,
    ResolveRequest,
    Sequent,
)
from syllog.models.semantics import Reading
from syllog_semantics.discourse import (
    captions,
    exclusions,
    moments,
    plurals,
    precedence,
    single_events,
    standards,
    timeline,
)
from syllog_semantics.discourse.coreference import Discourse, Resolver
from syllog_semantics.discourse.entities import Entities
from syllog_semantics.discourse.glossary import glossary
from syllog_semantics.discourse.ignored import ignored
from syllog_semantics.discourse.symbols import symbols_of
from syllog_semantics.discourse.topics import related_to_last
from syllog_semantics.discourse.words import COLOURS

_NUMBER = re.compile(r"\d+")
_NOT_PEOPLE = frozenset(("location", "organization"))


class Sequents:
    def __init__(self, lexicons: Sequence[Path] = ()) -> None:
        self._lexicons = lexicons

    @cached_property
    def english(self) -> Taxonomy:
        return load_taxonomy("en", self._lexicons)

    @cached_property
    def japanese(self) -> Taxonomy:
        return load_taxonomy("ja", self._lexicons)

    def warm(self) -> None:
        self.english.chains("robot", "n")

    def resolve(self, request: ResolveRequest) -> ResolveReply:
        results: list[Sequent | ErrorReply] = []
        for problem in request.problems:
            try:
                with deadline.limit(problem.timeout_ms):
                    results.append(self.sequent(problem))
            except SyllogError as error:
                results.append(ErrorReply.of(error))
        return ResolveReply(results=results)

    def sequent(self, problem: Problem) -> Sequent:
        """Of each sentence's first reading."""
        if not (problem.hypothesis and all(problem.premises)):
            raise InvalidInput("no_reading", "a sentence has no reading")
        readings = [found[0] for found in (*problem.premises, problem.hypothesis)]
        readings = plurals.with_one_lemma(readings)
        language, tags = readings[-1].language, _tags(readings)
        taxonomy = (self.japanese if language == "ja" else self.english).for_request(problem)

        def implies(word: str, other: str) -> bool:
            return other in taxonomy.chains(word, tags.get(word, "n").replace("v", "") or "v")

        symbols = set().union(*(symbols_of(reading.formula) for reading in readings))
        laws: list[Term] = []
        assumptions: list[Assumption] = []
        if problem.same_scene:
            discourse = captions.resolve(readings, implies, problem.withdrawn)
        else:
            readings = standards.settled(plurals.as_groups(readings), symbols)
            discourse = Resolver(Entities(implies), problem.withdrawn).resolve(readings)
            deadline.check()
            laws = [*moments.laws(discourse, symbols)]
            laws += timeline.arrange(discourse, symbols - _unrelated_days(readings, symbols), implies)
            if LAWFUL in symbols:
                precedence.settle(discourse, readings, tags, implies, problem.withdrawn)
            assumptions += single_events.assumptions(discourse.premises, discourse.claim)
            assumptions += plurals.of_whole_kinds(readings[:-1])
            if problem.knowledge != "none":
                assumptions += exclusions.one_colour(discourse) if len(COLOURS & symbols) > 1 else ()
                assumptions += exclusions.one_place(discourse)
                assumptions += exclusions.not_the_exception(discourse, implies)
                laws += exclusions.containment(discourse) if "in" in symbols else ()
        *premises, hypothesis = readings
        if "person" in symbols:
            assumptions += _people(discourse, taxonomy)
        unusable = discourse.unresolved | {i for i, reading in enumerate(readings) if not reading.complete}
        return Sequent(
            premises=[_premise(index, readings, discourse, unusable) for index in range(len(premises))],
            goal=discourse.goal,
            claim=discourse.claim,
            is_claim=hypothesis.act != SpeechAct.MENTION and len(premises) not in unusable,
            restates=_restated(premises, hypothesis),
            identities=discourse.identities.get(len(premises), []),
            claim_identities=discourse.claim_identities,
            has_merged_indefinites=discourse.has_merged_indefinites,
            presuppositions=[part for part in discourse.presuppositions if part != TRUE],
            told=discourse.facts,
            postulates=discourse.postulates,
            granted=discourse.granted,
            laws=laws,
            assumptions=assumptions,
            names={name: _name(referent) for name, referent in discourse.names.items()},
            parts_of_speech=tags,
            wordings=[reading.wording for reading in readings],
            ignored=ignored(readings, unusable),
            language=language,
            glossary=glossary(readings, problem.texts, discourse.things),
            **{name: getattr(problem, name) for name in ProofOptions.model_fields},
        )


def _premise(index: int, readings: Sequence[Reading], discourse: Discourse, unusable: set[int]) -> Premise:
    formula = discourse.premises[index]
    fact = formula if _may_bear_on(readings[index], readings[-1]) else discourse.described.get(index)
    identities = discourse.identities.get(index, [])
    return Premise(formula=formula, fact=None if index in unusable else fact, identities=identities)


def _tags(readings: Sequence[Reading]) -> dict[str, str]:
    tags: dict[str, str] = {}
    for reading in readings:
        for word, letters in reading.parts_of_speech.items():
            known = tags.get(word, "")
            tags[word] = known if letters in known else "".join(sorted({*known, *letters}))
    return tags


def _unrelated_days(readings: Sequence[Reading], symbols: set[str]) -> set[str]:
    """Two days leave clock times in no order, but not if they have nothing to do with the hypothesis."""
    days = {symbol for symbol in symbols if times.is_time(symbol) and not times.is_clock(symbol)}
    if len(days) < 2 or "today" in days:
        return set()
    return days.difference(*(symbols_of(readings[index].formula) for index in related_to_last(readings)))


def _name(referent: Referent) -> Name:
    series = _NUMBER.sub("#", referent.name)
    return Name(text=referent.text or referent.name, series=series if series != referent.name else "")


def _people(discourse: Discourse, taxonomy: Taxonomy) -> list[Assumption]:
    """ "Ann" may be a person, and "Paris" may not."""
    return [
        Assumption(
            formula=atom("person", Const(name)), text=f'"{discourse.things[name].text or name}" is a person.'
        )
        for name, is_sure in discourse.people.items()
        if name in discourse.things
        and (is_sure or _NOT_PEOPLE.isdisjoint(taxonomy.chains(word_for(name), "n")))
    ]


def _may_bear_on(premise: Reading, hypothesis: Reading) -> bool:
    """Facts follow from assertions alone, and instructions from instructions."""
    if premise.act != (
        SpeechAct.INSTRUCTION if hypothesis.act == SpeechAct.INSTRUCTION else SpeechAct.ASSERTION
    ):
        return False
    # Nouns have no tense, so "was a manager" must not speak of the present.
    return premise.kind_tense in (None, hypothesis.kind_tense) or premise.kind_tense in constants(
        hypothesis.formula
    )


def _restated(premises: Sequence[Reading], hypothesis: Reading) -> int | None:
    """The last premise in the hypothesis's words, if nothing after it can have changed what they mean."""
    if not any(map(str.isalnum, hypothesis.wording)):
        return None
    pronouns = {referent.name for referent in hypothesis.referents if referent.kind == "pronoun"}
    for index in reversed(range(len(premises))):
        # Case may matter: 5 mW is not 5 MW.
        if premises[index].wording == hypothesis.wording and premises[index].formula == hypothesis.formula:
            is_settled = index == len(premises) - 1 or ELIDED not in symbols_of(hypothesis.formula)
            return index if is_settled else None
        if pronouns and any(referent.name in pronouns for referent in premises[index].referents):
            break
    return None
