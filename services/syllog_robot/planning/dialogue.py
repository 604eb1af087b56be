"""Utterances with no verb that go on from the last: an answer, "same for room 6", "no, the other one"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from syllog.lexical import function_words
from syllog.lexical.units import parse_unit
from syllog.meaning.clauses import Predication
from syllog.meaning.phrases import Kind, Noun, Phrase, Phrases, Role, Word, dimension_of
from syllog.models.robot import MAX_STEPS, Context, Draft, Options, Slot
from syllog_robot import vocabulary
from syllog_robot.catalogue.examples import Element
from syllog_robot.matching.choice import Chooser
from syllog_robot.matching.fillers import filler_cost
from syllog_robot.matching.knowledge import PEOPLE, PHYSICAL
from syllog_robot.matching.naming import ids_of, with_ids
from syllog_robot.matching.slots import Filler, SlotWriter, is_amount
from syllog_robot.matching.verb_routes import Route
from syllog_robot.planning.answers import place_named
from syllog_robot.planning.changes import Change, applied, is_same_slot
from syllog_robot.planning.context import elements_of, pattern_of
from syllog_robot.planning.outcome import open_slots
from syllog_robot.speech.hearing import Cue
from syllog_robot.things.directory import number_in
from syllog_robot.things.lookup import Description, Naming
from syllog_robot.things.names import key_of

# What speaks for a slot: it was asked for, its preposition was used, or its value is like the new one.
_ASKED, _SAME_ROLE, _ALIKE, _TIE = 0.5, 0.6, 0.4, 0.03
_PLACES = (Role.GOAL, Role.PLACE, Role.SOURCE)
_NEUTRAL = ("", "for", "with", "about")


class Reviser:
    """Puts each phrase into the slot of the last turn's steps that it fits best, if one clearly does."""

    def __init__(self, context: Context, cue: Cue | None, chooser: Chooser) -> None:
        self._context, self._cue, self._chooser = context, cue, chooser
        self._lookup = chooser.namer.lookup if chooser.namer else None

    def revise(self, said: Predication) -> list[Options] | None:
        """Where several skills lacked a slot, the answer also says which was meant."""
        moves = self._context.moves
        index = next((place for place, options in enumerate(moves) if len(options) > 1), None)
        if index is None or not all(any(map(open_slots, option)) for option in moves[index]):
            return self._revise(moves, said)
        tries = (self._revise([*moves[:index], [one], *moves[index + 1 :]], said) for one in moves[index])
        found = [revised for revised in tries if revised]
        if len(found) < 2 or len(found[0]) != len(moves):
            return found[0] if found else None
        options = [
            one[index][0] for one in found if one[index][0][0].score >= found[0][index][0][0].score - _TIE
        ]
        return [*found[0][:index], options, *found[0][index + 1 :]]

    def _revise(self, earlier: list[Options], said: Predication) -> list[Options] | None:
        if (
            said.exclusions
            and not self._context.is_pending
            and all(_was_said(one, earlier) for one in said.exclusions)
        ):
            said, self._cue = replace(said, exclusions=()), Cue.INSTEAD  # "Walter, not Edith"
        if said.is_choice or not (self._context.is_pending or self._cue in (Cue.SAME, Cue.INSTEAD)):
            return None
        revised: list[Options] = []
        for row in said.conjuncts:
            moves = earlier
            descriptions = _descriptions(row, said.exclusions, self._is_described)
            used: set[str] = set()
            for description in descriptions:
                if (change := self._best(moves, description, used)) is None:
                    return None
                moves = applied(moves, change)
                used.add(change.slot)
            if not descriptions:
                return None
            revised += moves if self._context.is_pending else _with_doubt(earlier, moves)
        is_single = len(said.conjuncts) == 1 or not self._context.is_pending or len(self._context.moves) == 1
        count = sum(len(option) for options in revised for option in options)
        return revised if is_single and count <= MAX_STEPS else None

    def _is_described(self, phrase: Phrase, following: Phrase) -> bool:
        """Whether the second phrase says which thing the first is, and fills no slot of its own."""
        if following.kind is not Kind.NOUN or following.role in (Role.OF, Role.WITHOUT, Role.AS):
            return True
        if following.role not in (Role.PLACE, Role.WITH) or not following.noun.head or phrase.head.kind:
            return False
        drafts = [draft for options in self._context.moves for draft in options[0]]
        roles = {one.role for draft in drafts for one in elements_of(draft, self._chooser.catalogue)}
        is_unclear = any(draft.unclear for draft in drafts)
        return is_unclear or phrase.form in ("one", "ones") or following.role not in roles

    def _best(self, moves: list[Options], description: Description, used: set[str]) -> Change | None:
        drafts = [draft for options in moves for draft in options[0]]
        asked = next((one for one in drafts if open_slots(one)), None) or next(
            (one for one in drafts if one.unclear), None
        )
        changes = [
            change
            for draft in ([asked] if asked and self._cue is not Cue.INSTEAD else drafts)
            for change in self._changes(draft, description)
            if change.slot not in used
        ]
        best = max(changes, key=lambda change: change.weight, default=None)
        if best is None or any(
            other.weight > best.weight - _TIE and not is_same_slot(other, best) for other in changes
        ):
            return None
        return best

    def _changes(self, draft: Draft, description: Description) -> Iterator[Change]:
        wanted = open_slots(draft) + list(draft.unclear)
        for element in _with_counts(elements_of(draft, self._chooser.catalogue)):
            slot = element.slot or element.modifier_slot or element.count_slot
            is_asked = not set(wanted).isdisjoint(element.slots)
            role = _role_weight(description.phrase, element, is_asked)
            narrowed = self._narrowed(draft, slot, description) if role is not None or is_asked else None
            change = narrowed or (
                self._filled(draft, slot, element, description) if role is not None else None
            )
            if change is None:
                continue
            if is_asked:
                first = slot == wanted[0]
                bonus = (_ASKED + _TIE * 2 * first) / (4 if self._cue is Cue.INSTEAD else 1)
                yield replace(change, weight=change.weight + (role or 0) + bonus)
            elif role or (self._cue is not None and slot in draft.args):
                yield replace(change, weight=change.weight + (role or 0))

    def _narrowed(self, draft: Draft, slot: str, description: Description) -> Change | None:
        """ "The red one", "both", "three oh five" or "the other one", of the things that were in question."""
        lookup, old, phrase = self._lookup, draft.args.get(slot), description.phrase
        if lookup is None or old is None or phrase.noun.unit:
            return None
        own = ids_of(old)
        among = draft.unclear.get(slot) or (own and (draft.rivals.get(slot) or self._kin(own[0])))
        is_by_number = not phrase.noun.head and bool(phrase.noun.identifier)
        if not among or (own and is_by_number and not number_in(key_of(old.text))):
            return None
        if phrase.role is Role.PLACE and slot in draft.unclear:  # "in room four"
            one = Word("one")
            description = Description(Phrase.of(Kind.NOUN, one), (phrase, *description.modifiers))
        elif phrase.kind is not Kind.NOUN:
            description = replace(description, phrase=replace(phrase, noun=Noun(modifiers=phrase.words)))
        found = replace(lookup, recent=set(own)).find(description, among)
        ids = found.ids
        is_other = "other" in phrase.forms
        if not set(ids) <= set(among) or found.naming is Naming.NO_THING:
            return None
        if found.naming is not Naming.CLEAR and not (is_other or (found.is_sure and len(ids) < len(among))):
            places = [place_named(form, len(among)) for form in phrase.forms]
            place = next((one for one in places if one is not None), None)
            if place is None or slot not in draft.unclear or len(phrase.forms) > 3:
                return None
            ids, found = [among[place]], replace(found, naming=Naming.CLEAR)
        if not ids or ids == own or (not own and len(ids) == len(among) and found.naming is not Naming.CLEAR):
            return None
        new = Slot(text=old.text, head=old.head, start=0, end=0, relation=old.relation)
        weight = _ALIKE + _TIE * 2 * (self._role(draft, slot) is Role.OBJECT and is_other)
        if found.naming is not Naming.CLEAR:
            return Change(draft, slot, {slot: new}, {slot: ids}, weight - _TIE * 3)
        amounts = old.model_dump(include={"quantity", "unit", "value", "base_unit"}) if old.unit else {}
        name = ", ".join(map(lookup.directory.spoken, ids[:3]))
        new = new.model_copy(update={"text": name, "head": name.lower() if own else old.head, **amounts})
        return Change(draft, slot, {slot: with_ids(new, ids)}, {}, weight + _TIE * 2 * (slot in draft.rivals))

    def _kin(self, name: str) -> list[str]:
        assert self._lookup
        directory = self._lookup.directory
        return directory.of_type(directory.type_of(name))

    def _role(self, draft: Draft, slot: str) -> Role:
        elements = elements_of(draft, self._chooser.catalogue)
        return next((one.role for one in elements if slot in one.slots), Role.NONE)

    def _filled(self, draft: Draft, slot: str, element: Element, description: Description) -> Change | None:
        chooser, old = self._chooser, draft.args.get(slot)
        pattern = pattern_of(draft, chooser.catalogue)
        phrase = _completed(description.phrase, old, element)
        if phrase is None or (
            phrase.form in function_words.ANAPHORS - {"there"} and phrase.noun.head and not phrase.head.kind
        ):
            return None
        is_word = phrase.kind is not Kind.NOUN
        if is_word and element.kind.name not in ("direction", "state", "setting", "text"):
            return None
        cost = filler_cost(phrase, element, Route(pattern.sense, pattern, 0.0, ""), chooser.knowledge)
        fillers = [Filler(phrase, element, list(description.modifiers), list(description.exclusions))]
        written = cost is not None and SlotWriter(chooser.text, pattern, {}).write(fillers)
        if cost is None or not written or slot not in written[0]:
            return None
        args = written[0]
        named = chooser.namer and chooser.namer.name(fillers, args, moves=True)
        if chooser.namer and not named:
            return None
        new = args[slot]
        if element.kind.is_number:  # "twelve cartons" has its count twice
            counted = (one.slot for one in elements_of(draft, chooser.catalogue) if one.count_slot == slot)
            amount = new.model_dump(include={"quantity", "unit", "value", "base_unit"})
            for name in draft.args.keys() & set(counted):
                args[name] = draft.args[name].model_copy(update=amount | {"text": draft.args[name].head})
        if old:
            args[slot] = new.model_copy(
                update={"relation": old.relation if not _says_where(phrase) else new.relation}
            )
        unclear = named.unclear if named else {}
        likeness = self._likeness(old, new, unclear.get(slot, [])) if old else 0.0
        is_known = bool(ids_of(new)) or slot in unclear or likeness >= _ALIKE
        if not is_known and (draft.unclear.get(slot) or not self._may_be_meant(phrase, element)):
            return None
        if slot in draft.missing and self._repeats_object(draft, new, element):
            return None
        return Change(draft, slot, args, unclear, likeness - cost - (named.cost if named else 0))

    def _may_be_meant(self, phrase: Phrase, element: Element) -> bool:
        """Not every short remark is a value: "no problem", "and the rest", "dunno"."""
        noun, kind, knowledge = phrase.noun, element.kind, self._chooser.knowledge
        if kind.name not in ("noun", "thing", "place", "person", "anything") or noun.numeral or noun.label:
            return True
        if phrase.form in function_words.SPEAKERS | function_words.PLACES or knowledge.is_a(
            noun.word, [kind.noun]
        ):
            return True
        domains, is_bare = knowledge.noun(noun.word).domains, len(phrase.spoken) == 1
        if not domains:
            return not (is_bare and self._lookup)
        if kind.name == "person":
            return knowledge.being(phrase) in PEOPLE or (not is_bare and domains[0] in PHYSICAL)
        return domains[0] in PHYSICAL and not (is_bare and domains[0] == "communication")

    def _repeats_object(self, draft: Draft, new: Slot, element: Element) -> bool:
        """ "Pallet 18", when asked where pallet 17 is to go, is more likely a correction than a place."""
        objects = (slot for name, slot in draft.args.items() if self._role(draft, name) is Role.OBJECT)
        return element.kind.name == "place" and any(self._likeness(one, new, []) >= _ALIKE for one in objects)

    def _likeness(self, old: Slot, new: Slot, candidates: Sequence[str]) -> float:
        before, after = ids_of(old), ids_of(new) or candidates
        if before and after and self._lookup:
            kinds = [self._lookup.directory.type_of(ids[0])[-1] for ids in (before, after)]
        elif old.base_unit and new.base_unit:
            return _ALIKE * (dimension_of(old.base_unit) == dimension_of(new.base_unit))
        else:
            kinds = [_noun(old), _noun(new)]
        if kinds[0] == kinds[1]:
            return _ALIKE
        return (self._chooser.knowledge.likeness(*kinds) or 0) * _ALIKE / 2 if all(kinds) else 0.0


