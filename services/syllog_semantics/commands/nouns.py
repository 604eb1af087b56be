"""The parts of a noun phrase: its amount, its modifiers, and its head with any id."""

from dataclasses import replace
from functools import lru_cache

from syllog.lexical import function_words
from syllog.lexical.amounts import read_amount
from syllog.lexical.ids import read_id
from syllog.lexical.morphology import is_known, lemmatise
from syllog.lexical.numbers import CARDINAL_WORDS, parse_number, read_number
from syllog.lexical.units import read_unit
from syllog.meaning.phrases import Noun, Phrase, Word, Words, dimension_of
from syllog.meaning.quantities import Quantity

_COMPASS = ("north", "south", "east", "west")


def noun_of(phrase: Phrase) -> Noun:
    return _analyse(phrase.words, phrase.head)


@lru_cache(maxsize=4096)
def is_number(form: str) -> bool:
    return parse_number(form) is not None


def is_id(form: str) -> bool:
    if " " in form:
        return False
    if any(map(str.isdigit, form)):
        return not form.endswith(("st", "nd", "rd", "th"))
    return (len(form) == 1 and form.isalpha()) or form in function_words.LABELS or is_number(form)


@lru_cache(maxsize=4096)
def _analyse(words: Words, parsed_head: Word) -> Noun:
    words = tuple(word for word in words if word.text not in "\"“”'‘’#()") or words
    start = 0
    while start < len(words) - 1 and _opens(words[start]):
        start += 1
    if len(words) == start + 2 and is_number(words[start].form) and words[-1].form in _COMPASS:
        identifier = f"{_identifier(words[start:-1])} {words[-1].form}"  # "four west", a ward
        return Noun(words[start:], label=words[start:], identifier=identifier)
    counted, end = _amount(words, start)
    rest = words[end:]
    if counted.numeral and rest[1:] and rest[0].form in ("or", "to", ",", "plus", "ish"):  # "five or six"
        counted, rest = Noun(numeral=words[start : end + 2]), rest[2:]
    if counted.unit and rest and rest[0].form != "of" and (start or not _is_plural(rest[-1])):
        is_described = words[0].form not in function_words.ROUGHLY and counted.numeral[0] in words[start:]
        if is_described and (start or len(rest) > 1 or counted.dimension == "duration"):  # "the 2 kg box"
            return _with_measure(_named(words[start:], parsed_head, True))
    if "of" in (forms := [word.form for word in rest[:-1]]):
        rest = rest[forms.index("of") + 1 :]
    while len(rest) > 1 and rest[0].form in function_words.DETERMINERS and not rest[0].kind:
        rest = rest[1:]
    if not rest:
        return replace(counted, identifier="" if counted.unit else _identifier(counted.numeral))
    noun = _named(rest, parsed_head, start > 0 or bool(counted.numeral))
    owners = tuple(word for word in words[:start] if word.pos == "PRP$")
    return replace(
        _with_measure(noun),
        modifiers=owners + noun.modifiers,
        numeral=counted.numeral,
        unit=counted.unit,
        amount=counted.amount,
        dimension=counted.dimension,
    )


def _opens(word: Word) -> bool:
    return not word.kind and (word.form in function_words.DETERMINERS or word.form in function_words.ROUGHLY)


def _amount(words: Words, start: int) -> tuple[Noun, int]:
    """The amount after the determiners, as a noun with no head, and the index after it."""
    said = [word.text if word.text and not word.kind else "it" for word in words]  # a name is no number
    found = read_amount(said, start)
    longer = read_amount(said, start - 1) if start and words[start - 1].form in ("a", "an") else None
    if longer and (not found or (found.value, found.end) != (longer.value, longer.end)):
        start, found = start - 1, longer  # "an hour", "a quarter"
    if not found or (
        start and found.end == len(words) and words[-1].form == "one" and start == found.end - 1
    ):
        return Noun(), start
    stated, end = words[start : found.end], found.end
    if not isinstance(found.value, Quantity):
        return Noun(numeral=stated), end
    quantity = found.value
    if quantity.unit is None:
        place = end + (said[end : end + 1] == ["more"])
        if place > end and (unit := read_unit(said, place)):
            quantity, end = replace(quantity, unit=unit.value), unit.end
            return Noun((), (), stated, words[place:end], quantity, dimension_of(quantity.base_unit)), end
        counter = lemmatise(words[place].form, "NNS") if place < len(words) else ""
        if dimension := function_words.COUNTERS.get(counter):
            return Noun((), (), stated, words[place : place + 1], quantity, dimension), place + 1
        return Noun(numeral=stated, amount=quantity), end
    number = read_number(said, start)
    split = number.end if number else start + 1
    units = (read_unit(said[:end], index) for index in range(split, end))
    unit = next((one for one in units if one and one.value == quantity.unit), None)
    spelt = words[unit.start : unit.end] if unit else (Word(quantity.unit.symbol),)
    numeral = words[start:split] if unit and (unit.start, unit.end) == (split, end) else stated
    return Noun((), (), numeral, spelt, quantity, dimension_of(quantity.base_unit)), end


