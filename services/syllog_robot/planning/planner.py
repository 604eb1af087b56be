"""Clauses to steps: in execution order, with their conditions, and all of them or none."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, zip_longest

from syllog.lexical import function_words
from syllog.meaning.acts import SpeechAct
from syllog.meaning.clauses import Clause, Dependence, Link, Predication, Subordinate
from syllog.meaning.phrases import Kind, Phrase, Phrases, Role, Word, quote, words_of
from syllog.models.robot import MAX_STEPS, Status
from syllog_robot import vocabulary
from syllog_robot.catalogue.senses import Action
from syllog_robot.matching.choice import Choice, Chooser
from syllog_robot.planning.references import Discourse

_WHEN = function_words.TIMES | {"twice", "every", "while", "after", "until", "till"}


class Refusal(Exception):
    def __init__(self, status: Status, reason: str) -> None:
        self.status, self.reason = status, reason


@dataclass
class Move:
    """What one clause asks for. Each option is one way to take it: a skill call for each conjunct."""

    options: list[list[Choice]]
    predication: Predication
    guards: list[str] = field(default_factory=list)
    is_otherwise: bool = False


@dataclass
class Plan:
    discourse: Discourse
    moves: list[Move] = field(default_factory=list)
    prohibitions: list[Clause] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)
    remarks: list[Clause] = field(default_factory=list)
    unused: list[Word] = field(default_factory=list)

    def copy(self) -> "Plan":
        discourse = replace(self.discourse, mentions=self.discourse.mentions[:])
        return Plan(
            discourse, self.moves[:], self.prohibitions[:], self.forbidden[:], self.remarks[:], self.unused[:]
        )

    @property
    def choices(self) -> list[Choice]:
        return [choice for move in self.moves for choice in move.options[0]]


class Planner:
    """Adds one sentence to a plan."""

    def __init__(self, plan: Plan, chooser: Chooser) -> None:
        self._plan = plan
        self._chooser = chooser
        self._guards: list[str] = []  # a condition that opens a sentence covers all of it
        self._is_otherwise = False
        self._postponed: list[Move] = []

    def add(self, clauses: Sequence[Clause]) -> None:
        corrected: Clause | None = None
        for clause, following in zip_longest(clauses, clauses[1:]):
            if corrected and clause.is_command:
                clause = _with_what_stands(clause, corrected)
            corrected = clause if following and Link.CORRECTION in following.links else None
            if corrected:
                self._plan.discourse.note(clause.nouns)
            elif clause.is_command:
                self._add_command(clause)
            else:
                self._add_other(clause, following)
        self._plan.moves += self._postponed

    def _quote(self, words: Sequence[Word]) -> str:
        said = list(words)
        while said and (not said[0].text[:1].isalnum() or said[0].form in function_words.LINKS):
            del said[0]
        return quote(self._chooser.text, said).rstrip(" ,.;!?")

    def _add_other(self, clause: Clause, following: Clause | None) -> None:
        self._plan.discourse.note(clause.nouns)
        if clause.is_prohibition:
            self._plan.prohibitions.append(clause)
            self._plan.forbidden.append(self._quote(clause.words))
            # In "don't open it if it rains, close it" the condition may well cover both.
            runs_on = following is not None and Link.INSTEAD not in following.links
            self._guards += [
                self._guard(one)
                for one in clause.subordinates
                if _opens_with_condition(one, clause) or (runs_on and one.phrase.relation in ("if", "when"))
            ]
        elif not clause.is_empty:
            self._plan.remarks.append(clause)
            self._plan.unused += clause.words

    def _guard(self, condition: Subordinate) -> str:
        discourse, words = self._plan.discourse, list(condition.claim)
        if not condition.is_impersonal:
            words = [part for word in words for part in discourse.spelt_out(word)]
        if words and words[-1].form in ("any", "some", "one"):  # "if there is any"
            words += [word for phrase in discourse.antecedent(words[-1]) for word in phrase.noun.head]
        discourse.note(condition.nouns)
        return quote(self._chooser.text, words)

    def _add_command(self, clause: Clause) -> None:
        plan, verb = self._plan, clause.predications[0].head
        if clause.addressee and not self._may_be_robot(clause.addressee):
            raise Refusal("not_a_command", f"it is said to {self._quote(clause.addressee.words)}")
        if clause.topics:
            plan.discourse.note([one if one.relation else one.as_object() for one in clause.topics])
            plan.unused += words_of(clause.topics)
        if Link.THEN in clause.links and plan.remarks and not plan.moves and _is_asked(plan.remarks[-1]):
            raise Refusal("no_match", '"then" makes the command depend on the answer to a question')
        if Link.ELSE in clause.links:
            if not plan.moves or not plan.moves[-1].guards or plan.moves[-1].is_otherwise:
                raise Refusal("no_match", '"otherwise" follows no single condition')
            self._guards, self._is_otherwise = [], True
        elif any(_opens_with_condition(one, clause) for one in clause.subordinates) and plan.moves:
            self._guards = self._guards if not plan.moves[-1].guards else []
        # What is put first is read first, unless its pronoun looks ahead: "before loading it, scan the box".
        early = [
            one
            for one in clause.subordinates
            if one.phrase.head.start < verb.start and (plan.discourse.own_mentions or not one.has_pronoun)
        ]
        before: list[Move] = []
        guards: list[str] = []
        for subordinate in early:
            self._add_subordinate(subordinate, verb, before, guards)
        moves = self._main_moves(clause.predications)
        for subordinate in clause.subordinates:
            if subordinate not in early:
                self._add_subordinate(subordinate, verb, before, guards, moves)
        for move in (*before, *moves, *self._postponed):
            move.guards = move.guards or self._guards + guards
            move.is_otherwise = self._is_otherwise
        self._place(clause, before + moves)

    def _may_be_robot(self, addressee: Phrase) -> bool:
        """The `actor`'s own name was taken out on hearing. With no actor, any known machine may be meant."""
        chooser, kind = self._chooser, addressee.head.kind
        return bool(kind) and not chooser.knows_own_name and chooser.knowledge.is_a(kind, vocabulary.MACHINES)

    def _add_subordinate(
        self,
        subordinate: Subordinate,
        verb: Word,
        before: list[Move],
        guards: list[str],
        main: list[Move] | None = None,
    ) -> None:
        phrase = subordinate.phrase
        is_first = phrase.head.start < verb.start
        moves = [self._move([step]) for step in subordinate.steps]
        match subordinate.dependence:
            case Dependence.EARLIER:
                done = [_signature(choice) for choice in self._plan.choices[-1:]]
                before += [move for move in moves if list(map(_signature, move.options[0])) != done]
            case Dependence.LATER:
                (self._postponed if is_first or main is None else main).extend(moves)
            case Dependence.CONDITION:
                (self._guards if is_first else guards).append(self._guard(subordinate))
            # In "open it without waking her at six" the time may be the main clause's.
            case Dependence.AVOIDED if not any(map(says_when_or_how_much, phrase.words)):
                self._plan.forbidden.append(self._quote(phrase.spoken))
            case Dependence.REASON:
                self._plan.unused += phrase.spoken
            case _:
                raise Refusal("no_match", f'no slot takes "{self._quote(phrase.spoken)}"')

    def _place(self, clause: Clause, moves: list[Move]) -> None:
        plan = self._plan
        if Link.OR in clause.links and plan.moves and moves:
            other = [choice for move in moves for choice in move.options[0]]
            plan.moves[-1] = replace(plan.moves[-1], options=[*plan.moves[-1].options, other])
        elif Link.FIRST in clause.links and plan.moves:
            place = len(plan.moves) - 1 if Link.BUT in clause.links else 0
            plan.moves[place:place] = moves
        else:
            plan.moves += moves
        if sum(len(option) for move in plan.moves for option in move.options) > MAX_STEPS:
            raise Refusal("no_match", f"it has more than {MAX_STEPS} steps, the limit")

    def _main_moves(self, readings: Sequence[Predication]) -> list[Move]:
        main, plan = readings[0], self._plan
        if main.verb == "do" and plan.moves:
            said = [one.form for one in main.phrases if not one.is_aside]
            if said in (["it"], ["so"]) and all(one.form != "again" for one in main.phrases):
                plan.unused += words_of(one for one in main.phrases if one.is_aside)  # "and do it slowly"
                return []
            if again := _repeated(plan.moves[-1].predication, main):
                return [self._move([again])]
        try:
            return [self._move([*readings, *self._with_last_object(main)])]
        except Refusal:
            if not main.with_purpose:
                raise
            return [self._move([part]) for part in main.with_purpose]

    def _with_last_object(self, main: Predication) -> list[Predication]:
        """ "Grab it and bring to me"."""
        roles = {phrase.role for phrase in main.phrases}
        last = self._plan.discourse.last_object()
        if not last or not main.verb or Role.OBJECT in roles or not roles & {Role.GOAL, Role.PLACE}:
            return []
        rows = tuple((last, *row) for row in main.conjuncts)
        return [replace(main, phrases=(last, *main.phrases), conjuncts=rows)]

    def _move(self, readings: Sequence[Predication]) -> Move:
        found = [options for reading in readings if (options := self._options(reading))]
        if not found:
            raise self._refusal(readings[0])
        options = next((one for one in found if not any(choice.missing for choice in one[0])), found[0])
        nouns = [
            replace(filler.phrase, inner=tuple(filler.modifiers), pronoun=None)
            for choice in options[0]
            for filler in choice.fillers
        ]
        self._plan.discourse.note(nouns, options[0][0].route.sense.action)
        self._plan.unused += [word for choice in options[0] for word in choice.unused]
        return Move(options, readings[0])

    def _options(self, said: Predication) -> list[list[Choice]]:
        chooser = self._chooser
        # A message, or an example with "and" in it, takes the words as they stand.
        if chooser.catalogue.has_free_words and not said.is_corrected:
            whole = chooser.choose(Action(said.verb, said.head, said.phrases))
            if (
                whole
                and not whole[0].missing
                and any(one.element.takes_free_words for one in whole[0].fillers)
            ):
                return [[choice] for choice in whole]
        rows = (Action(said.verb, said.head, row) for row in said.conjuncts)
        actions = [action for row in rows for action in self._plan.discourse.resolved(row)]
        if len(actions) > MAX_STEPS:
            raise Refusal("no_match", f"it has more than {MAX_STEPS} steps, the limit")
        choices = [chooser.choose(action, said.exclusions) for action in actions]
        if not all(choices):
            return []
        # "Clean it inside and out" is one call.
        choices = [next(same) for _, same in groupby(choices, lambda some: (some[0].skill, some[0].args))]
        if said.is_choice:
            return [[choice] for some in choices for choice in some]
        return [
            [some[min(rank, len(some) - 1)] for some in choices] for rank in range(max(map(len, choices)))
        ]

    def _refusal(self, said: Predication) -> Refusal:
        words = {word for word in (said.head, *words_of(said.phrases)) if word.start >= 0}
        quoted = self._quote(sorted(words, key=lambda word: word.start))
        if said.is_denied:
            self._plan.forbidden.append(quoted)
            return Refusal("prohibition", f'"{quoted}" asks for something not to be done')
        if loose := next(
            (one for one in said.phrases if one.noun.is_inexact and not one.noun.identifier), None
        ):
            return Refusal("no_match", f'"{self._quote(loose.noun.numeral)}" is not one amount')
        if extra := self._untaken(said):
            return Refusal("no_match", f'no slot takes "{self._quote(words_of(extra))}"')
        return Refusal("no_match", f'no skill fits "{quoted}"')

    def _untaken(self, said: Predication) -> Phrases:
        """The one phrase without which a skill would fit."""
        row = said.conjuncts[0]
        for phrase in reversed(row[:_LONGEST_EXPLAINED]) if said.verb else ():
            if phrase.role not in (Role.OBJECT, Role.RECIPIENT) and phrase.kind is not Kind.COMMA:
                rest = tuple(one for one in row if one is not phrase)
                if any(not one.missing for one in self._chooser.choose(Action(said.verb, said.head, rest))):
                    return (phrase,)
        return ()


