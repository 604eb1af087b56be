"""Clauses to steps: in execution order, with their conditions, and all of them or none."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from syllog.ccg.tree import Token
from syllog.models.robot import MAX_STEPS, Status
from syllog_robot.matching.choice import Choice, Chooser
from syllog_robot.matching.slots import quote
from syllog_robot.speech import words
from syllog_robot.speech.clauses import Action, Clause, Mood, is_aside, read_subordinate
from syllog_robot.speech.coordination import conjuncts, without_exclusions
from syllog_robot.speech.guards import guard_of
from syllog_robot.speech.phrases import Kind, Phrase, spelling, tokens_of
from syllog_robot.speech.references import Discourse
from syllog_robot.speech.roles import GOAL, OBJECT, PLACE, as_object, with_roles


class Refusal(Exception):
    def __init__(self, status: Status, reason: str) -> None:
        self.status, self.reason = status, reason


@dataclass
class Move:
    """What one clause asks for. Each option is one way to take it: a skill call for each conjunct."""

    options: list[list[Choice]]
    action: Action
    guards: list[str] = field(default_factory=list)
    is_otherwise: bool = False


@dataclass
class Plan:
    discourse: Discourse
    moves: list[Move] = field(default_factory=list)
    prohibitions: list[Clause] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)
    remarks: list[Clause] = field(default_factory=list)
    unused: list[Token] = field(default_factory=list)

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

    def __init__(self, plan: Plan, chooser: Chooser, repairs: frozenset[int]) -> None:
        self._plan = plan
        self._chooser = chooser
        self._repairs = repairs
        self._guards: list[str] = []  # a condition that opens a sentence covers all of it
        self._is_otherwise = False
        self._postponed: list[Move] = []

    def add(self, clauses: Sequence[Clause]) -> None:
        for index, clause in enumerate(clauses):
            following = clauses[index + 1] if index + 1 < len(clauses) else None
            if following and any(token.start in self._repairs for token in following.tokens[:2]):
                self._note_nouns(clause.phrases)
            elif clause.mood is Mood.COMMAND:
                self._add_command(clause, following)
            else:
                self._add_other(clause, following)
        self._plan.moves += self._postponed

    def _quote(self, tokens: Sequence[Token]) -> str:
        said = list(tokens)
        while said and (not said[0].word[0].isalnum() or spelling(said[0]) in words.LINKS):
            del said[0]
        return quote(self._chooser.text, said).rstrip(" ,.;!?")

    def _note_nouns(self, phrases: Sequence[Phrase]) -> None:
        nouns = [phrase for phrase in with_roles(phrases) if phrase.kind is Kind.NOUN]
        self._plan.discourse.note([replace(one, role=OBJECT) if not one.relation else one for one in nouns])

    def _add_other(self, clause: Clause, following: Clause | None) -> None:
        self._note_nouns(clause.phrases)
        if clause.mood is Mood.PROHIBITION:
            self._plan.prohibitions.append(clause)
            self._plan.forbidden.append(self._quote(clause.tokens))
            # In "don't open it if it rains, close it" the condition may well cover both.
            runs_on = following is not None and not following.links & words.CONTRASTS
            self._guards += [
                self._guard(one)
                for one in clause.subordinates
                if self._opens_with_condition(one, clause) or (runs_on and one.relation in ("if", "when"))
            ]
        elif any(
            not is_aside(one) and one.kind not in (Kind.COMMA, Kind.CONJUNCTION) for one in clause.phrases
        ):
            self._plan.remarks.append(clause)
            self._plan.unused += clause.tokens

    def _opens_with_condition(self, subordinate: Phrase, clause: Clause) -> bool:
        return (
            subordinate.relation in words.CONDITIONS and subordinate.head.start < clause.actions[0].head.start
        )

    def _guard(self, condition: Phrase) -> str:
        guard = guard_of(condition, self._chooser.text, self._plan.discourse)
        self._note_nouns(condition.inner)
        return guard

    def _add_command(self, clause: Clause, following: Clause | None) -> None:
        plan, verb = self._plan, clause.actions[0].head
        if clause.topics:
            self._note_nouns(clause.topics)
            plan.unused += tokens_of(clause.topics)
        if "then" in clause.links and plan.remarks and not plan.moves and _is_asked(plan.remarks[-1]):
            raise Refusal("no_match", '"then" makes the command depend on the answer to a question')
        if "else" in clause.links:
            if not plan.moves or not plan.moves[-1].guards or plan.moves[-1].is_otherwise:
                raise Refusal("no_match", '"otherwise" follows no single condition')
            self._guards, self._is_otherwise = [], True
        elif any(self._opens_with_condition(one, clause) for one in clause.subordinates) and plan.moves:
            self._guards = self._guards if not plan.moves[-1].guards else []
        # What is put first is read first, unless its pronoun looks ahead: "before loading it, scan the box".
        early = [
            one for one in clause.subordinates if one.head.start < verb.start and not self._looks_ahead(one)
        ]
        before: list[Move] = []
        guards: list[str] = []
        for subordinate in early:
            self._add_subordinate(subordinate, verb, before, guards)
        moves = self._main_moves(clause, following)
        for subordinate in clause.subordinates:
            if subordinate not in early:
                self._add_subordinate(subordinate, verb, before, guards, moves)
        for move in (*before, *moves, *self._postponed):
            move.guards = move.guards or self._guards + guards
            move.is_otherwise = self._is_otherwise
        self._place(clause, before + moves)

    def _looks_ahead(self, subordinate: Phrase) -> bool:
        return not self._plan.discourse.mentions and (
            subordinate.inner[0].kind is Kind.WORD
            or any(word in ("it", "them", "they", "him", "her", "he", "she") for word in subordinate.words)
        )

    def _add_subordinate(
        self,
        subordinate: Phrase,
        verb: Token,
        before: list[Move],
        guards: list[str],
        main: list[Move] | None = None,
    ) -> None:
        relation, is_first = subordinate.relation, subordinate.head.start < verb.start
        is_perfect = any(part.form == "pt" for part in subordinate.inner)
        is_sequence = relation in ("before", "after", "upon") or (relation in ("once", "when") and is_perfect)
        if is_sequence and (steps := read_subordinate(subordinate)):
            moves = [self._move(step.actions) for step in steps]
            if relation != "before":
                done = [_signature(choice) for choice in self._plan.choices[-1:]]
                before += [move for move in moves if list(map(_signature, move.options[0])) != done]
            else:
                (self._postponed if is_first or main is None else main).extend(moves)
        elif relation in words.CONDITIONS:
            (self._guards if is_first else guards).append(self._guard(subordinate))
        elif relation == "without":
            self._plan.forbidden.append(self._quote(subordinate.spoken))
        elif relation in words.EXPLANATIONS:
            self._plan.unused += subordinate.spoken
        else:
            raise Refusal("no_match", f'no slot takes "{self._quote(subordinate.spoken)}"')

    def _place(self, clause: Clause, moves: list[Move]) -> None:
        plan = self._plan
        is_first = "first" in clause.links or clause.tokens[-1].word.lower() in ("first", "beforehand")
        if "or" in clause.links and plan.moves and clause.tokens[0].start not in self._repairs:
            *_, last = plan.moves
            plan.moves[-1] = replace(
                last, options=[*last.options, [c for move in moves for c in move.options[0]]]
            )
        elif is_first and plan.moves:
            place = len(plan.moves) - 1 if "but" in clause.links else 0
            plan.moves[place:place] = moves
        else:
            plan.moves += moves
        if sum(len(move.options[0]) for move in plan.moves) > MAX_STEPS:
            raise Refusal("no_match", f"it has more than {MAX_STEPS} steps, the limit")

    def _main_moves(self, clause: Clause, following: Clause | None) -> list[Move]:
        action = clause.actions[0]
        if (
            action.verb == "do"
            and self._plan.moves
            and [p.word for p in action.phrases if not is_aside(p)] in (["it"], ["so"])
        ):
            self._plan.unused += tokens_of(
                one for one in action.phrases if is_aside(one)
            )  # "and do it slowly"
            return []
        if (
            action.verb == "do"
            and self._plan.moves
            and (again := _repeated(self._plan.moves[-1].action, action))
        ):
            return [self._move([again])]
        try:
            return [self._move(self._with_ellipsis(clause.actions, following))]
        except Refusal:
            if (moves := self._with_purpose(action)) is None:
                raise
            return moves

    def _with_ellipsis(self, actions: Sequence[Action], following: Clause | None) -> list[Action]:
        """Adds readings with a neighbour's object: "wash and dry the cup", "grab it and bring to me"."""
        action, readings = actions[0], list(actions)
        if not action.phrases and following and following.actions and following.links & {"and", ","}:
            shared = following.actions[0].phrases
            objects = tuple(one for one in shared if one.role == OBJECT or (one.on_noun and one.role != GOAL))
            readings += [replace(action, phrases=phrases) for phrases in (shared, objects) if objects]
        has_object = any(phrase.role == OBJECT for phrase in action.phrases)
        has_place = any(phrase.role in (GOAL, PLACE) for phrase in action.phrases)
        if has_place and not has_object and (last := self._plan.discourse.last_object()):
            readings.append(replace(action, phrases=(last, *action.phrases)))
        return readings

    def _with_purpose(self, action: Action) -> list[Move] | None:
        """ "Go to the dock to charge" is two steps."""
        purpose = next(
            (one for one in action.phrases if one.kind is Kind.CLAUSE and one.relation == "to"), None
        )
        if not purpose or not (steps := read_subordinate(purpose)):
            return None
        main = replace(action, phrases=tuple(one for one in action.phrases if one is not purpose))
        if action.verb == "use":  # "use the sponge to clean it"
            tools = [
                replace(one, role="with", relation="with") if one.role == OBJECT else one
                for one in main.phrases
            ]
            return [
                self._move([replace(one, phrases=(*one.phrases, *tools)) for one in step.actions])
                for step in steps
            ]
        return [self._move([main]), *(self._move(step.actions) for step in steps)]

    def _move(self, readings: Sequence[Action]) -> Move:
        discourse = self._plan.discourse
        found = [options for action in readings if (options := self._options(action))]
        if not found:
            raise self._refusal(readings[0])
        options = next((one for one in found if not any(choice.missing for choice in one[0])), found[0])
        nouns = [
            replace(filler.phrase, inner=tuple(filler.modifiers), pronoun=None)
            for choice in options[0]
            for filler in choice.fillers
        ]
        discourse.note(nouns, options[0][0].route.sense.action)
        self._plan.unused += [token for choice in options[0] for token in choice.unused]
        return Move(options, readings[0])

    def _options(self, action: Action) -> list[list[Choice]]:
        # A message, or an example with "and" in it, takes the words as they stand.
        whole = self._chooser.choose(_with_conjunct_roles(action)) if self._may_be_whole(action) else []
        if whole and not whole[0].missing and any(one.element.takes_free_words for one in whole[0].fillers):
            return [[choice] for choice in whole]
        phrases, exclusions = without_exclusions(self._plan.discourse.resolved(action).phrases)
        parts = conjuncts(phrases, self._repairs)
        if len(parts.rows) > MAX_STEPS:
            return []
        choices = [
            self._chooser.choose(replace(action, phrases=tuple(row)), exclusions) for row in parts.rows
        ]
        if not all(choices):
            return []
        # "Clean it inside and out" is one call.
        choices = [next(same) for _, same in groupby(choices, lambda some: (some[0].skill, some[0].args))]
        if parts.is_choice:
            return [[choice] for some in choices for choice in some]
        return [
            [some[min(rank, len(some) - 1)] for some in choices] for rank in range(max(map(len, choices)))
        ]

    def _may_be_whole(self, action: Action) -> bool:
        return self._chooser.catalogue.has_free_words and not any(
            t.start in self._repairs for t in tokens_of(action.phrases)
        )

    def _refusal(self, action: Action) -> Refusal:
        tokens = [action.head, *tokens_of(action.phrases)]
        said = self._quote(
            sorted({token for token in tokens if token.start >= 0}, key=lambda token: token.start)
        )
        plain = tokens_of(
            one for one in action.phrases if one.kind is not Kind.RELATIVE and one.role != "exclusion"
        )
        is_ceasing = action.verb in words.CEASING and any(phrase.form == "ng" for phrase in action.phrases)
        if is_ceasing or any(spelling(token) in words.NEGATIONS for token in plain):
            self._plan.forbidden.append(said)
            return Refusal("prohibition", f'"{said}" asks for something not to be done')
        return Refusal("no_match", f'no skill fits "{said}"')


