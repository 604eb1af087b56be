"""The skills that one action may be, best first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from syllog import deadline
from syllog.lexical import function_words
from syllog.meaning.phrases import Kind, Phrases, Role, Word
from syllog.models.robot import Slot
from syllog_robot import vocabulary
from syllog_robot.catalogue.catalogue import Catalogue, Pattern
from syllog_robot.catalogue.examples import slots_of
from syllog_robot.catalogue.senses import Action
from syllog_robot.catalogue.slot_kinds import slot_kind
from syllog_robot.matching.fitting import MISSING, SLIGHT, Fit, Fitter, Use
from syllog_robot.matching.knowledge import TANGIBLE, Knowledge
from syllog_robot.matching.naming import Named, Namer, ids_of
from syllog_robot.matching.slots import Filler, SlotWriter, fillers_of
from syllog_robot.matching.variants import shapes_of, verbless_routes
from syllog_robot.matching.verb_routes import Route, routes_from

# A reading that costs more is no match, and two that are closer than TIE cannot be told apart.
LIMIT = 0.44
TIE, VERBLESS_TIE = 0.015, 0.035
# Readings that lack a slot are kept within this much of the best, for the answer to choose among.
_UNFINISHED_TIE = 0.15


_NO_THINGS = (
    (function_words.TIMES | function_words.HARMLESS) - function_words.PLACES - {"all", "both"}
)  # "not now"


@dataclass(frozen=True)
class Choice:
    route: Route
    cost: float
    fillers: list[Filler]
    args: dict[str, Slot]
    missing: list[str]
    unused: list[Word]
    unclear: dict[str, list[str]]  # by slot, the things that may be meant

    @property
    def skill(self) -> str:
        return self.route.pattern.skill


@dataclass(frozen=True)
class Chooser:
    text: str
    catalogue: Catalogue
    knowledge: Knowledge
    namer: Namer | None = None
    knows_own_name: bool = False
    recalled: dict[Word, Slot] = field(default_factory=dict)  # see `SlotWriter`

    def choose(self, action: Action, exclusions: Sequence[Phrases] = ()) -> list[Choice]:
        """The best, and any other skill that is as good."""
        fits = sorted(self._fits(action), key=lambda found: found[0])
        tie = TIE if action.verb else VERBLESS_TIE
        best: dict[str, Choice] = {}
        for cost, route, fit in fits:
            if cost > min(
                (one.cost + (_UNFINISHED_TIE if one.missing else tie) for one in best.values()), default=LIMIT
            ):
                break
            choice = self._choice(cost, route, fit, exclusions)
            is_better = choice and (choice.skill not in best or choice.cost < best[choice.skill].cost)
            if choice and choice.cost <= LIMIT and is_better and (action.verb or self._is_evident(choice)):
                best[choice.skill] = choice
        ranked = sorted(best.values(), key=lambda choice: choice.cost)
        tied = [choice for choice in ranked if choice.cost <= ranked[0].cost + tie]
        if all(choice.missing for choice in tied):
            return [one for one in ranked if one.missing and one.cost <= ranked[0].cost + _UNFINISHED_TIE]
        tied = [choice for choice in tied if not choice.missing]
        return self._by_likeness(tied) if action.verb else tied

    def _fits(self, action: Action) -> Iterator[tuple[float, Route, Fit]]:
        for shape in shapes_of(action, self.catalogue, self.knowledge):
            if shape.verb:
                routes = routes_from(shape, self.catalogue, self.knowledge)
            else:
                routes = verbless_routes(shape, self.catalogue)
            for route in routes:
                deadline.check()
                if fit := Fitter(route, self.knowledge).fit():
                    yield route.cost + fit.cost + SLIGHT * (shape is not action), route, fit

    def _choice(self, cost: float, route: Route, fit: Fit, exclusions: Sequence[Phrases]) -> Choice | None:
        pattern, phrases = route.pattern, route.sense.phrases
        fillers = fillers_of(phrases, fit.uses, pattern.elements)
        for exclusion in exclusions:
            if not (owner := _excluded_from(exclusion, fillers)):
                return None
            if _is_ruled_out(owner, exclusion) or exclusion[0].form in _NO_THINGS:
                return None
            owner.exclusions.append(exclusion)
        if not (written := SlotWriter(self.text, pattern, self.recalled).write(fillers)):
            return None
        args, spare = written
        named = self.namer.name(fillers, args, pattern.sense.action.moves) if self.namer else Named()
        if named is None:
            return None
        missing = _missing(pattern, args)
        spare += [word for phrase in route.sense.nouns for word in phrase.noun.modifiers]
        unused = [phrase for phrase, use in zip(phrases, fit.uses, strict=True) if use == Use.UNUSED]
        for phrase in unused:
            if phrase.form not in function_words.LINKS:
                spare += [phrase.pronoun] if phrase.pronoun else phrase.spoken
        spare = [word for word in spare if word.pos != "PRP$"]
        if any(word.pos == "CD" and word.form != "one" for word in spare):
            return None
        # "Stop it" with nothing for "it" to stand for is better read with no slot.
        cost += named.cost + LIMIT / 2 * any(
            name in args and name not in pattern.required for name in missing
        )
        cost += (
            MISSING
            * bool(missing)
            * (0.5 + any(phrase.relation for phrase in unused) + bool(route.remoteness))
        )
        unclear = {name: ids for name, ids in named.unclear.items() if name not in missing}
        return Choice(route, cost, fillers, args, missing, spare, unclear)

    def _is_evident(self, choice: Choice) -> bool:
        """With no verb, it takes two slots or a word of the example, and "good luck to Ann" is no errand."""
        for filler in choice.fillers:
            noun, element = filler.phrase.noun, filler.element
            if element.is_measured and not noun.unit:
                return False
            is_common = noun.head and not (noun.label or noun.numeral or noun.is_name or element.literal)
            if element.role is Role.OBJECT and is_common and not ids_of(choice.args[element.slot]):
                domains = self.knowledge.noun(noun.word).domains
                if domains and domains[0] not in TANGIBLE and element.slot not in choice.unclear:
                    return False
        has_literal = any(filler.element.literal for filler in choice.fillers)
        return not choice.missing and all(choice.unclear.values()) and len(choice.args) + has_literal > 1

    def _by_likeness(self, tied: list[Choice]) -> list[Choice]:
        """Of skills that fit equally, one whose verb is clearly the nearest in vector space wins."""
        if len(tied) < 2:
            return tied
        verbs = [choice.route.pattern.sense.wording for choice in tied]
        likeness = [self.knowledge.similarity(tied[0].route.sense.wording, verb) or 0.0 for verb in verbs]
        return [choice for choice, score in zip(tied, likeness, strict=True) if score > max(likeness) - 0.15]


def _missing(pattern: Pattern, args: dict[str, Slot]) -> list[str]:
    pronouns = function_words.ANAPHORS - vocabulary.DEICTICS
    unresolved = [name for name, slot in args.items() if slot.head in pronouns and not ids_of(slot)]
    vague = [  # "for a while"
        name
        for name, slot in args.items()
        if slot_kind(name).name in ("duration", "volume") and slot.value is None
    ]
    missing = [name for name in pattern.required if name not in args] + unresolved + vague
    if not args and not missing and pattern.needs_a_slot:
        return slots_of(pattern.example)[:1]
    return missing


def _is_ruled_out(filler: Filler, exclusion: Phrases) -> bool:
    """ "To room 12, not 12" takes back what it says."""
    own, other = filler.phrase.noun, exclusion[0].noun
    is_same_id = bool(own.identifier) and own.identifier == other.identifier and other.word in ("", own.word)
    return is_same_id or (filler.phrase.forms == exclusion[0].forms and not exclusion[1:])


def _excluded_from(exclusion: Phrases, fillers: Sequence[Filler]) -> Filler | None:
    """The slot with the same preposition or noun as the exclusion, or else the one just before it."""
    first = exclusion[0]
    earlier = [
        filler
        for filler in fillers
        if filler.phrase.kind is Kind.NOUN and filler.element.slot and not filler.element.literal
    ]
    word = vocabulary.usual_noun(first.noun.word)

    def likeness(filler: Filler) -> tuple[bool, ...]:
        noun = filler.phrase.noun
        return (
            bool(first.relation) and function_words.ROLES.get(first.relation) == filler.phrase.role,
            vocabulary.usual_noun(noun.word) == word,
            filler.phrase.forms[0] in function_words.UNIVERSALS,
            word == "one" and bool(noun.modifiers),
            noun.word not in function_words.SPEAKERS or word in function_words.SPEAKERS or first.noun.is_name,
            (filler.phrase.pronoun or filler.phrase.head).start < first.head.start,
        )

    return max(reversed(earlier), key=likeness, default=None)
