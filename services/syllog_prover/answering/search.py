"""From a question's logic to its findings."""

from collections.abc import Callable, Iterable

from syllog.lexical.taxonomy.links import Taxonomy
from syllog.logic.terms import Const
from syllog.logic.vocabulary import DEGREE
from syllog.meaning.wording import listed
from syllog.models.proving import Sequent
from syllog.models.questions import ASKED, Findings, Open, SearchRequest, Shown
from syllog_prover.answering import aliases, circumstances, measures
from syllog_prover.answering.fitting import Fitting
from syllog_prover.answering.scene import Scene
from syllog_prover.because.reasons import GAVE_UP, unread
from syllog_prover.because.steps import Steps, stop
from syllog_prover.blocks import Argument, Compound
from syllog_prover.search.assumptions import withdraw
from syllog_prover.search.outcome import Outcome
from syllog_prover.task import Task

MOST_POSSIBLE = 100
# What can answer "who", besides things whose noun is in no dictionary.
_AGENTS = frozenset(("person", "people", "animal", "robot", "organization", "team", "crew", "staff"))
_UNSTATED = {
    "place": "where {} is",
    "time": "when {} is",
    "kind": "what {} is",
    "property": "what {} is like",
}


def search(request: SearchRequest, prepare: Callable[[Sequent], Task], taxonomy: Taxonomy) -> Findings:
    sequent = aliases.with_one_name_each(request.sequent)
    task = prepare(sequent)
    while refutation := (scene := Scene(sequent, task)).matcher.refute():
        clash = Outcome("inconsistent", core=refutation.givens(), axioms=refutation.axioms())
        if not withdraw(task, clash):
            used = clash.premises()
            lines = Steps(scene.clauses).of_refutation(refutation)
            return Findings(
                conflict=used,
                notes=[*lines, "These facts conflict, so they settle nothing."],
                identities=[text for index in used for text in sequent.premises[index].identities],
            )
    if not sequent.is_claim:
        return Findings(notes=unread(scene.names, sequent.ignored), doubt="unparsed")

    def task_about(name: str) -> Task:
        return prepare(aliases.renamed(sequent, {Const(ASKED): Const(name)}))

    fitting = Fitting(scene, request.question.is_of_event, task_about)
    return _Search(scene, fitting, request, taxonomy).findings()


