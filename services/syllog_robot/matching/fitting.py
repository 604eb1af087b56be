"""Fits the phrases of a command to the elements of one example. Every phrase must find a use, at a cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from syllog.lexical import function_words
from syllog.meaning.phrases import (
    Kind,
    Phrase,
    Role,
)
from syllog_robot import vocabulary
from syllog_robot.catalogue.examples import Element
from syllog_robot.catalogue.senses import UNLISTED
from syllog_robot.matching.fillers import filler_cost
from syllog_robot.matching.knowledge import PEOPLE, Knowledge
from syllog_robot.matching.verb_routes import Route

# Costs are in the units of a step's score, which is one less their sum.
SLIGHT, SMALL, NOTABLE = 0.02, 0.06, 0.15
MISSING = 0.07
_COMPARING = ("over", "under", "above", "below")  # "the pallets over 500 kg"
_INTERCHANGEABLE = (
    {Role.OF, Role.PLACE},
    {Role.OF, Role.FOR},
    {Role.OF, Role.ABOUT},
    {Role.PATH, Role.PLACE},
)


class Use(IntEnum):
    """Any other number is the index of the element that the phrase fills."""

    MODIFIER = -1
    UNUSED = -2
    PARTICLE = -3


@dataclass(frozen=True, slots=True)
class Fit:
    cost: float
    uses: tuple[int, ...]


class Fitter:
    def __init__(self, route: Route, knowledge: Knowledge) -> None:
        self.route, self.sense, self.pattern = route, route.sense, route.pattern
        self.knowledge = knowledge
        self.has_object = any(phrase.role == Role.OBJECT for phrase in self.sense.phrases)
        self.wants_object = any(element.role == Role.OBJECT for element in self.pattern.elements)

    def fit(self) -> Fit | None:
        # By the elements filled so far, and the phrase that a modifier would describe.
        best: dict[tuple[frozenset[int], int | None], Fit] = {(frozenset(), None): Fit(0.0, ())}
        for index, phrase in enumerate(self.sense.phrases):
            fills, spare = self._fills(phrase), self._spare_use(phrase)
            after: dict[tuple[frozenset[int], int | None], Fit] = {}
            for (filled, owner), fit in best.items():
                for use, cost in (*self._uses(index, fills, filled, owner, fit), *spare):
                    described = index if use >= 0 and self._may_go_on(phrase, use) else None
                    goes_on = use == Use.MODIFIER or phrase.kind is Kind.COMMA
                    key = (filled | {use} if use >= 0 else filled, owner if goes_on else described)
                    if key not in after or fit.cost + cost < after[key].cost - 1e-9:
                        after[key] = Fit(fit.cost + cost, (*fit.uses, use))
            if not (best := after):
                return None
        ends = [(self._end_cost(filled), fit) for (filled, _), fit in best.items()]
        whole = [Fit(fit.cost + cost, fit.uses) for cost, fit in ends if cost is not None]
        return min(whole, key=lambda fit: round(fit.cost, 6), default=None)

    def _may_go_on(self, phrase: Phrase, use: int) -> bool:
        return phrase.kind is not Kind.WORD or self.pattern.elements[use].kind.name == "text"

    def _fills(self, phrase: Phrase) -> list[tuple[int, float]]:
        found = []
        for index, element in enumerate(self.pattern.elements):
            if (role := self._role_cost(phrase, element)) is None:
                continue
            filler = filler_cost(phrase, element, self.route, self.knowledge)
            if filler is not None:
                found.append((index, role + filler + SLIGHT * (phrase.on_noun + element.is_optional / 2)))
        return found

    def _uses(
        self, index: int, fills: list[tuple[int, float]], filled: frozenset[int], owner: int | None, fit: Fit
    ) -> Iterator[tuple[int, float]]:
        phrase = self.sense.phrases[index]
        # Of two elements that are alike, the earlier is filled first.
        yield from ((use, cost + 1e-4 * abs(use - index)) for use, cost in fills if use not in filled)
        if owner is not None:
            if self.pattern.elements[fit.uses[owner]].kind.name == "text":
                yield Use.MODIFIER, SLIGHT / 2 + SLIGHT * bool(fills)
            elif (cost := self._modifier_cost(phrase, self.sense.phrases[owner])) is not None:
                could_fill = any(use not in filled for use, _ in fills)
                yield Use.MODIFIER, cost + SMALL / 2 * could_fill

    def _spare_use(self, phrase: Phrase) -> list[tuple[int, float]]:
        if self._is_particle(phrase):
            return [(Use.PARTICLE, SLIGHT)]
        cost = self._unused_cost(phrase)
        return [] if cost is None else [(Use.UNUSED, cost)]

    def _role_cost(self, phrase: Phrase, element: Element) -> float | None:
        if element.is_word or element.role is Role.STATE:
            return 0.0 if phrase.kind is Kind.WORD or phrase.role == Role.DIRECTION else None
        if element.kind.name == "text" and element.slot:
            return self._message_cost(phrase, element)
        if phrase.kind is Kind.WORD:
            if element.role in (Role.OBJECT, Role.VALUE) and element.kind.name == "setting":
                return SMALL if phrase.form not in function_words.PARTICLES and not phrase.is_aside else None
            return 0.0 if phrase.role == element.role == Role.DIRECTION else None
        if phrase.kind is not Kind.NOUN and phrase.role != Role.OBJECT:
            takes_clause = element.kind.name in ("anything", "noun") and not self.pattern.sense.action.moves
            return 0.0 if takes_clause and phrase.relation == element.relation != "" else None
        if phrase.role is Role.MEASURE and element.count_slot and phrase.relation == element.relation:
            return SLIGHT  # "add 5 ml to the flask" says how much, but not of what
        if phrase.relation == element.relation != "" and Role.TIME not in (phrase.role, element.role):
            return 0.0
        if {phrase.relation, element.relation} in vocabulary.OPPOSITE_PLACES:
            # A skill that puts things somewhere is told where by the slot's `relation`.
            return SMALL if self.pattern.sense.action.name == "put" and self.has_object else None
        if self._are_rival_particles(phrase.relation, element.relation):
            return None
        if phrase.role == element.role:
            if "by" in (phrase.relation, element.relation) and "for" in (phrase.relation, element.relation):
                return None
            return 0.0 if phrase.relation == element.relation else SLIGHT
        return self._shifted_cost(phrase, element)

    def _are_rival_particles(self, spoken: str, written: str) -> bool:
        """ "Knock over the vase" is not "knock on {door}", but "land in the yard" is "land on {pad}"."""
        pair = {spoken, written}
        is_phrasal = not self.wants_object and not self.pattern.sense.action.moves
        return pair == {"up", "down"} or (
            is_phrasal and pair <= function_words.PARTICLES and pair != {"in", "on"}
        )

    def _message_cost(self, phrase: Phrase, element: Element) -> float | None:
        if phrase.kind in (Kind.COMMA, Kind.CONJUNCTION) or phrase.role == Role.RECIPIENT:
            return None
        if phrase.kind is Kind.RELATIVE and phrase.feature in ("ng", "pss"):
            return NOTABLE
        if phrase.relation == element.relation:
            return 0.0
        if phrase.kind is Kind.NOUN and phrase.relation and phrase.role not in (Role.ABOUT, Role.OF):
            return None
        return SLIGHT

    def _shifted_cost(self, phrase: Phrase, element: Element) -> float | None:
        """One role in the place of another."""
        action, spoken = self.pattern.sense.action, (phrase.role, element.role)
        is_required = element.slot in self.pattern.required
        if phrase.relation in ("off", "up", "down") and not self.has_object:
            return None  # It may be the particle that makes the verb its own opposite.
        if element.kind.is_measure and element.kind.name == phrase.noun.dimension:
            return None if self._confuses_change_and_level(phrase, element) else SMALL
        if spoken == (Role.PLACE, Role.GOAL):
            return self._place_as_goal_cost(phrase, element)
        if spoken == (Role.GOAL, Role.PLACE):
            return SLIGHT if phrase.relation != "to" else SMALL if action.moves else None
        if spoken in (
            (Role.RECIPIENT, Role.GOAL),
            (Role.GOAL, Role.RECIPIENT),
            (Role.RECIPIENT, Role.FOR),
            (Role.FOR, Role.RECIPIENT),
        ):
            is_person = self.knowledge.being(phrase) in PEOPLE
            return SLIGHT if is_person or spoken == (Role.RECIPIENT, Role.GOAL) else None
        if spoken in ((Role.RECIPIENT, Role.OBJECT), (Role.OBJECT, Role.RECIPIENT)):
            has_message = any(other.kind.name == "text" for other in self.pattern.elements)
            return SLIGHT if has_message else None
        if spoken == (Role.FOR, Role.GOAL) and action.name in ("carry", "give") and is_required:
            return SMALL if self.knowledge.being(phrase) in PEOPLE else None
        if spoken == (Role.DIRECTION, Role.GOAL):
            return SMALL if phrase.relation and not self.has_object else None
        if spoken in ((Role.PLACE, Role.SOURCE), (Role.SOURCE, Role.PLACE)) and not action.moves:
            return SMALL if is_required else None
        if set(spoken) in _INTERCHANGEABLE:
            return SMALL
        if element.role == Role.OBJECT and phrase.relation in vocabulary.WITHIN and not self.has_object:
            # "Vacuum in the hall", but not "vacuum under the bed", "count on me" or "find in the hall".
            kind = element.kind
            is_area = kind.name == "place" or "clean" in (action.name, *action.broader)
            is_named = kind.name == "noun" and self.knowledge.is_a(phrase.noun.word, [kind.noun])
            return SMALL if is_area or is_named else None
        if spoken in ((Role.OBJECT, Role.PLACE), (Role.OBJECT, Role.PATH)) and not (
            self.wants_object or action.moves
        ):
            word = phrase.noun.word
            return NOTABLE if self.knowledge.is_a(word, [element.kind.noun, *vocabulary.AREAS]) else None
        return None

    def _confuses_change_and_level(self, phrase: Phrase, element: Element) -> bool:
        """ "Climb 10 metres" is not "climb to 10 metres", nor "in 5 minutes" "for 5 minutes"."""
        if Role.TIME in (phrase.role, element.role):
            is_delay = element.kind.name == "duration" and not phrase.noun.head
            return phrase.role is Role.TIME and not (is_delay and phrase.relation == element.relation)
        if {Role.MEASURE, Role.GOAL} != {phrase.role, element.role}:
            return False
        is_timer = element.kind.name == "duration" and "by" not in (phrase.relation, element.relation)
        return not is_timer

    def _place_as_goal_cost(self, phrase: Phrase, element: Element) -> float | None:
        """The table is the goal in "put it on the table", but in "take the cup on the table" it is not."""
        action, wants_to = self.pattern.sense.action, element.relation == "to"
        if not action.moves:
            return SMALL if action is UNLISTED and not wants_to else None
        is_bare = phrase.form in function_words.PLACES and not phrase.relation
        if is_bare or phrase.pronoun or (self.has_object and not (action.handles or action.leads)):
            return SLIGHT
        may_pick_up = self.sense.wording.partition(" ")[0] in vocabulary.TAKING | {""}
        if phrase.relation.startswith("to ") and not may_pick_up:  # "to the left of"
            return SLIGHT
        if self.has_object and (may_pick_up or (phrase.on_noun and wants_to)):
            return None
        return SLIGHT + SMALL * wants_to

    def _modifier_cost(self, phrase: Phrase, owner: Phrase) -> float | None:
        if phrase.kind is not Kind.NOUN and _says_when(phrase) and phrase.kind is not Kind.RELATIVE:
            return None
        if owner.noun.numeral and not owner.noun.head and phrase.relation != "of":
            return None
        if phrase.noun.head and phrase.noun.numeral and phrase.relation not in ("of", "with", "between"):
            return None  # "at 300 revs"
        if phrase.kind is Kind.RELATIVE:
            return 0.0 if phrase.on_noun and phrase.head.lemma not in function_words.CEASING else None
        if phrase.relation == "of":
            return SLIGHT * 1.5
        if phrase.kind is Kind.WORD and phrase.form in ("above", "below", "ahead", "nearby", "opposite"):
            return SMALL
        if phrase.kind is not Kind.NOUN:
            is_plain = (
                phrase.kind in (Kind.WORD, Kind.CONJUNCTION) and phrase.form not in function_words.NEGATIONS
            )
            return (
                SLIGHT
                if phrase.on_noun and is_plain and phrase.form not in function_words.PARTICLES
                else None
            )
        if phrase.role == Role.TIME:
            return SMALL if phrase.on_noun and phrase.relation in ("from", "for") else None
        if phrase.noun.numeral and not phrase.noun.head:
            is_of_noun = phrase.on_noun or owner.noun.is_plural or owner.forms[0] in ("every", "each")
            return SMALL if is_of_noun and phrase.relation in _COMPARING and phrase.noun.unit else None
        if phrase.relation in ("via", "through", "past"):
            return None
        if phrase.role == Role.GOAL:
            return SMALL if owner.noun.word in vocabulary.PASSAGES else None
        if phrase.role == Role.DIRECTION:
            return NOTABLE if phrase.on_noun or owner.role != Role.OBJECT else None
        if not phrase.noun.head and not phrase.noun.unit:
            return None
        if phrase.on_noun and phrase.role not in (Role.OBJECT, Role.RECIPIENT, Role.MEASURE):
            return SLIGHT * 2.25
        if (
            phrase.role is Role.WITH
            and phrase.noun.numeral
            and owner.role is Role.GOAL
            and not owner.noun.is_name
        ):
            return SMALL + 2 * SLIGHT  # "go to the table with six seats"
        is_descriptive = phrase.role in (Role.PLACE, Role.WITHOUT) or (
            phrase.role == Role.SOURCE and owner.role == Role.OBJECT
        )
        return SMALL + 2 * SLIGHT if is_descriptive and phrase.relation else None

    def _is_particle(self, phrase: Phrase) -> bool:
        if not self.sense.wording and phrase.form not in ("up", "down", "over", "back"):
            return False  # With no verb, "on" or "off" says what is to be done.
        is_restoring = phrase.form == "back" and self.has_object  # "fill it back up"
        if phrase.kind is not Kind.WORD or not (is_restoring or phrase.form in self.sense.action.particles):
            return False
        if not self.sense.is_whole and len(self.pattern.required) < 2:
            return False
        # "Back" adds nothing to "go back to the dock", but it does to "go back two metres".
        return not any(
            other.role == Role.MEASURE and other.noun.dimension != "duration" for other in self.sense.phrases
        )

    def _unused_cost(self, phrase: Phrase) -> float | None:
        """None unless the phrase is known to be harmless."""
        if phrase.kind is Kind.COMMA or phrase.is_aside:
            return SLIGHT / 4
        noun = phrase.noun
        if noun.numeral and phrase.is_implied:
            return SMALL if noun.amount and noun.amount.number == 1 else None
        is_a_while = self.sense.action.name == "wait" and phrase.forms in (["a", "sec"], ["a", "moment"])
        is_a_little = self.sense.action.gradual and " ".join(phrase.forms) in function_words.SLIGHTLY
        is_company = phrase.role is Role.WITH and phrase.form in function_words.SPEAKERS
        if is_a_while or is_a_little or is_company or phrase.form == "yourself":
            return SLIGHT * 2
        if _says_when(phrase) or any(
            word.pos == "CD" or word.form in function_words.NEGATIONS for word in phrase.words
        ):
            return None
        if phrase.kind is Kind.CLAUSE:
            return SMALL if phrase.relation == "to" and self.has_object else None
        if phrase.kind is not Kind.NOUN or phrase.is_implied:
            return None
        if phrase.role is Role.FOR and phrase.form in function_words.SPEAKERS:
            return SLIGHT * 2
        if phrase.role is Role.FOR:  # whom or what it is in aid of
            return SMALL + SLIGHT if not noun.label and not noun.unit else None
        if phrase.role is Role.RECIPIENT:
            return NOTABLE + SMALL if phrase.form in function_words.SPEAKERS else None
        if phrase.role is Role.PLACE and (phrase.pronoun or phrase.head).form in ("here", "there"):
            return SMALL + SLIGHT
        return None

    def _end_cost(self, filled: frozenset[int]) -> float | None:
        cost = 0.0
        for index, element in enumerate(self.pattern.elements):
            if index in filled:
                continue
            if (element.is_word and self._is_optional(element.literal[0])) or (
                element.is_optional and not element.slots
            ):
                cost += SLIGHT
            elif element.literal and not element.slots:
                return None
            elif any(name in self.pattern.required for name in element.slots):
                cost += MISSING + NOTABLE * (element.role == Role.OBJECT)
        return cost

    def _is_optional(self, word: str) -> bool:
        """The "back" of "go back to {place}", but not the "up" of "go up to {altitude}"."""
        has_noun = " " in self.pattern.sense.wording or any(
            not element.is_word and not element.kind.is_number for element in self.pattern.elements
        )
        has_measure = any(element.kind.is_measure for element in self.pattern.elements)
        is_particle = word in self.pattern.sense.action.particles and has_noun and not has_measure
        return is_particle or word in function_words.ASIDES or word.endswith("ly")


def _says_when(phrase: Phrase) -> bool:
    return any(word.form in function_words.TIMES or word.form in function_words.CUES for word in phrase.words)