def _was_said(exclusion: Phrases, moves: list[Options]) -> bool:
    key = key_of(" ".join(exclusion[0].forms))
    slots = (slot for options in moves for draft in options[0] for slot in draft.args.values())
    return len(exclusion) == 1 and any(key in (key_of(slot.text), key_of(slot.head)) for slot in slots)


def _with_doubt(earlier: list[Options], revised: list[Options]) -> list[Options]:
    """Where only some steps have changed, the speaker must say whether the others are to run again."""
    old, new = ([draft for options in moves for draft in options[0]] for moves in (earlier, revised))
    changed = [after for before, after in zip(old, new, strict=True) if before.args != after.args]
    if not changed or len(changed) == len(new):
        return revised
    if len(earlier) == 1:  # "Wrap crates 1 and 2. And crate 3."
        return [[changed[-1:]]]
    return [[changed, new]]


def _noun(slot: Slot) -> str:
    """The "room" of "room 6"."""
    nouns = [part for part in slot.head.split() if part.isalpha() and len(part) > 1]
    return vocabulary.usual_noun(nouns[-1]) if nouns and not is_amount(slot) else ""


def _says_where(phrase: Phrase) -> bool:
    return phrase.role in _PLACES and bool(phrase.relation)


def _descriptions(
    row: Phrases, exclusions: tuple[Phrases, ...], is_described: Callable[[Phrase, Phrase], bool]
) -> list[Description]:
    found: list[Description] = []
    for phrase in row:
        if phrase.kind is Kind.COMMA or (
            phrase.is_aside and phrase.form not in ("both", "all", "first", "second")
        ):
            continue
        if found and phrase.forms in (["one"], ["ones"]) and not phrase.relation and not found[-1].modifiers:
            first = found.pop().phrase  # "the agency" and "one"
            noun = Noun(phrase.words, first.words, is_plural=phrase.form == "ones")
            found.append(
                Description(
                    replace(
                        first, kind=Kind.NOUN, words=first.words + phrase.words, head=phrase.head, noun=noun
                    )
                )
            )
        elif found and is_described(found[-1].phrase, phrase):
            found[-1] = replace(found[-1], modifiers=(*found[-1].modifiers, phrase))
        else:
            found.append(Description(phrase))
    if exclusions:  # "not the green one"
        last = found.pop() if found else Description(Phrase.of(Kind.NOUN, Word("one")))
        found.append(replace(last, exclusions=exclusions))
    return found