def _with_measure(noun: Noun) -> Noun:
    """ "A five minute timer" has one among its modifiers."""
    for index in range(len(noun.modifiers)):
        measure, _ = _amount(noun.modifiers[index:], 0)
        if measure.numeral:
            return replace(noun, measure=measure) if measure.unit else noun
    return noun


def _identifier(label: Words) -> str:
    """An id that was spoken in words, as it is written."""
    forms = [word.form for word in label]
    found = read_id(forms) if CARDINAL_WORDS & {part for form in forms for part in form.split("-")} else None
    return "".join(found.value.parts) if found and found.end == len(forms) else " ".join(forms)


def _label_start(words: Words) -> int:
    last = len(words)
    while last and not words[last - 1].kind and (is_id(words[last - 1].form) or words[last - 1].pos == "CD"):
        last -= 1
    return last


def _named(words: Words, parsed_head: Word, has_determiner: bool) -> Noun:
    if words[-1].kind:
        return Noun(words[-1:], words[:-1], is_name=True)
    last = _label_start(words)
    if parsed_head in words[: max(last - 1, 0)] and not is_id(parsed_head.form) and not parsed_head.kind:
        last = words.index(parsed_head) + 1
    label = words[last:]
    is_described = has_determiner or (last > 0 and words[last - 1].pos.startswith("JJ"))
    if is_described and [word.form for word in label] == ["one"]:
        return Noun(label, words[:last])
    if last and label and _is_description(words[last - 1], label[0]):
        return Noun(label, words[:last], label=label, identifier=_identifier(label))
    first = max(last - 1, 0)
    is_name = not has_determiner and not label and _is_proper(words[-1])
    if label:
        while first and _is_part_of_id(words[first - 1]) and not has_determiner:
            first -= 1
        first -= bool(first) and words[first].form == "number"
    elif not has_determiner:
        while first and not words[first - 1].kind and _is_part_of_name(words[first - 1], is_name):
            first -= 1
            is_name = True
    return Noun(
        words[first:],
        words[:first],
        label=label,
        identifier=_identifier(label),
        is_name=is_name,
        is_plural=not label and _is_plural(words[-1]),
    )


def _is_plural(word: Word) -> bool:
    return word.pos in ("NNS", "NNPS") or word.form == "ones"


def _is_part_of_id(word: Word) -> bool:
    """The "ICU" of "ICU bed 12", whatever the tagger made of it."""
    is_coined = (
        word.form.isalpha()
        and len(word.form) > 1
        and word.pos in ("JJ", "FW", "VB")
        and not is_known(word.lemma, "a", "v")
    )
    return not word.kind and (word.pos in ("NN", "NNP", "VBG") or is_coined)


def _is_part_of_name(word: Word, is_name: bool) -> bool:
    is_initial = len(word.form) == 1 and word.form.isalpha()  # "x ray"
    return word.form in function_words.TITLES or is_initial or (is_name and _is_proper(word))


def _is_proper(word: Word) -> bool:
    return word.pos == "NNP" or (word.text.istitle() and word.start > 0)


def _is_description(word: Word, label: Word) -> bool:
    """In "faulty robot_2" the id is whole without the word before it."""
    return word.pos == "POS" or (
        word.pos.startswith("JJ") and len(label.text) > 4 and not label.text.isalpha()
    )
