"""Gives a step's slots the ids of the things that they name."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from syllog.lexical import function_words
from syllog.limits import MAX_ITEMS
from syllog.meaning.phrases import Kind, Role
from syllog.models.robot import Slot
from syllog_robot import vocabulary
from syllog_robot.catalogue.examples import Element
from syllog_robot.matching.knowledge import ALIKE, UNLIKE, Knowledge
from syllog_robot.matching.slots import Filler
from syllog_robot.things.lookup import Description, Lookup, Naming, Reference

_MISFIT, _UNKNOWN = 0.1, 0.15
_UNNAMED = ("text", "time", "direction", "state", "setting")


@dataclass
class Named:
    cost: float = 0.0
    unclear: dict[str, list[str]] = field(default_factory=dict)  # no ids where no known thing fits


@dataclass
class Namer:
    lookup: Lookup
    knowledge: Knowledge
    _found: dict[Description, Reference] = field(default_factory=dict)

    def name(self, fillers: Sequence[Filler], slots: dict[str, Slot], moves: bool) -> Named | None:
        """None if a slot's name rules out the thing that would be its object.

        `moves` says that a place is where the action ends, and not where its object is.
        """
        named = Named()
        for filler in fillers:
            element = filler.element
            slot = element.slot or element.modifier_slot
            if slot not in slots or not can_name(filler):
                continue
            earlier = ids_of(slots[slot])
            found = Reference(Naming.CLEAR, earlier) if earlier else self._find(filler, fillers, moves)
            ids = [name for name in found.ids if self.suits(name, element)]
            if filler.phrase.form in ("everything", "things") and not earlier:
                ids = [name for name in ids if self._is_meant_by_everything(name, element)]
            if found.ids and not ids:
                if element.role is Role.OBJECT:
                    return None
                named.cost, ids = named.cost + _MISFIT, found.ids
            is_the_one = found.is_sure and len(ids) == 1 < len(found.ids) and not filler.phrase.noun.is_plural
            if (found.naming is Naming.CLEAR or is_the_one) and ids and len(ids) <= MAX_ITEMS:
                slots[slot] = with_ids(slots[slot], ids)
            elif found.naming is not Naming.NO_THING or self._must_be_known(filler):
                named.cost += _UNKNOWN * (found.naming is Naming.NO_THING)
                named.unclear[slot] = ids[: MAX_ITEMS + 1]
        return named

    def suits(self, name: str, element: Element) -> bool:
        """A slot that is called after a type takes things of that type, or of one like it."""
        directory, noun = self.lookup.directory, element.kind.noun
        if element.kind.name != "noun" or element.literal or not directory.has_type((noun,)):
            return True
        kind = directory.type_of(name)[-1]
        if kind == noun or noun in directory.words_of(name) or self.knowledge.is_a(kind, [noun]):
            return True
        return (self.knowledge.likeness(kind, noun) or 0) >= ALIKE

    def _is_meant_by_everything(self, name: str, element: Element) -> bool:
        kind = self.lookup.directory.type_of(name)[-1]
        if element.kind.name == "noun":
            return (
                self.knowledge.is_a(kind, [element.kind.noun])
                or (self.knowledge.likeness(kind, element.kind.noun) or 0) >= UNLIKE
            )
        return not self.knowledge.is_a(kind, ["person", *vocabulary.AREAS])

    def _find(self, filler: Filler, fillers: Sequence[Filler], moves: bool) -> Reference:
        description = filler.description
        noun, element = filler.phrase.noun, filler.element
        is_portion = (element.is_measured or element.count_slot) and noun.numeral and not noun.unit
        if is_portion and filler.modifiers and filler.modifiers[0].relation == "of":
            description = Description(filler.modifiers[0], description.modifiers[1:], description.exclusions)
        found = self._memoised(description)
        if found.naming is Naming.NO_THING and element.kind.name == "noun" and self._must_be_known(filler):
            # "Water the basil", for {bed}: the bed that has it as an attribute.
            by_value = self.lookup.find(description, self.lookup.directory.of_type((element.kind.noun,)))
            found = by_value if by_value.is_sure and by_value.ids and noun.head else found
        # In "switch off {device} in {room}" the room also says which device.
        roles = (Role.SOURCE,) if moves else (Role.SOURCE, Role.PLACE)
        places = [one.phrase for one in fillers if one.element.role in roles and one.phrase.relation]
        if len(found.ids) > 1 and filler.element.role is Role.OBJECT and places:
            within = replace(places[0], relation="in") if places[0].role is Role.SOURCE else places[0]
            narrowed = self._memoised(replace(description, modifiers=(within, *description.modifiers)))
            if filler.phrase not in places and narrowed.naming is Naming.CLEAR:
                return narrowed
        return found

    def _memoised(self, description: Description) -> Reference:
        if description not in self._found:
            self._found[description] = self.lookup.find(description)
        return self._found[description]

    def _must_be_known(self, filler: Filler) -> bool:
        """A bare id must, and so must "the gate" in a slot that is called after a type."""
        phrase, kind = filler.phrase, filler.element.kind
        if not phrase.noun.head:
            return not phrase.noun.unit and kind.name in ("place", "thing", "person")
        if phrase.role is Role.OF and not phrase.marker:  # the "hall" of "the hall temperature"
            return True
        is_deictic = phrase.form in function_words.SPEAKERS | function_words.PLACES
        is_indefinite = phrase.forms[0] in ("a", "an", "some") or bool(phrase.noun.numeral)
        is_typed = not filler.element.literal and self.lookup.directory.has_type((kind.noun,))
        return is_typed and not is_deictic and not is_indefinite


def can_name(filler: Filler) -> bool:
    kind, noun = filler.element.kind, filler.phrase.noun
    is_amount = (kind.is_number or kind.name in _UNNAMED) and not filler.element.literal
    return filler.phrase.kind is Kind.NOUN and not is_amount and bool(noun.head or noun.identifier)


def ids_of(slot: Slot) -> list[str]:
    return slot.ids or ([slot.id] if slot.id else [])


def with_ids(slot: Slot, ids: Sequence[str]) -> Slot:
    return slot.model_copy(
        update={"id": ids[0], "ids": None} if len(ids) == 1 else {"id": None, "ids": list(ids)}
    )
