"""A fitted command's phrases as the slots of the reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from syllog.ccg.tree import Token
from syllog.lexical.morphology import lemmatise
from syllog.models.robot import Slot
from syllog_robot.catalogue.catalogue import Pattern
from syllog_robot.catalogue.examples import Element
from syllog_robot.matching.fitting import Use
from syllog_robot.speech import words
from syllog_robot.speech.nouns import Noun, noun_of
from syllog_robot.speech.phrases import Kind, Phrase, spelling, tokens_of
from syllog_robot.speech.roles import TIME


@dataclass
class Filler:
    """A phrase, and the phrases after it that describe it or take something out of it."""

    phrase: Phrase
    element: Element
    modifiers: list[Phrase] = field(default_factory=list)
    exclusions: list[list[Phrase]] = field(default_factory=list)


def fillers_of(phrases: Sequence[Phrase], uses: Sequence[int], elements: Sequence[Element]) -> list[Filler]:
    fillers: list[Filler] = []
    for phrase, use in zip(phrases, uses, strict=True):
        if use >= 0:
            fillers.append(Filler(phrase, elements[use], list(phrase.inner) if phrase.pronoun else []))
        elif use == Use.MODIFIER:
            fillers[-1].modifiers.append(phrase)
    return fillers


def quote(text: str, tokens: Sequence[Token]) -> str:
    """The tokens as they were spelt, without whatever was passed over between them."""
    parts = []
    for index, token in enumerate(tokens):
        is_joined = not index or tokens[index - 1].end == token.start
        spelt = text[token.start : token.end]
        parts.append(" " * (not is_joined) + (spelt if spelt.lower() == token.word.lower() else token.word))
    return "".join(parts)


class SlotWriter:
    def __init__(self, text: str, pattern: Pattern) -> None:
        self._text = text
        self._elements, self._required = pattern.elements, pattern.required

    def write(self, fillers: Sequence[Filler]) -> tuple[dict[str, Slot], list[Token]]:
        """The slots by name, and the words of a spelt-out phrase that went into none."""
        slots: dict[str, Slot] = {}
        spare: list[Token] = []
        for filler in fillers:
            if filler.element.slot and not filler.element.literal:
                slots |= self._slots(filler)
        for filler in fillers:
            if filler.element.literal and filler.phrase.kind is Kind.NOUN:
                spare += self._around_literal(filler, slots)
        return slots, spare

    def _slots(self, filler: Filler) -> dict[str, Slot]:
        phrase, element = filler.phrase, filler.element
        if element.kind.name == "text" or phrase.kind is Kind.CLAUSE:
            return {element.slot: self._message(filler)}
        if phrase.kind is Kind.WORD:
            return {element.slot: self._plain(phrase.tokens)}
        noun, modifiers = noun_of(phrase), filler.modifiers
        if element.is_measured and noun.numeral and modifiers and modifiers[0].relation == "of":
            stuff, *modifiers = modifiers  # "two cups of flour"
            noun = replace(noun_of(stuff), numeral=noun.numeral, quantity=noun.quantity, unit=noun.head)
        slots = {}
        if (
            element.count_slot
            and noun.numeral
            and (not phrase.pronoun or element.count_slot in self._required)
        ):
            slots[element.count_slot] = self._count(noun)
        if element.modifier_slot and noun.modifiers:
            slots[element.modifier_slot] = self._plain(noun.modifiers)
        tokens = (*phrase.tokens, *tokens_of(filler.modifiers))
        head = noun.numeral if element.kind.is_number and noun.numeral else noun.head or noun.numeral
        if phrase.role == TIME:
            head = noun.numeral + noun.unit + noun.head
        if noun.label:  # "racks 1 and 2" are "rack 1" and "rack 2"
            head = tuple(
                replace(one, word=lemmatise(one.word, "NNS")) if spelling(one) == noun.word else one
                for one in head
            )
        slots[element.slot] = self._plain(tokens, head).model_copy(
            update={
                "relation": quote(self._text, phrase.marker).lower() or None,
                "modifiers": self._modifiers(noun) + [quote(self._text, one.spoken) for one in modifiers],
                "quantity": noun.quantity,
                "unit": quote(self._text, noun.unit) or None,
                "exclusions": [self._excluded(phrases) for phrases in filler.exclusions],
                "pronoun": phrase.pronoun and spelling(phrase.pronoun),
            }
        )
        return slots

    def _around_literal(self, filler: Filler, slots: dict[str, Slot]) -> list[Token]:
        """In "the kitchen lights" or "floor 3", what is not spelt out in the example fills a slot."""
        element, noun = filler.element, noun_of(filler.phrase)
        spelt = {words.usual_noun(word) for word in element.literal}
        extra = [t for t in noun.modifiers if words.usual_noun(spelling(t)) not in spelt and t.pos != "POS"]
        if element.count_slot and noun.numeral:
            slots[element.count_slot] = self._count(noun)
        measure = noun_of(replace(filler.phrase, tokens=tuple(extra))) if extra else Noun(())
        for other in self._elements:  # "a five minute timer"
            if measure.unit and other.kind.name == measure.dimension and other.slot not in slots:
                slots[other.slot] = self._count(measure)
                extra = [token for token in extra if token not in measure.numeral + measure.unit]
        own = element.slot or element.modifier_slot
        if own and (label := noun.label or (() if noun.head else noun.numeral)):
            number = words.number([spelling(token) for token in label])
            slots[own] = self._plain(label).model_copy(update={"quantity": number})
            return extra + tokens_of(filler.modifiers)
        owners = (
            one.slot for one in self._elements if one.role in ("of", "place", "for") and one.slot not in slots
        )
        named = [token for token in extra if token.pos.startswith("NN")]
        if own and extra:
            slots[own] = self._plain(extra)
        elif named and (owner := next(owners, "")):
            slots[owner] = self._plain(extra, named if named[-1].pos == "NNP" else named[-1:])
        else:
            return extra + tokens_of(filler.modifiers)
        return tokens_of(filler.modifiers)

    def _message(self, filler: Filler) -> Slot:
        phrase = filler.phrase
        is_opener = phrase.relation in (filler.element.relation, "that", "to", "")
        tokens = [*(phrase.tokens if is_opener else phrase.spoken), *tokens_of(filler.modifiers)]
        if phrase.kind is not Kind.CLAUSE and len(tokens) > 2 and spelling(tokens[0]) in ("that", "to"):
            del tokens[0]
        start, end = tokens[0].start, tokens[-1].end
        text = self._text[start:end]
        subject = next((part for part in phrase.inner if part.kind is Kind.NOUN), None)
        if filler.element.kind.name != "text" and subject:
            head = quote(self._text, noun_of(subject).head or subject.tokens)
        else:
            head = text.strip("\"'“”‘’ ,.")
        return Slot(text=text, head=head.lower(), start=start, end=end)

    def _plain(self, tokens: Sequence[Token], head: Sequence[Token] = ()) -> Slot:
        return Slot(
            text=quote(self._text, tokens),
            head=quote(self._text, head or tokens).lower(),
            start=min(token.start for token in tokens),
            end=max(token.end for token in tokens),
        )

    def _count(self, noun: Noun) -> Slot:
        measure = {"quantity": noun.quantity, "unit": quote(self._text, noun.unit) or None}
        return self._plain(noun.numeral + noun.unit, noun.numeral).model_copy(update=measure)

    def _modifiers(self, noun: Noun) -> list[str]:
        groups: list[list[Token]] = []
        for token in noun.modifiers:
            last = groups[-1][-1] if groups else None
            if last and (
                token.pos == "POS" or last.pos == "RB" or (last.pos == "CD" and words.unit(spelling(token)))
            ):
                groups[-1].append(token)
            elif token.word != "," and spelling(token) != "and":
                groups.append([token])
        return [quote(self._text, group) for group in groups]

    def _excluded(self, phrases: Sequence[Phrase]) -> str:
        return quote(self._text, [*phrases[0].tokens, *tokens_of(phrases[1:])])