_LONGEST_EXPLAINED = 6


def says_when_or_how_much(word: Word) -> bool:
    is_number = word.pos == "CD" and word.form != "one"
    return not word.kind and (is_number or word.form in _WHEN)


def _opens_with_condition(subordinate: Subordinate, clause: Clause) -> bool:
    return bool(subordinate.claim) and subordinate.phrase.head.start < clause.predications[0].head.start


def _with_what_stands(correction: Clause, corrected: Clause) -> Clause:
    """A correction replaces the action, but not its condition: "if it is open, lock it, I mean shut it"."""
    kept = tuple(one for one in corrected.subordinates if one.claim) if not correction.subordinates else ()
    correction = replace(
        correction, subordinates=correction.subordinates + kept, addressee=corrected.addressee
    )
    main = correction.predications[0]
    if main.phrases or not corrected.is_command:
        return correction
    # "Open the door, no, close" keeps the door, if the new verb needs one.
    reading = replace(corrected.predications[0], verb=main.verb, head=main.head)
    return replace(correction, predications=(*correction.predications, reading))


def _repeated(earlier: Predication, said: Predication) -> Predication | None:
    """ "Do it again" is the earlier action, and "do the same for the counter" is that with a new object."""
    forms = [phrase.form for phrase in said.phrases]
    if forms in (["it", "again"], ["that", "again"]):
        return earlier
    if len(forms) != 2 or "same" not in said.phrases[0].forms or len(earlier.conjuncts) > 1:
        return None
    new, row = said.phrases[1], earlier.conjuncts[0]
    old = next((phrase for phrase in row if phrase.role is Role.OBJECT), None)
    is_described = any(one.on_noun and one.role is not Role.GOAL for one in row)
    if old is None or new.relation not in ("for", "with", "to") or is_described:
        return None
    row = tuple(new.as_object() if one is old else one for one in row)
    return replace(earlier, phrases=row, conjuncts=(row,), exclusions=())


def _is_asked(remark: Clause) -> bool:
    return remark.act is SpeechAct.QUESTION or remark.words[-1].text == "?"


def _signature(choice: Choice) -> tuple[str, list[str]]:
    return choice.skill, [slot.head for slot in choice.args.values()]