class _Search:
    def __init__(self, scene: Scene, fitting: Fitting, request: SearchRequest, taxonomy: Taxonomy) -> None:
        self._scene, self._fitting, self._taxonomy = scene, fitting, taxonomy
        self._question, self._names = request.question, scene.names
        self._is_listing = request.question.wanted in ("things", "count")
        self._offered = (
            request.candidates if request.candidates is not None else request.question.among or None
        )
        self._is_grounding = request.candidates is not None

    def findings(self) -> Findings:
        scene, question = self._scene, self._question
        offered = {written: scene.constant(written) for written in self._offered or ()}
        things, doubtful = (list(offered.values()),) * 2 if self._offered is not None else self._things()
        proven, excluded = self._fitting.settle(dict.fromkeys(things), dict.fromkeys(doubtful))
        if self._is_listing and self._offered is None:
            proven = {thing: shown for thing, shown in proven.items() if shown.premises_used}
        unsettled = [
            thing for thing in dict.fromkeys(doubtful) if thing not in proven and thing not in excluded
        ]
        possible = {
            thing: self._fitting.lacking(thing) for thing in unsettled[: len(offered) or MOST_POSSIBLE]
        }
        if question.ranking:
            self._rank(proven, possible, excluded)
        self._doubt(proven, possible)
        self._doubt(excluded, possible)
        found = Findings(notes=unread(self._names, scene.sequent.ignored))
        if not self._is_listing:
            found.possible = list(possible.values())
            self._report(list(proven), found)
        elif self._is_grounding:
            found.proven, found.excluded = (_by_id(offered, one) for one in (proven, excluded))
            found.possible = [
                possible[t].model_copy(update={"id": i}) for i, t in offered.items() if t in possible
            ]
        else:
            self._list(proven, possible, found)
        if not scene.matcher.is_exhaustive:
            found.doubt, found.is_complete = "gave_up", False
            found.notes += [GAVE_UP] * bool(possible)
        elif scene.sequent.ignored:
            found.doubt, found.is_complete = "unparsed", False
        return found

    def _things(self) -> tuple[list[Argument], list[Argument]]:
        """Those that might be answers, and those of them that are worth naming if nothing settles them."""
        scene, sort = self._scene, self._question.sort
        if not self._is_listing:
            return list(self._fitting.matched), []
        asked = self._names.quote(-1).lower()
        things = [
            thing
            for thing in dict.fromkeys([*scene.sequent.glossary.things, *self._fitting.matched])
            if (name := self._names.thing(thing)) and scene.about(thing) and self._may_answer(thing)
            if not (self._names.is_named(thing) and _has_words(asked, name.lower()) and self._is_echo(thing))
        ]
        named = [thing for thing in things if thing in scene.sequent.glossary.things]
        if not sort:
            return things, [one for one in named if self._fitting.is_near(one)]
        kinds = scene.task.providers.get(sort, {})
        return things, [one for one in named if any(fact.predicate in kinds for fact in scene.about(one))]

    def _is_echo(self, thing: Argument) -> bool:
        """ "The manager" is no answer to "Who is the manager?"."""
        return str(thing) not in self._scene.sequent.names

    def _may_answer(self, thing: Argument) -> bool:
        """Whatever Maria is said to be, she can answer "who"."""
        if (name := self._scene.sequent.names.get(str(thing))) and name.text.isalpha():
            return True
        nouns = [fact.predicate for fact in self._scene.nouns(thing)] if self._question.is_of_agents else []
        kinds = [{noun, *self._taxonomy.chains(noun, "n")} for noun in nouns]
        return not kinds or any(len(one) == 1 or one & _AGENTS for one in kinds)

    def _rank(
        self, proven: dict[Argument, Shown], possible: dict[Argument, Open], excluded: dict[Argument, Shown]
    ) -> None:
        ranks = measures.Ranks(self._scene, self._question, list(proven))
        for thing in [*proven, *possible]:
            if beaten := ranks.beaten(thing):
                excluded[thing] = beaten
                proven.pop(thing, None)
                possible.pop(thing, None)
            elif thing in proven:
                fits = proven.pop(thing)
                if isinstance(first := ranks.first(thing), Open):
                    possible[thing] = first
                else:
                    first.because = list(dict.fromkeys([*fits.because, *first.because]))
                    first.premises_used = sorted({*fits.premises_used, *first.premises_used})
                    proven[thing] = first

    def _doubt(self, settled: dict[Argument, Shown], possible: dict[Argument, Open]) -> None:
        for thing, shown in list(settled.items()):
            if unsure := self._in_doubt(shown):
                possible[thing] = unsure
                del settled[thing]

    def _in_doubt(self, shown: Shown) -> Open | None:
        """A sentence that was not understood may qualify what an answer rests on."""
        ignored = [
            i for i in self._scene.sequent.ignored if not set(shown.premises_used).isdisjoint(i.bears_on)
        ]
        missing = [stop(f"what {self._names.quote(one.sentence)} means") for one in ignored]
        because = [*unread(self._names, ignored), f"It may qualify what is said of {shown.text}."]
        return Open(text=shown.text, id=shown.id, missing=missing, because=because) if ignored else None

    def _list(self, proven: dict[Argument, Shown], possible: dict[Argument, Open], found: Findings) -> None:
        scene = self._scene
        for thing in (*proven, *possible):
            (proven.get(thing) or possible[thing]).id = scene.identifier(thing)
        found.proven, found.possible = list(proven.values()), list(possible.values())
        named = [
            thing for thing in proven if thing in scene.sequent.glossary.things and scene.size(thing) == 1
        ]
        largest = max(map(scene.size, proven), default=0)
        if self._question.wanted == "count":
            aliases = [one for one in named if one in scene.sequent.names and one not in scene.task.distinct]
            apart = len(named) - len(aliases) + bool(aliases)
            found.count = max(apart, largest)  # a group may hold the named ones, or overlap another
        if self._question.ranking:
            found.is_complete = bool(proven) and not possible
        elif not possible:
            closed = self._fitting.no_other(proven, more_than=largest if largest > len(named) else 0)
            found.is_complete = closed is not None
            found.notes += closed or []

    def _report(self, things: list[Argument], found: Findings) -> None:
        scene, question = self._scene, self._question
        for thing in things:
            name = self._names.thing(thing)
            told = list(self._told(thing))
            for shown in told:
                shown.id = shown.id or (scene.identifier(thing) if len(things) > 1 else None)
                if unsure := self._in_doubt(shown):
                    found.possible.append(unsure)
                elif all((shown.text, shown.id) != (other.text, other.id) for other in found.proven):
                    found.proven.append(shown)
            if not told and name:
                degree = Compound(DEGREE, (*(question.scales or ["any"])[:1], thing))
                amount = scene.clauses.measure(degree) or f"the amount of {name}"
                what = _UNSTATED[question.wanted].format(name) if question.wanted in _UNSTATED else amount
                said = measures.bounds(scene, thing, question) if question.wanted == "amount" else []
                because = [
                    *said,
                    stop(f"nothing {'gives' if question.wanted == 'amount' else 'says'} {what}"),
                ]
                found.possible.append(
                    Open(text=name, id=scene.identifier(thing), missing=[stop(what)], because=because)
                )
        is_single = question.wanted == "amount" and len(things) == len(found.proven) == 1
        found.is_complete = is_single and things[0] in scene.sequent.glossary.things
        if len(things) > 1 and not question.is_of_event:
            fitting = [self._names.thing(thing) or "something" for thing in things[:MOST_POSSIBLE]]
            found.notes.append(stop(f"the question may mean {listed(fitting, 'or')}"))

    def _told(self, thing: Argument) -> Iterable[Shown]:
        scene, question = self._scene, self._question
        is_plain = thing in scene.sequent.names and not question.sort
        proof = [] if is_plain or thing not in self._fitting.matched else [self._fitting.matched[thing]]
        match question.wanted:
            case "place":
                return circumstances.places(scene, thing, proof, question.is_of_event)
            case "time":
                return circumstances.moments(scene, thing, proof)
            case "kind":
                return circumstances.kinds(scene, thing, question, proof)
            case "property":
                return circumstances.properties(scene, thing, question)
        return measures.amounts(scene, thing, question, proof)


def _by_id(offered: dict[str, str], settled: dict[Argument, Shown]) -> list[Shown]:
    return [
        settled[thing].model_copy(update={"id": one}) for one, thing in offered.items() if thing in settled
    ]


def _has_words(text: str, words: str) -> bool:
    return f" {words} " in " ".join(["", *text.strip("“”?.").split(), ""])
