"""The parts of a noun phrase: its quantity and unit, its modifiers, and its head with any id."""

from dataclasses import dataclass, replace
from functools import lru_cache

from syllog.ccg.tree import Token
from syllog_robot.speech import words
from syllog_robot.speech.phrases import SLOT, Phrase, spelling

Tokens = tuple[Token, ...]
_LONGEST_NUMBER = 8


@dataclass(frozen=True, slots=True)
class Noun:
    head: Tokens  # empty for a bare measure: "two metres"
    modifiers: Tokens = ()
    numeral: Tokens = ()
    quantity: float | None = None
    unit: Tokens = ()
    label: Tokens = ()  # the end of the head, if that is an id
    is_name: bool = False

    @property
    def word(self) -> str:
        """The common noun: "bin" for "bin A3"."""
        common = self.head[: len(self.head) - len(self.label)]
        return spelling(common[-1]) if common else ""

    @property
    def dimension(self) -> str | None:
        if len(self.unit) > 2:  # metres per second
            return "speed"
        found = words.unit(spelling(self.unit[0])) if self.unit else None
        return found[0] if found else None


def noun_of(phrase: Phrase) -> Noun:
    return _analyse(phrase.tokens, phrase.head)


def is_id(word: str) -> bool:
    if any(map(str.isdigit, word)):
        return not word.endswith(("st", "nd", "rd", "th"))
    return (len(word) == 1 and word.isalpha()) or word in words.LABELS or words.is_numeral(word)


@lru_cache(maxsize=4096)
def _analyse(tokens: Tokens, parsed_head: Token) -> Noun:
    tokens = tuple(token for token in tokens if token.word not in "\"“”'‘’#()") or tokens
    said = [spelling(token) for token in tokens]
    if (
        said[-3:] == ["and", "a", "half"]
        and len(said) > 3
        and (whole := _analyse(tokens[:-3], parsed_head)).unit
    ):
        return replace(whole, quantity=(whole.quantity or 0) + 0.5)
    start = 0
    while start < len(said) - 1 and (said[start] in words.DETERMINERS or said[start] in words.ROUGHLY):
        start += 1
    end, quantity = _leading_number(said, start)
    if said[start:end] == ["one"] and start and end == len(said):
        end, quantity = start, None
    unit_start = end + (said[end : end + 1] in (["a"], ["an"], ["more"]))
    is_one = quantity is None and said[:start] in (["a"], ["an"])
    if is_one and words.unit(said[start]) and said[start + 1 : start + 2] in ([], ["of"]):
        start, quantity = 0, 1.0
    unit_end = _unit_end(said, unit_start) if quantity is not None else unit_start
    numeral, unit = tokens[start:end], tokens[unit_start:unit_end]
    rest = tokens[unit_end if unit else end :]
    if unit and rest and spelling(rest[0]) != "of" and start and said[0] not in words.ROUGHLY:
        return _named(tokens[start:], parsed_head, True)  # "the 2 kg box"
    if "of" in (spelt := [spelling(token) for token in rest[:-1]]):
        rest = rest[spelt.index("of") + 1 :]
    while len(rest) > 1 and spelling(rest[0]) in words.DETERMINERS:
        rest = rest[1:]
    noun = _named(rest, parsed_head, start > 0 or bool(numeral)) if rest else Noun(())
    owners = tuple(token for token in tokens[:start] if token.pos == "PRP$")
    return Noun(noun.head, owners + noun.modifiers, numeral, quantity, unit, noun.label, noun.is_name)


def _leading_number(said: list[str], start: int) -> tuple[int, float | None]:
    for end in range(min(len(said), start + _LONGEST_NUMBER), start, -1):
        if (value := words.number(said[start:end])) is not None:
            return end, value
    return start, None


def _unit_end(said: list[str], start: int) -> int:
    end = start
    while end < len(said) and (words.unit(said[end]) or (end > start and said[end] in ("per", "c", "f"))):
        end += 1
        if said[end - 1] not in ("per", "degrees", "degree", "°") and said[end : end + 1] != ["per"]:
            break
    return end


def _named(tokens: Tokens, parsed_head: Token, has_determiner: bool) -> Noun:
    last = len(tokens)
    while last and is_id(spelling(tokens[last - 1])):
        last -= 1
    if parsed_head in tokens[: max(last - 1, 0)] and not is_id(spelling(parsed_head)):
        last = tokens.index(parsed_head) + 1
    is_pronoun = has_determiner and [spelling(token) for token in tokens[last:]] == ["one"]
    if is_pronoun or (last and last < len(tokens) and _is_description(tokens[last - 1], tokens[last])):
        return Noun(tokens[last:], tokens[:last], label=() if is_pronoun else tokens[last:])
    first = max(last - 1, 0)
    is_name = not has_determiner and last == len(tokens) and _is_proper(tokens[-1])
    if last < len(tokens):
        while first and tokens[first - 1].pos in ("NN", "NNP", "VBG") and not has_determiner:
            first -= 1
        first -= bool(first) and spelling(tokens[first]) == "number"
    elif not has_determiner:
        while first and (
            spelling(tokens[first - 1]) in words.TITLES or (is_name and _is_proper(tokens[first - 1]))
        ):
            first -= 1
            is_name = True
    return Noun(tokens[first:], tokens[:first], label=tokens[last:], is_name=is_name)


def _is_proper(token: Token) -> bool:
    return token.pos == "NNP" or (token.word.istitle() and token.start > 0 and token.pos != SLOT)


def _is_description(token: Token, label: Token) -> bool:
    """In "faulty robot_2" the id is whole without the word before it."""
    return token.pos == "POS" or (
        token.pos.startswith("JJ") and len(label.word) > 4 and not label.word.isalpha()
    )
