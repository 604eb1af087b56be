"""The skills that one action may be, best first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from syllog.ccg.tree import Token
from syllog.models.robot import Slot
from syllog_robot.catalogue.catalogue import Catalogue, Pattern
from syllog_robot.catalogue.examples import slots_of
from syllog_robot.matching.fitting import MISSING, Fit, Fitter, Use
from syllog_robot.matching.knowledge import Knowledge
from syllog_robot.matching.slots import Filler, SlotWriter, fillers_of
from syllog_robot.matching.verb_routes import Route, routes_from
from syllog_robot.speech import words
from syllog_robot.speech.clauses import Action
from syllog_robot.speech.coordination import Exclusion
from syllog_robot.speech.nouns import noun_of
from syllog_robot.speech.phrases import Kind

# A reading that costs more is no match, and two that are closer than TIE cannot be told apart.
LIMIT = 0.44
TIE = 0.015


@dataclass(frozen=True)
class Choice:
    route: Route
    cost: float
    fillers: list[Filler]
    args: dict[str, Slot]
    missing: list[str]
    unused: list[Token]

    @property
    def skill(self) -> str:
        return self.route.pattern.skill


@dataclass(frozen=True)
class Chooser:
    text: str
    catalogue: Catalogue
    knowledge: Knowledge

    def choose(self, action: Action, exclusions: Sequence[Exclusion] = ()) -> list[Choice]:
        """The best, and any other skill that is as good."""
        fits = sorted(self._fits(action), key=lambda found: found[0])
        best: dict[str, Choice] = {}
        for cost, route, fit in fits:
            if best and cost > min(choice.cost for choice in best.values()) + TIE:
                break
            choice = self._choice(cost, route, fit, exclusions)
            if (
                choice
                and choice.cost <= LIMIT
                and (choice.skill not in best or choice.cost < best[choice.skill].cost)
            ):
                best[choice.skill] = choice
        ranked = sorted(best.values(), key=lambda choice: choice.cost)
        tied = [choice for choice in ranked if choice.cost <= ranked[0].cost + TIE]
        return self._by_likeness([choice for choice in tied if not choice.missing] or tied, action)

    def _fits(self, action: Action) -> Iterator[tuple[float, Route, Fit]]:
        for route in routes_from(action, self.catalogue, self.knowledge):
            if fit := Fitter(route, self.knowledge).fit():
                yield route.cost + fit.cost, route, fit

    def _choice(self, cost: float, route: Route, fit: Fit, exclusions: Sequence[Exclusion]) -> Choice | None:
        pattern, phrases = route.pattern, route.sense.phrases
        fillers = fillers_of(phrases, fit.uses, pattern.elements)
        for exclusion in exclusions:
            if not (owner := _excluded_from(exclusion, fillers)):
                return None
            owner.exclusions.append(exclusion.phrases)
        args, spare = SlotWriter(self.text, pattern).write(fillers)
        missing = _missing(pattern, args)
        spare += [
            token
            for noun in route.sense.nouns
            for token in (*noun_of(noun).numeral, *noun_of(noun).modifiers)
        ]
        for phrase, use in zip(phrases, fit.uses, strict=True):
            if use == Use.UNUSED and phrase.word not in words.LINKS:
                spare += [phrase.pronoun] if phrase.pronoun else phrase.spoken
        spare = [token for token in spare if token.pos != "PRP$"]
        # "Stop it" with nothing for "it" to stand for is better read with no slot.
        cost += LIMIT / 2 * any(name in args and name not in pattern.required for name in missing)
        is_left_over = any(
            use == Use.UNUSED and one.relation for one, use in zip(phrases, fit.uses, strict=True)
        )
        return Choice(
            route, cost + MISSING * bool(missing) * (0.5 + is_left_over), fillers, args, missing, spare
        )

    def _by_likeness(self, tied: list[Choice], action: Action) -> list[Choice]:
        """Of skills that fit equally, one whose verb is clearly the nearest in vector space wins."""
        if len(tied) < 2:
            return tied
        verbs = [choice.route.pattern.sense.wording for choice in tied]
        likeness = [self.knowledge.similarity(tied[0].route.sense.wording, verb) or 0.0 for verb in verbs]
        return [choice for choice, score in zip(tied, likeness, strict=True) if score > max(likeness) - 0.15]


def _missing(pattern: Pattern, args: dict[str, Slot]) -> list[str]:
    unresolved = [name for name, slot in args.items() if slot.head in words.ANAPHORS - words.DEICTICS]
    missing = [name for name in pattern.required if name not in args] + unresolved
    if not args and not missing and pattern.needs_a_slot:
        return slots_of(pattern.example)[:1]
    return missing


def _excluded_from(exclusion: Exclusion, fillers: Sequence[Filler]) -> Filler | None:
    """The slot with the same preposition or noun as the exclusion, or else the one just before it."""
    first = exclusion.phrases[0]
    earlier = [
        filler
        for filler in fillers
        if filler.phrase.kind is Kind.NOUN and filler.element.slot and not filler.element.literal
    ]
    word = words.usual_noun(noun_of(first).word)

    def likeness(filler: Filler) -> tuple[bool, ...]:
        noun = noun_of(filler.phrase)
        return (
            bool(first.relation) and words.ROLES.get(first.relation) == filler.phrase.role,
            words.usual_noun(noun.word) == word,
            filler.phrase.words[0] in words.UNIVERSALS,
            word == "one" and bool(noun.modifiers),
            noun.word not in words.SPEAKERS or word in words.SPEAKERS or noun_of(first).is_name,
            (filler.phrase.pronoun or filler.phrase.head).start < first.head.start,
        )

    return max(reversed(earlier), key=likeness, default=None)