def _with_counts(elements: Sequence[Element]) -> list[Element]:
    """A count may be given without its noun."""
    counts = [Element(Role.MEASURE, slot=one.count_slot, unit=one.unit) for one in elements if one.count_slot]
    return [*elements, *dict.fromkeys(counts)]


def _role_weight(phrase: Phrase, element: Element, is_asked: bool) -> float | None:
    """None where the preposition rules the slot out."""
    if phrase.role is Role.TIME:
        return _SAME_ROLE if element.role is Role.TIME or element.kind.name == "time" else None
    if phrase.relation and phrase.relation == element.relation and phrase.relation not in _NEUTRAL:
        return _SAME_ROLE
    if phrase.relation in _NEUTRAL:
        return _TIE * 2 * (phrase.relation == element.relation != "")
    if {phrase.relation, element.relation} in vocabulary.OPPOSITE_PLACES:
        return None
    if phrase.role == element.role and "by" not in (phrase.relation, element.relation):
        return _SAME_ROLE
    roles = {phrase.role, element.role}
    return (
        0.0 if roles == {Role.GOAL, Role.PLACE} or (is_asked and roles == {Role.PLACE, Role.SOURCE}) else None
    )


def _completed(phrase: Phrase, old: Slot | None, element: Element) -> Phrase | None:
    """A bare number keeps the unit or the noun of the value that it replaces: "make it twenty one"."""
    noun = phrase.noun
    if noun.head or noun.unit or not noun.numeral:
        return phrase
    is_amount = element.kind.is_number or element.kind.name == "setting" or bool(element.literal)
    if old is None:
        return phrase
    if old.unit and noun.amount:
        unit = parse_unit(old.unit)
        amount = replace(noun.amount, unit=unit)
        noun = replace(noun, amount=amount, unit=(Word(old.unit),), dimension=dimension_of(amount.base_unit))
    if is_amount or (old.value is not None and not _noun(old)):
        return replace(phrase, noun=noun)
    if ids_of(old) or element.count_slot or not (word := _noun(old)):
        return None
    if old.value is not None or old.text.lower().startswith(("a ", "an ")):  # "two biscuits"
        head = Word(old.head, word, "NNS")
        return replace(phrase, words=(*phrase.words, head), head=head, noun=replace(noun, head=(head,)))
    if not any(map(str.isdigit, old.head)):
        return None
    head = Word(word, word, "NN")  # "room 4"
    named = Noun((head, *noun.numeral), label=noun.numeral, identifier=noun.identifier)
    return replace(phrase, words=named.head, head=head, noun=named)