def _repeated(earlier: Action, action: Action) -> Action | None:
    """ "Do the same for the counter" is the earlier action with a new object."""
    if len(action.phrases) != 2 or "same" not in action.phrases[0].words:
        return None
    new = action.phrases[1]
    old = next((phrase for phrase in earlier.phrases if phrase.role == OBJECT), None)
    if (
        old is None
        or new.relation not in ("for", "with", "to")
        or any(one.on_noun and one.role != GOAL for one in earlier.phrases)
    ):
        return None
    return replace(earlier, phrases=tuple(as_object(new) if one is old else one for one in earlier.phrases))


def _is_asked(remark: Clause) -> bool:
    return remark.mood is Mood.QUESTION or remark.tokens[-1].word == "?"


def _with_conjunct_roles(action: Action) -> Action:
    """For "mix {first} and {second}", where "and" is as a preposition."""
    phrases: list[Phrase] = []
    for phrase in action.phrases:
        if phrases and phrases[-1].word == "and" and phrase.kind is Kind.NOUN and not phrase.relation:
            phrase = replace(phrase, marker=phrases.pop().tokens, relation="and", role="and", on_noun=False)
        phrases.append(phrase)
    return replace(action, phrases=tuple(phrases))


def _signature(choice: Choice) -> tuple[str, list[str]]:
    return choice.skill, [slot.head for slot in choice.args.values()]
