"""A fitted command's phrases as the slots of the reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from syllog.lexical import function_words
from syllog.lexical.amounts import parse_amount, parse_quantity
from syllog.lexical.morphology import lemmatise
from syllog.meaning.phrases import Kind, Noun, Phrase, Phrases, Role, Word, quote, words_of
from syllog.meaning.quantities import CELSIUS, DEGREES
from syllog.models.robot import Slot
from syllog_robot import vocabulary
from syllog_robot.catalogue.catalogue import Pattern
from syllog_robot.catalogue.examples import Element
from syllog_robot.matching.fitting import Use
from syllog_robot.things.lookup import Description

_HEATING = ("heat", "preheat", "cool", "bake", "boil", "cook")


@dataclass
class Filler:
    """A phrase, and the phrases after it that describe it or take something out of it."""

    phrase: Phrase
    element: Element
    modifiers: list[Phrase] = field(default_factory=list)
    exclusions: list[Phrases] = field(default_factory=list)

    @property
    def description(self) -> Description:
        return Description(self.phrase, tuple(self.modifiers), tuple(self.exclusions))


def fillers_of(phrases: Sequence[Phrase], uses: Sequence[int], elements: Sequence[Element]) -> list[Filler]:
    fillers: list[Filler] = []
    for phrase, use in zip(phrases, uses, strict=True):
        if use >= 0:
            fillers.append(Filler(phrase, elements[use], list(phrase.inner) if phrase.pronoun else []))
        elif use == Use.MODIFIER:
            fillers[-1].modifiers.append(phrase)
    return fillers


class SlotWriter:
    def __init__(self, text: str, pattern: Pattern, recalled: Mapping[Word, Slot]) -> None:
        """`recalled` has the slot of an earlier turn for each word that stands for one."""
        self._text, self._pattern, self._recalled = text, pattern, recalled

    def write(self, fillers: Sequence[Filler]) -> tuple[dict[str, Slot], list[Word]] | None:
        """The slots by name, and harmless words that went into none. None if other words would be lost."""
        slots: dict[str, Slot] = {}
        spare: list[Word] = []
        for filler in fillers:
            if filler.element.slot and not filler.element.literal:
                slots |= self._slots(filler)
        for filler in fillers:
            if filler.element.literal and filler.phrase.kind is Kind.NOUN:
                spare += self._around_literal(filler, slots)
                if filler.modifiers and not filler.element.slots:
                    return None
        harmless = vocabulary.EMPTY_ADJECTIVES | function_words.ASIDES | {"all", "the"}
        return (slots, spare) if all(word.pos == "PRP$" or word.form in harmless for word in spare) else None

    def _slots(self, filler: Filler) -> dict[str, Slot]:
        phrase, element = filler.phrase, filler.element
        relation = quote(self._text, phrase.marker).lower() or None
        pronoun = phrase.pronoun.form if phrase.pronoun else None
        if earlier := self._recalled.get(phrase.head):
            slot = earlier.model_copy(update={"relation": relation, "pronoun": pronoun})
            is_counted = element.count_slot in self._pattern.required and earlier.value is not None
            return {element.slot: slot} | ({element.count_slot: count_of(earlier)} if is_counted else {})
        if element.kind.name == "text" or phrase.kind is Kind.CLAUSE:
            return {element.slot: self._message(filler)}
        if phrase.kind is not Kind.NOUN:
            return {element.slot: self._plain(phrase.words)}
        noun, modifiers = phrase.noun, filler.modifiers
        if (
            (element.is_measured or element.count_slot)
            and noun.numeral
            and not noun.unit
            and modifiers
            and modifiers[0].relation == "of"
        ):
            stuff, *modifiers = modifiers  # "two cups of flour"
            noun = replace(stuff.noun, numeral=noun.numeral, amount=noun.amount, unit=noun.head)
        slots = {}
        if (
            element.count_slot
            and noun.numeral
            and (not pronoun or element.count_slot in self._pattern.required)
        ):
            slots[element.count_slot] = self._count(noun, replace(element, slot=element.count_slot))
        elif element.count_slot in self._pattern.required and _is_one(phrase) and not element.is_measured:
            slots[element.count_slot] = self._plain(phrase.words[:1], quantity=1.0, value=1.0)
        if element.count_slot and not noun.head:
            return {element.count_slot: self._count(noun, replace(element, slot=element.count_slot))}
        if element.modifier_slot and noun.modifiers:
            slots[element.modifier_slot] = self._plain(noun.modifiers)
        described = self._modifiers(noun) + [quote(self._text, one.spoken) for one in modifiers]
        slots[element.slot] = self._plain(
            (*phrase.words, *words_of(filler.modifiers)),
            self._head(phrase, noun, element),
            relation=relation,
            modifiers=described,
            exclusions=[
                quote(self._text, [*first.words, *words_of(rest)]) for first, *rest in filler.exclusions
            ],
            pronoun=pronoun,
            **self._amount(noun, element),
        )
        return slots

    def _head(self, phrase: Phrase, noun: Noun, element: Element) -> str:
        if phrase.role is Role.TIME:
            return quote(self._text, noun.stated + noun.head)
        if noun.numeral and (element.kind.is_number or not noun.head):
            return noun.identifier if noun.is_inexact else quote(self._text, noun.numeral)
        if not noun.label:
            return quote(self._text, noun.head)
        # "Racks 1 and 2" are "rack 1" and "rack 2".
        common = [word.form for word in noun.head[: -len(noun.label)]]
        return " ".join(
            [*(lemmatise(one, "NNS") if one == noun.word else one for one in common), noun.identifier]
        )

    def _amount(self, noun: Noun, element: Element) -> dict[str, Any]:
        if noun.amount is None:
            return {}
        amount = noun.amount
        if not noun.unit and element.unit and element.unit.base:  # the example's own: "{angle} degrees"
            amount = replace(amount, unit=element.unit)
        is_temperature = element.kind.noun in ("temperature", "temp") or (
            self._pattern.sense.action.name in _HEATING and element.kind.noun != "angle"
        )
        return {
            "quantity": float(amount.number),
            "unit": quote(self._text, noun.unit) or None,
            "value": float(amount.value),
            "base_unit": CELSIUS if amount.base_unit == DEGREES and is_temperature else amount.base_unit,
        }

    def _around_literal(self, filler: Filler, slots: dict[str, Slot]) -> list[Word]:
        """In "the red light" or "floor 3", what is not spelt out in the example fills a slot."""
        element, noun = filler.element, filler.phrase.noun
        spelt = {vocabulary.usual_noun(word) for word in element.literal}
        extra = [word for word in noun.modifiers if vocabulary.usual_noun(word.form) not in spelt]
        own, count = element.slot or element.modifier_slot, element.count_slot
        if own and noun.head and noun.head[-1].kind:  # a known thing's name: "room 4" for "room {number}"
            rest = " ".join(
                one for one in noun.head[-1].form.split() if vocabulary.usual_noun(one) not in spelt
            )
            number = parse_quantity(rest)
            slots[own] = self._plain(noun.head, rest, **self._amount(Noun(amount=number), element))
            return extra
        if own and (label := noun.label or (() if noun.head else noun.numeral)):
            number = parse_quantity(noun.identifier)
            slots[own] = self._plain(label, noun.identifier, **self._amount(Noun(amount=number), element))
            return extra
        measure = noun if noun.numeral else noun.measure
        if measure and not count and measure.unit:  # "a five minute timer"
            others = (one.slot for one in self._pattern.elements if one.kind.name == measure.dimension)
            count = next((name for name in others if name not in slots), "")
        if measure and count:
            slots[count] = self._count(measure, replace(element, slot=count))
            extra = [word for word in extra if word not in measure.stated]
        elif noun.numeral and not (noun.amount and noun.amount.number == 1):
            extra += noun.numeral
        if own and extra:
            slots[own] = self._plain(extra)
            return []
        return extra

    def _message(self, filler: Filler) -> Slot:
        phrase = filler.phrase
        is_opener = phrase.relation in (filler.element.relation, "that", "to", "")
        words = [*(phrase.words if is_opener else phrase.spoken), *words_of(filler.modifiers)]
        if phrase.kind is not Kind.CLAUSE and len(words) > 2 and words[0].form in ("that", "to"):
            del words[0]
        start, end = _span(words)
        text = self._text[start:end]
        subject = next((part for part in phrase.inner if part.kind is Kind.NOUN), None)
        if filler.element.kind.name != "text" and subject:
            head = quote(self._text, subject.noun.head or subject.words)
        else:
            head = text.strip("\"'“”‘’ ,.")
        return Slot(text=text, head=head.lower(), start=start, end=end)

    def _plain(self, words: Sequence[Word], head: str = "", **fields: Any) -> Slot:
        text, (start, end) = quote(self._text, words), _span(words)
        return Slot(text=text, head=" ".join((head or text).lower().split()), start=start, end=end, **fields)

    def _count(self, noun: Noun, element: Element) -> Slot:
        return self._plain(noun.stated, quote(self._text, noun.numeral), **self._amount(noun, element))

    def _modifiers(self, noun: Noun) -> list[str]:
        groups: list[list[Word]] = []
        measure = noun.measure.stated[1:] if noun.measure else ()
        for word in noun.modifiers:
            if groups and (word.pos == "POS" or groups[-1][-1].pos == "RB" or word in measure):
                groups[-1].append(word)
            elif word.form not in (",", "and"):
                groups.append([word])
        return [quote(self._text, group) for group in groups]


def _is_one(phrase: Phrase) -> bool:
    is_single = not (phrase.noun.is_plural or phrase.noun.numeral or "of" in phrase.forms)
    return is_single and phrase.forms[0] in ("a", "an", "another")


def is_amount(slot: Slot) -> bool:
    """ "Two litres" is one, and "two litres of water" is not."""
    return slot.value is not None and parse_amount(slot.head) is not None


def count_of(slot: Slot) -> Slot:
    """The "two" of "two pillows" as a slot of its own."""
    number = f"{slot.quantity or 0:g}"
    amount = slot.model_dump(include={"quantity", "unit", "value", "base_unit", "start", "end"})
    return Slot(text=number, head=number, **amount)


def _span(words: Sequence[Word]) -> tuple[int, int]:
    said = [word for word in words if word.start >= 0]
    return min((word.start for word in said), default=0), max((word.end for word in said), default=0)
